// A pass over all that is to be exported, before any of it is written.
//
// TLC evaluates an argument only when it is used, and stops a quantifier early; Quint does neither.
// That shows only if something fails, so only what may fail is written in a stricter form.
#include "export/tla.h"

#include "value/integer.h"

static void survey(Tla *t, Routine *routine, const Expr *expr);

static void add_string(Tla *t, const char *text) {
  const char *interned = pool_string(&t->pool, text);
  if (table_get(&t->known_strings, interned, NULL)) return;
  table_put(t->arena, &t->known_strings, interned, NULL, t);
  ARENA_PUSH(t->arena, t->strings, interned);
}

static Routine *survey_function(Tla *t, const Function *function) {
  Routine *routine = &t->routines[function->id];
  if (routine->is_surveyed) return routine;
  routine->is_surveyed = true;
  routine->arity = function->arity;
  routine->local_may_fail = NEW_ARRAY(t->arena, bool, function->locals.count);
  routine->is_forced = NEW_ARRAY(t->arena, bool, function->locals.count);
  routine->is_forced_within = NEW_ARRAY(t->arena, bool, function->locals.count);
  survey(t, routine, function->body);
  tla_mark_forced(t, function->body, routine->is_forced);
  ARENA_PUSH(t->arena, t->surveyed, routine);
  return routine;
}

static void survey_call(Tla *t, const Expr *call) {
  Routine *callee = survey_function(t, call->function);
  for (uint32_t i = 0; i < call->count; i++)
    callee->local_may_fail[i] |= t->facts[call->operands[i]->id].may_fail;
  if (call->text) callee->spelling = call->text;
  if (call->definition) {
    callee->definition = call->definition;
    callee->name = call->definition->name;
  } else if (!callee->name) { // a constant
    callee->name = sources_excerpt(t->model->sources, call->span, DOC_WIDTH);
  }
  const Facts *body = &t->facts[call->function->body->id];
  Facts *facts = &t->facts[call->id];
  facts->may_fail |= body->may_fail;
  facts->branches = body->branches;
  facts->multiplies = body->multiplies;
  if (call->count == 0) facts->integer = body->integer;
}

static void survey_quantifier(Tla *t, const Expr *expr) {
  Facts *facts = &t->facts[expr->id];
  const Facts *body = &t->facts[expr_last(expr)->id];
  bool is_universal = expr->op == OP_FORALL;
  // If the body may fail, a helper stands for the quantifier, and TLC does not look into that.
  facts->branches = !body->may_fail && (body->branches || !is_universal);
  facts->multiplies = !body->may_fail && (body->multiplies || (is_universal && body->branches));
}

typedef struct {
  Tla *t;
  const Expr *expr;
} Sum;

static void calculate(void *data) {
  const Sum *sum = data;
  Runtime *rt = sum->t->plain->rt;
  Facts *facts = sum->t->facts;
  uint32_t base = rt->values.stack.count;
  for (uint32_t i = 0; i < sum->expr->count; i++)
    value_push(&rt->values, facts[sum->expr->operands[i]->id].integer);
  facts[sum->expr->id].integer = builtin_apply(rt, sum->expr, base);
}

static void survey_arithmetic(Tla *t, const Expr *expr) {
  for (uint32_t i = 0; i < expr->count; i++) {
    if (t->facts[expr->operands[i]->id].integer == NO_VALUE) return;
  }
  if (plain_try(t->plain, calculate, &(Sum){t, expr})) {
    t->facts[expr->id].may_fail = false;
  } else if (!fault_is_repeatable(t->arena->cx->fault.kind)) {
    context_reraise(t->arena->cx);
  }
}

static bool is_partial(const Tla *t, const Expr *expr) {
  if (is_division(expr)) {
    Value divisor = t->facts[expr->operands[1]->id].integer;
    return divisor == NO_VALUE || divisor == ZERO;
  }
  return op_has(expr->op, MAY_FAIL) && (op_has(expr->op, STRICT) || expr->op == OP_SET_BY);
}

