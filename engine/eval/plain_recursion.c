// FIX and RECUR in the plain evaluator. Every application of a lambda uses the same cells.
#include "eval/plain.h"

#include "eval/untyped.h"

#include "base/edition.h"

void plain_set_aside(Plain *plain, const FixPlan *plan, Frame frame) {
  uint32_t copy = plain_frame(plain, plan->locals.count);
  for (uint32_t i = 0; i < plan->locals.count; i++)
    plain->cells.items[copy + i] = plain->cells.items[frame + plan->locals.items[i]];
  VEC_PUSH(plain->rt->cx, plain->asides, (Aside){plan, frame, copy});
}

void plain_recall(Plain *plain, Aside aside) {
  for (uint32_t i = 0; i < aside.plan->locals.count; i++) {
    uint32_t cell = aside.frame + aside.plan->locals.items[i];
    plain->cells.items[cell] = plain->cells.items[aside.copy + i];
    if (plain->observer) plain->observer->bound(plain->observer->data, cell, NULL, NO_VALUE);
  }
}

void plain_put_back(Plain *plain, uint32_t asides) {
  while (plain->asides.count > asides) {
    Aside aside = plain->asides.items[--plain->asides.count];
    plain_recall(plain, aside);
    plain->cells.count = aside.copy;
  }
}

static void push_arguments(Plain *plain, const Expr *call, Frame frame) {
  for (uint32_t i = 0; i < call->count - (call->op == OP_FIX); i++)
    value_push(plain->values, plain_eval(plain, call->operands[i], frame));
}

// Pops the arguments, and returns the lambda's body.
static const Expr *enter(Plain *plain, const FixPlan *plan, Frame frame) {
  const Expr *lambda = expr_last(plan->fix);
  Words *stack = &plain->values->stack;
  plain_set_aside(plain, plan, frame);
  for (uint32_t i = plan->fix->count - 1; i-- > 0;)
    plain_bind(plain, frame + lambda->index + i, stack->items[--stack->count], NULL, NO_VALUE);
  return lambda_body(lambda);
}

const Expr *plain_enter_recursion(Plain *plain, const Expr *call, Frame frame) {
  full_edition_only();
  const FixPlan *plan = fix_plan(plain->rt, call);
  push_arguments(plain, call, frame);
  recursion_deepen(plain->rt, &plain->calls, plan, call);
  return enter(plain, plan, frame);
}

typedef struct {
  Plain *plain;
  const FixPlan *plan;
  Frame frame;
} Application;

static Value apply(void *data) {
  const Application *a = data;
  uint32_t asides = a->plain->asides.count;
  Value value = plain_eval(a->plain, enter(a->plain, a->plan, a->frame), a->frame);
  plain_put_back(a->plain, asides);
  return value;
}

Value plain_recursion(Plain *plain, const Expr *call, Frame frame) {
  full_edition_only();
  Application application = {plain, fix_plan(plain->rt, call), frame};
  push_arguments(plain, call, frame);
  if (!recursion_is_direct(plain->rt, &plain->calls, application.plan))
    return recursion_call(plain->rt, &plain->calls, application.plan, call,
                          &(Applier){apply, &application, plain_attempt, plain});
  CallDepth depth = plain->calls.depth;
  recursion_deepen(plain->rt, &plain->calls, application.plan, call);
  Value value = apply(&application);
  plain->calls.depth = depth;
  return value;
}

typedef struct {
  Plain *plain;
  const Expr *expr;
  Frame frame;
  Value value;
} Argument;

static void evaluate_argument(void *data) {
  Argument *a = data;
  a->value = plain_eval(a->plain, a->expr, a->frame);
}

Value plain_defer(Plain *plain, const Expr *defer, Frame frame) {
  Argument argument = {plain, defer->operands[0], frame, NO_VALUE};
  return plain_try(plain, evaluate_argument, &argument) ? argument.value
                                                        : error_keep(plain->values);
}
