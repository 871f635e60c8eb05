// The strict operators.
#include "eval/runtime.h"

#include "base/limits.h"
#include "value/integer.h"
#include "value/set.h"
#include "value/value_text.h"

void builtin_refuse(Runtime *rt, const Expr *expr) {
  if (expr->op == OP_UNSET) {
    context_raise_coded(rt->cx, FAULT_RUN_TIME, expr->span, "QNT500",
                        "give it one with --const NAME=VALUE, or use --main with a module that "
                        "instantiates this one",
                        "the constant `%s` has no value", expr->text);
  }
  context_raise(rt->cx, FAULT_UNSUPPORTED, expr->span, "%s",
                expr->op == OP_GENERATE
                    ? "`apalache::generate` gives any value of a type, and those cannot be listed"
                    : "this has no value in a single state");
}

uint32_t builtin_key_index(Values *values, Value keys, Value key) {
  uint32_t index = set_find(values, object_of(values, keys), key);
  if (index != NOT_FOUND) return index;
  value_fail(values, "QNT507", "guard with `m.keys().contains(key)`, or add the key with `put`",
             "the map has no key %s; its keys are %s", value_brief(values, key).text,
             value_brief(values, keys).text);
}

uint32_t builtin_list_index(Values *values, uint32_t length, Value index) {
  uint32_t position = integer_index(values, index);
  if (position < length) return position;
  value_fail(values, "QNT510", "indices run from 0 to the length less one",
             "the index %s is outside a list of length %u", value_brief(values, index).text,
             (unsigned)length);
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
    value_fail(values, "QNT501", "a map has one value for each key", "two pairs have the key %s",
               value_brief(values, key).text);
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

static Value list_slice(Values *values, const Object *list, Value from, Value to) {
  uint32_t start = integer_index(values, from);
  uint32_t end = integer_index(values, to);
  if (start <= end && end <= list->count)
    return value_make(values, KIND_LIST, NO_VALUE, list->items + start, end - start);
  value_fail(values, "QNT506", "`slice(a, b)` needs 0 <= a <= b <= length",
             "cannot take the slice from %s to %s of a list of length %u",
             value_brief(values, from).text, value_brief(values, to).text, (unsigned)list->count);
}

static Value list_range(Values *values, Value from, Value to) {
  if (value_compare(values, from, to) > 0) {
    value_fail(values, "QNT504", "`range(a, b)` needs a <= b",
               "the range from %s to %s runs backwards", value_brief(values, from).text,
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

static Value apply_to_list(Values *values, Op op, const Value *args) {
  const Object *list = object_of(values, args[0]);
  if (list->count == 0 && (op == OP_HEAD || op == OP_TAIL)) {
    value_fail(values, "QNT505", "guard with `list != []`", "the list is empty, and has no %s",
               op == OP_HEAD ? "head" : "tail");
  }
  switch (op) {
  case OP_APPEND: return list_join(values, list, &(Value){value_settle(values, args[1])}, 1);
  case OP_CONCAT:
    return list_join(values, list, object_of(values, args[1])->items,
                     object_of(values, args[1])->count);
  case OP_HEAD: return list->items[0];
  case OP_TAIL: return value_make(values, KIND_LIST, NO_VALUE, list->items + 1, list->count - 1U);
  case OP_LENGTH: return small_value(list->count);
  case OP_NTH: return list->items[builtin_list_index(values, list->count, args[1])];
  case OP_INDICES:
    return set_lazy(values, KIND_RANGE, (Value[]){ZERO, small_value((int64_t)list->count - 1)}, 2);
  case OP_SLICE: return list_slice(values, list, args[1], args[2]);
  default: {
    uint32_t index = builtin_list_index(values, list->count, args[1]);
    return value_replace(values, args[0], index, value_settle(values, args[2]));
  }
  }
}

static Value apply_to_map(Values *values, Op op, const Value *args) {
  const Object *map = object_of(values, args[0]);
  if (op == OP_KEYS) return map->shape;
  Value key = value_settle(values, args[1]);
  if (op == OP_PUT) return map_put(values, args[0], key, value_settle(values, args[2]));
  uint32_t index = builtin_key_index(values, map->shape, key);
  return op == OP_GET ? map->items[index]
                      : value_replace(values, args[0], index, value_settle(values, args[2]));
}

static Value single_member(Runtime *rt, Op op, Value set) {
  Values *values = &rt->values;
  if (op == OP_ONLY_ELEMENT && set_count(values, set) != 1) {
    value_fail(values, "QNT505", "guard with `size() == 1`, or use `chooseSome`",
               "%s does not have exactly one member", value_brief(values, set).text);
  }
  Value member = (rt->model->order == ORDER_GREATEST ? set_greatest : set_least)(values, set);
  if (member == NO_VALUE)
    value_fail(values, "QNT505", "guard with `!= Set()`",
               "the set is empty, so nothing can be chosen");
  return member;
}

static Value apply_to_set(Values *values, Op op, const Value *args) {
  switch (op) {
  case OP_CONTAINS: return bool_value(set_contains(values, args[0], value_settle(values, args[1])));
  case OP_IN: return bool_value(set_contains(values, args[1], value_settle(values, args[0])));
  case OP_UNION: return set_union(values, args[0], args[1]);
  case OP_INTERSECT: return set_intersect(values, args[0], args[1]);
  case OP_EXCLUDE: return set_exclude(values, args[0], args[1]);
  case OP_SUBSETEQ: return bool_value(set_is_subset(values, args[0], args[1]));
  case OP_FLATTEN: return set_flatten(values, args[0]);
  case OP_SIZE: return set_size(values, args[0]);
  default: return bool_value(set_count(values, args[0]) != SET_INFINITE);
  }
}

static Value apply_to_scalars(Runtime *rt, const Expr *expr, Value a, Value b) {
  Values *values = &rt->values;
  if (is_division(expr) && b != ZERO &&
      (integer_is_negative(values, a) || integer_is_negative(values, b))) {
    runtime_note(rt, expr, NOTE_NEGATIVE_DIVISION);
  }
  switch (expr->op) {
  case OP_ASSERT:
    if (a == VALUE_FALSE)
      value_fail(values, "QNT508", "to disable a step instead, drop the `assert`",
                 "the assertion is false");
    return a;
  case OP_NOT: return bool_value(a == VALUE_FALSE);
  case OP_EQ: return bool_value(values_equal(values, a, b));
  case OP_NEQ: return bool_value(!values_equal(values, a, b));
  case OP_LT: return bool_value(value_compare(values, a, b) < 0);
  case OP_LE: return bool_value(value_compare(values, a, b) <= 0);
  case OP_GT: return bool_value(value_compare(values, a, b) > 0);
  case OP_GE: return bool_value(value_compare(values, a, b) >= 0);
  case OP_ADD: return integer_add(values, a, b);
  case OP_SUB: return integer_subtract(values, a, b);
  case OP_MUL: return integer_multiply(values, a, b);
  case OP_DIV: return integer_divide(values, a, b);
  case OP_MOD: return integer_remainder(values, a, b);
  case OP_POW: return integer_power(values, a, b);
  default: return integer_subtract(values, ZERO, a);
  }
}

static Value apply_fixed(Runtime *rt, const Expr *expr, const Value *args) {
  Values *values = &rt->values;
  Op op = expr->op;
  switch (op) {
  case OP_ITEM:
  case OP_FIELD: return object_of(values, args[0])->items[expr->index];
  case OP_WITH: return value_replace(values, args[0], expr->index, value_settle(values, args[1]));
  case OP_FIELD_NAMES: return object_of(values, args[0])->shape;
  case OP_BOOLS:
    return value_make(values, KIND_SET, NO_VALUE, (Value[]){VALUE_FALSE, VALUE_TRUE}, 2);
  case OP_INTS: return set_lazy(values, KIND_INTS, args, 0);
  case OP_NATS: return set_lazy(values, KIND_NATS, args, 0);
  case OP_TO: return set_lazy(values, KIND_RANGE, args, 2);
  case OP_POWERSET: return set_lazy(values, KIND_POWERSET, args, 1);
  case OP_SET_OF_MAPS: return set_lazy(values, KIND_MAPS, args, 2);
  case OP_ALL_LISTS: return set_lazy(values, KIND_LISTS, args, 1);
  case OP_ALL_LISTS_UP_TO: return set_lazy(values, KIND_LISTS_UP_TO, args, 2);
  case OP_ONLY_ELEMENT:
  case OP_CHOOSE: return single_member(rt, op, args[0]);
  case OP_SET_TO_MAP: return set_to_map(values, args[0]);
  case OP_RANGE: return list_range(values, args[0], args[1]);
  default:
    if (op <= OP_NEGATE) return apply_to_scalars(rt, expr, args[0], args[1]);
    if (op <= OP_CHOOSE) return apply_to_set(values, op, args);
    return op <= OP_PUT ? apply_to_map(values, op, args) : apply_to_list(values, op, args);
  }
}

static void settle_operands(Values *values, uint32_t base) {
  for (uint32_t i = base; i < values->stack.count; i++) {
    Value settled = value_settle(values, values->stack.items[i]);
    values->stack.items[i] = settled;
  }
}

Value builtin_apply(Runtime *rt, const Expr *expr, uint32_t base) {
  Values *values = &rt->values;
  Op op = expr->op;
  values->site = expr->span;
  if (op == OP_TUPLE || op == OP_RECORD || op == OP_VARIANT || op == OP_SET_OF ||
      op == OP_LIST_OF) {
    settle_operands(values, base);
  }
  switch (op) {
  case OP_TUPLE: return value_pop(values, KIND_TUPLE, NO_VALUE, base);
  case OP_LIST_OF: return value_pop(values, KIND_LIST, NO_VALUE, base);
  case OP_VARIANT: return value_pop(values, KIND_VARIANT, runtime_attribute(rt, expr), base);
  case OP_RECORD: return record_pop(rt, expr, base);
  case OP_SET_OF: return set_pop(values, base);
  case OP_MAP_OF: return map_pop(values, base);
  case OP_TUPLES:
    values->stack.count = base;
    return set_lazy(values, KIND_PRODUCT, values->stack.items + base, expr->count);
  default: {
    Value args[3] = {NO_VALUE, NO_VALUE, NO_VALUE};
    for (uint32_t i = 0; i < expr->count; i++) args[i] = values->stack.items[base + i];
    values->stack.count = base;
    return apply_fixed(rt, expr, args);
  }
  }
}
