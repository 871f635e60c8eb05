// A trace starts on a shortest way to the first node that still has a wanted edge. It then takes
// wanted edges while there are any, and else a shortest way to the next.
//
// Looking for that way is paid for out of a credit that each step earns, so the work is in
// proportion to the graph and the traces.
#include "search/cover_walk.h"

#include <string.h>

#define NO_EDGE UINT32_MAX

enum {
  LONG_TRACE = 1000,     // steps, after which a trace ends, unless half of them were its start
  CREDIT_PER_STEP = 256, // edges looked at
  CREDIT_PER_EDGE = 16,  // to begin with
};

typedef struct {
  uint32_t next_edge; // none before it is wanted
  bool is_spent;      // no wanted edge can be reached from it
  uint64_t search;    // the latest that reached it
  uint32_t from, by;  // the node and the edge by which that did
} Visit;

struct CoverWalk {
  const CoverGraph *graph;
  Context *cx;
  bool *is_edge_taken; // NULL if only the goals are wanted
  bool *is_goal_met;
  Visit *visits; // by node
  uint32_t start;
  uint64_t credit, search;
  Words edges; // of the trace at hand
  Words way, queue;
};

static uint32_t node_count(const CoverWalk *w) { return w->graph->nodes.count - 1; }

static uint32_t end_of_edges(const CoverWalk *w, uint32_t node) {
  return w->graph->nodes.items[node + 1].first_edge;
}

CoverWalk *cover_walk_new(const CoverGraph *graph, bool takes_every_edge) {
  Arena *arena = graph->plain->rt->model->arena;
  CoverWalk *w = NEW(arena, CoverWalk);
  *w = (CoverWalk){.graph = graph,
                   .cx = arena->cx,
                   .is_edge_taken =
                       takes_every_edge ? NEW_ARRAY(arena, bool, graph->edges.count) : NULL,
                   .is_goal_met = NEW_ARRAY(arena, bool, graph->goal_count),
                   .visits = NEW_ARRAY(arena, Visit, graph->nodes.count),
                   .credit = (uint64_t)CREDIT_PER_EDGE * graph->edges.count};
  for (uint32_t i = 0; i < node_count(w); i++)
    w->visits[i].next_edge = graph->nodes.items[i].first_edge;
  return w;
}

static Words goals_of(const CoverWalk *w, uint32_t edge) {
  return w->graph->moves.items[w->graph->edges.items[edge].move].goals;
}

static bool is_wanted(const CoverWalk *w, uint32_t edge) {
  if (w->is_edge_taken) return !w->is_edge_taken[edge];
  Words goals = goals_of(w, edge);
  for (uint32_t i = 0; i < goals.count; i++) {
    if (!w->is_goal_met[goals.items[i]]) return true;
  }
  return false;
}

static uint32_t wanted_edge(CoverWalk *w, uint32_t node) {
  uint32_t *edge = &w->visits[node].next_edge;
  while (*edge < end_of_edges(w, node) && !is_wanted(w, *edge)) ++*edge;
  return *edge < end_of_edges(w, node) ? *edge : NO_EDGE;
}

// Returns the node that it leads to.
static uint32_t take(CoverWalk *w, uint32_t edge) {
  Words goals = goals_of(w, edge);
  for (uint32_t i = 0; i < goals.count; i++) w->is_goal_met[goals.items[i]] = true;
  if (w->is_edge_taken) w->is_edge_taken[edge] = true;
  w->credit += CREDIT_PER_STEP;
  VEC_PUSH(w->cx, w->edges, edge);
  return w->graph->edges.items[edge].to;
}

// `way` has its last edge first.
static void take_way(CoverWalk *w) {
  while (w->way.count > 0) take(w, w->way.items[--w->way.count]);
}

