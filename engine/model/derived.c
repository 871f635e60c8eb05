// Builds actions and predicates out of a model's step and its properties.
#include "model/derived.h"

#include <string.h>

static const Expr *formula(Model *model, Expr node) {
  node.type = type_make(&model->types, TYPE_BOOL, NULL, NULL, 0);
  return model_node(model, node, 0);
}

static const Expr *call(Model *model, const Function *function) {
  return formula(model, (Expr){.op = OP_CALL, .function = function, .span = function->body->span});
}

static const Expr *apply(Model *model, Op op, const Expr *operand) {
  return formula(model, (Expr){.op = op, .span = operand->span, .count = 1, .operands = &operand});
}

static const Function *function_of(Model *model, const Expr *body) {
  Function *function = model_function(model);
  function->body = body;
  return function;
}

static const Expr *steps_where(Model *model, const Function *test, bool wanted) {
  const Expr *guard = call(model, test);
  const Expr *parts[] = {call(model, model->step.function),
                         wanted ? guard : apply(model, OP_NOT, guard)};
  return formula(model, (Expr){.op = OP_ALL, .span = guard->span, .count = 2, .operands = parts});
}

const Function *model_steps_where(Model *model, const Function *test, bool wanted) {
  return function_of(model, steps_where(model, test, wanted));
}

void model_derive(Model *model) {
  if (!model->init.function) {
    model->has_no_behaviour = true;
    model->init = model->step = (Entry){
        .name = model->name, .function = function_of(model, formula(model, (Expr){.op = OP_BOOL}))};
  }
  for (uint32_t i = 0; i < model->safety.count; i++) {
    Safety *safety = &model->safety.items[i];
    if (!safety->each_step) continue;
    const Expr *exists = apply(model, OP_ENABLED, steps_where(model, safety->each_step, false));
    safety->bad_step = (Entry){safety->name, function_of(model, exists), safety->span, true};
  }
}

// Whether every way through an action assigns the place, or with `some` whether any way assigns
// it or a later one.
typedef struct {
  uint32_t place;
  bool some;
  uint8_t *known; // by function: the answer, plus one
} Question;

static bool assigns(const Question *q, const Expr *expr) {
  if (!(expr->flags & EXPR_ASSIGNS)) return false;
  if (expr->op == OP_ASSIGN) return q->some ? expr->index >= q->place : expr->index == q->place;
  if (expr->op == OP_CALL) {
    uint8_t *known = &q->known[expr->function->id];
    if (!*known) *known = 1 + assigns(q, expr->function->body);
    return *known - 1;
  }
  bool needs_all = !q->some && (expr->op == OP_ANY || expr->op == OP_IF || expr->op == OP_MATCH);
  for (uint32_t i = needs_all && expr->op != OP_ANY; i < expr->count; i++) {
    if (assigns(q, expr->operands[i]) != needs_all) return !needs_all;
  }
  return needs_all;
}

bool action_gives_whole_states(const Model *model, const Expr *action) {
  Context *cx = model->arena->cx;
  Question q = {.known = memory_new(cx, model->functions.count, sizeof *q.known)};
  bool is_whole = true;
  for (; q.place <= model->variables.count && is_whole; q.place++) {
    memset(q.known, 0, model->functions.count * sizeof *q.known);
    q.some = q.place == model->variables.count;
    is_whole = assigns(&q, action) != q.some;
  }
  memory_free(cx, q.known);
  return is_whole;
}
