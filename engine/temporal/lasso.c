// Makes a short lasso of an accepted component: a shortest stem, and a loop that goes each time to
// the nearest thing that it still lacks.
#include "temporal/product.h"

#include "value/set.h"

#include <assert.h>
#include <string.h>

typedef struct {
  const Product *product;
  Context *cx;
  Coverage coverage; // of the loop so far
  Words nodes;       // the stem, and then the loop
  Words edges;       // that lead to each of those
  uint32_t entry;
  uint32_t *came_by, *came_from; // by node, in one breadth-first search; links count from 1
} Builder;

static bool is_complete(const Builder *b) {
  for (uint32_t i = 0; i < b->product->fairness.count; i++) {
    if (!coverage_is_fair(&b->coverage, fairness_at(b->product, i))) return false;
  }
  return b->coverage.promises == b->product->graph->values->empty_set;
}

static bool adds_something(const Builder *b, Link link) {
  const Product *product = b->product;
  Values *values = product->graph->values;
  ProductNode to = product->nodes.items[link.to];
  for (uint32_t i = 0; i < product->fairness.count; i++) {
    const Formula *fairness = fairness_at(product, i);
    if (coverage_is_fair(&b->coverage, fairness)) continue;
    if (label_has(values, edge_label(product->graph, link.edge), fairness->atom + 1)) return true;
    if (fairness->fairness == WEAK_FAIRNESS &&
        !label_has(values, product->graph->state_labels.items[to.state], fairness->atom))
      return true;
  }
  return !set_is_subset(values, b->coverage.promises, product->promises.items[to.automaton_state]);
}

static void append_path(Builder *b, uint32_t start, uint32_t from, uint32_t last_link) {
  Words links = {0};
  VEC_PUSH(b->cx, links, last_link);
  for (; from != start; from = b->came_from[from]) VEC_PUSH(b->cx, links, b->came_by[from] - 1);
  while (links.count > 0) {
    Link link = b->product->links.items[links.items[--links.count]];
    coverage_add_link(&b->coverage, b->product, link);
    coverage_add_node(&b->coverage, b->product, link.to);
    VEC_PUSH(b->cx, b->nodes, link.to);
    VEC_PUSH(b->cx, b->edges, link.edge);
  }
  VEC_FREE(b->cx, links);
}

// Goes to the nearest link that adds something or, if nothing is lacking, back to the entry.
static void extend_loop(Builder *b) {
  const Product *product = b->product;
  bool goes_home = is_complete(b);
  uint32_t start = b->nodes.items[b->nodes.count - 1];
  Words queue = {0};
  memset(b->came_by, 0, product->nodes.count * sizeof *b->came_by);
  VEC_PUSH(b->cx, queue, start);
  for (uint32_t i = 0; i < queue.count; i++) {
    uint32_t node = queue.items[i];
    context_tick(b->cx);
    for (uint32_t at = product->nodes.items[node].first_link; at < links_end(product, node); at++) {
      Link link = product->links.items[at];
      if (product->marks[link.to] != product->marks[b->entry]) continue;
      if (goes_home ? link.to == b->entry : adds_something(b, link)) {
        append_path(b, start, node, at);
        VEC_FREE(b->cx, queue);
        return;
      }
      if (b->came_by[link.to] || link.to == start) continue;
      b->came_by[link.to] = at + 1;
      b->came_from[link.to] = node;
      VEC_PUSH(b->cx, queue, link.to);
    }
  }
  context_raise(b->cx, FAULT_INTERNAL, NO_SPAN, "an accepted component has no accepted loop");
}

static bool has_period(Lasso lasso, uint32_t period) {
  assert(lasso.states.items);
  const uint32_t *loop = lasso.states.items + lasso.loop;
  uint32_t length = lasso.states.count - lasso.loop;
  for (uint32_t i = period; i < length; i++) {
    if (loop[i] != loop[i - period]) return false;
  }
  return length % period == 0;
}

// The same behaviour with no stuttering, its loop once round, and the loop entered as early as can
// be.
static Lasso tidy(const Builder *b, uint32_t loop) {
  Lasso lasso = {0};
  for (uint32_t i = 0; i < b->nodes.count; i++) {
    uint32_t state = b->product->nodes.items[b->nodes.items[i]].state;
    if (i == 0 || b->edges.items[i] != STUTTER) VEC_PUSH(b->cx, lasso.states, state);
    if (i == loop) lasso.loop = lasso.states.count - 1;
  }
  lasso.stutters = lasso.states.count - 1 == lasso.loop;
  if (lasso.stutters) return lasso;
  lasso.states.count--; // the entry again
  uint32_t period = 1;
  while (!has_period(lasso, period)) period++;
  lasso.states.count = lasso.loop + period;
  for (; lasso.loop > 0 &&
         lasso.states.items[lasso.loop - 1] == lasso.states.items[lasso.states.count - 1];
       lasso.loop--)
    lasso.states.count--;
  return lasso;
}

// From the node's parent.
static uint32_t first_edge_to(const Product *product, uint32_t node) {
  uint32_t link = product->nodes.items[product->nodes.items[node].parent].first_link;
  while (product->links.items[link].to != node) link++;
  return product->links.items[link].edge;
}

Lasso build_lasso(const Product *product, uint32_t entry) {
  Context *cx = product->graph->values->cx;
  Builder b = {.product = product,
               .cx = cx,
               .coverage = coverage_new(product),
               .entry = entry,
               .came_by = memory_new(cx, 2 * (size_t)product->nodes.count, sizeof(uint32_t))};
  b.came_from = b.came_by + product->nodes.count;
  for (uint32_t node = entry; node != UINT32_MAX; node = product->nodes.items[node].parent)
    VEC_PUSH(cx, b.nodes, node);
  uint32_t loop = b.nodes.count - 1;
  words_reverse(b.nodes);
  for (uint32_t i = 0; i <= loop; i++)
    VEC_PUSH(cx, b.edges, i > 0 ? first_edge_to(product, b.nodes.items[i]) : STUTTER);
  coverage_add_node(&b.coverage, product, entry);
  do {
    extend_loop(&b);
  } while (b.nodes.items[b.nodes.count - 1] != entry || !is_complete(&b));
  Lasso lasso = tidy(&b, loop);
  memory_free(cx, b.came_by);
  memory_free(cx, b.coverage.ever);
  VEC_FREE(cx, b.nodes);
  VEC_FREE(cx, b.edges);
  return lasso;
}
