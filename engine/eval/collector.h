// Frees the values that nothing refers to any more.
//
// It is conservative: a value lives if its word is anywhere in the context's scanned memory, or in
// a value that lives. So no holder of values has to declare them, and none moves. Only the C stack
// is not seen, so collect where no function in progress holds a value.
#pragma once

#include "eval/value.h"

// Returns false, and does nothing, if there is no memory to work in.
bool values_collect_now(Values *values);

// Collects, and returns true, if enough has been made since the last time to pay for it: at least
// `least_words`, unless memory is short. With 1, anything is enough.
static inline bool values_collect(Values *values, uint32_t least_words) {
  enum { SHARE_OF_MEMORY = 64 };
  uint64_t least = MIN(least_words, values->cx->bytes_limit / sizeof(uint32_t) / SHARE_OF_MEMORY);
  return values->made >= MAX(least, least_words > 1 ? values->due : 1) &&
         values_collect_now(values);
}
