// Adding states from several threads, in the order that one would.
#include "space/store_claims.h"

#include <string.h>

#define LOST UINT32_MAX

static void reserve_slots(Store *store, size_t slots) {
  Claims *claims = store->claims;
  if (slots <= claims->capacity) return;
  memory_free(store->cx, claims->words);
  memory_free(store->cx, claims->places);
  claims->words = claims->places = NULL;
  claims->capacity = 0;
  claims->words = memory_new_as(store->cx, MEMORY_OPAQUE, slots, store->width * sizeof(uint32_t));
  claims->places = memory_new_as(store->cx, MEMORY_OPAQUE, slots, sizeof(uint32_t));
  claims->capacity = slots;
}

uint32_t store_open_chunks(Store *store, uint32_t wanted, uint32_t chunk_slots) {
  enum { SHARE_OF_MEMORY = 32 };
  if (!store->claims) store->claims = memory_new_as(store->cx, MEMORY_OPAQUE, 1, sizeof(Claims));
  // Even if every slot wins, the table must keep some entries empty.
  uint32_t fullest = store->table.size / 16 * 15;
  size_t slots =
      MIN(fullest - MIN(store->count, fullest),
          store->cx->bytes_limit / SHARE_OF_MEMORY / sizeof(uint32_t) / (store->width + 1));
  uint32_t chunks = (uint32_t)MIN(MIN(wanted, MOST_CHUNKS), slots / chunk_slots);
  reserve_slots(store, (size_t)chunks * chunk_slots);
  store->claims->chunk_slots = chunk_slots;
  memset(store->claims->used, 0, chunks * sizeof *store->claims->used);
  return chunks;
}

Slots store_chunk(const Store *store, uint32_t chunk) {
  return (Slots){chunk * store->claims->chunk_slots, (chunk + 1) * store->claims->chunk_slots};
}

// Returns whether the slot now holds the state.
SPECIALISED bool claim_state(const Store *store, uint32_t slot, const uint32_t *state,
                             uint64_t hash, const uint32_t *ignored, uint32_t width) {
  Claims *claims = store->claims;
  uint32_t mask = store->table.index_mask;
  uint32_t tag = tag_of(&store->table, hash);
  uint32_t at = home_of(&store->table, hash);
  uint32_t seen = __atomic_load_n(&store->table.entries[at], __ATOMIC_ACQUIRE);
  for (;;) {
    uint32_t index = (seen & mask) - 1;
    uint32_t rival = index - store->count; // its slot, if it is a claim
    bool is_other =
        seen && ((seen & ~mask) != tag ||
                 !store_matches(store,
                                index < store->count ? store_get(store, index)
                                                     : claims->words + (size_t)rival * width,
                                state, ignored, width));
    if (is_other) {
      at = next_place(&store->table, at);
      seen = __atomic_load_n(&store->table.entries[at], __ATOMIC_ACQUIRE);
      continue;
    }
    if (seen && index < store->count + slot) return false;
    for (uint32_t i = 0; i < width; i++) claims->words[(size_t)slot * width + i] = state[i];
    claims->places[slot] = at;
    if (!replace_entry(&store->table, at, &seen, tag | (store->count + slot + 1))) continue;
    if (seen) claims->places[rival] = LOST;
    return true;
  }
}

SPECIALISED bool claim_states(const Store *store, Slots *slots, const uint32_t *states,
                              uint32_t count, const uint32_t *ignored, uint32_t width) {
  uint64_t hashes[BATCH_STATES];
  hash_states(&store->table, states, count, hashes, ignored, width);
  for (uint32_t i = 0; i < count; i++, states += width) {
    if (slots->next == slots->end) return false;
    slots->next += claim_state(store, slots->next, states, hashes[i], ignored, width);
  }
  return true;
}

bool store_claim(Store *store, Slots *slots, const uint32_t *states, uint32_t count) {
  for (uint32_t done = 0; done < count; done += BATCH_STATES) {
    if (!FOR_STORE(store, claim_states, store, slots, states + (size_t)done * store->width,
                   MIN(count - done, BATCH_STATES)))
      return false;
  }
  return true;
}

bool store_set_aside(Store *store, Slots *slots, uint32_t count, Slots *aside) {
  if (count > slots->end - slots->next) return false;
  *aside = (Slots){slots->next, slots->next + count};
  while (slots->next < aside->end) store->claims->places[slots->next++] = LOST;
  return true;
}

void store_end_chunk(Store *store, uint32_t chunk, Slots slots) {
  assert(slots.end == store_chunk(store, chunk).end && slots.next <= slots.end);
  store->claims->used[chunk] = slots.next - store_chunk(store, chunk).next;
}

static const uint32_t *places_of(const Store *store, uint32_t chunk) {
  return store->claims->places + store_chunk(store, chunk).next;
}

bool store_number_claims(Store *store, uint32_t chunks) {
  Claims *claims = store->claims;
  StateId id = store->count;
  for (uint32_t chunk = 0; chunk < chunks; chunk++) {
    claims->first_ids[chunk] = id;
    const uint32_t *places = places_of(store, chunk);
    for (uint32_t i = 0, used = claims->used[chunk]; i < used; i++) id += places[i] != LOST;
  }
  claims->first_ids[chunks] = id;
  if (id > store->limit) return false;
  store_grow_segments(store, id - store->count);
  return true;
}

void store_commit_chunk(Store *store, uint32_t chunk) {
  enum { AHEAD = 16 };
  const Claims *claims = store->claims;
  const uint32_t *places = places_of(store, chunk);
  const uint32_t *state = claims->words + (size_t)store_chunk(store, chunk).next * store->width;
  StateId id = claims->first_ids[chunk];
  for (uint32_t i = 0, used = claims->used[chunk]; i < used; i++, state += store->width) {
    if (i + AHEAD < used && places[i + AHEAD] != LOST)
      __builtin_prefetch(&store->table.entries[places[i + AHEAD]], 1);
    if (places[i] == LOST) continue;
    uint32_t *kept = (uint32_t *)store_get(store, id);
    for (uint32_t j = 0; j < store->width; j++) kept[j] = state[j];
    store->table.entries[places[i]] =
        (store->table.entries[places[i]] & ~store->table.index_mask) | ++id;
  }
  assert(id == claims->first_ids[chunk + 1]);
}

void store_count_claims(Store *store, uint32_t chunks) {
  StateId first = store->count;
  assert(store->claims->first_ids[0] == first);
  store->count = store->claims->first_ids[chunks];
  for (StateId id = first; id < store->count; id++)
    ASSERT_IN_TESTS(store_find(store, store_get(store, id)) == id);
}

void store_withdraw_claims(Store *store, uint32_t chunks) {
  for (uint32_t chunk = 0; chunk < chunks; chunk++) {
    const uint32_t *places = places_of(store, chunk);
    for (uint32_t i = 0; i < store->claims->used[chunk]; i++) {
      if (places[i] != LOST) store->table.entries[places[i]] = 0;
    }
  }
}
