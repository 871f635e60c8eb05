// Tries other orders as the search goes (eval/order.h). A choice that is still there when an action
// or a predicate ends is left to the plain evaluator, which sees all the successors at once.
#include "fast/nodes.h"

#include "base/limits.h"

static bool attempt(void *evaluator, void (*work)(void *data), void *data) {
  FastState *m = evaluator;
  uint32_t stack = m->values->stack.count;
  uint32_t members = m->members.count;
  uint32_t assignments = m->assignments.count;
  uint32_t probing = m->probing;
  uint32_t label = m->label;
  bool found = m->found;
  if (context_try(m->rt->cx, work, data)) return true;
  m->values->stack.count = stack;
  m->members.count = members;
  m->assignments.count = assignments;
  m->probing = probing;
  m->label = label;
  m->found = found;
  m->latest = m->reads;
  return false;
}

void fast_try_orders(FastState *m) {
  m->orders = (Orders){.rt = m->rt, .attempt = attempt, .evaluator = m};
  m->tries_orders = true;
}

typedef struct {
  Node *node;
  FastState *m;
} Running;

static Value evaluate_again(void *data) {
  const Running *running = data;
  return evaluate_forced(running->node, running->m);
}

Value run_in_every_order(Node *node, FastState *m) {
  uint32_t base = m->orders.choices.count;
  Value value = evaluate(node->a, m);
  if (m->orders.choices.count > base)
    order_settle(&m->orders, base, force(m, value), evaluate_again, &(Running){node->a, m});
  // A loop's member that rests on a choice makes a difference, whatever it gave.
  if (m->orders.choices.count > 0) m->latest = m->reads;
  return value;
}

Value run_ordered_lazy(Node *node, FastState *m) {
  Lazy *lazy = node->lazy;
  if (order_is_stale(&m->orders, lazy->version)) lazy->epoch = 0;
  if (lazy->epoch == m->epoch) return run_lazy(node, m);
  run_lazy(node, m);
  lazy->version = order_version(&m->orders);
  if (node->index && lazy->version == 0) node->cell = &lazy->value;
  return lazy->value;
}

static Value fold_step(void *data, Value total, Value member) {
  const Running *fold = data;
  FastState *m = fold->m;
  *fold->node->lazy = (Lazy){.value = total, .stamp = m->reads, .epoch = m->epoch};
  *fold->node->local = member;
  Value next = evaluate_forced(fold->node->b, m);
  return next == NO_VALUE ? total : next;
}

Value run_ordered_fold(Node *node, FastState *m) {
  if (!m->tries_orders) return loop_runner(OP_FOLD)(node, m);
  Value start = evaluate_forced(node->c, m);
  Walk walk = set_walk(m->values, evaluate_forced(node->a, m), LIMIT_WALKED);
  return order_fold(&m->orders, node->expr, walk, start, fold_step, &(Running){node, m});
}

Value run_choose(Node *node, FastState *m) {
  Value set = evaluate_forced(node->a, m);
  value_push(m->values, set);
  Value least = builtin_apply(m->rt, node->expr, m->values->stack.count - 1);
  return m->tries_orders ? order_choose(&m->orders, node->expr, set, least) : least;
}
