// The seeded generator, and random members of sets.
#include "value/sample.h"

#include "base/limits.h"
#include "value/function.h"
#include "value/integer.h"
#include "value/set.h"

enum { TRIED_WHOLE = 100, TRIES = 8, UNIFORM_MEMBERS = 1 << 16, UNBOUNDED_BITS = 256, FEW = 6 };

// SplitMix64
uint64_t random_next(Random *random) {
  uint64_t z = random->state += 0x9E3779B97F4A7C15ULL;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
  z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
  random->was_used = true;
  return z ^ z >> 31;
}

uint32_t random_below(Random *random, uint32_t count) {
  return (uint32_t)((random_next(random) >> 32) * count >> 32);
}

static bool are_coprime(uint32_t a, uint32_t b) {
  while (b > 0) {
    uint32_t rest = a % b;
    a = b;
    b = rest;
  }
  return a == 1;
}

Shuffle shuffle_new(Random *random, uint32_t count) {
  if (!random || count < 2) return (Shuffle){0, 1, count};
  Shuffle order = {random_below(random, count), 1 + random_below(random, count - 1), count};
  while (!are_coprime(order.stride, count)) order.stride--;
  return order;
}

static Value random_bits(Values *values, Random *random, uint32_t bits) {
  Value n = ZERO;
  for (; bits > 0; bits -= MIN(bits, 32)) {
    int64_t radix = (int64_t)1 << MIN(bits, 32);
    n = integer_multiply(values, n, integer_from(values, radix));
    n = integer_add(values, n, integer_from(values, (int64_t)(random_next(random) >> 1) % radix));
  }
  return n;
}

// Tiny, or next to a power of two, or of any length up to `bits`.
static Value random_natural(Values *values, Random *random, uint32_t bits) {
  uint32_t kind = random_below(random, 4);
  uint32_t length = random_below(random, bits + 1);
  if (kind == 0) return small_value(random_below(random, 3));
  if (kind > 1) return random_bits(values, random, kind == 2 ? length : bits);
  Value power = integer_power(values, small_value(2), small_value(length));
  return integer_subtract(values, power, small_value(random_below(random, 2)));
}

static Value sample_range(Values *values, Value set, Random *random) {
  const Object *range = object_of(values, set);
  Value size = set_size(values, set);
  uint32_t bits = is_small(size) ? 32 - (uint32_t)__builtin_clz(size >> 1)
                                 : 32 * object_of(values, size)->count;
  Value offset = integer_remainder(values, random_natural(values, random, bits), size);
  uint32_t anchor = random_below(random, 3);
  if (anchor == 0) return integer_subtract(values, range->items[1], offset);
  return anchor == 1 && set_contains(values, set, offset)
             ? offset
             : integer_add(values, range->items[0], offset);
}

static Value sample_member(Values *values, Value set, Random *random);

// One member of each of `sets`, or `count` of the only one.
static Value sample_each(Values *values, Kind kind, Value shape, const Value *sets, bool one_set,
                         uint32_t count, Random *random) {
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < count; i++)
    value_push(values, sample_member(values, sets[one_set ? 0 : i], random));
  return kind == KIND_SET ? set_pop(values, base) : value_pop(values, kind, shape, base);
}

static Value sample_subset(Values *values, const Value *members, Random *random) {
  if (set_count(values, *members) > UNIFORM_MEMBERS)
    return sample_each(values, KIND_SET, NO_VALUE, members, true, random_below(random, FEW),
                       random);
  Walk walk = set_walk(values, *members, UNIFORM_MEMBERS);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < walk.count; i++) {
    if (random_below(random, 2)) value_push(values, walk_at(values, &walk, i));
  }
  return value_pop(values, KIND_SET, NO_VALUE, base);
}

static Value sample_member(Values *values, Value set, Random *random) {
  const Object *object = object_of(values, set);
  const Value *operands = object->items;
  uint64_t count = set_count(values, set);
  if (object->kind == KIND_SET || count <= UNIFORM_MEMBERS)
    return set_member(values, set, random_below(random, (uint32_t)count));
  switch (object->kind) {
  case KIND_RANGE: return sample_range(values, set, random);
  case KIND_NATS:
  case KIND_INTS: {
    Value size = random_natural(values, random, UNBOUNDED_BITS);
    return object->kind == KIND_INTS && random_below(random, 2)
               ? integer_subtract(values, ZERO, size)
               : size;
  }
  case KIND_POWERSET: return sample_subset(values, operands, random);
  case KIND_PRODUCT:
    return sample_each(values, set_member_kind(values, object, NO_VALUE), object->shape, operands,
                       false, object->count, random);
  case KIND_MAPS: {
    Value keys = set_listed(values, operands[0]);
    Kind kind = set_member_kind(values, object, keys);
    return sample_each(values, kind, function_shape(kind, keys), &operands[1], true,
                       object_of(values, keys)->count, random);
  }
  default: {
    uint32_t longest =
        object->kind == KIND_LISTS ? FEW : MIN(integer_index(values, operands[1]), TRIED_WHOLE);
    return sample_each(values, KIND_LIST, NO_VALUE, operands, true,
                       random_below(random, longest + 1), random);
  }
  }
}

Value set_sample(Values *values, Value set, Random *random) {
  if (set_count(values, set) <= TRIED_WHOLE) return set;
  return sample_each(values, KIND_SET, NO_VALUE, &set, true, TRIES, random);
}
