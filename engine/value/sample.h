// Seeded random choices, the same on every host.
#pragma once

#include "value/value.h"

typedef struct {
  uint64_t state;
  bool was_used;
} Random;

uint64_t random_next(Random *random);
uint32_t random_below(Random *random, uint32_t count);

// An order in which to try `count` things.
typedef struct {
  uint32_t start, stride, count;
} Shuffle;

// With no `random`, their own order.
Shuffle shuffle_new(Random *random, uint32_t count);

static inline uint32_t shuffle_at(Shuffle order, uint32_t i) {
  return order.start == 0 && order.stride == 1
             ? i
             : (uint32_t)((order.start + (uint64_t)i * order.stride) % order.count);
}

// A small set as it is; of a larger one, a few members. Those of a huge range favour its
// boundaries.
Value set_sample(Values *values, Value set, Random *random);
