// Performs a test's actions one after another, with the plain evaluator.
#include "simulate/test_run.h"

#include "value/integer.h"
#include "value/set.h"

typedef struct {
  Plain *plain;
  const Entry *test;
  Random *random;
  Trace *trace;
  Arena *states;
  // The step that the actions so far have made, until `then` or the test's end takes it.
  Step pending;
  TestAction running; // only for a trace
} Tester;

typedef struct {
  Frame frame;
  const Local *locals;
} Site;

static bool perform(Tester *t, const Expr *expr, Site site);

static bool on_successor(void *data, const Value *state) {
  Tester *t = data;
  const Value *earlier = t->pending.state;
  Step step =
      t->trace ? step_describe(t->plain, t->test, state)
               : (Step){.state = arena_copy(t->states, state, t->plain->rt->model->variables.count,
                                            sizeof *state)};
  // The actions of one `all` make one step.
  for (uint32_t i = 0; earlier && i < t->plain->rt->model->variables.count; i++) {
    if (state[i] == NO_VALUE) ((Value *)step.state)[i] = earlier[i];
  }
  if (earlier) t->pending.state = step.state;
  if (!earlier) t->pending = step;
  t->running.trail = step.trail;
  if (t->trace)
    t->pending.test_action =
        arena_copy(t->plain->rt->model->arena, &t->running, 1, sizeof t->running);
  return true;
}

static bool perform_action(Tester *t, const Expr *action, Site site) {
  const Value *before = t->pending.state;
  if (t->trace) {
    uint32_t count = t->plain->cells.count - site.frame;
    const Cell *cells = arena_copy(t->plain->rt->model->arena, t->plain->cells.items + site.frame,
                                   count, sizeof(Cell));
    t->running = (TestAction){t->test, action, site.locals,
                              cells,   count,  .earlier = before ? t->pending.test_action : NULL};
  }
  ActionHooks hooks = {
      .data = t, .successor = on_successor, .random = t->random, .allows_unassigned = true};
  plain_run(t->plain, t->test, action, site.frame, site.locals, &hooks);
  return t->pending.state != before;
}

// With nothing assigned, the state stays as it is.
static void commit(Tester *t) {
  if (!t->pending.state) return;
  if (t->trace) ARENA_PUSH(t->plain->rt->model->arena, *t->trace, t->pending);
  t->plain->state = t->pending.state;
  t->pending.state = NULL;
}

_Noreturn static void fail(const Tester *t, const Expr *where, Problem problem) {
  problem_raise(t->plain->values, FAULT_RUN_TIME, where->span, problem);
}

static bool perform_reps(Tester *t, const Expr *reps, Site site) {
  Values *values = t->plain->values;
  Value rounds = plain_eval(t->plain, reps->operands[0], site.frame);
  for (Value i = ZERO; value_compare(values, i, rounds) < 0; i = integer_add(values, i, ONE)) {
    if (i != ZERO) commit(t);
    plain_bind(t->plain, site.frame + expr_last(reps)->index, i, NULL, NO_VALUE);
    if (!perform(t, lambda_body(expr_last(reps)), site))
      fail(t, expr_last(reps), PROBLEM_TEST_IN_REPS);
  }
  return true;
}

static bool perform_expect(Tester *t, const Expr *expect, Site site) {
  const Value *state = t->plain->state;
  if (!perform(t, expect->operands[0], site))
    fail(t, expect->operands[0], PROBLEM_TEST_BEFORE_EXPECT);
  if (t->pending.state) t->plain->state = t->pending.state;
  if (plain_eval(t->plain, expect->operands[1], site.frame) != VALUE_TRUE)
    fail(t, expect->operands[1], PROBLEM_TEST_UNEXPECTED);
  t->plain->state = state;
  return true;
}

// Like `perform`, but what a disabled action did is undone.
static bool attempt(Tester *t, const Expr *expr, Site site, bool keeps) {
  Tester before = *t;
  const Value *state = t->plain->state;
  uint32_t steps = t->trace ? t->trace->count : 0;
  bool succeeded = perform(t, expr, site);
  if (succeeded && keeps) return true;
  *t = before;
  t->plain->state = state;
  if (t->trace) t->trace->count = steps;
  return succeeded;
}

