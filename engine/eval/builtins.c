// The strict operators.
#include "eval/runtime.h"

#include "base/limits.h"
#include "eval/natives.h"
#include "eval/ranking.h"
#include "eval/untyped.h"
#include "value/function.h"
#include "value/integer.h"
#include "value/notation.h"
#include "value/set.h"

#include <string.h>

void builtin_refuse(Runtime *rt, const Expr *expr) {
  if (expr->op == OP_UNSET)
    problem_raise(&rt->values, FAULT_RUN_TIME, expr->span, PROBLEM_NO_CONSTANT, expr->text);
  if (expr->op == OP_PENDING)
    problem_raise(&rt->values, FAULT_RUN_TIME, expr->span, PROBLEM_NOT_ASSIGNED_YET, expr->text);
  if (expr->op == OP_GENERATE)
    problem_raise(&rt->values, FAULT_UNSUPPORTED, expr->span, PROBLEM_GENERATE);
  context_raise(rt->cx, FAULT_UNSUPPORTED, expr->span, "this has no value in a single state");
}

uint32_t builtin_key_index(Values *values, Value keys, Value key) {
  uint32_t index = set_find(values, object_of(values, keys), key);
  if (index != NOT_FOUND) return index;
  VALUE_FAIL(values, PROBLEM_NO_KEY, value_brief(values, key).text, value_brief(values, keys).text);
}

uint32_t builtin_list_index(Values *values, uint32_t length, Value index) {
  uint32_t position = integer_index(values, index);
  if (position < length) return position;
  VALUE_FAIL(values, PROBLEM_NO_INDEX, value_brief(values, index).text,
             value_brief(values, small_value(length)).text);
}

static Value map_put(Values *values, Value map, Value key, Value item) {
  const Object *object = object_of(values, map);
  const Object *keys = object_of(values, object->shape);
  uint32_t at = set_search(values, keys, key);
  if (at < keys->count && keys->items[at] == key) return value_replace(values, map, at, item);
  Value more_keys =
      set_union(values, object->shape, value_make(values, KIND_SET, NO_VALUE, &key, 1));
  uint32_t base = values->stack.count;
  value_push_all(values, object->items, at);
  value_push(values, item);
  value_push_all(values, object->items + at, object->count - at);
  return value_pop(values, KIND_MAP, more_keys, base);
}

// The map of the pairs on the stack from `base` up. Of pairs with one key, the last wins.
static Value map_pop(Values *values, uint32_t base) {
  uint32_t top = values->stack.count;
  for (uint32_t i = base; i < top; i++)
    value_push(values, object_of(values, values->stack.items[i])->items[0]);
  Value shape = set_pop(values, top);
  const Object *keys = object_of(values, shape);
  value_push_all(values, keys->items, keys->count);
  for (uint32_t i = base; i < top; i++) {
    const Object *pair = object_of(values, values->stack.items[i]);
    values->stack.items[top + set_search(values, keys, pair->items[0])] = pair->items[1];
  }
  Value map = value_pop(values, KIND_MAP, shape, top);
  values->stack.count = base;
  return map;
}

static Value set_to_map(Values *values, Value set) {
  const Object *pairs = object_of(values, set_listed(values, set));
  for (uint32_t i = 1; i < pairs->count; i++) {
    Value key = object_of(values, pairs->items[i])->items[0];
    if (key != object_of(values, pairs->items[i - 1])->items[0]) continue;
    VALUE_FAIL(values, PROBLEM_REPEATED_KEY, value_brief(values, key).text);
  }
  uint32_t base = values->stack.count;
  value_push_all(values, pairs->items, pairs->count);
  return map_pop(values, base);
}

static Value record_pop(Runtime *rt, const Expr *expr, uint32_t base) {
  Values *values = &rt->values;
  Value shape = runtime_attribute(rt, expr);
  uint32_t top = values->stack.count;
  for (uint32_t i = 0; i < expr->count; i++) value_push(values, NO_VALUE);
  for (uint32_t i = 0; i < expr->count; i++) {
    values->stack.items[top + type_find(expr->type, expr->labels[i])] =
        values->stack.items[base + i];
  }
  Value record = value_pop(values, KIND_RECORD, shape, top);
  values->stack.count = base;
  return record;
}

static Value records_pop(Runtime *rt, const Expr *expr, uint32_t base) {
  Values *values = &rt->values;
  uint32_t top = values->stack.count = base + expr->count;
  Value names = runtime_attribute(rt, expr);
  for (uint32_t i = 0; i < expr->count; i++) {
    const char *name = string_of(values, object_of(values, names)->items[i]);
    uint32_t written = 0;
    while (strcmp(expr->labels[written], name) != 0) written++;
    value_push(values, values->stack.items[base + written]);
  }
  values->stack.count = base;
  return set_of_records(values, names, values->stack.items + top);
}

static Value list_slice(Values *values, const Object *list, Value from, Value to) {
  uint32_t start = integer_index(values, from);
  uint32_t end = integer_index(values, to);
  if (start <= end && end <= list->count)
    return value_make(values, KIND_LIST, NO_VALUE, list->items + start, end - start);
  VALUE_FAIL(values, PROBLEM_BAD_SLICE, value_brief(values, from).text,
             value_brief(values, to).text, value_brief(values, small_value(list->count)).text);
}

