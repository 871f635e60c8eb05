// Looks for a fair behaviour that satisfies a formula, in the product of the graph and the
// formula's automaton. Fairness conditions stay outside the automaton, as conditions on the
// product's components, so each costs the same.
#pragma once

#include "temporal/automaton.h"

// States of the graph. The last leads back to the one at `loop`, or stutters if that is itself.
// Under a view, an edge may lead from a state to itself, which is no stuttering.
typedef struct {
  Words states;
  uint32_t loop;
  bool stutters;
} Lasso;

typedef struct {
  uint32_t state, automaton_state;
  uint32_t parent; // on a shortest path from the start
  uint32_t first_link;
} ProductNode;

typedef struct {
  uint32_t to, edge;
} Link;

typedef struct {
  const Behaviours *graph;
  Automaton automaton;
  Words fairness, goals;  // formulas
  VEC(ProductNode) nodes; // breadth first, and one more to end the last one's links
  VEC(Link) links;
  VEC(uint32_t *)
  ids;             // while it is built, by automaton state and then by state: the node, plus one
  Words promises;  // by automaton state
  uint32_t *marks; // by node: the set of nodes that it is in, of those being examined
} Product;

// What a set of nodes and links has in it.
typedef struct {
  Value promises; // that all its nodes put off; NO_VALUE while it has none
  uint32_t words;
  uint32_t *ever, *ever_not, *taken; // a bit for each atom
} Coverage;

// Returns no states if there is none. `fairness` and `goals` are formulas that must all hold.
Lasso find_behaviour(const Behaviours *graph, const Temporal *temporal, Words fairness, Words goals,
                     Span span);

// Shared by the files of the search:

Coverage coverage_new(const Product *product);
void coverage_clear(Coverage *coverage);
void coverage_add_node(Coverage *coverage, const Product *product, uint32_t node);
void coverage_add_link(Coverage *coverage, const Product *product, Link link);
// Whether a loop with this in it meets the fairness condition.
bool coverage_is_fair(const Coverage *coverage, const Formula *fairness);
// The least node of the accepted component that is nearest the start, or UINT32_MAX. Afterwards
// that component's nodes are those with the same mark.
uint32_t find_fair_component(Product *product);
Lasso build_lasso(const Product *product, uint32_t entry);

static inline const Formula *fairness_at(const Product *product, uint32_t i) {
  return &product->automaton.temporal->formulas.items[product->fairness.items[i]];
}

static inline uint32_t links_end(const Product *product, uint32_t node) {
  return product->nodes.items[node + 1].first_link;
}
