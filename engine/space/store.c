// Adds and finds states on one thread, and grows and widens the store.
#include "space/store.h"

enum { SEGMENT_STATES = 1 << STORE_SEGMENT_BITS, FIRST_TABLE_SIZE = 1024, SEGMENTS_PER_TASK = 8 };

#define MOST_TABLE_SIZE (1U << 31)

// The state's entry, or the empty one where it would go.
SPECIALISED uint32_t *find_entry(const Store *store, const uint32_t *state, uint64_t hash,
                                 const uint32_t *ignored, uint32_t width) {
  uint32_t mask = store->table.index_mask;
  uint32_t tag = tag_of(&store->table, hash);
  for (uint32_t at = home_of(&store->table, hash);; at = next_place(&store->table, at)) {
    uint32_t entry = store->table.entries[at];
    if (entry == 0) return &store->table.entries[at];
    // Whole states are compared: a collision of hashes must never hide one from a proof.
    if ((entry & ~mask) == tag &&
        store_matches(store, store_get(store, (entry & mask) - 1), state, ignored, width))
      return &store->table.entries[at];
  }
}

typedef struct {
  const Store *store;
  uint32_t tasks;
} Refill;

SPECIALISED void enter_states(const Refill *refill, StateId first, const uint32_t *ignored,
                              uint32_t width) {
  const Store *store = refill->store;
  uint32_t count = MIN(store->count - first, BATCH_STATES);
  uint64_t hashes[BATCH_STATES];
  hash_states(&store->table, store_get(store, first), count, hashes, ignored, width);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t entry = tag_of(&store->table, hashes[i]) | (first + i + 1);
    uint32_t at = home_of(&store->table, hashes[i]);
    if (refill->tasks > 1) {
      while (__atomic_load_n(&store->table.entries[at], __ATOMIC_RELAXED) ||
             !replace_entry(&store->table, at, &(uint32_t){0}, entry))
        at = next_place(&store->table, at);
    } else {
      while (store->table.entries[at]) at = next_place(&store->table, at);
      store->table.entries[at] = entry;
    }
  }
}

static void refill_table(void *data, unsigned task) {
  const Refill *refill = data;
  for (uint64_t first = (uint64_t)task * BATCH_STATES; first < refill->store->count;
       first += (uint64_t)refill->tasks * BATCH_STATES)
    FOR_STORE(refill->store, enter_states, refill, (StateId)first);
}

// The table doubles, until that would leave no memory for the states that it has room for. The
// last one is as large as fits, and gets fuller.
static void plan_table(Store *store) {
  const Context *cx = store->cx;
  uint64_t doubled = MAX(2 * (uint64_t)store->table.size, FIRST_TABLE_SIZE);
  uint64_t spare = (cx->bytes_limit - MIN(cx->bytes_used, cx->bytes_limit)) / sizeof(uint32_t);
  uint64_t words = spare + (uint64_t)store->count * store->width;
  uint64_t fitting = MIN(words / (8 + 7 * (uint64_t)store->width) * 8, MOST_TABLE_SIZE);
  bool is_last = fitting < doubled + doubled / 4;
  store->table.size = (uint32_t)(is_last ? fitting : doubled);
  store->crowded = store->table.size / 8 * (is_last ? 7 : 5);
  store->table.index_mask = UINT32_MAX >> __builtin_clz((MAX(store->table.size, 2)) - 1);
}

// The old table goes first, so that growing never holds both.
void store_grow_table(Store *store, uint32_t more) {
  if (store->table.entries && (uint64_t)store->count + more <= store->crowded) return;
  Context *cx = store->cx;
  store_close(store);
  plan_table(store);
  if ((uint64_t)store->count + store->count / 64 + more > store->crowded)
    context_raise(cx, FAULT_MEMORY, NO_SPAN, "ran out of room for states");
  assert(store->crowded < store->table.size);
  store->table.entries =
      memory_new_as(cx, MEMORY_OPAQUE, store->table.size, sizeof *store->table.entries);
  if (cx->advise_table)
    cx->advise_table(store->table.entries, store->table.size * sizeof *store->table.entries);
  Refill refill = {store, MAX(MIN(store->tasks, store->segments.count / SEGMENTS_PER_TASK), 1)};
  if (refill.tasks > 1) {
    cx->run_tasks(cx->host, refill.tasks, refill_table, &refill);
  } else {
    refill_table(&refill, 0);
  }
}

