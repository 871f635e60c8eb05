// A model's whole graph, with every transition kept, for choosing traces that cover it. The plain
// evaluator makes it.
#pragma once

#include "space/store.h"
#include "trace/result.h"

// What tells two transitions between the same states apart: the actions that they enter, and the
// arguments of the one that names them.
typedef struct {
  // One for each action entered, which is its definition's id, and one more for the step's name.
  Words goals;
} Move;

typedef struct {
  uint32_t to; // a node
  uint32_t move;
  const Words *trail;
} CoverEdge;

// Node 0 comes before the initial states, and node n + 1 is state n. They are in breadth-first
// order.
typedef struct {
  uint32_t first_edge; // its edges end where the next node's begin
  uint32_t parent, parent_edge;
} CoverNode;

typedef struct {
  Plain *plain;
  uint32_t max_steps;
  Store states;
  VEC(CoverNode) nodes; // once it is finished, with one more that ends the last one's edges
  VEC(CoverEdge) edges;
  VEC(Move) moves;
  uint32_t goal_count;
  Stops limits; // that left a state out

  uint32_t cursor, depth, level_end;
  Pool words;
  Table moves_by_words, trails_by_words;
  WordTable known_edges; // of the node at the cursor
  Words scratch;
  Value *state;
} CoverGraph;

CoverGraph *cover_graph_new(Plain *plain, uint32_t max_states, uint32_t max_steps);
// Expands a few more nodes, and returns whether the graph is finished.
bool cover_graph_run(CoverGraph *graph);

// NULL for node 0.
static inline const Value *cover_state(const CoverGraph *graph, uint32_t node) {
  return node > 0 ? store_get(&graph->states, node - 1) : NULL;
}
