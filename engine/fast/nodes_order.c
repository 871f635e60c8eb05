// Tries other orders as the search goes (eval/order.h). A choice that is still there when an action
// or a predicate ends is left to the plain evaluator, which sees all the successors at once.
#include "fast/nodes.h"

#include "base/limits.h"

void fast_try_orders(FastState *f) {
  f->orders = (Orders){.rt = f->rt, .attempt = fast_attempt, .evaluator = f};
  f->tries_orders = true;
}

typedef struct {
  Node *node;
  FastState *f;
} Running;

static Value evaluate_again(void *data) {
  const Running *running = data;
  return evaluate_forced(running->node, running->f);
}

Value run_in_every_order(Node *node, FastState *f) {
  uint32_t base = f->orders.choices.count;
  Value value = evaluate(node->a, f);
  if (f->orders.choices.count > base)
    order_settle(&f->orders, base, force(f, value), evaluate_again, &(Running){node->a, f});
  // A loop's member that rests on a choice makes a difference, whatever it gave.
  if (f->orders.choices.count > 0) f->latest = f->reads;
  return value;
}

Value run_ordered_lazy(Node *node, FastState *f) {
  Lazy *lazy = node->lazy;
  if (order_is_stale(&f->orders, lazy->version)) lazy->epoch = 0;
  if (lazy->epoch == f->epoch) return run_lazy(node, f);
  run_lazy(node, f);
  lazy->version = order_version(&f->orders);
  if (node->index && lazy->version == 0) node->cell = &lazy->value;
  return lazy->value;
}

static Value fold_step(void *data, Value total, Value member) {
  const Running *fold = data;
  FastState *f = fold->f;
  *fold->node->lazy = (Lazy){.value = total, .stamp = f->reads, .epoch = f->epoch};
  *fold->node->local = member;
  Value next = evaluate_forced(fold->node->b, f);
  return next == NO_VALUE ? total : next;
}

Value run_ordered_fold(Node *node, FastState *f) {
  if (!f->tries_orders) return loop_runner(node->expr)(node, f);
  Value start = evaluate_forced(node->c, f);
  Walk walk = set_walk(f->values, evaluate_forced(node->a, f), LIMIT_WALKED);
  return order_fold(&f->orders, node->expr, walk, start, fold_step, &(Running){node, f});
}
