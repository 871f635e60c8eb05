// The store's hash table, with open addressing. It always has empty entries.
#pragma once

#include "space/batch.h"

// An entry is 0, or a state's index plus one, with bits of its hash in the room above.
typedef struct {
  uint32_t *entries; // NULL until the first state, and once the store is closed
  uint32_t size, index_mask;
} StoreTable;

// The hot loops are compiled once for each small width.
#define SPECIALISED static inline __attribute__((always_inline))

#define FOR_WIDTH(width, function, ...)                                                            \
  ((width) == 1   ? function(__VA_ARGS__, 1)                                                       \
   : (width) == 2 ? function(__VA_ARGS__, 2)                                                       \
   : (width) == 3 ? function(__VA_ARGS__, 3)                                                       \
   : (width) == 4 ? function(__VA_ARGS__, 4)                                                       \
                  : function(__VA_ARGS__, width))

SPECIALISED uint32_t word_in_view(const uint32_t *state, const uint32_t *ignored, uint32_t i) {
  return ignored ? state[i] & ~ignored[i] : state[i];
}

SPECIALISED uint64_t hash_state(const uint32_t *state, const uint32_t *ignored, uint32_t width) {
  uint64_t hash = 0;
  // From the last pair of words to the first, with steps that keep 0 as it is.
  for (uint32_t i = (width + 1) & ~1U; i > 0; i -= 2) {
    hash ^= word_in_view(state, ignored, i - 2) |
            (i - 1 < width ? (uint64_t)word_in_view(state, ignored, i - 1) << 32 : 0);
    hash *= 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 32;
  }
  hash *= 0xD6E8FEB86659FD93ULL;
  return hash ^ hash >> 32;
}

SPECIALISED bool states_equal(const uint32_t *a, const uint32_t *b, const uint32_t *ignored,
                              uint32_t width) {
  uint32_t difference = 0;
  for (uint32_t i = 0; i < width; i++)
    difference |= word_in_view(a, ignored, i) ^ word_in_view(b, ignored, i);
  return difference == 0;
}

static inline uint32_t home_of(const StoreTable *table, uint64_t hash) {
  return (uint32_t)((hash >> 32) * table->size >> 32);
}

static inline uint32_t next_place(const StoreTable *table, uint32_t at) {
  return at + 1 == table->size ? 0 : at + 1;
}

static inline uint32_t tag_of(const StoreTable *table, uint64_t hash) {
  return (uint32_t)hash & ~table->index_mask;
}

static inline void prefetch(const uint32_t *entry) {
#ifdef __wasm__
  (void)*(const volatile uint32_t *)entry; // WebAssembly has no prefetch, but loads overlap too
#else
  __builtin_prefetch(entry);
#endif
}

// Hashes at most BATCH_STATES states, and has their entries fetched meanwhile.
SPECIALISED void hash_states(const StoreTable *table, const uint32_t *states, uint32_t count,
                             uint64_t *hashes, const uint32_t *ignored, uint32_t width) {
  for (uint32_t i = 0; i < count; i++) {
    hashes[i] = hash_state(states + (size_t)i * width, ignored, width);
    prefetch(&table->entries[home_of(table, hashes[i])]);
  }
}

// Sets the entry if it still is as `*seen`; else updates that.
static inline bool replace_entry(const StoreTable *table, uint32_t at, uint32_t *seen,
                                 uint32_t entry) {
  uint32_t expected = *seen;
  bool is_set = __atomic_compare_exchange_n(&table->entries[at], &expected, entry, false,
                                            __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  *seen = expected;
  return is_set;
}
