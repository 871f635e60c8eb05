// The product of the graph of states and the automaton.
#include "temporal/product.h"

#include "value/set.h"

#include <string.h>

static uint32_t node_for(Product *product, uint32_t state, uint32_t automaton_state,
                         uint32_t parent) {
  Context *cx = product->graph->values->cx;
  while (product->ids.count <= automaton_state) {
    VEC_PUSH(cx, product->promises, automaton_promises(&product->automaton, product->ids.count));
    VEC_PUSH(cx, product->ids,
             memory_new(cx, product->graph->state_labels.count, sizeof(uint32_t)));
  }
  uint32_t *id = &product->ids.items[automaton_state][state];
  if (!*id) {
    VEC_PUSH(cx, product->nodes, (ProductNode){state, automaton_state, parent, 0});
    *id = product->nodes.count;
  }
  return *id - 1;
}

static void add_links(Product *product, uint32_t from, uint32_t edge) {
  const Behaviours *graph = product->graph;
  ProductNode node = product->nodes.items[from];
  const Object *moves =
      automaton_next(&product->automaton, node.automaton_state,
                     graph->state_labels.items[node.state], edge_label(graph, edge));
  for (uint32_t i = 0; i < moves->count; i++) {
    uint32_t to = node_for(product, edge == STUTTER ? node.state : graph->targets.items[edge],
                           (uint32_t)small_int(moves->items[i]), from);
    VEC_PUSH(graph->values->cx, product->links, (Link){to, edge});
  }
}

static void build(void *data) {
  Product *product = data;
  const Behaviours *graph = product->graph;
  Context *cx = graph->values->cx;
  uint32_t start = automaton_state(&product->automaton, product->goals.items, product->goals.count);
  for (uint32_t state = 0; state < graph->initial_count; state++) {
    if (graph->state_labels.items[state]) node_for(product, state, start, UINT32_MAX);
  }
  for (uint32_t node = 0; node < product->nodes.count; node++) {
    uint32_t state = product->nodes.items[node].state;
    context_tick(cx);
    product->nodes.items[node].first_link = product->links.count;
    if (!graph->never_stutters) add_links(product, node, STUTTER);
    for (uint32_t edge = graph->first_edge.items[state]; edge < graph->first_edge.items[state + 1];
         edge++)
      add_links(product, node, edge);
  }
  VEC_RESERVE(cx, product->nodes, (size_t)product->nodes.count + 1);
  product->nodes.items[product->nodes.count].first_link = product->links.count;
}

Coverage coverage_new(const Product *product) {
  uint32_t words = product->automaton.temporal->atoms.count / 32 + 1;
  uint32_t *bits = memory_new(product->graph->values->cx, 3 * (size_t)words, sizeof *bits);
  return (Coverage){NO_VALUE, words, bits, bits + words, bits + 2 * (size_t)words};
}

void coverage_clear(Coverage *coverage) {
  coverage->promises = NO_VALUE;
  memset(coverage->ever, 0, 3 * (size_t)coverage->words * sizeof *coverage->ever);
}

void coverage_add_node(Coverage *coverage, const Product *product, uint32_t node) {
  Values *values = product->graph->values;
  ProductNode at = product->nodes.items[node];
  Value promises = product->promises.items[at.automaton_state];
  bool is_same = coverage->promises == promises || coverage->promises == values->empty_set;
  if (!is_same)
    coverage->promises =
        coverage->promises ? set_intersect(values, coverage->promises, promises) : promises;
  const uint32_t *bits = object_of(values, product->graph->state_labels.items[at.state])->items;
  for (uint32_t i = 0; i < coverage->words; i++) {
    coverage->ever[i] |= bits[i];
    coverage->ever_not[i] |= ~bits[i];
  }
}

void coverage_add_link(Coverage *coverage, const Product *product, Link link) {
  if (link.edge == STUTTER) return;
  const uint32_t *bits =
      object_of(product->graph->values, edge_label(product->graph, link.edge))->items;
  for (uint32_t i = 0; i < coverage->words; i++) coverage->taken[i] |= bits[i];
}

static bool has_bit(const uint32_t *bits, uint32_t atom) {
  return bits[atom / 32] >> atom % 32 & 1;
}

bool coverage_is_fair(const Coverage *coverage, const Formula *fairness) {
  if (has_bit(coverage->taken, fairness->atom + 1)) return true;
  return fairness->fairness == WEAK_FAIRNESS ? has_bit(coverage->ever_not, fairness->atom)
                                             : !has_bit(coverage->ever, fairness->atom);
}

Lasso find_behaviour(const Behaviours *graph, const Temporal *temporal, Words fairness, Words goals,
                     Span span) {
  Context *cx = graph->values->cx;
  Product product = {.graph = graph,
                     .automaton = {.values = graph->values, .temporal = temporal, .span = span},
                     .fairness = fairness,
                     .goals = goals};
  // After an automaton that is too large, the next formula needs the memory.
  bool is_built = context_try(cx, build, &product);
  for (uint32_t i = 0; i < product.ids.count; i++) memory_free(cx, product.ids.items[i]);
  VEC_FREE(cx, product.ids);
  Lasso lasso = {0};
  if (is_built) {
    product.marks = memory_new(cx, product.nodes.count, sizeof *product.marks);
    uint32_t entry = find_fair_component(&product);
    if (entry != UINT32_MAX) lasso = build_lasso(&product, entry);
  }
  automaton_free(&product.automaton);
  VEC_FREE(cx, product.nodes);
  VEC_FREE(cx, product.links);
  VEC_FREE(cx, product.promises);
  memory_free(cx, product.marks);
  if (!is_built) context_reraise(cx);
  return lasso;
}
