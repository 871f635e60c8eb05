// Walks the cache's trees.
#include "fast/cache.h"

#include <string.h>

static inline void emit(Cache *cache, uint32_t leaf) {
  FastState *f = cache->f;
  const uint32_t *words = cache->leaves.items + (size_t)leaf * (LEAF_MASKS + 2 * cache->width);
  f->found = true;
  if (UNLIKELY(words[LEAF_VERSION] != f->layout.version)) {
    words = cache_refresh_leaf(cache, leaf);
    if (!words) return;
  }
  f->labels.items[words[LEAF_LABEL]].fired++;
  Batch *batch = f->layout.batch;
  ASSERT_IN_TESTS(cache->width == batch->width && batch->count < batch->room);
  uint32_t *restrict next = batch_next(batch);
  const uint32_t *current = f->layout.current.items;
  uint32_t difference = 0;
  for (uint32_t i = 0, width = cache->width; i < width; i++) {
    next[i] = (current[i] & words[LEAF_MASKS + 2 * i]) | words[LEAF_MASKS + 2 * i + 1];
    difference |= next[i] ^ current[i];
  }
  batch->count += difference != 0;
  if (UNLIKELY(batch->count == batch->room)) batch->flush(batch);
}

static inline bool is_read(uint32_t ref) { return (ref & REF_TAG) == REF_READ; }

static inline uint32_t take_read(const Cache *cache, const uint32_t *nodes, const uint32_t *codes,
                                 uint32_t ref) {
  const uint32_t *node = nodes + (ref >> REF_BITS);
  ASSERT_IN_TESTS((ref >> REF_BITS) + READ_CHILDREN + node[READ_CAPACITY] <= cache->nodes.count);
  uint32_t code = codes[node[READ_SLOT]];
  return UNLIKELY(code >= node[READ_CAPACITY])
             ? word_table_get(&cache->children, node[READ_ID], code)
             : node[READ_CHILDREN + code];
}

static inline uint32_t skip_reads(const Cache *cache, uint32_t ref) {
  const uint32_t *nodes = cache->nodes.items;
  const uint32_t *codes = cache->f->layout.codes.items;
  while (is_read(ref)) ref = take_read(cache, nodes, codes, ref);
  return ref;
}

static void finish_way(Cache *cache, Way way, uint32_t ref);

// The ways that this part of a prefilter lets through. Moves on to the next part.
static inline uint64_t apply_prefilter(const Cache *cache, uint32_t *prefilter) {
  const uint32_t *nodes = cache->nodes.items;
  const uint32_t *codes = cache->f->layout.codes.items;
  const uint32_t *entry = nodes + *prefilter + 1;
  const uint32_t *end = entry + (size_t)nodes[*prefilter] * PREFILTER_WORDS;
  uint64_t ways = UINT64_MAX;
  for (; entry < end; entry += PREFILTER_WORDS) {
    uint32_t code = MIN(codes[entry[PREFILTER_SLOT]], entry[PREFILTER_CAPACITY]);
    uint64_t mask = 0;
    memcpy(&mask, nodes + entry[PREFILTER_MASKS] + 2 * (size_t)code, sizeof mask);
    ways &= mask;
  }
  *prefilter = (uint32_t)(end - nodes);
  return ways;
}

// Takes each of the ways a step at a time, with few branches that depend on the state: a processor
// cannot predict those. Leaves the ends in `refs`, and returns the ways that are not disabled.
static inline uint64_t walk_interleaved(const Cache *cache, const uint32_t *children, uint64_t ways,
                                        uint32_t *restrict refs) {
  const uint32_t *nodes = cache->nodes.items;
  const uint32_t *codes = cache->f->layout.codes.items;
  uint64_t reading = 0;
  for (uint64_t bits = ways; bits; bits &= bits - 1) {
    uint32_t i = (uint32_t)__builtin_ctzll(bits);
    uint32_t ref = children[i];
    refs[i] = ref = is_read(ref) ? take_read(cache, nodes, codes, ref) : ref;
    reading |= (uint64_t)is_read(ref) << i;
    ways ^= (uint64_t)(ref == REF_NOTHING) << i;
  }
  while (reading) {
    for (uint64_t bits = reading; bits; bits &= bits - 1) {
      uint32_t i = (uint32_t)__builtin_ctzll(bits);
      uint32_t ref = refs[i] = take_read(cache, nodes, codes, refs[i]);
      reading ^= (uint64_t)!is_read(ref) << i;
      ways ^= (uint64_t)(ref == REF_NOTHING) << i;
    }
  }
  return ways;
}

static void take_fork(Cache *cache, uint32_t at) {
  enum { POWERS_OF_EIGHT = 0x49249249 };
  uint32_t taken = cache->nodes.items[at + FORK_TAKEN]++;
  if (UNLIKELY(!(taken & (taken - 1))) && taken & POWERS_OF_EIGHT) cache_simplify_fork(cache, at);
  const uint32_t *fork = cache->nodes.items + at;
  uint32_t count = fork[FORK_COUNT];
  uint32_t end = fork[FORK_WAYS] + count;
  uint32_t prefilter = fork[FORK_PREFILTER];
  const uint32_t *tallies = cache->nodes.items + end + count;
  for (uint32_t i = 0, words = 2 * fork[FORK_TALLIES]; i < words; i += 2)
    cache->compiler->sites.items[tallies[i]].visits += tallies[i + 1];
  uint32_t refs[INTERLEAVED];
  for (uint32_t first = end - count; first < end; first += INTERLEAVED) {
    uint64_t ways = UINT64_MAX >> (INTERLEAVED - MIN(end - first, INTERLEAVED));
    if (prefilter) ways &= apply_prefilter(cache, &prefilter);
    for (ways = walk_interleaved(cache, cache->nodes.items + first, ways, refs); ways;
         ways &= ways - 1) {
      uint32_t i = (uint32_t)__builtin_ctzll(ways);
      if ((refs[i] & REF_TAG) == REF_LEAF) {
        emit(cache, refs[i] >> REF_BITS);
      } else {
        finish_way(cache, (Way){first + i, cache->nodes.items[first + i + count]}, refs[i]);
      }
    }
  }
}