static bool perform_choice(Tester *t, const Expr *choice, Site site) {
  Values *values = t->plain->values;
  Walk walk = {.count = choice->count};
  if (choice->op == OP_PICK)
    walk = set_walk_choices(
        values,
        set_sample(values, plain_eval(t->plain, choice->operands[0], site.frame), t->random));
  Shuffle order = shuffle_new(t->random, walk.count);
  for (uint32_t i = 0; i < walk.count; i++) {
    uint32_t taken = shuffle_at(order, i);
    if (choice->op == OP_PICK)
      plain_bind(t->plain, site.frame + expr_last(choice)->index, walk_at(values, &walk, taken),
                 NULL, NO_VALUE);
    if (attempt(t, choice->op == OP_PICK ? lambda_body(expr_last(choice)) : choice->operands[taken],
                site, true))
      return true;
  }
  return false;
}

static bool perform_nested(Tester *t, const Expr *expr, Site site) {
  uint32_t cells = t->plain->cells.count;
  const Expr *inner = plain_descend(t->plain, expr, &site.frame);
  if (!inner) return plain_eval(t->plain, expr, site.frame) == VALUE_TRUE;
  if (expr->op == OP_CALL) site.locals = expr->function->locals.items;
  bool succeeded = perform(t, inner, site);
  t->plain->cells.count = cells;
  return succeeded;
}

static bool perform(Tester *t, const Expr *expr, Site site) {
  if (expr->flags & EXPR_ASSIGNS && !(expr->flags & EXPR_SEQUENCES))
    return perform_action(t, expr, site);
  switch (expr->op) {
  case OP_THEN:
    if (!perform(t, expr->operands[0], site))
      fail(t, expr->operands[0]->op == OP_THEN ? expr_last(expr->operands[0]) : expr->operands[0],
           PROBLEM_TEST_BEFORE_THEN);
    commit(t);
    return perform(t, expr->operands[1], site);
  case OP_REPS: return perform_reps(t, expr, site);
  case OP_EXPECT: return perform_expect(t, expr, site);
  case OP_FAIL: return !attempt(t, expr->operands[0], site, false);
  case OP_ANY:
  case OP_PICK: return perform_choice(t, expr, site);
  case OP_ALL:
    for (uint32_t i = 0; i < expr->count; i++) {
      if (!perform(t, expr->operands[i], site)) return false;
    }
    return true;
  default: return perform_nested(t, expr, site);
  }
}

static void run(void *data) {
  Tester *t = data;
  const Function *function = t->test->function;
  Site site = {plain_frame(t->plain, function->locals.count), function->locals.items};
  if (!perform(t, function->body, site))
    fail(t, function->body->op == OP_THEN ? expr_last(function->body) : function->body,
         PROBLEM_TEST_FALSE);
  t->plain->cells.count = site.frame;
}

bool test_run(Plain *plain, const Entry *test, Random *random, Trace *trace) {
  Arena states = {.cx = plain->rt->cx};
  Tester t = {.plain = plain, .test = test, .random = random, .trace = trace, .states = &states};
  bool passed = plain_try(plain, run, &t);
  commit(&t);
  plain->state = NULL;
  arena_free(&states);
  return passed;
}

typedef struct {
  Plain *plain;
  const Entry *test;
  uint64_t seed, runs;
} Sample;

static Value run_sample(void *data) {
  Sample *sample = data;
  Context *cx = sample->plain->rt->cx;
  sample->runs++;
  bool passed = test_run(sample->plain, sample->test, &(Random){sample->seed, false}, NULL);
  if (!passed && !fault_is_repeatable(cx->fault.kind)) context_reraise(cx);
  return bool_value(passed);
}

static void try_orders(void *data) {
  Sample *sample = data;
  Runtime *rt = sample->plain->rt;
  plain_in_every_order(sample->plain, run_sample, sample);
  const Expr *site = rt->doubts.order;
  if (!site) return;
  problem_raise(&rt->values, FAULT_ORDER, site->span,
                site->op == OP_FOLD ? PROBLEM_TEST_FOLD_ORDER : PROBLEM_TEST_CHOICE);
}

bool test_run_in_every_order(Plain *plain, const Entry *test, uint64_t seed, uint64_t *reruns) {
  // Each test answers for itself.
  Doubts *doubts = &plain->rt->doubts;
  const Expr *earlier = doubts->order;
  doubts->order = NULL;
  Sample sample = {plain, test, seed, 0};
  bool passes =
      !plain_seeks_order(plain, test->function->body) || plain_try(plain, try_orders, &sample);
  doubts->order = earlier;
  *reruns += sample.runs > 0 ? sample.runs - 1 : 0;
  return passes;
}
