// Collects the states and edges of a small graph, breadth first.
#include "explain/graph.h"

#include <string.h>

enum { NODES_PER_CALL = 16, MOST_SUCCESSORS = 10 * 1000, EDGES_PER_NODE = 25 };

static void encode(const Graph *graph, const Value *state) {
  memcpy(graph->words, state, graph->plain->rt->model->variables.count * sizeof *state);
}

StateId graph_find(const Graph *graph, const Value *state) {
  encode(graph, state);
  return store_find(&graph->states, graph->words);
}

static StateId add_node(Graph *graph, const Value *state, uint32_t depth) {
  encode(graph, state);
  store_add(&graph->states, graph->words, 1);
  if (graph->states.count > graph->nodes.count)
    VEC_PUSH(graph->states.cx, graph->nodes, (GraphNode){depth, false});
  StateId id = store_find(&graph->states, graph->words);
  if (id == NO_STATE) return id;
  graph->nodes.items[id].depth = MIN(graph->nodes.items[id].depth, depth);
  return id;
}

Graph *graph_new(Plain *plain, uint32_t max_nodes, Trace trace) {
  const Model *model = plain->rt->model;
  Graph *graph = NEW(model->arena, Graph);
  *graph = (Graph){.plain = plain,
                   .states = store_new(plain->rt->cx, MAX(model->variables.count, 1)),
                   .trace = trace,
                   .max_depth = UINT32_MAX,
                   .complete = true};
  Words *outside_view = NEW(model->arena, Words);
  for (uint32_t i = 0; i < model->variables.count; i++) {
    bool is_outside = model->variables.items[i].is_outside_view;
    ARENA_PUSH(model->arena, *outside_view, is_outside ? UINT32_MAX : 0);
    if (is_outside) graph->states.ignored = outside_view;
  }
  graph->words = NEW_ARRAY(model->arena, uint32_t, graph->states.width);
  for (uint32_t i = 0; i < trace.count; i++)
    ARENA_PUSH(model->arena, graph->trace_nodes, add_node(graph, trace.items[i].state, i));
  graph->states.limit = max_nodes;
  return graph;
}

static bool all_hold(const Graph *graph, Entries tests, const Value *state) {
  for (uint32_t i = 0; i < tests.count; i++) {
    if (plain_value(graph->plain, tests.items[i].function, state) != VALUE_TRUE) return false;
  }
  return true;
}

static bool admits(Graph *graph, const Value *state, uint32_t depth) {
  const Model *model = graph->plain->rt->model;
  bool is_admitted = (depth <= graph->max_depth || graph_find(graph, state) != NO_STATE) &&
                     all_hold(graph, model->constraints, state) &&
                     all_hold(graph, model->state_bounds, state);
  graph->is_cut |= !is_admitted;
  return is_admitted;
}

typedef struct {
  Graph *graph;
  uint32_t successors;
} Expansion;

static bool on_initial(void *data, const Value *state) {
  Graph *graph = ((Expansion *)data)->graph;
  return admits(graph, state, 0) && add_node(graph, state, 0) == NO_STATE;
}

// Of the ways in which one action joins two states, the first stands for all.
static void add_edge(Graph *graph, StateId to, Step step) {
  for (uint32_t i = graph->first_edge; i < graph->edges.count; i++) {
    if (graph->edges.items[i].to == to && steps_share_action(&graph->edges.items[i].step, &step))
      return;
  }
  VEC_PUSH(graph->states.cx, graph->edges, (GraphEdge){graph->cursor, to, step});
}

static bool on_successor(void *data, const Value *state) {
  Expansion *expansion = data;
  Graph *graph = expansion->graph;
  uint32_t depth = graph->nodes.items[graph->cursor].depth + 1;
  bool is_spent = ++expansion->successors > MOST_SUCCESSORS ||
                  graph->edges.count / EDGES_PER_NODE >= graph->states.limit;
  if (!admits(graph, state, depth)) return is_spent;
  graph->states.overflowed |= is_spent;
  StateId to = is_spent ? NO_STATE : add_node(graph, state, depth);
  if (to == NO_STATE) return is_spent;
  add_edge(graph, to, step_describe(graph->plain, &graph->plain->rt->model->step, NULL));
  return false;
}

// A pick that cannot be listed is left out, and the other branches are still drawn.
static void on_guess(void *data, const Local *picked) {
  (void)picked;
  ((Expansion *)data)->graph->is_cut = true;
}

static void expand(void *data) {
  Graph *graph = data;
  const Model *model = graph->plain->rt->model;
  ActionHooks hooks = {.data = &(Expansion){graph, 0},
                       .successor = graph->started ? on_successor : on_initial,
                       .guess = on_guess};
  graph->first_edge = graph->edges.count;
  plain_successors(graph->plain, graph->started ? &model->step : &model->init,
                   graph->started ? store_get(&graph->states, graph->cursor) : NULL, &hooks);
}

// The trace's own steps are known, even where the expansion did not reach them.
static void add_trace_edges(Graph *graph) {
  for (uint32_t i = 1; i < graph->trace.count; i++) {
    if (graph->trace_nodes.items[i - 1] == graph->cursor)
      add_edge(graph, graph->trace_nodes.items[i], graph->trace.items[i]);
  }
}

bool graph_run(Graph *graph) {
  Context *cx = graph->states.cx;
  for (uint32_t i = 0;
       i < NODES_PER_CALL && (!graph->started || graph->cursor < graph->nodes.count); i++) {
    graph->states.overflowed = graph->is_cut = false;
    // A state whose step fails is drawn as far as it goes; `check` reports the failure.
    bool finished = plain_try(graph->plain, expand, graph);
    if (!finished && !fault_is_repeatable(cx->fault.kind)) context_reraise(cx);
    bool is_whole = finished && !graph->states.overflowed && !graph->is_cut;
    graph->complete &= is_whole;
    graph->is_crowded |= graph->states.overflowed;
    if (graph->started && !is_whole) add_trace_edges(graph);
    if (graph->started) graph->nodes.items[graph->cursor++].expanded = is_whole;
    graph->started = true;
  }
  return graph->cursor == graph->nodes.count;
}
