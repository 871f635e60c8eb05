// Warns of what a finished check met that makes its verdict say less than it seems to.
#include "trace/warnings.h"

static void warn_of_note(const Runtime *rt, const Expr *expr) {
  uint8_t notes = rt->notes[expr->id];
  if (notes & NOTE_NEGATIVE_DIVISION)
    runtime_warn(rt, "NEGATIVE_DIVISION", expr->span, PROBLEM_NEGATIVE_DIVISION,
                 expr->op == OP_DIV ? "/" : "%");
  if (notes & NOTE_ORDER_SAMPLED && !rt->doubts.order)
    runtime_warn(rt, "FOLD_ORDER_UNKNOWN", expr->span,
                 expr->op == OP_FOLD ? PROBLEM_FOLD_SAMPLED : PROBLEM_CHOICE_SAMPLED, NULL);
}

static void warn_of_order(const Runtime *rt) {
  const Expr *site = rt->doubts.order;
  bool is_unsure = rt->doubts.is_order_unsure;
  if (site)
    runtime_warn(rt, is_unsure ? "FOLD_ORDER_UNKNOWN" : "FOLD_ORDER", site->span,
                 site->op == OP_FOLD ? PROBLEM_FOLD_ORDER : PROBLEM_CHOICE,
                 is_unsure ? "may depend" : "depends");
}

void warn_of_notes(Runtime *rt) {
  // In the order of the source, because the order of noticing differs between the evaluators.
  for (uint32_t i = 1; i < rt->noted.count; i++) {
    for (uint32_t j = i; j > 0 && rt->noted.items[j]->id < rt->noted.items[j - 1]->id; j--) {
      const Expr *swapped = rt->noted.items[j];
      rt->noted.items[j] = rt->noted.items[j - 1];
      rt->noted.items[j - 1] = swapped;
    }
  }
  for (uint32_t i = 0; i < rt->noted.count; i++) warn_of_note(rt, rt->noted.items[i]);
  warn_of_order(rt);
}

void list_warned_operators(const Model *model, const Expr *expr, Table *seen, Exprs *found) {
  if (expr->op == OP_IMPLIES || is_division(expr)) {
    const char *place = sources_text(model->sources, expr->span.start);
    const char *end = place + (expr->span.end - expr->span.start);
    if (!table_get(seen, place, end)) ARENA_PUSH(model->arena, *found, expr);
    table_put(model->arena, seen, place, end, seen);
  }
  for (uint32_t i = 0; i < expr->count; i++)
    list_warned_operators(model, expr->operands[i], seen, found);
  if (expr->op != OP_CALL || table_get(seen, expr->function, NULL)) return;
  table_put(model->arena, seen, expr->function, NULL, seen);
  list_warned_operators(model, expr->function->body, seen, found);
}

static void find_actions(const Model *model, const Expr *expr, Table *seen, Definitions *actions) {
  if (!(expr->flags & EXPR_ASSIGNS)) return;
  const Definition *definition = expr->definition;
  if (definition && definition->is_action && !table_get(seen, definition, NULL)) {
    table_put(model->arena, seen, definition, NULL, seen);
    ARENA_PUSH(model->arena, *actions, definition);
  }
  for (uint32_t i = 0; i < expr->count; i++) find_actions(model, expr->operands[i], seen, actions);
  if (expr->op != OP_CALL || table_get(seen, expr->function, NULL)) return;
  table_put(model->arena, seen, expr->function, NULL, seen);
  find_actions(model, expr->function->body, seen, actions);
}

Definitions step_actions(const Model *model) {
  Definitions actions = {0};
  find_actions(model, model->step.function->body, &(Table){0}, &actions);
  return actions;
}

static bool has_held(const Runtime *rt, const Expr *implies) {
  for (uint32_t i = 0; i < rt->noted.count; i++) {
    const Expr *other = rt->noted.items[i];
    if (spans_equal(other->span, implies->span) && rt->notes[other->id] & NOTE_PREMISE_HELD)
      return true;
  }
  return false;
}

void warn_of_vacuous_implies(const Model *model, const Expr *expr) {
  Sources *sources = model->sources;
  Span premise = expr->operands[0]->span;
  report_warning(sources, "VACUOUS_IMPLIES", premise,
                 "`%s` was never true, so what it implies was never tested",
                 sources_excerpt(sources, premise, 60))
      ->hint = "check that the spec can reach the situation that this property is about";
}

void warn_of_idle_actions(const Model *model, const uint64_t *fired) {
  enum { MOST_NAMED = 50 };
  if (model->step.function->body->flags & EXPR_SEQUENCES) return; // its parts are not counted
  Definitions actions = step_actions(model);
  uint32_t idle = 0;
  for (uint32_t i = 0; i < actions.count; i++) {
    const Definition *action = actions.items[i];
    if (fired[action->id] > 0 || ++idle > MOST_NAMED) continue;
    report_warning(model->sources, "NEVER_FIRED", action->name_span, "the action `%s` never fired",
                   action->name)
        ->hint =
        "its guards are false in every reachable state, so the proof says nothing about it";
  }
  if (idle > MOST_NAMED)
    report_warning(model->sources, "NEVER_FIRED", model->step.span, "%u actions in all never fired",
                   (unsigned)idle);
}

void warn_of_no_steps(const Model *model) {
  report_warning(model->sources, "ONLY_INITIAL_STATES", model->step.span,
                 "no step leads out of the initial states")
      ->hint =
      "unless the initial states are meant to be all of them, check the guards of the step";
}

void warn_of_easy_proof(Runtime *rt, const Result *result) {
  const Model *model = rt->model;
  if (result->stop != STOP_EXHAUSTED || model->has_no_behaviour) return;
  Table seen = {0};
  Exprs operators = {0};
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (property->kind == PROPERTY_INVARIANT && property->trace.count == 0)
      list_warned_operators(model, property->entry->function->body, &seen, &operators);
  }
  for (uint32_t i = 0; i < operators.count; i++) {
    const Expr *expr = operators.items[i];
    if (expr->op == OP_IMPLIES && !has_held(rt, expr)) warn_of_vacuous_implies(model, expr);
  }
  if (result_verdict(result) != VERDICT_PROVED) return;
  if (result->needs_no_property)
    report_warning(model->sources, "NO_PROPERTY", NO_SPAN,
                   "no property was checked, so this proves only that no step has an error")
        ->hint = "name an invariant, or pass --deadlock";
  if (result->depth == 0) warn_of_no_steps(model);
  warn_of_idle_actions(model, result->fired);
}
