// The set of states found, stored exactly, in the order found: so it is also the search's queue.
//
// No state is stored twice. A state's hash ignores trailing zero words, so widening leaves the
// table as it is.
#pragma once

#include "base/arena.h"
#include "space/store_table.h"

typedef uint32_t StateId;
#define NO_STATE UINT32_MAX

enum { STORE_SEGMENT_BITS = 12, MOST_CHUNKS = 1024 };

// See store_claims.h. They are here because they widen with the store.
typedef struct {
  uint32_t chunk_slots;
  uint32_t *words;  // by slot
  uint32_t *places; // by slot: where its entry is in the table, unless it has lost
  size_t capacity;  // of those two, in slots
  uint32_t used[MOST_CHUNKS];
  StateId first_ids[MOST_CHUNKS + 1];
} Claims;

typedef struct {
  Context *cx;
  uint32_t width;
  uint32_t count;
  uint32_t limit;           // no state is added beyond it
  bool overflowed;          // a new state was turned away
  MemoryRole role;          // of the states' words
  uint32_t tasks;           // that may rebuild the table at once
  VEC(uint32_t *) segments; // of the states, which never move but to widen
  StoreTable table;
  uint32_t crowded; // the count at which the table must grow
  Claims *claims;
  // By word, the bits that do not tell states apart; or NULL. Of states that differ only there, the
  // first is kept. A bit must be among them before any state has it set.
  const Words *ignored;
  bool has_merged; // some such states have been met
} Store;

Store store_new(Context *cx, uint32_t width);
void store_free(Store *store);
// Adds those of `count` consecutive states that are new.
void store_add(Store *store, const uint32_t *states, uint32_t count);
// Returns the state's id, or NO_STATE.
StateId store_find(const Store *store, const uint32_t *state);
void store_widen(Store *store);
// Gives back the table's memory. States can still be read, but no longer added or found.
void store_close(Store *store);

// So that the table, and the segments, can take `more` states.
void store_grow_table(Store *store, uint32_t more);
void store_grow_segments(Store *store, uint32_t more);
// Gives back the memory of the claims.
void store_free_claims(Store *store);

// Like FOR_WIDTH, and passes the ignored bits first, so that a store with none pays nothing.
#define FOR_STORE(store, function, ...)                                                            \
  ((store)->ignored ? function(__VA_ARGS__, (store)->ignored->items, (store)->width)               \
                    : FOR_WIDTH((store)->width, function, __VA_ARGS__, NULL))

// Whether the state counts as the one that is kept. It may run on several threads.
SPECIALISED bool store_matches(const Store *store, const uint32_t *kept, const uint32_t *state,
                               const uint32_t *ignored, uint32_t width) {
  if (!states_equal(kept, state, ignored, width)) return false;
  if (ignored && !__atomic_load_n(&store->has_merged, __ATOMIC_RELAXED) &&
      !states_equal(kept, state, NULL, width))
    __atomic_store_n((bool *)&store->has_merged, true, __ATOMIC_RELAXED);
  return true;
}

static inline const uint32_t *store_get(const Store *store, StateId id) {
  return store->segments.items[id >> STORE_SEGMENT_BITS] +
         (size_t)(id & ((1 << STORE_SEGMENT_BITS) - 1)) * store->width;
}
