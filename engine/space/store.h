// The set of states found, stored exactly, in the order found: so it is also the search's queue.
//
// The hash table holds 32-bit entries: a state's index plus one, with bits of its hash in the
// room above. A state's hash ignores trailing zero words, so widening leaves the table as it is.
//
// Threads add states by *claims*. Each fills a lane of slots, and enters a new state in the table
// under the index of its slot, counted from the end of the store. Of two claims to one state the
// lower slot wins. So the winners, lane after lane, are in the order that one thread would find.
#pragma once

#include "base/arena.h"

typedef uint32_t StateId;
#define NO_STATE UINT32_MAX

enum { STORE_CHUNK_BITS = 12, MOST_LANES = 1024 };

typedef struct {
  uint32_t lane_slots;
  uint32_t *words;  // by slot
  uint32_t *places; // by slot: where its entry is in the table, unless it has lost
  size_t capacity;  // of those two, in slots
  uint32_t used[MOST_LANES];
  StateId first_ids[MOST_LANES + 1];
} Claims;

typedef struct {
  Context *cx;
  uint32_t width;
  uint32_t count;
  uint32_t limit;  // no state is added beyond it
  bool overflowed; // a new state was turned away
  MemoryRole role; // of the states' words
  uint32_t tasks;  // that may rebuild the table at once
  VEC(uint32_t *) chunks;
  uint32_t *table;
  uint32_t table_size, index_mask;
  uint32_t crowded; // the count at which the table must grow
  Claims *claims;
} Store;

// Slots that one thread fills in order.
typedef struct {
  uint32_t next, end;
} Slots;

Store store_new(Context *cx, uint32_t width);
void store_free(Store *store);
// Adds those of `count` consecutive states that are new.
void store_add(Store *store, const uint32_t *states, uint32_t count);
// Returns the state's id, or NO_STATE.
StateId store_find(const Store *store, const uint32_t *state);
void store_widen(Store *store);
// Gives back the table's memory. States can still be read, but no longer added or found.
void store_close(Store *store);

// Grows the table, if it is crowded.
void store_make_room(Store *store);
// Returns how many of the wanted lanes there is room for. Until their claims are committed or
// withdrawn, states can be neither added nor found.
uint32_t store_open_lanes(Store *store, uint32_t wanted, uint32_t lane_slots);
// Gives back their memory.
void store_close_lanes(Store *store);
Slots store_lane(const Store *store, uint32_t lane);
// These three may run on several threads. The first two return false if the slots run out.
bool store_claim(Store *store, Slots *slots, const uint32_t *states, uint32_t count);
bool store_set_aside(Store *store, Slots *slots, uint32_t count, Slots *aside);
void store_end_lane(Store *store, uint32_t lane, Slots slots);
// Makes room for the winners of the first lanes, and returns false if they would pass the limit.
bool store_number_claims(Store *store, uint32_t lanes);
// Then each lane is committed, on any thread, and at last all are counted.
void store_commit_lane(Store *store, uint32_t lane);
void store_count_claims(Store *store, uint32_t lanes);
void store_withdraw_claims(Store *store, uint32_t lanes);

static inline const uint32_t *store_get(const Store *store, StateId id) {
  return store->chunks.items[id >> STORE_CHUNK_BITS] +
         (size_t)(id & ((1 << STORE_CHUNK_BITS) - 1)) * store->width;
}
