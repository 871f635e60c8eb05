// Builds actions and predicates out of a model's step and its properties.
#include "model/derived.h"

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
