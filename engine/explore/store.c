#include "explore/store.h"

#include "eval/space.h"

#include <string.h>

enum { CHUNK_STATES = 1 << STORE_CHUNK_BITS, FIRST_TABLE_BITS = 10, MOST_TABLE_BITS = 31 };

// The hot loops are compiled once for each small width.
#define SPECIALISED static inline __attribute__((always_inline))

SPECIALISED uint64_t hash_state(const uint32_t *state, uint32_t width) {
  uint64_t hash = 0;
  // From the last pair of words to the first, with steps that keep 0 as it is.
  for (uint32_t i = (width + 1) & ~1U; i > 0; i -= 2) {
    hash ^= state[i - 2] | (i - 1 < width ? (uint64_t)state[i - 1] << 32 : 0);
    hash *= 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 32;
  }
  hash *= 0xD6E8FEB86659FD93ULL;
  return hash ^ hash >> 32;
}

SPECIALISED bool states_equal(const uint32_t *a, const uint32_t *b, uint32_t width) {
  uint32_t difference = 0;
  for (uint32_t i = 0; i < width; i++) difference |= a[i] ^ b[i];
  return difference == 0;
}

static inline uint32_t index_mask(const Store *store) { return (1U << store->table_bits) - 1; }
static inline uint32_t home_of(const Store *store, uint64_t hash) {
  return (uint32_t)(hash >> (64 - store->table_bits));
}
static inline uint32_t tag_of(const Store *store, uint64_t hash) {
  return (uint32_t)hash & ~index_mask(store);
}

static inline void prefetch(const uint32_t *entry) {
#ifdef __wasm__
  (void)*(const volatile uint32_t *)entry; // WebAssembly has no prefetch, but loads overlap too
#else
  __builtin_prefetch(entry);
#endif
}

// The state's entry, or the empty one where it would go.
SPECIALISED uint32_t *find_entry(const Store *store, const uint32_t *state, uint64_t hash,
                                 uint32_t width) {
  uint32_t mask = index_mask(store);
  uint32_t tag = tag_of(store, hash);
  for (uint32_t at = home_of(store, hash);; at = (at + 1) & mask) {
    uint32_t entry = store->table[at];
    if (entry == 0) return &store->table[at];
    // Whole states are compared: a collision of hashes must never hide one from a proof.
    if ((entry & ~mask) == tag && states_equal(store_get(store, (entry & mask) - 1), state, width))
      return &store->table[at];
  }
}

// The old table goes first, so that growing never holds both.
static void rebuild_table(Store *store, uint32_t bits) {
  if (bits > MOST_TABLE_BITS)
    context_raise(store->cx, FAULT_MEMORY, NO_SPAN, "ran out of room for states");
  store_close(store);
  store->table = memory_new(store->cx, (size_t)1 << bits, sizeof *store->table);
  store->table_bits = bits;
  if (store->cx->advise_table) store->cx->advise_table(store->table, sizeof *store->table << bits);
  uint32_t mask = index_mask(store);
  uint64_t hashes[BATCH_STATES];
  for (uint32_t first = 0; first < store->count; first += BATCH_STATES) {
    uint32_t count = MIN(store->count - first, BATCH_STATES);
    for (uint32_t i = 0; i < count; i++) {
      hashes[i] = hash_state(store_get(store, first + i), store->width);
      prefetch(&store->table[home_of(store, hashes[i])]);
    }
    for (uint32_t i = 0; i < count; i++) {
      uint32_t at = home_of(store, hashes[i]);
      while (store->table[at]) at = (at + 1) & mask;
      store->table[at] = tag_of(store, hashes[i]) | (first + i + 1);
    }
  }
}

Store store_new(Context *cx, uint32_t width) {
  return (Store){.cx = cx, .width = width, .limit = UINT32_MAX};
}

void store_close(Store *store) {
  memory_free(store->cx, store->table);
  store->table = NULL;
}

void store_free(Store *store) {
  store_close(store);
  for (uint32_t i = 0; i < store->chunks.count; i++) memory_free(store->cx, store->chunks.items[i]);
  VEC_FREE(store->cx, store->chunks);
}

SPECIALISED void add_states(Store *store, const uint32_t *states, uint32_t count, uint32_t width) {
  uint64_t hashes[BATCH_STATES];
  for (uint32_t i = 0; i < count; i++) {
    hashes[i] = hash_state(states + (size_t)i * width, width);
    prefetch(&store->table[home_of(store, hashes[i])]);
  }
  for (uint32_t i = 0; i < count; i++, states += width) {
    uint32_t *entry = find_entry(store, states, hashes[i], width);
    if (*entry) continue;
    if (store->count >= store->limit) {
      store->overflowed = true;
      return;
    }
    uint32_t *kept = (uint32_t *)store_get(store, store->count);
    for (uint32_t j = 0; j < width; j++) kept[j] = states[j];
    *entry = tag_of(store, hashes[i]) | ++store->count;
  }
}

void store_add(Store *store, const uint32_t *states, uint32_t count) {
  uint64_t most = (uint64_t)store->count + count;
  if (!store->table || most > ((uint64_t)3 << store->table_bits) / 4) {
    rebuild_table(store, MAX(store->table_bits + 1, FIRST_TABLE_BITS));
  }
  if (most > (uint64_t)store->chunks.count * CHUNK_STATES) {
    VEC_PUSH(store->cx, store->chunks,
             memory_new(store->cx, (size_t)CHUNK_STATES * store->width, sizeof(uint32_t)));
  }
  switch (store->width) {
  case 1: add_states(store, states, count, 1); break;
  case 2: add_states(store, states, count, 2); break;
  case 3: add_states(store, states, count, 3); break;
  case 4: add_states(store, states, count, 4); break;
  default: add_states(store, states, count, store->width);
  }
}

StateId store_find(const Store *store, const uint32_t *state) {
  if (!store->table) return NO_STATE;
  return (*find_entry(store, state, hash_state(state, store->width), store->width) &
          index_mask(store)) -
         1;
}

void store_widen(Store *store) {
  size_t old = store->width;
  // All memory is taken before any state moves, so that running out leaves the store whole.
  for (uint32_t i = 0; i < store->chunks.count; i++) {
    store->chunks.items[i] = memory_resize(store->cx, store->chunks.items[i],
                                           CHUNK_STATES * (old + 1), sizeof(uint32_t));
  }
  for (StateId id = store->count; id-- > 0;) {
    uint32_t *chunk = store->chunks.items[id >> STORE_CHUNK_BITS];
    size_t at = id % CHUNK_STATES;
    memmove(chunk + at * (old + 1), chunk + at * old, old * sizeof *chunk);
    chunk[at * (old + 1) + old] = 0;
  }
  store->width++;
}