static Value list_range(Values *values, Value from, Value to) {
  if (value_compare(values, from, to) > 0) {
    VALUE_FAIL(values, PROBLEM_BACKWARD_RANGE, value_brief(values, from).text,
               value_brief(values, to).text);
  }
  Value members =
      set_lazy(values, KIND_RANGE, (Value[]){from, integer_subtract(values, to, ONE)}, 2);
  const Object *listed = object_of(values, set_listed(values, members));
  return value_make(values, KIND_LIST, NO_VALUE, listed->items, listed->count);
}

static Value list_join(Values *values, const Object *list, const Value *more, uint32_t count) {
  uint32_t base = values->stack.count;
  value_push_all(values, list->items, list->count);
  value_push_all(values, more, count);
  return value_pop(values, KIND_LIST, NO_VALUE, base);
}

static Value list_head(Values *values, const Object *list) {
  if (list->count == 0) VALUE_FAIL(values, PROBLEM_EMPTY_LIST, "head");
  return list->items[0];
}

static Value sequence_tail(Values *values, Value sequence) {
  uint32_t length = sequence_length(values, sequence);
  if (length == 0) VALUE_FAIL(values, PROBLEM_EMPTY_LIST, "tail");
  return sequence_part(values, sequence, 1, length);
}

static Value sequence_join(Values *values, Value a, Value b) {
  const Object *x = object_of(values, a);
  const Object *y = object_of(values, b);
  bool are_lists = x->kind == KIND_LIST && y->kind == KIND_LIST;
  return are_lists ? list_join(values, x, y->items, y->count) : string_join(values, a, b);
}

static uint32_t key_index(Values *values, Value map, Value key) {
  return builtin_key_index(values, object_of(values, map)->shape, value_settle(values, key));
}

static Value replace_part(Values *values, Value whole, uint32_t index, Value part) {
  return value_replace(values, whole, index, value_settle(values, part));
}

static Value single_member(Runtime *rt, Op op, Value set) {
  Values *values = &rt->values;
  if (op == OP_ONLY_ELEMENT && set_count(values, set) != 1) {
    VALUE_FAIL(values, PROBLEM_NOT_ONE_MEMBER, value_brief(values, set).text);
  }
  Value member = (rt->model->order == ORDER_GREATEST ? set_greatest : set_least)(values, set);
  if (member == NO_VALUE) VALUE_FAIL(values, PROBLEM_NOTHING_TO_CHOOSE);
  return member;
}

static Value divide(Runtime *rt, const Expr *expr, Value a, Value b) {
  Values *values = &rt->values;
  if (b != ZERO && (integer_is_negative(values, a) || integer_is_negative(values, b)))
    runtime_note(rt, expr, NOTE_NEGATIVE_DIVISION);
  return (expr->op == OP_DIV ? integer_divide : integer_remainder)(values, a, b);
}

// Puts the operands back on the stack, as values that a collection may hold.
static uint32_t settle_operands(Values *values, uint32_t base, uint32_t count) {
  values->stack.count = base + count;
  for (uint32_t i = base; i < values->stack.count; i++) {
    Value settled = value_settle(values, values->stack.items[i]);
    values->stack.items[i] = settled;
  }
  return base;
}

