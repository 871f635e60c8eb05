// Tarjan's algorithm, with its own stack. A component that fails only strong fairness may still
// hold a fair loop that avoids where the action is enabled, so it is searched again without those
// nodes.
#include "temporal/product.h"

#define NO_NODE UINT32_MAX

typedef struct {
  uint32_t node, next_link;
} Visit;

typedef struct {
  Product *product;
  Context *cx;
  uint32_t *order, *low; // by node; an order of 0 is not yet visited
  uint32_t visited, last_mark;
  Words open;    // Tarjan's stack
  Words waiting; // nodes to search from
  VEC(Visit) path;
  Coverage coverage;
  uint32_t best;
} Finder;

// Returns whether the component has a link inside it.
static bool cover(Finder *f, const uint32_t *nodes, uint32_t count) {
  const Product *product = f->product;
  bool has_loop = false;
  coverage_clear(&f->coverage);
  for (uint32_t i = 0; i < count; i++) {
    coverage_add_node(&f->coverage, product, nodes[i]);
    for (uint32_t link = product->nodes.items[nodes[i]].first_link;
         link < links_end(product, nodes[i]); link++) {
      if (product->marks[product->links.items[link].to] != product->marks[nodes[i]]) continue;
      coverage_add_link(&f->coverage, product, product->links.items[link]);
      has_loop = true;
    }
  }
  return has_loop;
}

static bool enables_starved(const Finder *f, uint32_t node) {
  const Product *product = f->product;
  Value label = product->graph->state_labels.items[product->nodes.items[node].state];
  for (uint32_t i = 0; i < product->fairness.count; i++) {
    const Formula *fairness = fairness_at(product, i);
    if (!coverage_is_fair(&f->coverage, fairness) &&
        label_has(product->graph->values, label, fairness->atom))
      return true;
  }
  return false;
}

static void judge(Finder *f, const uint32_t *nodes, uint32_t count) {
  Product *product = f->product;
  uint32_t least = NO_NODE;
  f->last_mark++;
  for (uint32_t i = 0; i < count; i++) {
    product->marks[nodes[i]] = f->last_mark;
    least = MIN(least, nodes[i]);
  }
  if (least > f->best || !cover(f, nodes, count) ||
      f->coverage.promises != product->graph->values->empty_set)
    return;
  bool is_fair = true;
  for (uint32_t i = 0; i < product->fairness.count; i++) {
    if (coverage_is_fair(&f->coverage, fairness_at(product, i))) continue;
    if (fairness_at(product, i)->fairness == WEAK_FAIRNESS) return; // no part of it can do better
    is_fair = false;
  }
  if (is_fair) {
    f->best = least;
    return;
  }
  f->last_mark++;
  for (uint32_t i = 0; i < count; i++) {
    if (enables_starved(f, nodes[i])) continue;
    product->marks[nodes[i]] = f->last_mark;
    f->order[nodes[i]] = 0;
    VEC_PUSH(f->cx, f->waiting, nodes[i]);
  }
}

static void enter(Finder *f, uint32_t node) {
  context_tick(f->cx);
  f->order[node] = f->low[node] = ++f->visited;
  VEC_PUSH(f->cx, f->open, node);
  VEC_PUSH(f->cx, f->path, (Visit){node, f->product->nodes.items[node].first_link});
}

static void leave(Finder *f) {
  uint32_t node = f->path.items[--f->path.count].node;
  if (f->low[node] < f->order[node]) {
    uint32_t *parent = &f->low[f->path.items[f->path.count - 1].node];
    *parent = MIN(*parent, f->low[node]);
    return;
  }
  uint32_t end = f->open.count;
  while (f->open.items[--f->open.count] != node) continue;
  judge(f, f->open.items + f->open.count, end - f->open.count);
}

// A finished component gets a mark of its own, which takes it out of the set being searched.
static void search_from(Finder *f, uint32_t root) {
  const Product *product = f->product;
  uint32_t mark = product->marks[root];
  f->visited = 0;
  for (enter(f, root); f->path.count > 0;) {
    Visit *visit = &f->path.items[f->path.count - 1];
    if (visit->next_link == links_end(product, visit->node)) {
      leave(f);
      continue;
    }
    uint32_t to = product->links.items[visit->next_link++].to;
    if (product->marks[to] != mark) continue;
    if (f->order[to]) {
      f->low[visit->node] = MIN(f->low[visit->node], f->order[to]);
    } else {
      enter(f, to);
    }
  }
}

uint32_t find_fair_component(Product *product) {
  Context *cx = product->graph->values->cx;
  uint32_t count = product->nodes.count;
  Finder f = {.product = product,
              .cx = cx,
              .order = memory_new(cx, 2 * (size_t)count, sizeof(uint32_t)),
              .coverage = coverage_new(product),
              .best = NO_NODE};
  f.low = f.order + count;
  for (uint32_t node = 0; node < count || f.waiting.count > 0;) {
    uint32_t root = f.waiting.count > 0 ? f.waiting.items[--f.waiting.count] : node++;
    if (!f.order[root]) search_from(&f, root);
  }
  memory_free(cx, f.order);
  memory_free(cx, f.coverage.ever);
  VEC_FREE(cx, f.open);
  VEC_FREE(cx, f.waiting);
  VEC_FREE(cx, f.path);
  return f.best;
}
