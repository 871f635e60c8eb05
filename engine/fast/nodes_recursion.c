// FIX and RECUR. A function has one set of locals, so a RECUR sets aside those of its lambda.
#include "fast/nodes.h"

#include "eval/untyped.h"

static void set_aside(FastState *f, const Fix *fix) {
  Context *cx = f->rt->cx;
  VEC_RESERVE(cx, f->saved_locals, (size_t)f->saved_locals.count + fix->locals.count);
  VEC_RESERVE(cx, f->saved_lazies, (size_t)f->saved_lazies.count + fix->lazies.count);
  for (uint32_t i = 0; i < fix->locals.count; i++) {
    Value *local = fix->locals.items[i];
    f->saved_locals.items[f->saved_locals.count++] = (SavedLocal){local, *local};
  }
  for (uint32_t i = 0; i < fix->lazies.count; i++) {
    Lazy *lazy = fix->lazies.items[i];
    f->saved_lazies.items[f->saved_lazies.count++] = (SavedLazy){lazy, *lazy};
  }
}

typedef struct {
  const Node *node;
  FastState *f;
} Application;

static inline Value apply_lambda(const Node *node, FastState *f) {
  const Fix *fix = node->fix;
  uint32_t locals = f->saved_locals.count;
  uint32_t lazies = f->saved_lazies.count;
  if (node->expr->op == OP_RECUR) set_aside(f, fix);
  Words *stack = &f->values->stack;
  for (uint32_t i = node->count; i-- > 0;) fix->parameters[i] = stack->items[--stack->count];
  Value value = evaluate(fix->body, f);
  fast_put_back(f, locals, lazies);
  return value;
}

static Value apply(void *data) {
  const Application *a = data;
  return apply_lambda(a->node, a->f);
}

OUT_OF_LINE static Value call_remembering(const Node *node, FastState *f) {
  Words *stack = &f->values->stack;
  for (uint32_t i = stack->count - node->count; i < stack->count; i++) {
    Value argument = force(f, stack->items[i]);
    stack->items[i] = argument;
  }
  Value value = recursion_call(f->rt, &f->calls, node->fix->plan, node->expr,
                               &(Applier){apply, &(Application){node, f}, fast_attempt, f});
  // A result that was remembered may depend on any read, and one that is new changes later calls.
  if (node->expr->op == OP_RECUR) f->latest = f->reads;
  return value;
}

Value run_recursion(Node *node, FastState *f) {
  for (uint32_t i = 0; i < node->count; i++) value_push(f->values, evaluate(node->operands[i], f));
  if (!recursion_is_direct(f->rt, &f->calls, node->fix->plan)) return call_remembering(node, f);
  CallDepth depth = f->calls.depth;
  recursion_deepen(f->rt, &f->calls, node->fix->plan, node->expr);
  Value value = apply_lambda(node, f);
  f->calls.depth = depth;
  return value;
}

typedef struct {
  Node *node;
  FastState *f;
  Value value;
} Argument;

static void evaluate_argument(void *data) {
  Argument *a = data;
  a->value = evaluate(a->node, a->f);
}

Value run_defer(Node *node, FastState *f) {
  Argument argument = {node->a, f, NO_VALUE};
  return fast_attempt(f, evaluate_argument, &argument) ? argument.value : error_keep(f->values);
}

Value run_demand(Node *node, FastState *f) {
  Value value = evaluate(node->a, f);
  return is_handle(value) ? value : error_release(f->values, value);
}
