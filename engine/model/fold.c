#include "model/fold.h"

static bool reads_total(const Expr *expr, uint32_t total) {
  if (expr->op == OP_LOCAL) return expr->index == total;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (reads_total(expr->operands[i], total)) return true;
  }
  return false;
}

// Whether `expr` is the fold's total, on every path combined by one commutative operator with
// values that do not depend on it. `*op` is that operator, or OP_LOCAL until it is known.
static bool only_accumulates(const Expr *expr, uint32_t total, Op *op) {
  uint32_t first = 1;
  switch (expr->op) {
  case OP_LOCAL: return expr->index == total;
  case OP_ADD:
  case OP_MUL:
  case OP_UNION:
  case OP_INTERSECT:
  case OP_AND:
  case OP_OR: {
    if (expr->count != 2 || (*op != OP_LOCAL && *op != expr->op)) return false;
    *op = expr->op;
    bool on_right = reads_total(expr->operands[1], total);
    return !reads_total(expr->operands[!on_right], total) &&
           only_accumulates(expr->operands[on_right], total, op);
  }
  case OP_LAMBDA:
  case OP_APPLY: first = expr->count - 1; break;
  case OP_IF:
  case OP_MATCH:
  case OP_LET: break;
  default: return false;
  }
  for (uint32_t i = 0; i < expr->count; i++) {
    if (i < first ? reads_total(expr->operands[i], total)
                  : !only_accumulates(expr->operands[i], total, op))
      return false;
  }
  return true;
}

bool fold_only_accumulates(const Expr *fold) {
  return only_accumulates(expr_last(fold), expr_last(fold)->index, &(Op){OP_LOCAL});
}
