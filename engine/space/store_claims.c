// Adding states from several threads, in the order that one would.
#include "space/store_table.h"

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

uint32_t store_open_lanes(Store *store, uint32_t wanted, uint32_t lane_slots) {
  enum { SHARE_OF_MEMORY = 32 };
  if (!store->claims) store->claims = memory_new_as(store->cx, MEMORY_OPAQUE, 1, sizeof(Claims));
  // Even if every slot wins, the table must keep some entries empty.
  uint32_t fullest = store->table_size / 16 * 15;
  size_t slots =
      MIN(fullest - MIN(store->count, fullest),
          store->cx->bytes_limit / SHARE_OF_MEMORY / sizeof(uint32_t) / (store->width + 1));
  uint32_t lanes = (uint32_t)MIN(MIN(wanted, MOST_LANES), slots / lane_slots);
  reserve_slots(store, (size_t)lanes * lane_slots);
  store->claims->lane_slots = lane_slots;
  memset(store->claims->used, 0, lanes * sizeof *store->claims->used);
  return lanes;
}

void store_close_lanes(Store *store) {
  if (!store->claims) return;
  memory_free(store->cx, store->claims->words);
  memory_free(store->cx, store->claims->places);
  memory_free(store->cx, store->claims);
  store->claims = NULL;
}

Slots store_lane(const Store *store, uint32_t lane) {
  return (Slots){lane * store->claims->lane_slots, (lane + 1) * store->claims->lane_slots};
}

// Returns whether the slot now holds the state.
SPECIALISED bool claim_state(const Store *store, uint32_t slot, const uint32_t *state,
                             uint64_t hash, uint32_t width) {
  Claims *claims = store->claims;
  uint32_t mask = store->index_mask;
  uint32_t tag = tag_of(store, hash);
  uint32_t at = home_of(store, hash);
  uint32_t seen = __atomic_load_n(&store->table[at], __ATOMIC_ACQUIRE);
  for (;;) {
    uint32_t index = (seen & mask) - 1;
    uint32_t rival = index - store->count; // its slot, if it is a claim
    bool is_other =
        seen && ((seen & ~mask) != tag ||
                 !states_equal(index < store->count ? store_get(store, index)
                                                    : claims->words + (size_t)rival * width,
                               state, width));
    if (is_other) {
      at = next_place(store, at);
      seen = __atomic_load_n(&store->table[at], __ATOMIC_ACQUIRE);
      continue;
    }
    if (seen && index < store->count + slot) return false;
    for (uint32_t i = 0; i < width; i++) claims->words[(size_t)slot * width + i] = state[i];
    claims->places[slot] = at;
    if (!replace_entry(store, at, &seen, tag | (store->count + slot + 1))) continue;
    if (seen) claims->places[rival] = LOST;
    return true;
  }
}

SPECIALISED bool claim_states(const Store *store, Slots *slots, const uint32_t *states,
                              uint32_t count, uint32_t width) {
  uint64_t hashes[BATCH_STATES];
  hash_states(store, states, count, hashes, width);
  for (uint32_t i = 0; i < count; i++, states += width) {
    if (slots->next == slots->end) return false;
    slots->next += claim_state(store, slots->next, states, hashes[i], width);
  }
  return true;
}

bool store_claim(Store *store, Slots *slots, const uint32_t *states, uint32_t count) {
  for (uint32_t done = 0; done < count; done += BATCH_STATES) {
    if (!FOR_WIDTH(store->width, claim_states, store, slots, states + (size_t)done * store->width,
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

void store_end_lane(Store *store, uint32_t lane, Slots slots) {
  store->claims->used[lane] = slots.next - store_lane(store, lane).next;
}

static const uint32_t *places_of(const Store *store, uint32_t lane) {
  return store->claims->places + store_lane(store, lane).next;
}

bool store_number_claims(Store *store, uint32_t lanes) {
  Claims *claims = store->claims;
  StateId id = store->count;
  for (uint32_t lane = 0; lane < lanes; lane++) {
    claims->first_ids[lane] = id;
    const uint32_t *places = places_of(store, lane);
    for (uint32_t i = 0, used = claims->used[lane]; i < used; i++) id += places[i] != LOST;
  }
  claims->first_ids[lanes] = id;
  if (id > store->limit) return false;
  store_grow_chunks(store, id - store->count);
  return true;
}

void store_commit_lane(Store *store, uint32_t lane) {
  enum { AHEAD = 16 };
  const Claims *claims = store->claims;
  const uint32_t *places = places_of(store, lane);
  const uint32_t *state = claims->words + (size_t)store_lane(store, lane).next * store->width;
  StateId id = claims->first_ids[lane];
  for (uint32_t i = 0, used = claims->used[lane]; i < used; i++, state += store->width) {
    if (i + AHEAD < used && places[i + AHEAD] != LOST)
      __builtin_prefetch(&store->table[places[i + AHEAD]], 1);
    if (places[i] == LOST) continue;
    uint32_t *kept = (uint32_t *)store_get(store, id);
    for (uint32_t j = 0; j < store->width; j++) kept[j] = state[j];
    store->table[places[i]] = (store->table[places[i]] & ~store->index_mask) | ++id;
  }
}

void store_count_claims(Store *store, uint32_t lanes) {
  store->count = store->claims->first_ids[lanes];
}

void store_withdraw_claims(Store *store, uint32_t lanes) {
  for (uint32_t lane = 0; lane < lanes; lane++) {
    const uint32_t *places = places_of(store, lane);
    for (uint32_t i = 0; i < store->claims->used[lane]; i++) {
      if (places[i] != LOST) store->table[places[i]] = 0;
    }
  }
}