static void survey(Tla *t, Routine *routine, const Expr *expr) {
  context_tick(t->arena->cx);
  Facts *facts = &t->facts[expr->id];
  for (uint32_t i = 0; i < expr->count; i++) {
    survey(t, routine, expr->operands[i]);
    const Facts *operand = &t->facts[expr->operands[i]->id];
    facts->may_fail |= operand->may_fail;
    facts->branches |= operand->branches && !op_has(expr->op, STRICT);
    facts->multiplies |= operand->multiplies && !op_has(expr->op, STRICT);
    if (expr->op == OP_LET && i == 0) routine->local_may_fail[expr->index] = operand->may_fail;
  }
  facts->may_fail |= is_partial(t, expr);
  if (expr_leaves_order(expr) && t->model->order == ORDER_OPEN)
    remark_note(t->model, &t->notes, expr->span,
                "TLC will take the least member first here, and try no other order",
                "`statewalk check` tells whether the order matters, and --order fixes it");
  facts->branches |= expr->op == OP_OR || expr->op == OP_ANY;
  switch (expr->op) {
  case OP_INT: facts->integer = runtime_attribute(t->plain->rt, expr); break;
  case OP_STR: add_string(t, expr->text); break;
  case OP_CALL: survey_call(t, expr); break;
  case OP_PICK:
  case OP_EXISTS:
  case OP_FORALL: survey_quantifier(t, expr); break;
  case OP_LOCAL:
    // A parameter's failure is its call's, and is raised before the body goes far.
    facts->may_fail = expr->index >= routine->arity && routine->local_may_fail[expr->index];
    facts->branches = expr->type->kind == TYPE_BOOL; // TLC looks through it
    break;
  case OP_FIELD_NAMES:
    for (uint32_t i = 0; i < expr->operands[0]->type->count; i++)
      add_string(t, expr->operands[0]->type->parts[i].name);
    break;
  default:
    if (op_is(expr->op, CLASS_ARITHMETIC)) survey_arithmetic(t, expr);
  }
}

void tla_survey(Tla *t, const Function *function, const char *name) {
  Routine *routine = survey_function(t, function);
  if (!routine->name) routine->name = name;
}

void tla_mark_forced(const Tla *t, const Expr *expr, bool *is_forced) {
  context_tick(t->arena->cx);
  switch (expr->op) {
  case OP_LOCAL: is_forced[expr->index] = true; return;
  case OP_LET:
    tla_mark_forced(t, expr->operands[1], is_forced);
    if (is_forced[expr->index]) tla_mark_forced(t, expr->operands[0], is_forced);
    return;
  case OP_CALL:
    for (uint32_t i = 0; i < expr->count; i++) {
      if (t->routines[expr->function->id].is_forced[i])
        tla_mark_forced(t, expr->operands[i], is_forced);
    }
    return;
  case OP_APPLY:
  case OP_DEBUG:
  case OP_ENABLED:
  case OP_FIELD_NAMES: return;
  default: break;
  }
  uint32_t certain = op_has(expr->op, STRICT) ? expr->count : MIN(expr->count, 1);
  for (uint32_t i = 0; i < certain; i++) tla_mark_forced(t, expr->operands[i], is_forced);
}

bool tla_may_fail(const Tla *t, const Expr *expr) {
  return t->facts[expr->id].may_fail || (t->body.is_initial && expr->flags & EXPR_READS);
}

bool tla_is_wide(const Tla *t, const Expr *expr) {
  Values *values = t->plain->values;
  Value integer = t->facts[expr->id].integer;
  return integer != NO_VALUE &&
         (value_compare(values, integer, integer_from(values, INT32_MAX)) > 0 ||
          value_compare(values, integer, integer_from(values, INT32_MIN)) < 0);
}
