// The operators that are functions of their operands' values.
#include "export/tla.h"

#include "value/integer.h"

#include <string.h>

// `pattern` takes the operands in order, each in parentheses if it is looser than its level.
typedef struct {
  const char *pattern;
  Level level, first, second;
} Form;

#define RELATION(pattern)                                                                          \
  { pattern, LEVEL_RELATION, LEVEL_INFIX, LEVEL_INFIX }
#define INFIX(pattern)                                                                             \
  { pattern, LEVEL_INFIX, LEVEL_ATOM, LEVEL_ATOM }
#define CLOSED(pattern)                                                                            \
  { pattern, LEVEL_ATOM, LEVEL_OPEN, LEVEL_OPEN }

static const Form FORMS[OP_COUNT] = {
    [OP_NOT] = {"~$", LEVEL_RELATION, LEVEL_ATOM, LEVEL_ATOM},
    [OP_EQ] = RELATION("$ =\t$"),
    [OP_NEQ] = RELATION("$ #\t$"),
    [OP_LT] = RELATION("$ <\t$"),
    [OP_LE] = RELATION("$ <=\t$"),
    [OP_GT] = RELATION("$ >\t$"),
    [OP_GE] = RELATION("$ >=\t$"),
    [OP_ADD] = {"$ +\t$", LEVEL_SUM, LEVEL_SUM, LEVEL_PRODUCT},
    [OP_SUB] = {"$ -\t$", LEVEL_SUM, LEVEL_SUM, LEVEL_PRODUCT},
    [OP_MUL] = {"$ *\t$", LEVEL_PRODUCT, LEVEL_PRODUCT, LEVEL_ATOM},
    [OP_POW] = {"$^$", LEVEL_PRODUCT, LEVEL_ATOM, LEVEL_ATOM},
    [OP_NEGATE] = INFIX("-$"),
    [OP_BOOLS] = CLOSED("BOOLEAN"),
    [OP_INTS] = CLOSED("Int"),
    [OP_NATS] = CLOSED("Nat"),
    [OP_TO] = INFIX("$..$"),
    [OP_POWERSET] = INFIX("SUBSET $"),
    [OP_ALL_LISTS] = CLOSED("Seq($)"),
    [OP_IN] = RELATION("$ \\in\t$"),
    [OP_UNION] = INFIX("$ \\cup\t$"),
    [OP_INTERSECT] = INFIX("$ \\cap\t$"),
    [OP_EXCLUDE] = INFIX("$ \\\t$"),
    [OP_SUBSETEQ] = RELATION("$ \\subseteq\t$"),
    [OP_FLATTEN] = INFIX("UNION $"),
    [OP_SIZE] = CLOSED("Cardinality($)"),
    [OP_IS_FINITE] = CLOSED("IsFiniteSet($)"),
    [OP_GET] = {"$[$]", LEVEL_ATOM, LEVEL_ATOM, LEVEL_OPEN},
    [OP_KEYS] = INFIX("DOMAIN $"),
    [OP_APPEND] = CLOSED("Append($,\t$)"),
    [OP_CONCAT] = INFIX("$ \\o\t$"),
    [OP_HEAD] = CLOSED("Head($)"),
    [OP_TAIL] = CLOSED("Tail($)"),
    [OP_LENGTH] = CLOSED("Len($)"),
    [OP_INDICES] = {"0..(Len($) - 1)", LEVEL_INFIX, LEVEL_OPEN, LEVEL_OPEN},
};

// HELPER_COUNT for none.
static Helper helper_for(Op op) {
  switch (op) {
  case OP_DIV: return HELPER_QUOTIENT;
  case OP_MOD: return HELPER_REMAINDER;
  case OP_ONLY_ELEMENT: return HELPER_ONLY_ELEMENT;
  case OP_ALL_LISTS_UP_TO: return HELPER_LISTS_UP_TO;
  case OP_SET: return HELPER_MAP_SET;
  case OP_SET_TO_MAP: return HELPER_SET_TO_MAP;
  case OP_REPLACE_AT: return HELPER_REPLACE_AT;
  case OP_SLICE: return HELPER_SLICE;
  case OP_RANGE: return HELPER_RANGE;
  default: return HELPER_COUNT;
  }
}

const Doc *tla_integer(Tla *t, const Expr *expr) {
  Values *values = t->plain->values;
  Value integer = t->facts[expr->id].integer;
  if (tla_is_wide(t, expr)) {
    remark_refuse(t->model, expr->span, "this integer does not fit in TLC's 32 bits",
                  "scale the spec's numbers down to between -2147483648 and 2147483647");
  }
  if (integer == integer_from(values, INT32_MIN)) return doc_text(t->arena, "(-2147483647 - 1)");
  Text digits = {.cx = t->arena->cx};
  integer_print(values, &digits, integer);
  const Doc *doc = doc_text(t->arena, text_keep(&digits, t->arena));
  return integer_is_negative(values, integer) ? DOC(t, INFIX, "$", doc) : doc;
}

