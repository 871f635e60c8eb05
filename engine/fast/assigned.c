// Gathers what the parts of an action assign, and compares its branches.
#include "fast/assigned.h"

#include "value/set.h"

typedef struct {
  Values *values;
  Value *by_function;
} Survey;

static Value assigned_by(const Survey *s, const Expr *expr);

static Value assigned_together(const Survey *s, const Expr *all) {
  Values *values = s->values;
  uint32_t base = values->stack.count;
  bool is_plain = true;
  for (uint32_t i = 0; i < all->count && is_plain; i++) {
    Value more = assigned_by(s, all->operands[i]);
    is_plain = more != NO_VALUE;
    if (more)
      value_push_all(values, object_of(values, more)->items, object_of(values, more)->count);
  }
  uint32_t count = values->stack.count - base;
  Value assigned = set_pop(values, base);
  return is_plain && object_of(values, assigned)->count == count ? assigned : NO_VALUE;
}

static bool never_passes(const Expr *branch) {
  if (branch->op == OP_CAST) return never_passes(branch->operands[0]);
  return branch->op == OP_RAISE || (branch->op == OP_BOOL && !branch->index);
}

static Value assigned_by_each(const Survey *s, const Expr *choice) {
  Value assigned = NO_VALUE;
  for (uint32_t i = choice->op != OP_ANY; i < choice->count; i++) {
    if (never_passes(choice->operands[i])) continue;
    Value own = assigned_by(s, choice->operands[i]);
    if (!own || (assigned && own != assigned)) return NO_VALUE;
    assigned = own;
  }
  return assigned;
}

static Value assigned_by(const Survey *s, const Expr *expr) {
  if (!(expr->flags & EXPR_ASSIGNS)) return s->values->empty_set;
  if (expr->flags & EXPR_SEQUENCES || op_is(expr->op, CLASS_RECURSION)) return NO_VALUE;
  switch (expr->op) {
  case OP_ASSIGN:
    return value_make(s->values, KIND_SET, NO_VALUE, &(Value){small_value(expr->index)}, 1);
  case OP_CALL: {
    Value *known = &s->by_function[expr->function->id];
    return *known ? *known : (*known = assigned_by(s, expr->function->body));
  }
  case OP_ALL: return assigned_together(s, expr);
  case OP_ANY:
  case OP_IF:
  case OP_MATCH: return assigned_by_each(s, expr);
  default: return assigned_by(s, expr_last(expr));
  }
}

Value assigned_places(Runtime *rt, const Expr *action) {
  Survey survey = {&rt->values, memory_new(rt->cx, rt->model->functions.count, sizeof(Value))};
  Value assigned = assigned_by(&survey, action);
  memory_free(rt->cx, survey.by_function);
  return assigned;
}

bool assigns_every_variable(Runtime *rt, const Expr *action) {
  Value assigned = assigned_places(rt, action);
  if (!assigned) return false;
  const Object *places = object_of(&rt->values, assigned);
  uint32_t count = rt->model->variables.count;
  return count == 0 ||
         (places->count >= count && places->items[count - 1] == small_value(count - 1));
}
