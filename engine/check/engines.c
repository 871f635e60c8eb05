// Chooses the engines of a check, and runs them. Whenever none is at work, each is asked whether it
// is due, given what the one before has found.
#include "check/check.h"

#include "check/assumptions_engine.h"
#include "check/other_order.h"
#include "check/postconditions.h"
#include "eval/assumptions.h"
#include "eval/effects.h"
#include "search/search.h"
#include "simulate/simulation.h"
#include "symbolic/symbolic.h"
#include "trace/alias.h"

#include <assert.h>

// Where induction fails, one step tells whether it does so from an initial state.
enum { DEFAULT_STEPS = 10, DEFAULT_INDUCTIVE_STEPS = 1 };

// Each of these returns its engine, started, or NULL if that is not due. `last` is NULL at first.

static Engine *offer_assumptions(const Check *check, Result *last) {
  bool is_due = !last && check_model(check)->has_no_behaviour;
  return is_due ? assumptions_engine_start(check->plain, &check->request->search) : NULL;
}

static Engine *offer_simulation(const Check *check, Result *last) {
  bool is_due = !last && check->request->purpose == PURPOSE_SIMULATION;
  return is_due ? simulation_start(check->plain, &check->request->search) : NULL;
}

static Engine *offer_search(const Check *check, Result *last) {
  bool is_due =
      !last && check->request->engine != ENGINE_SYMBOLIC && !check_model(check)->inductive;
  return is_due ? search_start(check->plain, &check->request->search) : NULL;
}

static Engine *offer_unreduced_search(const Check *check, Result *last) {
  if (!last || !last->needs_every_state) return NULL;
  report_warning(check->sources, "SYMMETRY_IGNORED", last->symmetries.items[0].span,
                 "every state is searched, without the symmetry: the spec was seen to tell the "
                 "renamed model values apart")
      ->hint = "permute only model values that the spec treats alike";
  search_release(check->engine);
  check->request->search.ignores_symmetry = true;
  return search_start(check->plain, &check->request->search);
}

static Engine *offer_other_order(const Check *check, Result *last) {
  if (!last || !other_order_is_due(check->plain->rt, last)) return NULL;
  search_release(check->engine);
  return other_order_start(check->plain, &check->request->search, last);
}

static bool picks_at(const Expr *expr, Span span) {
  if (expr->op == OP_PICK && spans_equal(expr->operands[0]->span, span)) return true;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (picks_at(expr->operands[i], span)) return true;
  }
  return false;
}

// Whether the search ended at a `nondet` whose set cannot be listed.
static bool needs_solver(const Model *model, const Result *result) {
  bool is_stuck = result->stop == STOP_TOO_LARGE || result->stop == STOP_UNSUPPORTED;
  if (!is_stuck || model->is_untyped || result_verdict(result) != VERDICT_UNDETERMINED)
    return false;
  for (uint32_t i = 0; i < model->functions.count; i++) {
    if (picks_at(model->functions.items[i]->body, result->fault.span)) return true;
  }
  return false;
}

static bool is_automatic_search(const Check *check, const Result *result) {
  return check->request->engine == ENGINE_AUTO && !result->symbolic && !result->is_simulation;
}

static Engine *offer_solver(const Check *check, Result *last) {
  const Model *model = check_model(check);
  if (last && !(is_automatic_search(check, last) && needs_solver(model, last))) return NULL;
  const char *reason = check->request->engine == ENGINE_AUTO ? "induction needs a solver" : NULL;
  if (last) {
    Diagnostic pick = fault_diagnostic(check->sources, &last->fault);
    reason = diagnostic_line(check->sources, &pick);
  }
  EngineOptions options = check->request->search;
  if (options.max_steps == NO_LIMIT)
    options.max_steps = model->inductive ? DEFAULT_INDUCTIVE_STEPS
                                         : MAX(DEFAULT_STEPS, last ? last->levels_covered : 0);
  Engine *engine = symbolic_start(check->plain, &options);
  engine->result(engine)->engine_reason = reason;
  return engine;
}

// The first that is due is taken.
static Engine *(*const OFFERS[])(const Check *check, Result *last) = {
    offer_assumptions,      offer_simulation,  offer_search,
    offer_unreduced_search, offer_other_order, offer_solver,
};

static bool start_next(Check *check, Result *last) {
  for (size_t i = 0; i < COUNT_OF(OFFERS); i++) {
    Engine *engine = OFFERS[i](check, last);
    if (!engine) continue;
    check->engine = engine;
    check_context(check)->uninterruptible = false;
    check_limit_memory(check);
    return true;
  }
  return false;
}

bool check_run_engines(Check *check, double until) {
  assert(check->request->purpose == PURPOSE_VERDICT ||
         check->request->purpose == PURPOSE_SIMULATION);
  if (!check->engine) {
    assumptions_check(check->plain);
    effects_begin_search(check->plain);
    start_next(check, NULL);
    check->race = race_start(check);
  }
  assert(check->engine && !check->result);
  if (!(check->race ? race_run(check, until) : check->engine->run(check->engine, until)))
    return false;
  check_lift_limits(check);
  Result *result = check->engine->result(check->engine);
  if (!result->other_order) postconditions_check(check->plain, result);
  if (start_next(check, result)) return false;
  alias_apply_to_result(check->plain, result);
  if (result->other_order) alias_apply_to_result(result->other_plain, result->other_order);
  if (is_automatic_search(check, result) && result->counters)
    result->engine_reason = "every choice could be listed";
  check->result = result;
  return true;
}

Engine *check_solver_client(const Check *check) {
  return check->engine && engine_query(check->engine) ? check->engine : NULL;
}