static bool is_huge(const Tla *t, const Expr *expr) {
  return !integer_is_negative(t->plain->values, t->facts[expr->id].integer);
}

static void note_wide(Tla *t, const Expr *wide) {
  const Expr *origin = wide;
  while (origin->op == OP_CALL) origin = origin->function->body;
  remark_note(t->model, &t->notes, origin->span,
              "this bound is beyond TLC's 32 bits, so no integer there reaches it",
              "tests against it are decided in the export, and TLC stops if an integer overflows");
}

// Such as `balance <= MAX_UINT`. TLC stops on an overflow, so the answer is the same for all that
// it computes.
static const Doc *compare_with_wide(Tla *t, const Expr *expr) {
  const Expr *const *sides = expr->operands;
  uint32_t wide = tla_is_wide(t, sides[1]);
  int order = is_huge(t, sides[wide]) == (wide == 0) ? 1 : -1;
  Value narrow = t->facts[sides[!wide]->id].integer;
  if (narrow != NO_VALUE) {
    order = value_compare(t->plain->values, t->facts[sides[0]->id].integer,
                          t->facts[sides[1]->id].integer);
  }
  bool holds = comparison_holds(expr->op, order);
  if (narrow != NO_VALUE) return doc_text(t->arena, holds ? "TRUE" : "FALSE");
  note_wide(t, sides[wide]);
  return DOC(t, RELATION, holds ? "$ \\in Int" : "$ \\notin Int",
             tla_operand(t, expr, !wide, LEVEL_INFIX));
}

// TLC tests membership of such a set, and stops if asked for anything else.
static const Doc *range_to_wide(Tla *t, const Expr *expr) {
  Docs tests = {0};
  const Doc *member = tla_fresh(t, "n");
  for (uint32_t i = 0; i < 2; i++) {
    if (tla_is_wide(t, expr->operands[i]) && is_huge(t, expr->operands[i]) == (i == 1)) {
      note_wide(t, expr->operands[i]);
    } else {
      ARENA_PUSH(t->arena, tests,
                 DOC(t, RELATION, i == 0 ? "$ >= $" : "$ <= $", member,
                     tla_operand(t, expr, i, LEVEL_INFIX)));
    }
  }
  return DOC(t, ATOM, "{$ \\in Int : $}", member, doc_junction(t->arena, "/\\", tests, false));
}

static const Doc *with_wide_operand(Tla *t, const Expr *expr) {
  if (op_compares(expr->op)) return compare_with_wide(t, expr);
  if (expr->op == OP_TO) return range_to_wide(t, expr);
  return t->facts[expr->id].integer != NO_VALUE ? tla_integer(t, expr) : NULL;
}

static bool is_unit(const Type *type) { return type->kind == TYPE_TUPLE && type->count == 0; }

bool tla_is_enumeration(const Type *type) {
  for (uint32_t i = 0; i < type->count; i++) {
    if (!is_unit(type_part(type, i))) return false;
  }
  return true;
}

bool tla_has_payload(const Type *type, const char *tag) {
  uint32_t part = type_find(type, tag);
  return part < type->count && !is_unit(type_part(type, part));
}

const Doc *tla_payload_field(Tla *t, const char *tag) {
  return tla_field(t, strcmp(tag, "tag") == 0 ? "tag payload" : tag);
}

static const Doc *discarding(Tla *t, const Expr *operand, const Doc *result) {
  return tla_may_fail(t, operand) ? HELP(t, STRICT, tla_expr(t, operand), result) : result;
}

static const Doc *write_variant(Tla *t, const Expr *expr) {
  const Doc *tag = tla_string(t, expr->text);
  if (tla_has_payload(expr->type, expr->text)) {
    return DOC(t, ATOM, "[tag |-> $,\t$ |-> $]", tag, tla_payload_field(t, expr->text),
               tla_expr(t, expr->operands[0]));
  }
  return discarding(t, expr->operands[0],
                    tla_is_enumeration(expr->type) ? tag : DOC(t, ATOM, "[tag |-> $]", tag));
}

static const Doc *write_record(Tla *t, const Expr *expr) {
  Docs fields = {0};
  for (uint32_t i = 0; i < expr->count; i++) {
    const Doc *name = tla_field(t, expr->labels[i]);
    ARENA_PUSH(t->arena, fields, DOC(t, OPEN, "$ |-> $", name, tla_expr(t, expr->operands[i])));
  }
  return tla_list(t, expr->count > 0 ? "[$]" : "<<$>>", fields);
}

