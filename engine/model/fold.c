// Recognises folds whose steps commute: on every path, the total only goes through updates of one
// kind, by values that do not depend on it.
#include "model/fold.h"

#include <string.h>

typedef enum {
  UPDATE_NONE,
  UPDATE_SUM,
  UPDATE_PRODUCT,
  UPDATE_UNION,
  UPDATE_INTERSECTION,
  UPDATE_REMOVAL,
  UPDATE_AND,
  UPDATE_OR,
  UPDATE_MAX,
  UPDATE_MIN,
  UPDATE_OWN_KEY, // of a map, at the member itself
} Update;

#define NO_LOCAL UINT32_MAX

typedef struct {
  Context *cx;
  uint32_t total, member; // their locals
  Update *update;
} Folding;

static bool accumulates(Folding f, const Expr *expr);

static bool is_local(const Expr *expr, uint32_t local) {
  return expr->op == OP_LOCAL && expr->index == local;
}

static bool reads(const Expr *expr, uint32_t local) {
  for (uint32_t i = 0; i < expr->count; i++) {
    if (reads(expr->operands[i], local)) return true;
  }
  return is_local(expr, local);
}

// The one operand of the first `count` that reads the total; `count` if none or several do.
static uint32_t carrier(Folding f, const Expr *expr, uint32_t count) {
  uint32_t found = count;
  for (uint32_t i = 0; i < count; i++) {
    if (!reads(expr->operands[i], f.total)) continue;
    if (found < count) return count;
    found = i;
  }
  return found;
}

static bool is_update(Folding f, Update update) {
  if (*f.update == UPDATE_NONE) *f.update = update;
  return *f.update == update;
}

static bool are_same(const Expr *a, const Expr *b) {
  if (a->op != b->op || a->count != b->count || a->index != b->index || a->labels ||
      a->function != b->function || !a->text != !b->text ||
      (a->text && strcmp(a->text, b->text) != 0))
    return false;
  for (uint32_t i = 0; i < a->count; i++) {
    if (!are_same(a->operands[i], b->operands[i])) return false;
  }
  return true;
}

// `if (a < b) a else b` and its like, where one of the two is the total.
static bool takes_extreme(Folding f, const Expr *choice) {
  const Expr *test = choice->operands[0];
  if (test->op < OP_LT || test->op > OP_GE) return false;
  uint32_t side = carrier(f, test, 2);
  if (side == 2 || !is_local(test->operands[side], f.total)) return false;
  bool gives_left = are_same(choice->operands[1], test->operands[0]);
  if (!are_same(choice->operands[1], test->operands[!gives_left]) ||
      !are_same(choice->operands[2], test->operands[gives_left]))
    return false;
  return is_update(f, (test->op >= OP_GT) == gives_left ? UPDATE_MAX : UPDATE_MIN);
}

static bool accumulates_in_branches(Folding f, const Expr *expr) {
  if (reads(expr->operands[0], f.total)) return expr->op == OP_IF && takes_extreme(f, expr);
  for (uint32_t i = 1; i < expr->count; i++) {
    const Expr *branch = expr->operands[i];
    if (!accumulates(f, branch->op == OP_LAMBDA ? lambda_body(branch) : branch)) return false;
  }
  return true;
}

static bool accumulates_in_call(Folding f, const Expr *call) {
  bool is_expanded = call->op == OP_APPLY;
  uint32_t count = call->count - is_expanded;
  uint32_t first = is_expanded ? expr_last(call)->index : 0;
  const Expr *body = is_expanded ? lambda_body(expr_last(call)) : call->function->body;
  if (is_expanded && reads(body, f.total))
    return carrier(f, call, call->count) == count && accumulates(f, body);
  uint32_t at = carrier(f, call, count);
  if (at == count || !accumulates(f, call->operands[at])) return false;
  Folding inner = {f.cx, first + at, is_expanded ? f.member : NO_LOCAL, f.update};
  for (uint32_t i = 0; i < count; i++) {
    if (is_local(call->operands[i], f.member)) inner.member = first + i;
  }
  return accumulates(inner, body);
}

static Update update_of(Folding f, const Expr *expr, uint32_t at) {
  switch (expr->op) {
  case OP_ADD: return UPDATE_SUM;
  case OP_SUB: return at == 0 ? UPDATE_SUM : UPDATE_NONE;
  case OP_MUL: return UPDATE_PRODUCT;
  case OP_UNION: return UPDATE_UNION;
  case OP_INTERSECT: return UPDATE_INTERSECTION;
  case OP_EXCLUDE: return at == 0 ? UPDATE_REMOVAL : UPDATE_NONE;
  case OP_PUT:
  case OP_SET:
  case OP_SET_BY:
    return at == 0 && is_local(expr->operands[1], f.member) ? UPDATE_OWN_KEY : UPDATE_NONE;
  case OP_AND:
  case OP_OR:
    // The total decides whether the later operands are evaluated.
    for (uint32_t i = at + 1; i < expr->count; i++) {
      if (expr->operands[i]->flags & EXPR_MAY_FAIL) return UPDATE_NONE;
    }
    return expr->op == OP_AND ? UPDATE_AND : UPDATE_OR;
  default: return UPDATE_NONE;
  }
}

static bool accumulates(Folding f, const Expr *expr) {
  context_tick(f.cx);
  switch (expr->op) {
  case OP_LOCAL: return expr->index == f.total;
  case OP_IF:
  case OP_MATCH:
  case OP_LET: return accumulates_in_branches(f, expr);
  case OP_CALL:
  case OP_APPLY: return accumulates_in_call(f, expr);
  default: {
    uint32_t at = carrier(f, expr, expr->count);
    Update update = at < expr->count ? update_of(f, expr, at) : UPDATE_NONE;
    return update != UPDATE_NONE && is_update(f, update) && accumulates(f, expr->operands[at]);
  }
  }
}

bool fold_commutes(Context *cx, const Expr *fold) {
  const Expr *lambda = expr_last(fold);
  Folding f = {cx, lambda->index, lambda->index + 1, &(Update){UPDATE_NONE}};
  return accumulates(f, lambda_body(lambda));
}
