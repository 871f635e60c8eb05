// Evaluates each largest constant that may hold a model value, and renames its value.
//
// Every operator treats model values alike, but for those that choose or take an order, which are
// watched as they run. So the rest of a model is symmetric if its constants are.
#include "symmetry/constants.h"

#include "value/set.h"

enum { SEEN = 1, CLOSED = 2, MAY_NAME = 4 };

typedef struct {
  Plain *plain;
  Renamer renamer;
  const ValueRole *role;
  uint8_t *traits; // by expression
  bool *varies;    // likewise
  bool *is_judged; // likewise
  Asymmetry found;
} Survey;

typedef struct {
  const Function *function;
  uint32_t *depths; // by local: the depth of what binds it, and 0 for a parameter
} Scope;

// Sets the traits of the expression, which lies so deep in its function. Returns the least depth
// of a local that it uses.
static uint32_t survey_expr(Survey *s, Scope scope, const Expr *expr, uint32_t depth);

static void survey_function(Survey *s, const Function *function) {
  Context *cx = s->plain->rt->cx;
  if (s->traits[function->body->id] & SEEN) return;
  Scope scope = {function, memory_new(cx, function->locals.count, sizeof(uint32_t))};
  survey_expr(s, scope, function->body, 1);
  memory_free(cx, scope.depths);
}

static uint32_t survey_expr(Survey *s, Scope scope, const Expr *expr, uint32_t depth) {
  context_tick(s->plain->rt->cx);
  bool uses_local = expr->op == OP_LOCAL || expr->op == OP_RECUR;
  uint32_t lowest = uses_local ? scope.depths[expr->index] : UINT32_MAX;
  bool may_name = expr->op == OP_VARIANT || expr->op == OP_VALUE || expr->op == OP_NATIVE;
  uint32_t bound = expr->op == OP_LAMBDA ? expr->arity : expr->op == OP_LET;
  for (uint32_t i = 0; i < bound; i++) scope.depths[expr->index + i] = depth;
  if (expr->op == OP_FIX) scope.depths[expr_last(expr)->index] = depth;
  for (uint32_t i = 0; i < expr->count; i++) {
    uint32_t used = survey_expr(s, scope, expr->operands[i], depth + 1);
    lowest = MIN(lowest, used);
    may_name |= s->traits[expr->operands[i]->id] & MAY_NAME;
  }
  if (expr->op == OP_CALL) {
    survey_function(s, expr->function);
    may_name |= s->traits[expr->function->body->id] & MAY_NAME;
  }
  bool is_closed = lowest >= depth && expr->op != OP_LAMBDA &&
                   !(expr->flags & (EXPR_READS | EXPR_ASSIGNS | EXPR_TEMPORAL));
  s->traits[expr->id] = SEEN | (is_closed ? CLOSED : 0) | (may_name ? MAY_NAME : 0);
  return lowest;
}

typedef struct {
  Survey *survey;
  Function alone;
} Constant;

// Swaps of neighbours generate every renaming.
static void judge_constant(void *data) {
  const Constant *constant = data;
  Survey *s = constant->survey;
  const Symmetry *symmetry = s->renamer.symmetry;
  Value value = plain_value(s->plain, &constant->alone, NULL);
  for (uint32_t i = 0; i < symmetry->count && !s->found.expr; i++) {
    if (i + 1 == symmetry->set_ends[i]) continue;
    Renaming swap = renaming_swap(i, i + 1);
    Value renamed = rename_value(&s->renamer, &swap, value, s->role);
    if (renamed != value && !values_equal(s->plain->values, renamed, value))
      s->found = (Asymmetry){constant->alone.body, i};
  }
}

static void judge_expr(Survey *s, const Function *function, const Expr *expr) {
  enum { MOST_WORK = 50 * 1000 * 1000 };
  if (s->is_judged[expr->id] || s->found.expr) return;
  s->is_judged[expr->id] = true;
  if (s->traits[expr->id] & CLOSED) {
    Constant constant = {s, *function};
    constant.alone.body = expr;
    if (!(s->traits[expr->id] & MAY_NAME) ||
        plain_try_within(s->plain, MOST_WORK, judge_constant, &constant))
      return;
  }
  s->varies[expr->id] = true;
  for (uint32_t i = 0; i < expr->count; i++) judge_expr(s, function, expr->operands[i]);
  if (expr->op == OP_CALL) judge_expr(s, expr->function, expr->function->body);
}

static void judge_function(Survey *s, const Function *function) {
  if (!function) return;
  survey_function(s, function);
  judge_expr(s, function, function->body);
}

Asymmetry constants_find_asymmetry(Plain *plain, Symmetry *symmetry, const ValueRole *role) {
  const Model *model = plain->rt->model;
  Survey s = {.plain = plain,
              .renamer = renamer_new(symmetry, plain->values),
              .role = role,
              .traits = NEW_ARRAY(model->arena, uint8_t, model->node_count),
              .varies = NEW_ARRAY(model->arena, bool, model->node_count),
              .is_judged = NEW_ARRAY(model->arena, bool, model->node_count)};
  symmetry->varies = s.varies;
  judge_function(&s, model->step.function);
  const Entries checked[] = {model->invariants, model->observations, model->constraints,
                             model->state_bounds};
  for (size_t kind = 0; kind < COUNT_OF(checked); kind++) {
    for (uint32_t i = 0; i < checked[kind].count; i++)
      judge_function(&s, checked[kind].items[i].function);
  }
  for (uint32_t i = 0; i < model->safety.count; i++) {
    judge_function(&s, model->safety.items[i].initially);
    judge_function(&s, model->safety.items[i].always);
    judge_function(&s, model->safety.items[i].each_step);
  }
  return s.found;
}
