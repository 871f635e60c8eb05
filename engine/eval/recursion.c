// Measures recursive lambdas, limits their depth, and makes the calls whose results are remembered.
#include "eval/recursion.h"

#include "base/limits.h"

// In levels of evaluation, which each take a frame or two of the stack. Only calls that cannot be
// deferred reach the most. A browser's worker has less than a megabyte, and a native thread eight.
#ifdef __EMSCRIPTEN__
enum { MOST_NESTING = 2000 };
#else
enum { MOST_NESTING = MEMORY_IS_GUARDED ? 4000 : 16000 };
#endif
enum {
  NESTING_IN_CHARGE = 300,
  TRAP_NESTING = 4
}; // the second, of an operator that catches faults

typedef struct {
  Runtime *rt;
  FixPlan *plan;
  WordTable levels; // by local: one more than what `measure` gave for its value, if it has one
} Survey;

static void note_local(Survey *s, uint32_t local, uint32_t levels) {
  uint32_t *known = word_table_entry(s->rt->cx, &s->levels, local, 0);
  bool is_new = *known == 0;
  *known = levels + 1;
  if (is_new) ARENA_PUSH(s->rt->model->arena, s->plan->locals, local);
}

// The levels from `expr` down to its deepest RECUR, counting both; 0 if it has none.
static uint32_t measure(Survey *s, const Expr *expr) {
  Runtime *rt = s->rt;
  context_tick(rt->cx);
  // A let's value is evaluated where it is used.
  uint32_t deepest = 0;
  if (expr->op == OP_LOCAL) deepest = MAX(word_table_get(&s->levels, expr->index, 0), 1) - 1;
  if (expr->op == OP_LET) note_local(s, expr->index, measure(s, expr->operands[0]));
  for (uint32_t i = 0; expr->op == OP_LAMBDA && i < expr->arity; i++)
    note_local(s, expr->index + i, 0);
  for (uint32_t i = expr->op == OP_LET; i < expr->count; i++) {
    uint32_t levels = measure(s, expr->operands[i]);
    deepest = MAX(deepest, levels);
  }
  if (expr->op == OP_RECUR && expr->index == expr_last(s->plan->fix)->index)
    table_put(rt->model->arena, &rt->fix_plans, expr, NULL, s->plan);
  if (deepest == 0) return expr->op == OP_RECUR;
  return deepest + (expr->op == OP_DEFER || expr->op == OP_FIND ? TRAP_NESTING : 1);
}

const FixPlan *fix_plan(Runtime *rt, const Expr *expr) {
  FixPlan *plan = table_get(&rt->fix_plans, expr, NULL);
  if (plan) return plan;
  assert(expr->op == OP_FIX);
  const Expr *lambda = expr_last(expr);
  plan = NEW(rt->model->arena, FixPlan);
  plan->fix = expr;
  Survey survey = {.rt = rt, .plan = plan};
  plan->nesting = measure(&survey, lambda);
  // What follows an action runs inside it.
  if (lambda->flags & EXPR_ASSIGNS) plan->nesting += lambda->depth;
  word_table_free(rt->cx, &survey.levels);
  table_put(rt->model->arena, &rt->fix_plans, expr, NULL, plan);
  return plan;
}

void recursion_deepen(Runtime *rt, CallStack *stack, const FixPlan *plan, const Expr *call) {
  context_tick(rt->cx);
  stack->depth.nesting += plan->nesting;
  if (++stack->depth.calls <= LIMIT_RECURSION && stack->depth.nesting <= MOST_NESTING) return;
  context_raise_coded(rt->cx, FAULT_TOO_LARGE, call->span, NULL,
                      "check that every call comes nearer to a base case; if so, use a fold",
                      "this recursion goes more than %u calls deep", stack->depth.calls - 1);
}

void recursion_unwind(Context *cx, CallStack *stack, uint32_t count) {
  while (stack->activations.count > count)
    word_table_free(cx, &stack->activations.items[--stack->activations.count].results);
}

typedef struct {
  Runtime *rt;
  CallStack *stack;
  const Expr *call;
  const Applier *applier;
  uint32_t activation;
  Value key; // the argument, or else a tuple of them
  Value result;
} Call;

// Good until the next one is added.
static Activation *activation_of(const Call *c) {
  return &c->stack->activations.items[c->activation];
}

static uint32_t arity_of(const FixPlan *plan) { return plan->fix->count - 1; }

static void make_call(void *data) {
  Call *c = data;
  Values *values = &c->rt->values;
  const FixPlan *plan = activation_of(c)->plan;
  CallDepth depth = c->stack->depth;
  recursion_deepen(c->rt, c->stack, plan, c->call);
  value_push_all(values, arity_of(plan) == 1 ? &c->key : object_of(values, c->key)->items,
                 arity_of(plan));
  c->result = c->applier->apply(c->applier->data);
  c->stack->depth = depth;
  *word_table_entry(c->rt->cx, &activation_of(c)->results, c->key, 0) = c->result;
}

// The calls that wait are on the values' stack, each as its key and its depth in calls.
static void take_charge(void *data) {
  Call *c = data;
  Values *values = &c->rt->values;
  Words *waiting = &values->stack;
  uint32_t base = waiting->count;
  activation_of(c)->charge = c->stack->depth.nesting;
  value_push_all(values, (Value[]){c->key, c->stack->depth.calls}, 2);
  while (waiting->count > base) {
    c->key = waiting->items[waiting->count - 2];
    c->stack->depth.calls = waiting->items[waiting->count - 1];
    bool is_done = c->applier->attempt(c->applier->evaluator, make_call, c);
    Activation *activation = activation_of(c);
    if (is_done) {
      waiting->count -= 2;
    } else if (activation->deferred) {
      value_push_all(values, (Value[]){activation->deferred, activation->deferred_calls}, 2);
      activation->deferred = NO_VALUE;
    } else {
      activation->charge = 0;
      context_reraise(c->rt->cx);
    }
  }
  activation_of(c)->charge = 0;
}

static void make_or_defer(Call *c) {
  Activation *activation = activation_of(c);
  CallDepth depth = c->stack->depth;
  if (activation->charge && depth.nesting > activation->charge + NESTING_IN_CHARGE) {
    activation->deferred = c->key;
    activation->deferred_calls = depth.calls;
    c->rt->cx->fault.kind = FAULT_DEFERRED;
    context_reraise(c->rt->cx);
  }
  bool is_deep = depth.nesting >= DIRECT_NESTING;
  (is_deep && !activation->charge ? take_charge : make_call)(c);
}

Value recursion_call(Runtime *rt, CallStack *stack, const FixPlan *plan, const Expr *call,
                     const Applier *applier) {
  Values *values = &rt->values;
  uint32_t count = stack->activations.count;
  Call c = {.rt = rt, .stack = stack, .call = call, .applier = applier, .activation = count};
  for (uint32_t i = count; call->op == OP_RECUR && c.activation == count && i-- > 0;) {
    if (stack->activations.items[i].plan == plan) c.activation = i;
  }
  if (c.activation == count) VEC_PUSH(rt->cx, stack->activations, (Activation){.plan = plan});
  uint32_t base = values->stack.count - arity_of(plan);
  c.key = arity_of(plan) == 1 ? values->stack.items[--values->stack.count]
                              : value_pop(values, KIND_TUPLE, NO_VALUE, base);
  c.result = word_table_get(&activation_of(&c)->results, c.key, 0);
  if (!c.result) make_or_defer(&c);
  recursion_unwind(rt->cx, stack, count);
  return c.result;
}
