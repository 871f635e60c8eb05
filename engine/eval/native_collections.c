// The natives that work on sets, functions and integers.
#include "eval/native_call.h"

#include "base/limits.h"
#include "base/table.h"
#include "value/function.h"
#include "value/integer.h"

Value native_reject(const Call *call) {
  call_reject(call, call_string(call, 0), call_string(call, 1), call->operands[2]);
}

Value native_unranked(const Call *call) {
  const Object *set = object_of(call->values, call_listed_set(call, 0));
  return value_make(call->values, KIND_LIST, NO_VALUE, set->items, set->count);
}

Value native_is_function(const Call *call) {
  return bool_value(kind_is_function(kind_of(call->values, call->operands[0])));
}

Value native_sum(const Call *call) {
  Values *values = call->values;
  const Object *function = call_object(call, 0, SORT_FUNCTION);
  Value sum = ZERO;
  for (uint32_t i = 0; i < function->count; i++)
    sum = integer_add(values, sum, sort_require(values, function->items[i], SORT_INT));
  return sum;
}

// A set is in order of kind, so it has only integers if both of its ends are.
static Value extreme(const Call *call, bool is_greatest) {
  Values *values = call->values;
  Value set = call_operand(call, 0, SORT_SET);
  if (set == values->empty_set) VALUE_FAIL(values, PROBLEM_NOTHING_TO_CHOOSE);
  Value greatest = sort_require(values, set_greatest(values, set), SORT_INT);
  Value least = sort_require(values, set_least(values, set), SORT_INT);
  return is_greatest ? greatest : least;
}

Value native_least(const Call *call) { return extreme(call, false); }

Value native_greatest(const Call *call) { return extreme(call, true); }

// Pushes a function on `domain` for each order of the stack's items from `at` to `end`.
static void push_orders(Values *values, Value domain, uint32_t base, uint32_t at, uint32_t end) {
  context_tick(values->cx);
  if (at == end) {
    uint32_t top = values->stack.count;
    for (uint32_t i = base; i < end; i++) value_push(values, values->stack.items[i]);
    value_push(values, function_pop(values, domain, top));
  }
  for (uint32_t i = at; i < end; i++) {
    Value first = values->stack.items[at];
    Value other = values->stack.items[i];
    values->stack.items[i] = first;
    values->stack.items[at] = other;
    push_orders(values, domain, base, at + 1, end);
    values->stack.items[i] = other;
    values->stack.items[at] = first;
  }
}

// The one-to-one functions from `domain` onto a listed set of the same size.
static Value bijections(Values *values, Value domain, Value set) {
  enum { MOST_MEMBERS = 10 }; // 11! passes LIMIT_LISTED
  const Object *members = object_of(values, set);
  if (members->count > MOST_MEMBERS)
    value_too_large(values, "%s has too many orders to list", value_brief(values, set).text);
  uint32_t base = values->stack.count;
  uint32_t end = base + members->count;
  value_push_all(values, members->items, members->count);
  push_orders(values, domain, base, base, end);
  Value all = set_pop(values, end);
  values->stack.count = base;
  return all;
}

Value native_orderings(const Call *call) {
  Values *values = call->values;
  Value set = call_listed_set(call, 0);
  Value places = set_lazy(values, KIND_RANGE, (Value[]){ONE, set_size(values, set)}, 2);
  return bijections(values, set_listed(values, places), set);
}

Value native_permutations(const Call *call) {
  Value set = call_listed_set(call, 0);
  return bijections(call->values, set, set);
}

static bool has_too_many_subsets(uint32_t members, uint32_t size) {
  uint64_t count = 1;
  for (uint32_t i = 0; i < MIN(size, members - size) && count <= LIMIT_LISTED; i++)
    count = count * (members - i) / (i + 1);
  return count > LIMIT_LISTED;
}

Value native_subsets(const Call *call) {
  Values *values = call->values;
  uint32_t size = integer_index(values, call_operand(call, 0, SORT_INT));
  Value set = call_listed_set(call, 1);
  const Object *members = object_of(values, set);
  if (size > members->count) return values->empty_set;
  if (has_too_many_subsets(members->count, size))
    value_too_large(values, "%s has too many subsets of size %u to list",
                    value_brief(values, set).text, (unsigned)size);
  uint32_t *places = memory_new_as(values->cx, MEMORY_OPAQUE, (size_t)size + 1, sizeof *places);
  uint32_t base = values->stack.count;
  // Each round has settled the first `kept` places, and lets the others follow on from them.
  for (uint32_t kept = 1; kept > 0;) {
    context_tick(values->cx);
    for (uint32_t i = kept; i < size; i++) places[i] = places[i - 1] + 1;
    uint32_t top = values->stack.count;
    for (uint32_t i = 0; i < size; i++) value_push(values, members->items[places[i]]);
    value_push(values, value_pop(values, KIND_SET, NO_VALUE, top));
    for (kept = size; kept > 0 && places[kept - 1] == members->count - size + kept - 1;) kept--;
    if (kept > 0) places[kept - 1]++;
  }
  memory_free(values->cx, places);
  return set_pop(values, base);
}

static void push_unseen(Values *values, WordTable *seen, Value set) {
  const Object *members =
      object_of(values, set_listed(values, sort_require(values, set, SORT_SET)));
  for (uint32_t i = 0; i < members->count; i++) {
    context_tick(values->cx);
    if ((*word_table_entry(values->cx, seen, members->items[i], 0))++ == 0)
      value_push(values, members->items[i]);
  }
}

Value native_reached(const Call *call) {
  Values *values = call->values;
  const Object *next = call_object(call, 1, SORT_FUNCTION);
  WordTable seen = {0};
  uint32_t base = values->stack.count;
  push_unseen(values, &seen, call->operands[0]);
  for (uint32_t at = base; at < values->stack.count; at++) {
    uint32_t index = untyped_index(values, call->operands[1], values->stack.items[at]);
    push_unseen(values, &seen, next->items[index]);
  }
  word_table_free(values->cx, &seen);
  return set_pop(values, base);
}

// In two's complement.
static uint64_t bits_of(const Call *call, uint32_t i) {
  Value n = call_operand(call, i, SORT_INT);
  if (is_small(n)) return (uint64_t)(int64_t)small_int(n);
  const Object *limbs = object_of(call->values, n);
  uint64_t size = limbs->items[0] | (limbs->count > 1 ? (uint64_t)limbs->items[1] << 32 : 0);
  if (limbs->count > 2 || size > INT64_MAX)
    value_too_large(call->values, "a bitwise operator takes integers of at most 63 bits");
  return limbs->shape ? 0 - size : size;
}

Value native_and(const Call *call) {
  uint64_t first = bits_of(call, 0);
  return integer_from(call->values, (int64_t)(first & bits_of(call, 1)));
}

Value native_or(const Call *call) {
  uint64_t first = bits_of(call, 0);
  return integer_from(call->values, (int64_t)(first | bits_of(call, 1)));
}

Value native_xor(const Call *call) {
  uint64_t first = bits_of(call, 0);
  return integer_from(call->values, (int64_t)(first ^ bits_of(call, 1)));
}