static const Doc *write_update(Tla *t, const Expr *expr) {
  const Expr *base = expr->operands[0];
  Docs updates = {0};
  while (base->op == OP_WITH) base = base->operands[0];
  const Doc *record = WITHIN(t, ATOM, tla_expr(t, base));
  for (const Expr *with = expr; with != base; with = with->operands[0])
    ARENA_PUSH(t->arena, updates, NULL);
  uint32_t at = updates.count;
  for (const Expr *with = expr; with != base; with = with->operands[0]) {
    const Doc *name = tla_field(t, with->text);
    updates.items[--at] = DOC(t, OPEN, "!.$ = $", name, tla_operand(t, with, 1, LEVEL_INFIX));
  }
  return DOC(t, ATOM, "[$ EXCEPT\t$]", record, tla_list(t, "$", updates));
}

static const Doc *write_field_names(Tla *t, const Expr *record) {
  Docs names = {0};
  for (uint32_t i = 0; i < record->type->count; i++)
    ARENA_PUSH(t->arena, names, tla_string(t, record->type->parts[i].name));
  return discarding(t, record, tla_list(t, "{$}", names));
}

static const Doc *write_product(Tla *t, const Expr *expr) {
  if (expr->count == 0) return doc_text(t->arena, "{<<>>}");
  if (expr->count == 1) return DOC(t, ATOM, "[{1} -> $]", tla_expr(t, expr->operands[0]));
  Docs factors = {0};
  for (uint32_t i = 0; i < expr->count; i++)
    ARENA_PUSH(t->arena, factors, tla_operand(t, expr, i, LEVEL_ATOM));
  return doc_join(t->arena, LEVEL_INFIX, factors, " \\X\n");
}

static const Doc *write_pair(Tla *t, const Expr *expr, uint32_t key) {
  const Doc *left = tla_operand(t, expr, key, LEVEL_ATOM);
  return DOC(t, INFIX, "$ :> $", left, tla_operand(t, expr, key + 1, LEVEL_ATOM));
}

// Whether it is written as pairs whose keys are different literals.
static bool has_distinct_keys(Tla *t, const Expr *map) {
  Table seen = {0};
  for (uint32_t i = 0; i < map->count; i++) {
    if (map->operands[i]->op != OP_TUPLE) return false;
    const Expr *key = map->operands[i]->operands[0];
    while (key->op == OP_CALL && key->count == 0) key = key->function->body;
    bool is_tag = key->op == OP_VARIANT && !tla_has_payload(key->type, key->text);
    Value integer = t->facts[key->id].integer;
    if (key->op != OP_STR && !is_tag && integer == NO_VALUE) return false;
    const void *identity = integer != NO_VALUE ? pool_intern(&t->pool, &integer, sizeof integer)
                                               : pool_string(&t->pool, key->text);
    if (table_get(&seen, identity, NULL)) return false;
    table_put(t->arena, &seen, identity, NULL, t);
  }
  return true;
}

static const Doc *write_map(Tla *t, const Expr *expr) {
  enum { LONGEST_CHAIN = 100 }; // TLC recurses along it
  if (expr->count == 0) return doc_text(t->arena, "<<>>");
  bool is_one_pair = expr->count == 1 && expr->operands[0]->op == OP_TUPLE;
  if (!is_one_pair && (expr->count > LONGEST_CHAIN || !has_distinct_keys(t, expr)))
    return HELP(t, MAP_OF, tla_list(t, "<<$>>", tla_operands(t, expr)));
  Docs pairs = {0};
  for (uint32_t i = 0; i < expr->count; i++)
    ARENA_PUSH(t->arena, pairs, write_pair(t, expr->operands[i], 0));
  return DOC(t, ATOM, "($)", doc_join(t->arena, LEVEL_OPEN, pairs, " @@\n"));
}

static const Doc *number(Tla *t, uint32_t n) {
  return doc_text(t->arena, arena_format(t->arena, "%u", (unsigned)n));
}

static const Doc *write_assertion(Tla *t, const Expr *expr) {
  const char *text = sources_excerpt(t->model->sources, expr->span, 60);
  return DOC(t, ATOM, "Assert($,\t$)", tla_expr(t, expr->operands[0]), tla_string(t, text));
}

// TLC has no equivalence of temporal formulas.
static const Doc *write_equivalence(Tla *t, const Expr *expr) {
  const Doc *left = tla_operand(t, expr, 0, LEVEL_ATOM);
  const Doc *right = tla_operand(t, expr, 1, LEVEL_ATOM);
  return DOC(t, OPEN, expr->op == OP_EQ ? "IF $\nTHEN $\nELSE ~$" : "IF $\nTHEN ~$\nELSE $", left,
             right, right);
}

