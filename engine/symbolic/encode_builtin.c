// The strict operators. On known operands they are the evaluators' own.
#include "symbolic/encoder.h"

typedef struct {
  Encoder *e;
  const Expr *expr;
  uint32_t base; // of the operands on the stack
  Value value;
} Application;

static void apply_known(void *data) {
  Application *application = data;
  Syms *s = application->e->syms;
  uint32_t base = s->values->stack.count;
  for (uint32_t i = application->base; i < s->stack.count; i++)
    value_push(s->values, s->stack.items[i].value->word);
  application->value = builtin_apply(application->e->plain->rt, application->expr, base);
}

static const Sym *on_known(Encoder *e, const Expr *expr, uint32_t base) {
  Application application = {e, expr, base, NO_VALUE};
  Context *cx = e->model->arena->cx;
  if (plain_try(e->plain, apply_known, &application)) return sym_value(e->syms, application.value);
  if (cx->fault.kind != FAULT_RUN_TIME) context_reraise(cx);
  return NULL;
}

static const Sym *with_field(Syms *s, const Sym *record, uint32_t index, const Sym *value) {
  uint32_t base = s->stack.count;
  value = sym_settle(s, value);
  record = sym_open(s, record);
  for (uint32_t i = 0; i < record->count; i++)
    sym_push(s, (Part){NULL, i == index ? value : sym_part(record, i), SMT_TRUE});
  return sym_pop(s, SYM_RECORD, record->word, base);
}

// A collection of the operands, which are on the stack from `base` up.
static const Sym *construct(Encoder *e, const Expr *expr, uint32_t base) {
  Syms *s = e->syms;
  uint32_t top = s->stack.count;
  const Sym *map = sym_empty(s, SYM_MAP);
  for (uint32_t i = 0; i < expr->count; i++) {
    uint32_t from = i;
    while (expr->op == OP_RECORD && type_find(expr->type, expr->labels[from]) != i)
      from = (from + 1) % expr->count;
    const Sym *operand = sym_settle(s, s->stack.items[base + from].value);
    if (expr->op == OP_SET_OF) {
      sym_push_member(s, SMT_TRUE, operand);
    } else if (expr->op == OP_MAP_OF) {
      operand = sym_open(s, operand);
      map = sym_put(s, SMT_TRUE, map, sym_part(operand, 0), sym_part(operand, 1), true);
    } else {
      const Sym *tag =
          expr->op == OP_VARIANT ? sym_value(s, runtime_attribute(e->plain->rt, expr)) : NULL;
      sym_push(s, (Part){tag, operand, SMT_TRUE});
    }
  }
  switch (expr->op) {
  case OP_TUPLE: return sym_pop(s, SYM_TUPLE, 0, top);
  case OP_RECORD: return sym_pop(s, SYM_RECORD, runtime_attribute(e->plain->rt, expr), top);
  case OP_VARIANT: return sym_pop(s, SYM_VARIANT, 0, top);
  case OP_SET_OF: return sym_pop(s, SYM_SET, 0, top);
  case OP_LIST_OF: return sym_pop_list(s, sym_small(s, expr->count), top);
  default: return map;
  }
}

