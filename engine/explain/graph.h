// A small part of the state graph with labelled edges, for drawing. Uses the plain evaluator.
#pragma once

#include "space/store.h"
#include "trace/trace.h"

typedef struct {
  uint32_t depth;
  bool expanded; // all of its successors are nodes
} GraphNode;

typedef struct {
  StateId from, to;
  Step step;
} GraphEdge;

typedef struct {
  Plain *plain;
  Store states;
  VEC(GraphNode) nodes;
  VEC(GraphEdge) edges;
  Trace trace;
  Words trace_nodes;
  uint32_t *words; // one state, as the store has it
  StateId cursor;
  uint32_t first_edge; // of the node at the cursor
  uint32_t max_depth;  // no state is added beyond it; the caller may lower it
  bool is_cut;         // the last expansion left out a pick, or a state too deep or not allowed
  bool is_crowded;     // the limit on nodes or edges left something out
  bool started, complete;
} Graph;

// The trace's states come first, even beyond `max_nodes`; then the initial states, and then
// successors, breadth first. Edges are limited too, in proportion to `max_nodes`.
Graph *graph_new(Plain *plain, uint32_t max_nodes, Trace trace);
// Expands a few more nodes, and returns whether the graph is finished.
bool graph_run(Graph *graph);
// The node of a state, or NO_STATE.
StateId graph_find(const Graph *graph, const Value *state);
