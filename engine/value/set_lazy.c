// What each kind of lazy set answers without being built.
#include "value/set.h"

#include "base/limits.h"
#include "value/function.h"
#include "value/integer.h"
#include "value/notation.h"

Value set_lazy(Values *values, Kind kind, const Value *operands, uint32_t count) {
  if (kind == KIND_RANGE && value_compare(values, operands[0], operands[1]) > 0)
    return values->empty_set;
  if (kind == KIND_LISTS_UP_TO && integer_is_negative(values, operands[1])) {
    return set_lazy(values, kind, (Value[]){operands[0], ZERO}, 2);
  }
  // An empty operand is the one way for different operands to give equal sets.
  bool no_keys =
      (kind == KIND_MAPS || kind >= KIND_LISTS_UP_TO) && operands[0] == values->empty_set;
  if (no_keys || (kind == KIND_LISTS_UP_TO && operands[1] == ZERO)) {
    Value only = kind == KIND_MAPS && !values->is_untyped
                     ? value_make(values, KIND_MAP, values->empty_set, NULL, 0)
                     : value_make(values, KIND_LIST, NO_VALUE, NULL, 0);
    return value_make(values, KIND_SET, NO_VALUE, &only, 1);
  }
  for (uint32_t i = 0; i < count && (kind == KIND_PRODUCT || kind == KIND_MAPS); i++) {
    if (operands[i] == values->empty_set) return values->empty_set;
  }
  return value_make(values, kind, NO_VALUE, operands, count);
}

Value set_of_records(Values *values, Value names, const Value *sets) {
  uint32_t count = object_of(values, names)->count;
  for (uint32_t i = 0; i < count; i++) {
    if (sets[i] == values->empty_set) return values->empty_set;
  }
  return value_make(values, KIND_PRODUCT, names, sets, count);
}

Kind set_member_kind(const Values *values, const Object *lazy, Value keys) {
  if (lazy->kind == KIND_MAPS) return values->is_untyped ? function_kind(values, keys) : KIND_MAP;
  if (lazy->shape) return KIND_RECORD;
  return values->is_untyped ? KIND_LIST : KIND_TUPLE;
}

// For counts of at least 1.
static uint64_t times(uint64_t a, uint64_t b) {
  if (a == SET_INFINITE || b == SET_INFINITE) return SET_INFINITE;
  return a > SET_HUGE / b ? SET_HUGE : a * b;
}

static uint64_t power(uint64_t base, uint64_t exponent) {
  if (base == 1) return 1;
  uint64_t result = exponent == SET_INFINITE ? SET_INFINITE : 1;
  for (; exponent > 0 && result < SET_HUGE; exponent--) result = times(result, base);
  return result;
}

static uint64_t count_of(const Values *values, Value natural) {
  uint32_t count = integer_index(values, natural);
  return count == UINT32_MAX ? SET_HUGE : count;
}

static uint64_t count_lists(uint64_t members, uint64_t longest) {
  if (members == 1) return longest == SET_HUGE ? SET_HUGE : longest + 1;
  uint64_t count = 1;
  for (; longest > 0 && count < SET_HUGE; longest--) {
    count = times(count, members);
    count += count < SET_HUGE;
  }
  return count;
}

uint64_t set_count(Values *values, Value set) {
  const Object *object = object_of(values, set);
  const Value *operands = object->items;
  uint64_t count = 1;
  switch (object->kind) {
  case KIND_SET: return object->count;
  case KIND_RANGE:
    if (is_small(operands[0] & operands[1]))
      return (uint64_t)((int64_t)small_int(operands[1]) - small_int(operands[0]) + 1);
    return count_of(values, set_size(values, set));
  case KIND_POWERSET: return power(2, set_count(values, operands[0]));
  case KIND_MAPS: return power(set_count(values, operands[1]), set_count(values, operands[0]));
  case KIND_LISTS_UP_TO:
    return count_lists(set_count(values, operands[0]), count_of(values, operands[1]));
  case KIND_PRODUCT:
    for (uint32_t i = 0; i < object->count; i++)
      count = times(count, set_count(values, operands[i]));
    return count;
  default: return SET_INFINITE;
  }
}

