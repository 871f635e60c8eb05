// Threads add states to a store by *claims*. Each fills a chunk of slots, and enters a new state in
// the table under the index of its slot, counted from the end of the store. Of two claims to one
// state the lower slot wins. So the winners, chunk after chunk, are in the order that one thread
// would find.
#pragma once

#include "space/store.h"

// Slots that one thread fills in order.
typedef struct {
  uint32_t next, end;
} Slots;

// Returns how many of the wanted chunks there is room for. From the first claim until they are
// counted or withdrawn, states can be neither added nor found.
uint32_t store_open_chunks(Store *store, uint32_t wanted, uint32_t chunk_slots);
Slots store_chunk(const Store *store, uint32_t chunk);
// These three may run on several threads. The first two return false if the slots run out.
bool store_claim(Store *store, Slots *slots, const uint32_t *states, uint32_t count);
bool store_set_aside(Store *store, Slots *slots, uint32_t count, Slots *aside);
void store_end_chunk(Store *store, uint32_t chunk, Slots slots);
// Makes room for the winners of the first chunks, and returns false if they would pass the limit.
bool store_number_claims(Store *store, uint32_t chunks);
// Then each chunk is committed, on any thread, and at last all are counted.
void store_commit_chunk(Store *store, uint32_t chunk);
void store_count_claims(Store *store, uint32_t chunks);
void store_withdraw_claims(Store *store, uint32_t chunks);
