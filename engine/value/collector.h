// Frees the values that nothing refers to any more.
//
// It is conservative: a value lives if its word is anywhere in the context's scanned memory, or in
// a value that lives. So no holder of values has to declare them, and none moves. Only the C stack
// is not seen, so collect where no function in progress holds a value, or through `Temporaries`.
#pragma once

#include "value/value.h"

// Returns false, and does nothing, if there is no memory to work in.
bool values_collect_now(Values *values);

// The words to make before a collection pays: at least `least_words`, unless memory is short. With
// 1, anything is enough.
static inline uint64_t values_worth_collecting(const Values *values, uint32_t least_words) {
  enum { SHARE_OF_MEMORY = 64 };
  uint64_t least = MIN(least_words, values->cx->bytes_limit / sizeof(uint32_t) / SHARE_OF_MEMORY);
  return MAX(least, least_words > 1 ? values->due : 1);
}

// Collects, and returns true, if that many have been made since the last time.
static inline bool values_collect(Values *values, uint32_t least_words) {
  return values->made >= values_worth_collecting(values, least_words) && values_collect_now(values);
}

// What a loop inside an evaluation makes and drops. The functions around the loop can hold only
// values that are older than it, so between two rounds any newer one may be collected. It starts
// zeroed.
typedef struct {
  uint64_t start;  // the words made in all before its first round, or when it last acted
  uint32_t *older; // a bit for each value that is spared, once collecting has begun
  uint32_t older_words;
} Temporaries;

void temporaries_collect_now(Temporaries *temporaries, Values *values, Value held);

// Before each round of the loop, which keeps nothing new on the C stack but `held`.
static inline void temporaries_collect(Temporaries *temporaries, Values *values, Value held) {
  enum { LOOKS_PER_COLLECTION = 32 };
  uint64_t made = values->made_before + values->made;
  if (!temporaries->start) {
    temporaries->start = made;
  } else if (UNLIKELY(made - temporaries->start > values->loop_words / LOOKS_PER_COLLECTION)) {
    temporaries_collect_now(temporaries, values, held);
  }
}

static inline void temporaries_end(const Temporaries *temporaries, Values *values) {
  if (UNLIKELY(temporaries->older)) memory_free(values->cx, temporaries->older);
}