// 1 + n + n^2 + ... + n^longest
static Value size_of_lists(Values *values, Value members, Value longest) {
  Value terms = integer_add(values, longest, ONE);
  if (members == ONE) return terms;
  Value top = integer_subtract(values, integer_power(values, members, terms), ONE);
  return integer_divide(values, top, integer_subtract(values, members, ONE));
}

Value set_size(Values *values, Value set) {
  const Object *object = object_of(values, set);
  const Value *operands = object->items;
  if (object->kind == KIND_RANGE)
    return integer_add(values, integer_subtract(values, operands[1], operands[0]), ONE);
  uint64_t count = set_count(values, set);
  if (count <= INT64_MAX) return integer_from(values, (int64_t)count);
  if (count == SET_INFINITE) {
    VALUE_FAIL(values, PROBLEM_INFINITE_SIZE, value_brief(values, set).text);
  }
  Value size = set_size(values, operands[0]);
  switch (object->kind) {
  case KIND_POWERSET: return integer_power(values, small_value(2), size);
  case KIND_MAPS: return integer_power(values, set_size(values, operands[1]), size);
  case KIND_LISTS_UP_TO: return size_of_lists(values, size, operands[1]);
  default:
    for (uint32_t i = 1; i < object->count; i++)
      size = integer_multiply(values, size, set_size(values, operands[i]));
    return size;
  }
}

// Subsets go by size, and within one size in the order of a dictionary.
static Value subset_at(Values *values, Value base_set, uint64_t index) {
  uint32_t n = (uint32_t)set_count(values, base_set);
  uint32_t size = 0;
  uint64_t ways = 1; // to take `size` of the members from number `i` on
  for (; index >= ways; size++) {
    index -= ways;
    ways = ways * (n - size) / (size + 1);
  }
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; size > 0; i++) {
    uint64_t starting_here = ways * size / (n - i);
    if (index >= starting_here) {
      index -= starting_here;
      ways -= starting_here;
      continue;
    }
    value_push(values, set_member(values, base_set, i));
    ways = starting_here;
    size--;
  }
  return value_pop(values, KIND_SET, NO_VALUE, base);
}

// Reads `index` as `count` digits, each choosing a member of the next of `sets`, or of the only
// one.
static Value choices_at(Values *values, Kind kind, Value shape, const Value *sets, bool one_set,
                        uint32_t count, uint32_t index) {
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < count; i++) value_push(values, NO_VALUE);
  uint64_t radix = 0;
  for (uint32_t i = count; i-- > 0;) {
    Value set = sets[one_set ? 0 : i];
    if (!one_set || !radix) radix = set_count(values, set);
    Value member = set_member(values, set, (uint32_t)(index % radix));
    values->stack.items[base + i] = member;
    index = (uint32_t)(index / radix);
  }
  return value_pop(values, kind, shape, base);
}

static Value list_at(Values *values, const Value *members, uint32_t index) {
  uint32_t length = 0;
  for (uint64_t of_length = 1; index >= of_length; length++) {
    index -= (uint32_t)of_length;
    of_length = times(of_length, set_count(values, *members));
  }
  return choices_at(values, KIND_LIST, NO_VALUE, members, true, length, index);
}

Value set_member(Values *values, Value set, uint32_t index) {
  const Object *object = object_of(values, set);
  const Value *operands = object->items;
  switch (object->kind) {
  case KIND_SET: return operands[index];
  case KIND_RANGE: return integer_add(values, operands[0], integer_from(values, index));
  case KIND_NATS: return integer_from(values, index);
  case KIND_INTS: VALUE_FAIL(values, PROBLEM_NO_LEAST_INTEGER);
  case KIND_POWERSET: return index == 0 ? values->empty_set : subset_at(values, operands[0], index);
  case KIND_PRODUCT:
    return choices_at(values, set_member_kind(values, object, NO_VALUE), object->shape, operands,
                      false, object->count, index);
  case KIND_MAPS: {
    Value keys = set_listed(values, operands[0]);
    Kind kind = set_member_kind(values, object, keys);
    return choices_at(values, kind, function_shape(kind, keys), &operands[1], true,
                      object_of(values, keys)->count, index);
  }
  default: return list_at(values, operands, index);
  }
}