Value builtin_apply(Runtime *rt, const Expr *expr, uint32_t base) {
  Values *values = &rt->values;
  uint32_t count = expr->count;
  ASSERT_IN_TESTS(values->stack.count == base + count);
  Value a = count > 0 ? values->stack.items[base] : NO_VALUE;
  Value b = count > 1 ? values->stack.items[base + 1] : NO_VALUE;
  Value c = count > 2 ? values->stack.items[base + 2] : NO_VALUE;
  values->site = expr->span;
  values->stack.count = base;
  switch (expr->op) {
    CONTROL_OPERATORS(OP_CASE)
    LAMBDA_OPERATORS(OP_CASE)
    break;
  case OP_ASSERT:
    if (a == VALUE_FALSE) VALUE_FAIL(values, PROBLEM_ASSERTION);
    return a;
  case OP_NOT: return bool_value(a == VALUE_FALSE);
  case OP_EQ:
  case OP_NEQ:
    if (expr->index == EQUALITY_CHECKED) require_comparable(values, a, b);
    return bool_value(values_equal(values, a, b) == (expr->op == OP_EQ));
  case OP_LT:
  case OP_LE:
  case OP_GT:
  case OP_GE: return bool_value(comparison_holds(expr->op, value_compare(values, a, b)));
  case OP_ADD: return integer_add(values, a, b);
  case OP_SUB: return integer_subtract(values, a, b);
  case OP_MUL: return integer_multiply(values, a, b);
  case OP_DIV:
  case OP_MOD: return divide(rt, expr, a, b);
  case OP_FLOOR_DIV:
  case OP_FLOOR_MOD: return floor_divide(values, expr->op, a, b);
  case OP_POW: return integer_power(values, a, b);
  case OP_NEGATE: return integer_subtract(values, ZERO, a);

  case OP_TUPLE:
    return value_pop(values, KIND_TUPLE, NO_VALUE, settle_operands(values, base, count));
  case OP_RECORD: return record_pop(rt, expr, settle_operands(values, base, count));
  case OP_VARIANT:
    settle_operands(values, base, count);
    return value_pop(values, KIND_VARIANT, runtime_attribute(rt, expr), base);
  case OP_ITEM:
  case OP_FIELD: return object_of(values, a)->items[expr->index];
  case OP_WITH: return replace_part(values, a, expr->index, b);
  case OP_FIELD_NAMES:
  case OP_KEYS: return object_of(values, a)->shape;

  case OP_SET_OF: return set_pop(values, settle_operands(values, base, count));
  case OP_BOOLS:
    return value_make(values, KIND_SET, NO_VALUE, (Value[]){VALUE_FALSE, VALUE_TRUE}, 2);
  case OP_INTS: return set_lazy(values, KIND_INTS, &a, 0);
  case OP_NATS: return set_lazy(values, KIND_NATS, &a, 0);
  case OP_TO: return set_lazy(values, KIND_RANGE, (Value[]){a, b}, 2);
  case OP_POWERSET: return set_lazy(values, KIND_POWERSET, &a, 1);
  case OP_TUPLES: return set_lazy(values, KIND_PRODUCT, values->stack.items + base, count);
  case OP_RECORDS: return records_pop(rt, expr, base);
  case OP_SET_OF_MAPS: return set_lazy(values, KIND_MAPS, (Value[]){a, b}, 2);
  case OP_ALL_LISTS: return set_lazy(values, KIND_LISTS, &a, 1);
  case OP_ALL_LISTS_UP_TO: return set_lazy(values, KIND_LISTS_UP_TO, (Value[]){a, b}, 2);
  case OP_CONTAINS: return bool_value(set_contains(values, a, value_settle(values, b)));
  case OP_IN: return bool_value(set_contains(values, b, value_settle(values, a)));
  case OP_UNION: return set_union(values, a, b);
  case OP_INTERSECT: return set_intersect(values, a, b);
  case OP_EXCLUDE: return set_exclude(values, a, b);
  case OP_SUBSETEQ: return bool_value(set_is_subset(values, a, b));
  case OP_FLATTEN: return set_flatten(values, a);
  case OP_SIZE: return set_size(values, a);
  case OP_IS_FINITE: return bool_value(set_count(values, a) != SET_INFINITE);
  case OP_ONLY_ELEMENT:
  case OP_CHOOSE: return single_member(rt, expr->op, a);
  case OP_RANKED: return ranking_take_all(rt, expr, a);

  case OP_MAP_OF: values->stack.count += count; return map_pop(values, base);
  case OP_GET: return object_of(values, a)->items[key_index(values, a, b)];
  case OP_SET: return replace_part(values, a, key_index(values, a, b), c);
  case OP_PUT: b = value_settle(values, b); return map_put(values, a, b, value_settle(values, c));
  case OP_SET_TO_MAP: return set_to_map(values, a);

  case OP_CAST: return sort_require(values, a, (Sort)expr->index);
  case OP_DEMAND: return error_release(values, a);
  case OP_IS: return bool_value(sort_admits((Sort)expr->index, kind_of(values, a)));
  case OP_AT: {
    uint32_t index = untyped_index(values, a, value_settle(values, b));
    return object_of(values, a)->items[index];
  }
  case OP_DOMAIN:
    return function_domain(values, object_of(values, sort_require(values, a, SORT_FUNCTION)));
  case OP_MERGE:
    sort_require(values, a, SORT_FUNCTION);
    return function_merge(values, a, sort_require(values, b, SORT_FUNCTION));
  case OP_SUBSEQ: return sequence_slice(values, a, b, c);
  case OP_RAISE: untyped_raise(values, expr, (Value[]){a, b, c});
  case OP_NATIVE: values->stack.count += count; return native_apply(rt, expr, base);

  case OP_LIST_OF:
    return value_pop(values, KIND_LIST, NO_VALUE, settle_operands(values, base, count));
  case OP_APPEND:
    return list_join(values, object_of(values, a), &(Value){value_settle(values, b)}, 1);
  case OP_CONCAT: return sequence_join(values, a, b);
  case OP_HEAD: return list_head(values, object_of(values, a));
  case OP_TAIL: return sequence_tail(values, a);
  case OP_LENGTH: return small_value(sequence_length(values, a));
  case OP_NTH:
    return object_of(values, a)->items[builtin_list_index(values, object_of(values, a)->count, b)];
  case OP_INDICES:
    b = small_value((int64_t)object_of(values, a)->count - 1);
    return set_lazy(values, KIND_RANGE, (Value[]){ZERO, b}, 2);
  case OP_REPLACE_AT:
    return replace_part(values, a, builtin_list_index(values, object_of(values, a)->count, b), c);
  case OP_SLICE: return list_slice(values, object_of(values, a), b, c);
  case OP_RANGE: return list_range(values, a, b);
  }
  assert(!"a strict operator");
  return NO_VALUE;
}
