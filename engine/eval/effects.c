// Finds which of a model's natives with effects a search can reach, and what that costs it.
#include "eval/effects.h"

#include "base/edition.h"
#include "eval/natives.h"
#include "eval/outside.h"

enum { SURVEYED = 1 << 15 };

typedef struct {
  const Model *model;
  uint16_t *uses; // by expression, with SURVEYED once they are known
} Survey;

static Survey survey_new(const Model *model) {
  return (Survey){model, NEW_ARRAY(model->arena, uint16_t, model->node_count)};
}

static unsigned uses_of(const Survey *survey, const Expr *expr) {
  if (survey->uses[expr->id]) return survey->uses[expr->id];
  const char *key =
      expr->count > 0 && expr->operands[0]->op == OP_STR ? expr->operands[0]->text : NULL;
  unsigned uses = SURVEYED | (expr->op == OP_NATIVE ? native_uses(expr->index, key) : 0);
  if (expr->op == OP_CALL) uses |= uses_of(survey, expr->function->body);
  for (uint32_t i = 0; i < expr->count; i++) uses |= uses_of(survey, expr->operands[i]);
  return survey->uses[expr->id] = (uint16_t)uses;
}

// The first native in `expr` with one of these uses, or NULL.
static const Expr *find_use(const Survey *survey, const Expr *expr, unsigned uses) {
  if (!(uses_of(survey, expr) & uses)) return NULL;
  for (uint32_t i = 0; i < expr->count; i++) {
    const Expr *found = find_use(survey, expr->operands[i], uses);
    if (found) return found;
  }
  return expr->op == OP_CALL ? find_use(survey, expr->function->body, uses) : expr;
}

static const Expr *find_in_function(const Survey *survey, const Function *function, unsigned uses) {
  return function ? find_use(survey, function->body, uses) : NULL;
}

static const Expr *find_in_entries(const Survey *survey, Entries entries, unsigned uses) {
  const Expr *found = NULL;
  for (uint32_t i = 0; i < entries.count && !found; i++)
    found = find_in_function(survey, entries.items[i].function, uses);
  return found;
}

static const Expr *find_in_search(const Survey *survey, unsigned uses) {
  const Model *model = survey->model;
  const Entries lists[] = {model->invariants, model->observations, model->constraints,
                           model->temporal,   model->goals,        model->state_bounds};
  const Expr *found = find_in_function(survey, model->init.function, uses);
  if (!found) found = find_in_function(survey, model->step.function, uses);
  for (size_t i = 0; i < COUNT_OF(lists) && !found; i++)
    found = find_in_entries(survey, lists[i], uses);
  for (uint32_t i = 0; i < model->safety.count && !found; i++) {
    const Safety *safety = &model->safety.items[i];
    found = find_in_function(survey, safety->initially, uses);
    if (!found) found = find_in_function(survey, safety->always, uses);
    if (!found) found = find_in_function(survey, safety->each_step, uses);
  }
  return found;
}

static void warn_of_environment(const Survey *survey) {
  const Model *model = survey->model;
  if (model->outside->is_environment_meant) return;
  const Expr *use = find_in_search(survey, USES_ENVIRONMENT);
  if (!use) use = find_in_entries(survey, model->assumptions, USES_ENVIRONMENT);
  if (!use) return;
  report_warning(model->sources, "ENVIRONMENT", use->span,
                 "this reads the environment, which is empty unless it is given")
      ->hint = "--env NAME=VALUE sets a variable, and --env NAME passes yours on";
}

void effects_survey(Model *model) {
  Outside *outside = model->outside;
  Survey survey = survey_new(model);
  unsigned ordered = USES_SET | USES_PROGRESS | USES_DRAW;
  model->effect = find_in_search(&survey, ordered | (outside->claim ? USES_APPEND : 0));
  outside->needs_one_thread =
      find_in_search(&survey, ~(unsigned)(SURVEYED | USES_ENVIRONMENT)) != NULL;
  warn_of_environment(&survey);
  outside->first_warning = model->sources->warnings.count;
}

typedef struct {
  Plain *plain;
  const Expr *call;
} Constant;

static void evaluate_constant(void *data) {
  const Constant *constant = data;
  plain_eval(constant->plain, constant->call, 0);
}

static void draw_constants_in(const Survey *survey, Plain *plain, const Expr *expr) {
  if (!(uses_of(survey, expr) & (USES_DRAW | USES_PROGRESS))) return;
  bool is_constant = expr->op == OP_CALL && expr->count == 0 &&
                     !(expr->flags & (EXPR_READS | EXPR_ASSIGNS | EXPR_TEMPORAL));
  // An error counts only where the constant is needed.
  if (is_constant && !plain_try(plain, evaluate_constant, &(Constant){plain, expr}) &&
      !fault_is_repeatable(plain->rt->cx->fault.kind))
    context_reraise(plain->rt->cx);
  for (uint32_t i = 0; i < expr->count; i++) draw_constants_in(survey, plain, expr->operands[i]);
}

void effects_begin_search(Plain *plain) {
  if (!IS_FULL_EDITION) return;
  const Model *model = plain->rt->model;
  if (!model->outside) return;
  Survey survey = survey_new(model);
  for (uint32_t i = 0; i < model->functions.count && model->effect; i++)
    draw_constants_in(&survey, plain, model->functions.items[i]->body);
  model->outside->searcher = plain->rt;
  plain->rt->statistics.diameter = 1;
}