Value set_least(Values *values, Value set) {
  return set == values->empty_set ? NO_VALUE : set_member(values, set, 0);
}

Value set_greatest(Values *values, Value set) {
  if (kind_of(values, set) == KIND_RANGE) return object_of(values, set)->items[1];
  Walk walk = set_walk(values, set, LIMIT_WALKED);
  return walk.count > 0 ? walk_at(values, &walk, walk.count - 1) : NO_VALUE;
}

static bool all_in(Values *values, const Object *collection, const Value *sets, bool one_set) {
  for (uint32_t i = 0; i < collection->count; i++) {
    if (!set_contains(values, sets[one_set ? 0 : i], collection->items[i])) return false;
  }
  return true;
}

bool values_equal(Values *values, Value a, Value b) {
  if (a == b || !(is_lazy(a) || is_lazy(b))) return a == b;
  if (!kind_is_set(kind_of(values, a)) || !kind_is_set(kind_of(values, b)) ||
      set_count(values, a) != set_count(values, b))
    return false;
  const Object *lazy = object_of(values, is_lazy(a) ? a : b);
  const Object *other = object_of(values, is_lazy(a) ? b : a);
  if (lazy->kind == KIND_RANGE && other->kind == KIND_SET)
    return lazy->items[0] == other->items[0] && lazy->items[1] == other->items[other->count - 1];
  return value_settle(values, a) == value_settle(values, b);
}

// For a product, or a set of maps or of lists.
static bool contains_parts(Values *values, const Object *set, const Object *member) {
  const Value *operands = set->items;
  if (set->kind == KIND_PRODUCT)
    return member->kind == set_member_kind(values, set, NO_VALUE) && member->count == set->count &&
           member->shape == set->shape && all_in(values, member, operands, false);
  if (set->kind == KIND_MAPS)
    return kind_is_function((Kind)member->kind) &&
           values_equal(values, function_domain(values, member), operands[0]) &&
           all_in(values, member, &operands[1], true);
  bool is_short = set->kind == KIND_LISTS || member->count <= count_of(values, operands[1]);
  return member->kind == KIND_LIST && is_short && all_in(values, member, operands, true);
}

bool set_contains(Values *values, Value set, Value member) {
  const Object *object = object_of(values, set);
  const Value *operands = object->items;
  switch (object->kind) {
  case KIND_SET: return set_find(values, object, member) != NOT_FOUND;
  case KIND_RANGE:
    return value_compare(values, operands[0], member) <= 0 &&
           value_compare(values, member, operands[1]) <= 0;
  case KIND_NATS:
    return kind_of(values, member) == KIND_INT && !integer_is_negative(values, member);
  case KIND_INTS: return kind_of(values, member) == KIND_INT;
  case KIND_POWERSET:
    return kind_is_set(kind_of(values, member)) && set_is_subset(values, member, operands[0]);
  default: return is_object(member) && contains_parts(values, object, object_of(values, member));
  }
}

// What every member of a product, or of a set of maps, has as its domain.
static Value domain_of_members(Values *values, const Object *lazy) {
  if (lazy->kind == KIND_MAPS) return lazy->items[0];
  if (lazy->shape) return lazy->shape;
  return set_lazy(values, KIND_RANGE, (Value[]){ONE, small_value(lazy->count)}, 2);
}

// Where such members, or those of a set of lists, take their item at `index` from.
static Value source_of_item(const Object *lazy, uint32_t index) {
  return lazy->items[lazy->kind == KIND_PRODUCT ? index : lazy->kind == KIND_MAPS];
}

// `a` is a product or a set of maps.
static bool are_parts_subsets(Values *values, const Object *a, const Object *b) {
  if (b->kind < KIND_PRODUCT) return false;
  Value domain = domain_of_members(values, a);
  Value wanted = NO_VALUE;
  if (b->kind <= KIND_MAPS) {
    wanted = domain_of_members(values, b);
  } else if (set_count(values, domain) != SET_INFINITE) {
    Value length = set_size(values, domain);
    if (b->kind == KIND_LISTS_UP_TO && value_compare(values, length, b->items[1]) > 0) return false;
    wanted = set_lazy(values, KIND_RANGE, (Value[]){ONE, length}, 2);
  }
  if (!wanted || !values_equal(values, domain, wanted)) return false;
  uint32_t count = a->kind == KIND_PRODUCT ? a->count : b->kind == KIND_PRODUCT ? b->count : 1;
  for (uint32_t i = 0; i < count; i++) {
    if (!set_is_subset(values, source_of_item(a, i), source_of_item(b, i))) return false;
  }
  return true;
}

