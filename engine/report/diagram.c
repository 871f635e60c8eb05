// Turns a trace or a state graph into a diagram, whichever format will draw it.
#include "report/diagram.h"

#include "eval/extra.h"
#include "report/state_text.h"
#include "report/summary.h"

const char *diagram_ink(Verdict verdict) {
  static const char *const INKS[] = {"#9a6700", "#1a7f37", "#cf222e", "#cf222e"};
  return INKS[verdict];
}

const char *diagram_wash(Verdict verdict) {
  static const char *const WASHES[] = {"#fff8c5", "#dafbe1", "#ffebe9", "#ffebe9"};
  return WASHES[verdict];
}

static Diagram diagram_new(Arena *arena, const Findings *findings, const Property *shown) {
  Diagram diagram = {.findings = findings};
  for (uint32_t i = 0; i < findings->rulings.count; i++) {
    const Ruling *ruling = &findings->rulings.items[i];
    Location at = ruling->summary.location;
    const char *word = ruling->counts ? verdict_name(ruling->verdict) : "observation";
    if (ruling->topic == TOPIC_SPEC && at.line > 0)
      word = arena_format(arena, "%s, line %u", at.path, (unsigned)at.line);
    ARENA_PUSH(arena, diagram.notes, arena_format(arena, "%s: %s", word, ruling->summary.text));
  }
  if (shown && shown->entry && findings->rulings.count > 1)
    ARENA_PUSH(arena, diagram.notes,
               arena_format(arena, "The numbered steps are those of %s.", shown->entry->name));
  return diagram;
}

static const char *call_text(const Runtime *rt, const Step *step) {
  Text text = {.cx = rt->cx};
  step_print_call(&rt->values, &text, step);
  return text_keep(&text, rt->model->arena);
}

static const char *numbered(const Runtime *rt, uint32_t number, const Step *step) {
  return arena_format(rt->model->arena, "%u. %s", (unsigned)number,
                      step ? call_text(rt, step) : "(stays for ever)");
}

Diagram diagram_of_trace(Sources *sources, Plain *plain, const Findings *findings,
                         const Property *shown) {
  Arena *arena = sources->arena;
  Diagram diagram = diagram_new(arena, findings, shown);
  if (!shown || shown->trace.count == 0) return diagram;
  const Runtime *rt = plain->rt;
  Trace trace = shown->trace;
  Literals literals = literals_new(rt->model);
  for (uint32_t i = 0; i < trace.count; i++) {
    literals_follow(rt->model, literals, trace, i);
    ARENA_PUSH(arena, diagram.nodes,
               (DiagramNode){.parts = state_parts(rt, &trace.items[i], literals),
                             .is_initial = i == 0,
                             .on_trace = true,
                             .is_trap = shown->kind == PROPERTY_GOAL && i + 1 == trace.count});
    if (i > 0)
      ARENA_PUSH(arena, diagram.edges,
                 (DiagramEdge){i - 1, i, numbered(rt, i, &trace.items[i]), true});
  }
  if (shown->sentence)
    ARENA_PUSH(arena, diagram.edges,
               (DiagramEdge){trace.count - 1, shown->loop,
                             numbered(rt, trace.count, shown->closing_step), true});
  return diagram;
}

static bool has_value(const Graph *graph, const Entry *entry, StateId id, Value wanted) {
  return plain_try_value(graph->plain, entry->function, store_get(&graph->states, id)) == wanted;
}

// Traps, found backwards from the goal. A state whose steps are not all drawn may lead anywhere.
static void mark_traps(Diagram *diagram, const Graph *graph, const Entry *goal) {
  DiagramNode *nodes = diagram->nodes.items;
  // Apart from the nodes, so that a stop half way leaves none of them marked.
  bool *may_trap = NEW_ARRAY(graph->plain->rt->model->arena, bool, diagram->nodes.count);
  for (StateId id = 0; id < diagram->nodes.count; id++)
    may_trap[id] = graph->nodes.items[id].expanded && has_value(graph, goal, id, VALUE_FALSE);
  for (StateId id = 0; id < diagram->nodes.count; id++) nodes[id].is_trap = may_trap[id];
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (uint32_t i = graph->edges.count; i-- > 0;) {
      const GraphEdge *edge = &graph->edges.items[i];
      if (!nodes[edge->from].is_trap || nodes[edge->to].is_trap) continue;
      nodes[edge->from].is_trap = false;
      has_changed = true;
    }
  }
}