static bool has_members(Tla *t, const Expr *set) {
  context_tick(t->arena->cx);
  switch (set->op) {
  case OP_BOOLS:
  case OP_INTS:
  case OP_NATS:
  case OP_POWERSET: return true;
  case OP_SET_OF: return set->count > 0;
  case OP_CALL: return has_members(t, set->function->body);
  case OP_SET_OF_MAPS: return has_members(t, set->operands[1]);
  case OP_TO: {
    Value from = t->facts[set->operands[0]->id].integer;
    Value to = t->facts[set->operands[1]->id].integer;
    return from != NO_VALUE && to != NO_VALUE && value_compare(t->plain->values, from, to) <= 0;
  }
  default: return false;
  }
}

static const Doc *write_maps(Tla *t, const Expr *expr) {
  const Doc *keys = tla_operand(t, expr, 0, LEVEL_INFIX);
  const Doc *values = tla_operand(t, expr, 1, LEVEL_INFIX);
  if (!has_members(t, expr->operands[1])) return HELP(t, MAPS, keys, values);
  if (!has_members(t, expr->operands[0])) return HELP(t, MAPS_INTO, keys, values);
  return DOC(t, ATOM, "[$ ->\t$]", keys, values);
}

// Those that take the written first operand apart, or put it second.
static const Doc *write_on_first(Tla *t, const Expr *expr) {
  const Doc *first = tla_expr(t, expr->operands[0]);
  const Doc *whole = WITHIN(t, ATOM, first);
  switch (expr->op) {
  case OP_ITEM: return DOC(t, ATOM, "$[$]", whole, number(t, expr->index + 1));
  case OP_FIELD: return DOC(t, ATOM, "$.$", whole, tla_field(t, expr->text));
  case OP_NTH: return DOC(t, ATOM, "$[$ + 1]", whole, tla_operand(t, expr, 1, LEVEL_SUM));
  case OP_PUT: return DOC(t, ATOM, "($ @@\t$)", write_pair(t, expr, 1), whole);
  case OP_CHOOSE: return HELP(t, LEAST, first, tla_taking_order(t, expr->type));
  case OP_CONTAINS:
    return DOC(t, RELATION, "$ \\in\t$", tla_operand(t, expr, 1, LEVEL_INFIX),
               WITHIN(t, INFIX, first));
  default: context_raise(t->arena->cx, FAULT_INTERNAL, expr->span, "this has no form in TLA+");
  }
}

static const Doc *write_special(Tla *t, const Expr *expr) {
  switch (expr->op) {
  case OP_ASSERT: return write_assertion(t, expr);
  case OP_TUPLE:
  case OP_LIST_OF: return tla_list(t, "<<$>>", tla_operands(t, expr));
  case OP_SET_OF: {
    // `{x \in S}` would read as the start of a filter.
    Docs members = tla_operands(t, expr);
    if (members.count > 0) members.items[0] = WITHIN(t, INFIX, members.items[0]);
    return tla_list(t, "{$}", members);
  }
  case OP_RECORD: return write_record(t, expr);
  case OP_WITH: return write_update(t, expr);
  case OP_FIELD_NAMES: return write_field_names(t, expr->operands[0]);
  case OP_VARIANT: return write_variant(t, expr);
  case OP_SET_OF_MAPS: return write_maps(t, expr);
  case OP_TUPLES: return write_product(t, expr);
  case OP_MAP_OF: return write_map(t, expr);
  default: return write_on_first(t, expr);
  }
}

const Doc *tla_builtin(Tla *t, const Expr *expr) {
  bool has_wide = false;
  for (uint32_t i = 0; i < expr->count; i++) has_wide |= tla_is_wide(t, expr->operands[i]);
  const Doc *decided = has_wide || tla_is_wide(t, expr) ? with_wide_operand(t, expr) : NULL;
  if (decided) return decided;
  if ((expr->op == OP_EQ || expr->op == OP_NEQ) && expr->flags & EXPR_LASTS)
    return write_equivalence(t, expr);
  if (expr->op == OP_SUBSETEQ || expr->op == OP_CHOOSE) tla_require_listed(t, expr->operands[0]);
  if (helper_for(expr->op) != HELPER_COUNT)
    return tla_helper(t, helper_for(expr->op), tla_operands(t, expr).items);
  const Form *form = &FORMS[expr->op];
  if (!form->pattern) return write_special(t, expr);
  const Doc *parts[2] = {0};
  for (uint32_t i = 0; i < MIN(expr->count, 2); i++)
    parts[i] = tla_operand(t, expr, i, i == 0 ? form->first : form->second);
  return doc_pattern(t->arena, form->level, form->pattern, parts);
}
