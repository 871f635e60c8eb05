#include "explore/warnings.h"

#include "model/fold.h"

#include <string.h>

void warn_of_assumptions(Plain *plain) {
  const Model *model = plain->rt->model;
  const Fault *fault = &plain->rt->cx->fault;
  for (uint32_t i = 0; i < model->assumptions.count; i++) {
    const Entry *entry = &model->assumptions.items[i];
    Value value = plain_try_value(plain, entry->function, NULL);
    if (value == VALUE_FALSE) {
      report_warning(model->sources, "FALSE_ASSUMPTION", entry->span,
                     "the assumption `%s` is false", entry->name)
          ->hint = "the verdict is about these constants, which the spec was not written for";
    }
    // With a constant unset, there is no instance to judge.
    if (value != NO_VALUE || (fault->code && strcmp(fault->code, "QNT500") == 0)) continue;
    report_warning(model->sources, "UNCHECKED_ASSUMPTION", entry->span,
                   "the assumption `%s` could not be checked: %s", entry->name, fault->message);
  }
}

static void warn_of_note(Sources *sources, const Expr *expr, uint8_t notes) {
  if (notes & NOTE_NEGATIVE_DIVISION) {
    report_warning(sources, "NEGATIVE_DIVISION", expr->span,
                   "`%s` met a negative operand, and rounded towards zero",
                   expr->op == OP_DIV ? "/" : "%")
        ->hint = "Quint's simulator does the same, but TLC and Apalache round down, and may give "
                 "another verdict";
  }
  if (notes & NOTE_FOLD_ORDER) {
    report_warning(
        sources, "FOLD_ORDER", expr->span,
        "this `fold` gives another result in another order, so the verdict may depend on it")
        ->hint = "Quint leaves the order open, and Statewalk takes the least member first; use "
                 "`foldl` on a list to fix one";
  }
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
  for (uint32_t i = 0; i < rt->noted.count; i++) {
    warn_of_note(rt->model->sources, rt->noted.items[i], rt->notes[rt->noted.items[i]->id]);
  }
}

// Calls `visit` on `expr` and everything under it, entering each function once for one `seen`.
static void visit_expressions(const Model *model, const Expr *expr, Table *seen,
                              void (*visit)(void *data, const Expr *expr), void *data) {
  visit(data, expr);
  for (uint32_t i = 0; i < expr->count; i++)
    visit_expressions(model, expr->operands[i], seen, visit, data);
  if (expr->op != OP_CALL || table_get(seen, expr->function, NULL)) return;
  table_put(model->arena, seen, expr->function, NULL, seen);
  visit_expressions(model, expr->function->body, seen, visit, data);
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

// One `implies` in the source may be several expressions.
static void warn_if_vacuous(void *data, const Expr *expr) {
  Runtime *rt = data;
  if (expr->op != OP_IMPLIES) return;
  for (uint32_t i = 0; i < rt->noted.count; i++) {
    const Expr *other = rt->noted.items[i];
    bool is_same = other->span.start == expr->span.start && other->span.end == expr->span.end;
    if (is_same && rt->notes[other->id] & NOTE_PREMISE_HELD) return;
  }
  Sources *sources = rt->model->sources;
  Span premise = expr->operands[0]->span;
  report_warning(sources, "VACUOUS_IMPLIES", premise,
                 "`%s` was never true, so what it implies was never tested",
                 sources_excerpt(sources, premise, 60))
      ->hint = "check that the spec can reach the situation that this property is about";
}

// The audit tries each fold in reverse too, but in a large space only on a sample.
static void warn_if_unsampled(void *data, const Expr *expr) {
  Runtime *rt = data;
  if (expr->op != OP_FOLD || rt->notes[expr->id] & NOTE_FOLD_ORDER) return;
  if (fold_commutes(rt->cx, expr)) return;
  report_warning(rt->model->sources, "FOLD_ORDER_UNKNOWN", expr->span,
                 "if this `fold` depends on its order, so may the verdict")
      ->hint = "it did not in the states that were sampled; Statewalk takes the least member first";
}

static void warn_of_idle_actions(const Model *model, const Result *result) {
  enum { MOST_NAMED = 50 };
  Definitions actions = step_actions(model);
  uint32_t idle = 0;
  for (uint32_t i = 0; i < actions.count; i++) {
    const Definition *action = actions.items[i];
    if (result->fired[action->id] > 0 || ++idle > MOST_NAMED) continue;
    report_warning(model->sources, "NEVER_FIRED", action->name_span, "the action `%s` never fired",
                   action->name)
        ->hint =
        "its guards are false in every reachable state, so the proof says nothing about it";
  }
  if (idle > MOST_NAMED)
    report_warning(model->sources, "NEVER_FIRED", model->step.span, "%u actions in all never fired",
                   (unsigned)idle);
}

void warn_of_easy_proof(Runtime *rt, const Result *result) {
  const Model *model = rt->model;
  if (result->stop != STOP_EXHAUSTED) return;
  Table folds = {0};
  Table implications = {0};
  bool sampled = result->audited < result->states;
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (property->kind != PROPERTY_INVARIANT || property->trace.count > 0) continue;
    visit_expressions(model, property->entry->function->body, &implications, warn_if_vacuous, rt);
    if (sampled)
      visit_expressions(model, property->entry->function->body, &folds, warn_if_unsampled, rt);
  }
  if (result_verdict(result) != VERDICT_PROVED) return;
  if (sampled) visit_expressions(model, model->step.function->body, &folds, warn_if_unsampled, rt);
  if (result->depth == 0) {
    report_warning(model->sources, "ONLY_INITIAL_STATES", model->step.span,
                   "no step leads out of the initial states")
        ->hint = "unless `init` is meant to cover every state, check the guards of the step";
  }
  warn_of_idle_actions(model, result);
}
