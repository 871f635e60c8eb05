// Listed sets, and the operators that build sets from sets.
#include "value/set.h"

#include "base/limits.h"
#include "value/notation.h"

#include <string.h>

uint32_t set_search(const Values *values, const Object *set, Value member) {
  uint32_t low = 0;
  uint32_t high = set->count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (value_compare(values, set->items[middle], member) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

// Merges two ordered runs into `out`, keeping one of each value, and returns the count.
static uint32_t merge(const Values *values, Value *out, const Value *a, uint32_t a_count,
                      const Value *b, uint32_t b_count) {
  uint32_t count = 0;
  uint32_t i = 0;
  uint32_t j = 0;
  while (i < a_count && j < b_count) {
    int order = value_compare(values, a[i], b[j]);
    out[count++] = order <= 0 ? a[i] : b[j];
    i += order <= 0;
    j += order >= 0;
  }
  while (i < a_count) out[count++] = a[i++];
  while (j < b_count) out[count++] = b[j++];
  return count;
}

// Merge sort that drops repeats. `spare` has room for `count` values.
static uint32_t sort_unique(const Values *values, Value *items, uint32_t count, Value *spare) {
  if (count < 2) return count;
  context_tick(values->cx);
  uint32_t half = count / 2;
  uint32_t left = sort_unique(values, items, half, spare);
  uint32_t right = sort_unique(values, items + half, count - half, spare);
  if (left == half && value_compare(values, items[half - 1], items[half]) < 0) return left + right;
  count = merge(values, spare, items, left, items + half, right);
  memcpy(items, spare, count * sizeof *items);
  return count;
}

Value set_pop(Values *values, uint32_t base) {
  uint32_t count = values->stack.count - base;
  VEC_RESERVE(values->cx, values->stack, (size_t)values->stack.count + count);
  Value *items = values->stack.items + base;
  values->stack.count = base + sort_unique(values, items, count, items + count);
  return value_pop(values, KIND_SET, NO_VALUE, base);
}

Value set_union(Values *values, Value a, Value b) {
  if (a == values->empty_set || a == b) return b;
  if (b == values->empty_set) return a;
  const Object *x = object_of(values, set_listed(values, a));
  const Object *y = object_of(values, set_listed(values, b));
  uint32_t base = values->stack.count;
  if (y->count == 1) {
    uint32_t at = set_search(values, x, y->items[0]);
    if (at < x->count && x->items[at] == y->items[0]) return a;
    value_push_all(values, x->items, at);
    value_push(values, y->items[0]);
    value_push_all(values, x->items + at, x->count - at);
  } else {
    VEC_RESERVE(values->cx, values->stack, (size_t)base + x->count + y->count);
    values->stack.count +=
        merge(values, values->stack.items + base, x->items, x->count, y->items, y->count);
  }
  return value_pop(values, KIND_SET, NO_VALUE, base);
}

// The members of `a` for which being in `b` is as `wanted`.
static Value keep_members(Values *values, Value a, Value b, bool wanted) {
  Walk walk = set_walk(values, a, LIMIT_LISTED);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < walk.count; i++) {
    Value member = walk_at(values, &walk, i);
    if (set_contains(values, b, member) == wanted) value_push(values, member);
  }
  return value_pop(values, KIND_SET, NO_VALUE, base);
}

static bool is_integer_range(Kind kind) { return kind >= KIND_RANGE && kind <= KIND_INTS; }

// `a` is no less bounded than `b`.
static Value intersect_ranges(Values *values, Value a, Value b) {
  const Object *x = object_of(values, a);
  const Object *y = object_of(values, b);
  if (x->kind != KIND_RANGE || y->kind == KIND_INTS) return a;
  Value bounds[] = {y->kind == KIND_RANGE ? y->items[0] : small_value(0),
                    y->kind == KIND_RANGE ? y->items[1] : x->items[1]};
  if (value_compare(values, x->items[0], bounds[0]) > 0) bounds[0] = x->items[0];
  if (value_compare(values, x->items[1], bounds[1]) < 0) bounds[1] = x->items[1];
  return set_lazy(values, KIND_RANGE, bounds, 2);
}

Value set_intersect(Values *values, Value a, Value b) {
  Kind a_kind = kind_of(values, a);
  Kind b_kind = kind_of(values, b);
  if (is_integer_range(a_kind) && is_integer_range(b_kind)) {
    return a_kind <= b_kind ? intersect_ranges(values, a, b) : intersect_ranges(values, b, a);
  }
  return set_count(values, a) <= set_count(values, b) ? keep_members(values, a, b, true)
                                                      : keep_members(values, b, a, true);
}

Value set_exclude(Values *values, Value a, Value b) {
  return b == values->empty_set ? a : keep_members(values, a, b, false);
}

Value set_flatten(Values *values, Value sets) {
  Walk walk = set_walk(values, sets, LIMIT_LISTED);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < walk.count; i++) {
    Value member = walk_at(values, &walk, i);
    if (!kind_is_set(kind_of(values, member)))
      VALUE_FAIL(values, PROBLEM_WRONG_SORT, "a set", value_brief(values, member).text);
    const Object *set = object_of(values, set_listed(values, member));
    value_push_all(values, set->items, set->count);
  }
  return set_pop(values, base);
}