void store_grow_segments(Store *store, uint32_t more) {
  while ((uint64_t)store->count + more > (uint64_t)store->segments.count * SEGMENT_STATES) {
    VEC_PUSH(
        store->cx, store->segments,
        memory_new_as(store->cx, store->role, SEGMENT_STATES, store->width * sizeof(uint32_t)));
  }
}

Store store_new(Context *cx, uint32_t width) {
  return (Store){.cx = cx, .width = width, .limit = UINT32_MAX};
}

void store_close(Store *store) {
  memory_free(store->cx, store->table.entries);
  store->table.entries = NULL;
}

void store_free_claims(Store *store) {
  if (!store->claims) return;
  memory_free(store->cx, store->claims->words);
  memory_free(store->cx, store->claims->places);
  memory_free(store->cx, store->claims);
  store->claims = NULL;
}

void store_free(Store *store) {
  store_close(store);
  for (uint32_t i = 0; i < store->segments.count; i++)
    memory_free(store->cx, store->segments.items[i]);
  VEC_FREE(store->cx, store->segments);
  store_free_claims(store);
}

SPECIALISED void add_states(Store *store, const uint32_t *states, uint32_t count,
                            const uint32_t *ignored, uint32_t width) {
  uint64_t hashes[BATCH_STATES];
  hash_states(&store->table, states, count, hashes, ignored, width);
  for (uint32_t i = 0; i < count; i++, states += width) {
    uint32_t *entry = find_entry(store, states, hashes[i], ignored, width);
    if (*entry) continue;
    if (store->count >= store->limit) {
      store->overflowed = true;
      return;
    }
    uint32_t *kept = (uint32_t *)store_get(store, store->count);
    for (uint32_t j = 0; j < width; j++) kept[j] = states[j];
    *entry = tag_of(&store->table, hashes[i]) | ++store->count;
  }
}

void store_add(Store *store, const uint32_t *states, uint32_t count) {
  for (uint32_t done = 0; done < count; done += BATCH_STATES) {
    uint32_t some = MIN(count - done, BATCH_STATES);
    store_grow_table(store, some);
    store_grow_segments(store, some);
    FOR_STORE(store, add_states, store, states + (size_t)done * store->width, some);
  }
  assert(store->count <= store->limit);
}

StateId store_find(const Store *store, const uint32_t *state) {
  if (!store->table.entries) return NO_STATE;
  const uint32_t *ignored = store->ignored ? store->ignored->items : NULL;
  uint32_t entry =
      *find_entry(store, state, hash_state(state, ignored, store->width), ignored, store->width);
  ASSERT_IN_TESTS((entry & store->table.index_mask) <= store->count); // not a claim
  return (entry & store->table.index_mask) - 1;
}

void store_widen(Store *store) {
  size_t bytes = (store->width + 1) * sizeof(uint32_t);
  Claims *claims = store->claims;
  // All memory is taken before any state moves, so that running out leaves the store whole.
  for (uint32_t i = 0; i < store->segments.count; i++)
    store->segments.items[i] =
        memory_resize(store->cx, store->segments.items[i], SEGMENT_STATES, bytes);
  if (claims && claims->capacity > 0) {
    claims->words = memory_resize(store->cx, claims->words, claims->capacity, bytes);
    spread_states(claims->words, claims->capacity, store->width);
  }
  for (uint32_t i = 0; (uint64_t)i * SEGMENT_STATES < store->count; i++)
    spread_states(store->segments.items[i], MIN(store->count - i * SEGMENT_STATES, SEGMENT_STATES),
                  store->width);
  store->width++;
  if (store->table.entries && store->count > 0)
    ASSERT_IN_TESTS(store_find(store, store_get(store, store->count - 1)) == store->count - 1);
}
