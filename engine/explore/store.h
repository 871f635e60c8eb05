// The set of states found, stored exactly, in the order found: so it is also the search's queue.
//
// The hash table holds 32-bit entries: a state's index plus one, with bits of its hash in the
// room above. A state's hash ignores trailing zero words, so widening leaves the table as it is.
#pragma once

#include "base/arena.h"

typedef uint32_t StateId;
#define NO_STATE UINT32_MAX

enum { STORE_CHUNK_BITS = 12 };

typedef struct {
  Context *cx;
  uint32_t width;
  uint32_t count;
  uint32_t limit;  // no state is added beyond it
  bool overflowed; // a new state was turned away
  VEC(uint32_t *) chunks;
  uint32_t *table;
  uint32_t table_bits;
} Store;

Store store_new(Context *cx, uint32_t width);
void store_free(Store *store);
// Adds those of `count` consecutive states that are new. At most BATCH_STATES at a time.
void store_add(Store *store, const uint32_t *states, uint32_t count);
// Returns the state's id, or NO_STATE.
StateId store_find(const Store *store, const uint32_t *state);
void store_widen(Store *store);
// Gives back the table's memory. States can still be read, but no longer added or found.
void store_close(Store *store);

static inline const uint32_t *store_get(const Store *store, StateId id) {
  return store->chunks.items[id >> STORE_CHUNK_BITS] +
         (size_t)(id & ((1 << STORE_CHUNK_BITS) - 1)) * store->width;
}
