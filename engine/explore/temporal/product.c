#include "explore/temporal/product.h"

#include "eval/set.h"

#include <string.h>

typedef struct {
  Product *product;
  Context *cx;
  VEC(uint32_t *) ids; // by automaton state and then by state: the node, plus one
} Builder;

static uint32_t node_for(Builder *builder, uint32_t state, uint32_t automaton_state,
                         uint32_t parent) {
  Product *product = builder->product;
  while (builder->ids.count <= automaton_state) {
    VEC_PUSH(builder->cx, product->promises,
             automaton_promises(&product->automaton, builder->ids.count));
    VEC_PUSH(builder->cx, builder->ids,
             memory_new(builder->cx, product->graph->state_labels.count, sizeof(uint32_t)));
  }
  uint32_t *id = &builder->ids.items[automaton_state][state];
  if (!*id) {
    VEC_PUSH(builder->cx, product->nodes, (ProductNode){state, automaton_state, parent, 0});
    *id = product->nodes.count;
  }
  return *id - 1;
}

static void add_links(Builder *builder, uint32_t from, uint32_t edge) {
  Product *product = builder->product;
  const Behaviours *graph = product->graph;
  ProductNode node = product->nodes.items[from];
  const Object *moves =
      automaton_next(&product->automaton, node.automaton_state,
                     graph->state_labels.items[node.state], edge_label(graph, edge));
  for (uint32_t i = 0; i < moves->count; i++) {
    uint32_t to = node_for(builder, edge == STUTTER ? node.state : graph->targets.items[edge],
                           (uint32_t)small_int(moves->items[i]), from);
    VEC_PUSH(builder->cx, product->links, (Link){to, edge});
  }
}

static void build(Product *product, Words goals) {
  const Behaviours *graph = product->graph;
  Builder builder = {product, graph->values->cx, {0}};
  uint32_t start = automaton_state(&product->automaton, goals.items, goals.count);
  for (uint32_t state = 0; state < graph->initial_count; state++)
    node_for(&builder, state, start, UINT32_MAX);
  for (uint32_t node = 0; node < product->nodes.count; node++) {
    uint32_t state = product->nodes.items[node].state;
    context_tick(builder.cx);
    product->nodes.items[node].first_link = product->links.count;
    add_links(&builder, node, STUTTER);
    for (uint32_t edge = graph->first_edge.items[state]; edge < graph->first_edge.items[state + 1];
         edge++)
      add_links(&builder, node, edge);
  }
  VEC_RESERVE(builder.cx, product->nodes, (size_t)product->nodes.count + 1);
  product->nodes.items[product->nodes.count].first_link = product->links.count;
  for (uint32_t i = 0; i < builder.ids.count; i++) memory_free(builder.cx, builder.ids.items[i]);
  VEC_FREE(builder.cx, builder.ids);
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
                     .fairness = fairness};
  build(&product, goals);
  product.marks = memory_new(cx, product.nodes.count, sizeof *product.marks);
  uint32_t entry = find_fair_component(&product);
  Lasso lasso = entry == UINT32_MAX ? (Lasso){{0}, 0} : build_lasso(&product, entry);
  automaton_free(&product.automaton);
  VEC_FREE(cx, product.nodes);
  VEC_FREE(cx, product.links);
  VEC_FREE(cx, product.promises);
  memory_free(cx, product.marks);
  return lasso;
}