// At least one operand is unknown.
static const Sym *on_unknown(Encoder *e, const Expr *expr, uint32_t base) {
  Syms *s = e->syms;
  const Sym *a = s->stack.items[base].value;
  const Sym *b = s->stack.items[base + MIN(1, expr->count - 1)].value;
  const Sym *c = s->stack.items[base + MIN(2, expr->count - 1)].value;
  const Sym *zero = sym_small(s, 0);
  const Sym *one = sym_small(s, 1);
  if (is_division(expr) && is_watched(e, expr))
    sym_fail(s, smt_or(s->smts, sym_less(s, a, zero), sym_less(s, b, zero)));
  switch (expr->op) {
    CONTROL_OPERATORS(OP_CASE)
    LAMBDA_OPERATORS(OP_CASE)
  case OP_BOOLS:
  case OP_INTS:
  case OP_NATS: break;
  case OP_FLOOR_DIV:
  case OP_FLOOR_MOD:
  case OP_RECORDS:
  case OP_RANKED:
  case OP_CAST:
  case OP_DEMAND:
  case OP_IS:
  case OP_AT:
  case OP_DOMAIN:
  case OP_MERGE:
  case OP_SUBSEQ:
  case OP_RAISE:
  case OP_NATIVE: sym_refuse(s, "an untyped operator");
  case OP_TUPLE:
  case OP_RECORD:
  case OP_VARIANT:
  case OP_SET_OF:
  case OP_MAP_OF:
  case OP_LIST_OF: return construct(e, expr, base);
  case OP_ITEM:
  case OP_FIELD: return sym_part(a, expr->index);
  case OP_WITH: return with_field(s, a, expr->index, b);
  case OP_FIELD_NAMES: return sym_value(s, a->word);
  case OP_TO: return sym_pop(s, SYM_LAZY, KIND_RANGE, base);
  case OP_POWERSET: return sym_pop(s, SYM_LAZY, KIND_POWERSET, base);
  case OP_TUPLES: return sym_pop(s, SYM_LAZY, KIND_PRODUCT, base);
  case OP_SET_OF_MAPS: return sym_pop(s, SYM_LAZY, KIND_MAPS, base);
  case OP_ALL_LISTS: return sym_pop(s, SYM_LAZY, KIND_LISTS, base);
  case OP_ALL_LISTS_UP_TO: return sym_pop(s, SYM_LAZY, KIND_LISTS_UP_TO, base);
  case OP_CHOOSE: return sym_extreme(s, a, e->model->order == ORDER_GREATEST);
  case OP_ASSERT: sym_fail(s, smt_not(sym_truth(a))); return a;
  case OP_NOT: return sym_bool(s, smt_not(sym_truth(a)));
  case OP_EQ: return sym_bool(s, sym_equal(s, a, b));
  case OP_NEQ: return sym_bool(s, smt_not(sym_equal(s, a, b)));
  case OP_LT: return sym_bool(s, sym_less(s, a, b));
  case OP_LE: return sym_bool(s, smt_not(sym_less(s, b, a)));
  case OP_GT: return sym_bool(s, sym_less(s, b, a));
  case OP_GE: return sym_bool(s, smt_not(sym_less(s, a, b)));
  case OP_ADD: return sym_add(s, a, b);
  case OP_SUB: return sym_subtract(s, a, b);
  case OP_MUL: return sym_multiply(s, a, b);
  case OP_DIV: return sym_truncate(s, SMT_DIVIDE, a, b);
  case OP_MOD: return sym_truncate(s, SMT_MODULO, a, b);
  case OP_POW: return sym_power(s, a, b);
  case OP_NEGATE: return sym_subtract(s, zero, a);
  case OP_CONTAINS: return sym_bool(s, sym_contains(s, a, b));
  case OP_IN: return sym_bool(s, sym_contains(s, b, a));
  case OP_UNION: return sym_union(s, a, b);
  case OP_INTERSECT: return sym_intersect(s, a, b);
  case OP_EXCLUDE: return sym_exclude(s, a, b);
  case OP_SUBSETEQ: return sym_bool(s, sym_is_subset(s, a, b));
  case OP_FLATTEN: return sym_flatten(s, a);
  case OP_SIZE: return sym_size(s, a);
  case OP_IS_FINITE: return sym_bool(s, sym_is_finite(s, a));
  case OP_ONLY_ELEMENT:
    sym_fail(s, smt_not(sym_equal(s, sym_size(s, a), one)));
    return sym_extreme(s, a, false);
  case OP_GET: return sym_get(s, a, b);
  case OP_KEYS: return sym_keys(s, a);
  case OP_SET:
  case OP_PUT: return sym_put(s, SMT_TRUE, a, b, c, expr->op == OP_PUT);
  case OP_SET_TO_MAP: return sym_set_to_map(s, a);
  case OP_APPEND: return sym_append(s, SMT_TRUE, a, b);
  case OP_CONCAT: return sym_concat(s, a, b);
  case OP_HEAD: return sym_nth(s, a, zero);
  case OP_TAIL: return sym_slice(s, a, one, a->length);
  case OP_LENGTH: return a->length;
  case OP_NTH: return sym_nth(s, a, b);
  case OP_INDICES: return sym_range(s, zero, sym_subtract(s, a->length, one));
  case OP_REPLACE_AT: return sym_replace_at(s, a, b, c);
  case OP_SLICE: return sym_slice(s, a, b, c);
  case OP_RANGE: return sym_range_list(s, a, b);
  }
  assert(!"a strict operator with an operand");
  return NULL;
}

const Sym *encode_builtin(Encoder *e, const Expr *expr, SymFrame frame) {
  Syms *s = e->syms;
  uint32_t base = s->stack.count;
  // The evaluators' division would warn of a negative operand, which here may never occur.
  bool is_known = !is_division(expr);
  for (uint32_t i = 0; i < expr->count; i++) {
    const Sym *operand = encode(e, expr->operands[i], frame);
    is_known &= sym_is_known(operand);
    sym_push(s, (Part){NULL, operand, SMT_TRUE});
  }
  s->values->site = expr->span;
  const Sym *value = (is_known ? on_known : on_unknown)(e, expr, base);
  if (value && expr->op == OP_CHOOSE)
    value = encode_choice(e, expr, s->stack.items[base].value, value);
  s->stack.count = base;
  return value;
}
