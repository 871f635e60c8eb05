// Finds the parameters that a lowered body always evaluates. An argument for one of those may be
// evaluated at the call, even if it can fail.
#include "front/tla/lowering.h"

typedef struct {
  const Lowering *l;
  Parameters *of_local; // what evaluating each local needs
  uint32_t first;       // the first parameter's local
  Parameters of_recur;  // the arguments that a RECUR to that lambda is taken to need
} Needs;

static Parameters needed_by(const Needs *needs, const Expr *expr);

static Parameters needed_by_arguments(const Needs *needs, const Expr *call, Parameters evaluated) {
  Parameters needed = 0;
  for (uint32_t i = 0; i < call->count - (call->op == OP_FIX); i++) {
    if (has_parameter(evaluated, i)) needed |= needed_by(needs, call->operands[i]);
  }
  return needed;
}

static Parameters needed_by(const Needs *needs, const Expr *expr) {
  context_tick(needs->l->arena->cx);
  const Expr *const *operands = expr->operands;
  switch (expr->op) {
  case OP_LOCAL: return needs->of_local[expr->index];
  case OP_DEFER: return 0;
  case OP_RAISE: return ~(Parameters)0;
  case OP_LET:
    needs->of_local[expr->index] = needed_by(needs, operands[0]);
    return needed_by(needs, operands[1]);
  case OP_IF:
    return needed_by(needs, operands[0]) |
           (needed_by(needs, operands[1]) & needed_by(needs, operands[2]));
  case OP_FIX: {
    const Parameters *evaluated = table_get(&needs->l->needs, expr, NULL);
    return needed_by_arguments(needs, expr, evaluated ? *evaluated : 0);
  }
  case OP_RECUR:
    return needed_by_arguments(needs, expr, expr->index == needs->first ? needs->of_recur : 0);
  default: break;
  }
  if (op_is(expr->op, CLASS_TEMPORAL)) return 0;
  bool stops = op_is(expr->op, CLASS_CONNECTIVE) || expr->op == OP_ALL || expr->op == OP_ANY;
  Parameters needed = 0;
  for (uint32_t i = 0; i < (stops ? MIN(expr->count, 1) : expr->count); i++) {
    if (operands[i]->op != OP_LAMBDA) {
      needed |= needed_by(needs, operands[i]);
    } else if (expr->op == OP_APPLY) {
      needed |= needed_by(needs, lambda_body(operands[i]));
    }
  }
  return needed;
}

// A recursion is first taken to need everything, and then only what its body has shown.
Parameters tla_needed_parameters(Lowering *l, const Expr *body, uint32_t first, uint32_t arity) {
  if (arity == 0) return 0;
  Needs needs = {l, memory_new(l->arena->cx, l->function->locals.count, sizeof(Parameters)), first,
                 0};
  for (uint32_t i = 0; i < MIN(arity, TRACKED_PARAMETERS); i++)
    needs.of_recur |= needs.of_local[first + i] = (Parameters)1 << i;
  for (Parameters before = 0; needs.of_recur != before;) {
    before = needs.of_recur;
    needs.of_recur &= needed_by(&needs, body);
  }
  memory_free(l->arena->cx, needs.of_local);
  return needs.of_recur;
}