static void mark_nodes(Diagram *diagram, const Graph *graph, const Property *property) {
  Arena *arena = graph->plain->rt->model->arena;
  bool is_invariant = property->kind == PROPERTY_INVARIANT;
  if (property->trace.count == 0 || property->kind == PROPERTY_TEMPORAL) return;
  if (property->kind == PROPERTY_GOAL) {
    mark_traps(diagram, graph, property->entry);
    return;
  }
  const char *mark =
      property->entry
          ? arena_format(arena, "%s %s", is_invariant ? "breaks" : "shows", property->entry->name)
          : "deadlock";
  bool *moves = NEW_ARRAY(arena, bool, diagram->nodes.count);
  for (uint32_t i = 0; i < graph->edges.count; i++) moves[graph->edges.items[i].from] = true;
  for (StateId id = 0; id < diagram->nodes.count; id++) {
    if (property->entry ? has_value(graph, property->entry, id, bool_value(!is_invariant))
                        : graph->nodes.items[id].expanded && !moves[id])
      ARENA_PUSH(arena, diagram->nodes.items[id].marks, mark);
  }
}

typedef struct {
  Diagram *diagram;
  const Graph *graph;
  const Result *result;
} Marking;

static void mark_properties(void *data) {
  const Marking *marking = data;
  for (uint32_t i = 0; i < marking->result->properties.count; i++)
    mark_nodes(marking->diagram, marking->graph, &marking->result->properties.items[i]);
}

// Numbers the edge that a step takes, and adds it if the graph lacks it. NULL is a stutter.
static void mark_edge(Diagram *diagram, const Graph *graph, DiagramEdge taken, const Step *step) {
  Arena *arena = graph->plain->rt->model->arena;
  for (uint32_t i = 0; i < graph->edges.count && step; i++) {
    const GraphEdge *edge = &graph->edges.items[i];
    if (edge->from != taken.from || edge->to != taken.to || diagram->edges.items[i].on_trace ||
        !steps_share_action(&edge->step, step))
      continue;
    diagram->edges.items[i] = taken;
    return;
  }
  ARENA_PUSH(arena, diagram->edges, taken);
}

static void mark_trace(Diagram *diagram, const Graph *graph, const Property *shown) {
  const Runtime *rt = graph->plain->rt;
  Diagram path = diagram_of_trace(rt->model->sources, graph->plain, diagram->findings, shown);
  Trace trace = shown->trace;
  for (uint32_t i = 0; i < trace.count; i++) {
    DiagramNode *node = &diagram->nodes.items[graph_find(graph, trace.items[i].state)];
    node->parts = path.nodes.items[i].parts;
    node->on_trace = true;
    node->is_trap |= path.nodes.items[i].is_trap;
  }
  for (uint32_t i = 0; i < path.edges.count; i++) {
    DiagramEdge edge = path.edges.items[i];
    edge.from = graph_find(graph, trace.items[edge.from].state);
    edge.to = graph_find(graph, trace.items[edge.to].state);
    mark_edge(diagram, graph, edge,
              i + 1 < trace.count ? &trace.items[i + 1] : shown->closing_step);
  }
}

Diagram diagram_of_graph(const Graph *graph, const Result *result, const Findings *findings,
                         const Property *shown) {
  const Runtime *rt = graph->plain->rt;
  Arena *arena = rt->model->arena;
  Diagram diagram = diagram_new(arena, findings, shown);
  diagram.is_partial = !graph->complete;
  for (StateId id = 0; id < graph->nodes.count; id++) {
    ARENA_PUSH(arena, diagram.nodes,
               (DiagramNode){
                   .parts = state_parts(rt, &(Step){.state = store_get(&graph->states, id)}, NULL),
                   .is_initial = graph->nodes.items[id].depth == 0});
  }
  for (uint32_t i = 0; i < graph->edges.count; i++) {
    const GraphEdge *edge = &graph->edges.items[i];
    ARENA_PUSH(arena, diagram.edges,
               (DiagramEdge){edge->from, edge->to, call_text(rt, &edge->step), false});
  }
  diagram.is_partial |= !extra_try(graph->plain, "the marks of some states", mark_properties,
                                   &(Marking){&diagram, graph, result});
  if (shown) mark_trace(&diagram, graph, shown);
  return diagram;
}
