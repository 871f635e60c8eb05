// A step is written as a call of its action when that can lead to just one state. Quint has no way
// to fix an action's picks from outside, so any other step is written as its assignments.
#include "front/quint/run_test.h"

#include "value/notation.h"

// Whether the action makes no choice. Counts the variables that it assigns.
static bool is_determined(const Expr *expr, uint32_t *assigned) {
  if (!(expr->flags & EXPR_ASSIGNS)) return true;
  if (expr->op == OP_ANY || expr->op == OP_PICK) return false;
  if (expr->op == OP_CALL) return is_determined(expr->function->body, assigned);
  uint32_t before = *assigned += expr->op == OP_ASSIGN;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (expr->op == OP_IF || expr->op == OP_MATCH) *assigned = before; // its branches assign alike
    if (!is_determined(expr->operands[i], assigned)) return false;
  }
  return true;
}

static bool write_call(Text *out, Plain *plain, const ActionCall *call) {
  const Model *model = plain->rt->model;
  const Expr *expr = call->expr;
  uint32_t assigned = 0;
  if (expr->op != OP_CALL || !expr->text || call->args.count != expr->count) return false;
  if (!is_determined(expr, &assigned) || assigned != model->variables.count) return false;
  text_add(out, expr->text);
  for (uint32_t i = 0; i < expr->count; i++) {
    text_add(out, i == 0 ? "(" : ", ");
    value_print(plain->values, out, call->args.items[i].value, STYLE_SOURCE, SIZE_MAX);
  }
  if (expr->count > 0) text_char(out, ')');
  return true;
}

static bool write_step(Text *out, Plain *plain, const Step *step) {
  const Model *model = plain->rt->model;
  for (uint32_t i = 0; i < step->calls.count; i++) {
    if (write_call(out, plain, &step->calls.items[i])) return true;
  }
  text_add(out, model->variables.count > 0 ? "all {" : "all { true");
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (!model->variables.items[i].spelling) return false;
    text_format(out, "\n      %s' = ", model->variables.items[i].spelling);
    value_print(plain->values, out, step->state[i], STYLE_SOURCE, SIZE_MAX);
    text_char(out, ',');
  }
  text_add(out, "\n    }");
  return true;
}

bool run_test_write(Text *out, Plain *plain, Trace trace, const Property *property) {
  text_format(out, "  /// Paste this into the module `%s`.\n  run counterexampleTest =\n    ",
              plain->rt->model->name);
  for (uint32_t i = 0; i < trace.count; i++) {
    if (i > 0) text_add(out, "\n    .then(");
    if (!write_step(out, plain, &trace.items[i])) return false;
    if (i > 0) text_char(out, ')');
  }
  if (property && property->kind <= PROPERTY_OBSERVATION) {
    text_format(out, "\n    .expect(%s(%s))", property->kind == PROPERTY_INVARIANT ? "not" : "",
                property->entry->name);
  }
  text_char(out, '\n');
  return true;
}