// For lazy sets, which are never empty.
static bool is_lazy_subset(Values *values, const Object *a, Value b_set) {
  const Object *b = object_of(values, b_set);
  switch (a->kind) {
  case KIND_RANGE:
    return set_contains(values, b_set, a->items[0]) && set_contains(values, b_set, a->items[1]);
  case KIND_NATS:
  case KIND_INTS: return b->kind == a->kind || b->kind == KIND_INTS;
  case KIND_POWERSET: return b->kind == a->kind && set_is_subset(values, a->items[0], b->items[0]);
  case KIND_LISTS:
  case KIND_LISTS_UP_TO: {
    bool is_short = b->kind == KIND_LISTS ||
                    (a->kind == b->kind && value_compare(values, a->items[1], b->items[1]) <= 0);
    return is_short && set_is_subset(values, a->items[0], b->items[0]);
  }
  default: return are_parts_subsets(values, a, b);
  }
}

bool set_is_subset(Values *values, Value a, Value b) {
  if (a == b) return true;
  if (is_lazy(a) && is_lazy(b)) return is_lazy_subset(values, object_of(values, a), b);
  if (set_count(values, a) > set_count(values, b)) return false;
  Walk walk = set_walk(values, a, LIMIT_LISTED);
  for (uint32_t i = 0; i < walk.count; i++) {
    if (!set_contains(values, b, walk_at(values, &walk, i))) return false;
  }
  return true;
}

Walk set_walk(Values *values, Value set, uint32_t limit) {
  const Object *object = object_of(values, set);
  if (object->kind == KIND_SET) return (Walk){set, object->count, object->items};
  uint64_t count = set_count(values, set);
  if (count == SET_INFINITE) {
    VALUE_FAIL(values, PROBLEM_INFINITE_LIST, value_brief(values, set).text);
  }
  if (count > limit)
    value_too_large(values, "%s is too large to list", value_brief(values, set).text);
  return (Walk){set, (uint32_t)count, NULL};
}

Walk set_walk_choices(Values *values, Value set) {
  if (is_lazy(set) && set_count(values, set) > LIMIT_LISTED) {
    value_too_large(values, "this picks from %s, which is too large to list",
                    value_brief(values, set).text);
  }
  return set_walk(values, set, LIMIT_LISTED);
}

Value set_listed(Values *values, Value set) {
  if (!is_lazy(set)) return set;
  Walk walk = set_walk(values, set, LIMIT_LISTED);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < walk.count; i++) value_push(values, walk_at(values, &walk, i));
  return value_pop(values, KIND_SET, NO_VALUE, base);
}

// A set of few members may still have a vast one, as `Nat.setOfMaps(Set(1))` has.
static bool can_be_listed(Values *values, Value lazy) {
  const Object *object = object_of(values, lazy);
  for (uint32_t i = 0; i < object->count; i++) {
    if (is_lazy(object->items[i]) && !can_be_listed(values, object->items[i])) return false;
  }
  return set_count(values, lazy) <= LIMIT_LISTED;
}

Value set_settle(Values *values, Value lazy) {
  if (can_be_listed(values, lazy)) return set_listed(values, lazy);
  const Object *object = object_of(values, lazy);
  uint32_t base = values->stack.count;
  bool is_power = values->is_untyped && object->kind == KIND_PRODUCT;
  for (uint32_t i = 0; i < object->count; i++) {
    value_push(values, value_settle(values, object->items[i]));
    is_power &= values->stack.items[base + i] == values->stack.items[base];
  }
  if (!is_power) return value_pop(values, (Kind)object->kind, object->shape, base);
  // A product of one set with itself is also a set of maps, and a value may have only one form.
  Value operands[] = {NO_VALUE, values->stack.items[base]};
  operands[0] = value_settle(values, domain_of_members(values, object));
  values->stack.count = base;
  return value_make(values, KIND_MAPS, NO_VALUE, operands, 2);
}