// Its children are followed by their routes, which are made when they are first needed.
static void grow_set_fork(Cache *cache, uint32_t at, uint32_t capacity) {
  uint32_t children = cache_allocate(cache, 2 * (size_t)capacity);
  uint32_t *node = cache->nodes.items + at;
  uint32_t old = node[FORK_SET_CAPACITY];
  for (size_t half = 0; half < 2; half++)
    memcpy(cache->nodes.items + children + half * capacity,
           cache->nodes.items + node[FORK_SET_CHILDREN] + half * old, old * sizeof *node);
  node[FORK_SET_CAPACITY] = capacity;
  node[FORK_SET_CHILDREN] = children;
}

static void take_set_fork(Cache *cache, uint32_t at, uint32_t route) {
  const Part *set = &cache->f->layout.parts.items[cache->nodes.items[at + FORK_SET_PART]];
  if (cache->nodes.items[at + FORK_SET_CAPACITY] < set->present.count * 32)
    grow_set_fork(cache, at, set->present.count * 32);
  uint32_t site = cache->nodes.items[at + FORK_SITE];
  uint32_t capacity = cache->nodes.items[at + FORK_SET_CAPACITY];
  uint32_t base = cache->members.count;
  layout_list_members(&cache->f->layout, set, &cache->members);
  uint32_t end = cache->members.count;
  cache->compiler->sites.items[site].visits += end - base;
  for (uint32_t i = base; i < end; i++) {
    uint32_t member = cache->members.items[i];
    uint32_t edge = cache->nodes.items[at + FORK_SET_CHILDREN] + member;
    uint32_t ref = skip_reads(cache, cache->nodes.items[edge]);
    if (ref == REF_NOTHING) continue;
    if (!cache->nodes.items[edge + capacity])
      cache->nodes.items[edge + capacity] =
          cache_route(cache, route, site, set->values.items[member]);
    finish_way(cache, (Way){edge, cache->nodes.items[edge + capacity]}, ref);
  }
  cache->members.count = base;
}

static inline Way way_of_test(const Cache *cache, uint32_t at, uint32_t which) {
  return (Way){at + TEST_CHILDREN + which, cache->nodes.items[at + TEST_ROUTES + which]};
}

static bool passes_test(Cache *cache, uint32_t at) {
  FastState *f = cache->f;
  Site *site = &cache->compiler->sites.items[cache->nodes.items[at + FORK_SITE]];
  bool outer = f->found;
  bool outer_stops = cache->stops;
  site->visits++;
  f->found = false;
  cache->stops = f->values->is_untyped;
  Way guard = way_of_test(cache, at, 0);
  finish_way(cache, guard, skip_reads(cache, cache->nodes.items[guard.edge]));
  bool passes = f->found == (site->kind == SITE_TEST_FINDS);
  f->found = outer;
  cache->stops = outer_stops;
  return passes;
}

static void take_choice(Cache *cache, Way way, uint32_t at) {
  uint32_t index = cache->nodes.items[at + FORK_SITE];
  const Site *site = &cache->compiler->sites.items[index];
  if (UNLIKELY(cache->compiler->arms.items[site->first_arm].is_off) && site->kind == SITE_PICK) {
    cache_bypass(cache, way, index);
  } else if (cache->nodes.items[at] == EVENT_FORK) {
    take_fork(cache, at);
  } else {
    take_set_fork(cache, at, way.route);
  }
}

// Goes on from `ref`, which is no read.
static void finish_way(Cache *cache, Way way, uint32_t ref) {
  ASSERT_IN_TESTS(!is_read(ref) && way.route < cache->routes.count);
  if (UNLIKELY(cache->stops) && cache->f->found) return;
  for (;; ref = skip_reads(cache, ref)) {
    uint32_t at = ref >> REF_BITS;
    if (ref == REF_MISSING) {
      if (!cache_miss(cache, way)) return;
      ref = cache->nodes.items[way.edge];
    } else if ((ref & REF_TAG) != REF_OTHER) {
      if ((ref & REF_TAG) == REF_LEAF) emit(cache, at);
      cache->f->found |= ref == REF_FOUND;
      return;
    } else if (cache->nodes.items[at] == EVENT_VIEW) {
      uint32_t key[2];
      ref = cache_view_key(cache, at, false, key) ? word_table_get(&cache->children, key[0], key[1])
                                                  : REF_MISSING;
    } else if (cache->nodes.items[at] == EVENT_TEST) {
      if (!passes_test(cache, at)) return;
      way = way_of_test(cache, at, 1);
      ref = cache->nodes.items[way.edge];
    } else {
      take_choice(cache, way, at);
      return;
    }
  }
}

bool cache_run(Cache *cache, uint32_t program) {
  enum { RUNS_PER_INSPECTION = 16 };
  if (++cache->runs % RUNS_PER_INSPECTION == 0) cache_maintain(cache);
  Compiler *c = cache->compiler;
  c->sites.items[c->arms.items[cache->first_root + program].site].visits++;
  cache->program = cache->programs[program];
  cache->f->found = cache->stops = false;
  cache->members.count = 0;
  finish_way(cache, (Way){program, program}, skip_reads(cache, cache->nodes.items[program]));
  return cache->f->found;
}
