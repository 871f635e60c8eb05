// Sets, listed or lazy.
//
// A lazy set (a range, `Nat`, a powerset...) answers membership and size, and is walked, without
// being built. It may equal a listed set, so a value is *settled* before it is compared or stored:
// a lazy set of at most LIMIT_LISTED members is listed, and a larger one, which no listed set can
// equal, stays lazy with settled operands. So does one with a member that is too large to build.
#pragma once

#include "value/value.h"

Value set_settle(Values *values, Value lazy);

static inline Value value_settle(Values *values, Value value) {
  return UNLIKELY(is_lazy(value)) ? set_settle(values, value) : value;
}

// For values that need not be settled.
bool values_equal(Values *values, Value a, Value b);

// The set of the settled values on the stack from `base` up, in any order and with repeats.
Value set_pop(Values *values, uint32_t base);
// `kind` is that of a lazy set.
Value set_lazy(Values *values, Kind kind, const Value *operands, uint32_t count);

// The records with this set of field names, given a set for each field in that order.
Value set_of_records(Values *values, Value names, const Value *sets);
// The kind of the members of a product, or of a set of maps with these listed keys.
Kind set_member_kind(const Values *values, const Object *lazy, Value keys);

#define SET_HUGE (UINT64_MAX - 1)
#define SET_INFINITE UINT64_MAX
// The number of members, or one of the two above.
uint64_t set_count(Values *values, Value set);
Value set_size(Values *values, Value set);
// The member at `index` in canonical order.
Value set_member(Values *values, Value set, uint32_t index);
// `member` is settled.
bool set_contains(Values *values, Value set, Value member);
bool set_is_subset(Values *values, Value a, Value b);
// NO_VALUE if the set is empty.
Value set_least(Values *values, Value set);
Value set_greatest(Values *values, Value set);

// The index in a listed set at which `member` is, or would go.
uint32_t set_search(const Values *values, const Object *set, Value member);

#define NOT_FOUND UINT32_MAX
static inline uint32_t set_find(const Values *values, const Object *set, Value member) {
  enum { SCANNED = 16 };
  uint32_t i = set->count <= SCANNED ? 0 : set_search(values, set, member);
  for (uint32_t end = MIN((uint32_t)set->count, i + SCANNED); i < end; i++) {
    if (set->items[i] == member) return i;
  }
  return NOT_FOUND;
}

typedef struct {
  Value set;
  uint32_t count;
  const Value *items; // NULL if lazy
} Walk;

// Fails if the set is infinite, and stops if it has more than `limit` members.
Walk set_walk(Values *values, Value set, uint32_t limit);
// For a `nondet`, to which an infinite set is only one more that is too large.
Walk set_walk_choices(Values *values, Value set);
// The set itself if it is listed; else like `set_walk` with LIMIT_LISTED.
Value set_listed(Values *values, Value set);

static inline Value walk_at(Values *values, const Walk *walk, uint32_t index) {
  context_tick(values->cx);
  return walk->items ? walk->items[index] : set_member(values, walk->set, index);
}

Value set_union(Values *values, Value a, Value b);
Value set_intersect(Values *values, Value a, Value b);
Value set_exclude(Values *values, Value a, Value b);
Value set_flatten(Values *values, Value sets);