// A trace that leaves a node may never come back to it, so the node's loops go first.
static void take_loops(CoverWalk *w, uint32_t node) {
  for (uint32_t edge = w->visits[node].next_edge; edge < end_of_edges(w, node); edge++) {
    if (w->graph->edges.items[edge].to == node && is_wanted(w, edge)) take(w, edge);
  }
}

// The nearest node that has a wanted edge, with the way there; or 0.
static uint32_t find_way(CoverWalk *w, uint32_t start) {
  w->queue.count = 0;
  VEC_PUSH(w->cx, w->queue, start);
  w->visits[start].search = ++w->search;
  for (uint32_t i = 0; i < w->queue.count; i++) {
    uint32_t node = w->queue.items[i];
    context_tick(w->cx);
    for (uint32_t edge = w->graph->nodes.items[node].first_edge; edge < end_of_edges(w, node);
         edge++) {
      if (w->credit == 0) return 0;
      w->credit--;
      uint32_t to = w->graph->edges.items[edge].to;
      Visit *visit = &w->visits[to];
      if (visit->is_spent || visit->search == w->search) continue;
      *visit = (Visit){visit->next_edge, false, w->search, node, edge};
      VEC_PUSH(w->cx, w->queue, to);
      if (wanted_edge(w, to) == NO_EDGE) continue;
      for (uint32_t at = to; at != start; at = w->visits[at].from)
        VEC_PUSH(w->cx, w->way, w->visits[at].by);
      return to;
    }
  }
  for (uint32_t i = 0; i < w->queue.count; i++) w->visits[w->queue.items[i]].is_spent = true;
  return 0;
}

static void choose_edges(CoverWalk *w) {
  const CoverNode *nodes = w->graph->nodes.items;
  w->edges.count = 0;
  while (w->start < node_count(w) && wanted_edge(w, w->start) == NO_EDGE) w->start++;
  if (w->start == node_count(w)) return;
  for (uint32_t at = w->start; at != 0; at = nodes[at].parent)
    VEC_PUSH(w->cx, w->way, nodes[at].parent_edge);
  uint64_t most = MAX(LONG_TRACE, 2 * (uint64_t)w->way.count);
  take_way(w);
  for (uint32_t node = w->start; w->edges.count <= most;) {
    if (w->visits[node].next_edge == nodes[node].first_edge) take_loops(w, node);
    uint32_t edge = wanted_edge(w, node);
    if (edge != NO_EDGE) {
      node = take(w, edge);
      continue;
    }
    node = find_way(w, node);
    if (node == 0) return;
    take_way(w);
  }
}

typedef struct {
  Plain *plain;
  const Entry *action;
  const Value *state; // that it should lead to
  Step *step;
} Retaking;

static bool describe(void *data, const Value *state) {
  const Retaking *r = data;
  if (memcmp(state, r->state, r->plain->rt->model->variables.count * sizeof *state) != 0)
    return false;
  *r->step = step_describe(r->plain, r->action, state);
  return true;
}

Trace cover_walk_next(CoverWalk *w) {
  Plain *plain = w->graph->plain;
  const Model *model = plain->rt->model;
  choose_edges(w);
  Trace trace = {NEW_ARRAY(model->arena, Step, w->edges.count), 0, w->edges.count};
  for (; trace.count < w->edges.count; trace.count++) {
    CoverEdge edge = w->graph->edges.items[w->edges.items[trace.count]];
    Retaking r = {plain, trace.count > 0 ? &model->step : &model->init,
                  cover_state(w->graph, edge.to), &trace.items[trace.count]};
    context_tick(w->cx);
    plain_successors(plain, r.action, last_state(trace),
                     &(ActionHooks){.data = &r, .successor = describe, .trail = edge.trail});
    if (r.step->state) continue;
    context_raise(w->cx, model->effect ? FAULT_UNSUPPORTED : FAULT_INTERNAL, r.action->span,
                  "a step gave another result when it was taken again");
  }
  return trace;
}

bool cover_walk_has_taken(const CoverWalk *w, const Definition *action) {
  return w->is_goal_met[action->id];
}
