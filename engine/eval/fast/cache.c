// Walks the cache's trees.
#include "eval/fast/cache.h"

#include "base/limits.h"

#include <string.h>

enum { TAG_MASK = (1 << REF_BITS) - 1, RETRY_FACTOR = 8 };

// A way out of a fork, or a program's root.
typedef struct {
  uint32_t edge; // where in `nodes` its tree is referred to
  uint32_t site, arm;
  uint32_t depth; // choices on the trail to it
} Way;

void cache_init(Cache *cache, Compiler *compiler, Act **programs, const uint32_t *payers,
                uint32_t count) {
  Arena *arena = compiler->arena;
  Machine *m = compiler->m;
  // No trail has more choices than there are sites.
  uint32_t *trail = NEW_ARRAY(arena, uint32_t, compiler->sites.count + 1);
  for (uint32_t i = 0; i < count; i++) {
    ARENA_PUSH(arena, compiler->sites, (Site){compiler->arms.count, false});
    ARENA_PUSH(arena, compiler->arms, payers[i]);
  }
  *cache = (Cache){
      .m = m,
      .tuning = m->layout.tuning,
      .counters = m->layout.counters,
      .programs = programs,
      .program_count = count,
      .sites = compiler->sites.items,
      .site_count = compiler->sites.count,
      .visits = NEW_ARRAY(arena, uint64_t, compiler->sites.count),
      .visits_counted = NEW_ARRAY(arena, uint64_t, compiler->sites.count),
      .arms = NEW_ARRAY(arena, Arm, compiler->arms.count),
      .payers = compiler->arms.items,
      .arm_count = compiler->arms.count,
      .next_retry = (uint64_t)m->layout.tuning->miss_window * RETRY_FACTOR,
      .trail = trail,
  };
  cache_clear(cache);
}

void cache_clear(Cache *cache) {
  Context *cx = cache->m->rt->cx;
  word_table_free(cx, &cache->children);
  word_table_free(cx, &cache->leaf_ids);
  cache->nodes.count = cache->leaf_keys.count = cache->width = cache->next_id = 0;
  cache_allocate(cache, cache->program_count);
}

static uint32_t arms_end(const Cache *cache, uint32_t site) {
  return site + 1 < cache->site_count ? cache->sites[site + 1].first_arm : cache->arm_count;
}

void cache_count_visits(Cache *cache) {
  Cost *costs = cache->counters->costs;
  for (uint32_t site = 0; site < cache->site_count; site++) {
    uint64_t visits = cache->visits[site] - cache->visits_counted[site];
    cache->counters->cache_visits += visits;
    cache->visits_counted[site] = cache->visits[site];
    for (uint32_t arm = cache->sites[site].first_arm; costs && arm < arms_end(cache, site); arm++)
      costs[cache->payers[arm]].visits += visits;
  }
}

static inline void emit(Cache *cache, uint32_t leaf) {
  Machine *m = cache->m;
  const uint32_t *words = cache->leaves.items + (size_t)leaf * (LEAF_MASKS + 2 * cache->width);
  m->found = true;
  if (UNLIKELY(words[LEAF_VERSION] != m->layout.version)) {
    words = cache_refresh_leaf(cache, leaf);
    if (!words) return;
  }
  m->labels.items[words[LEAF_LABEL]].fired++;
  Batch *batch = m->layout.batch;
  uint32_t *restrict next = batch_next(batch);
  const uint32_t *current = m->layout.current.items;
  uint32_t difference = 0;
  for (uint32_t i = 0, width = cache->width; i < width; i++) {
    next[i] = (current[i] & words[LEAF_MASKS + 2 * i]) | words[LEAF_MASKS + 2 * i + 1];
    difference |= next[i] ^ current[i];
  }
  batch->count += difference != 0;
  if (UNLIKELY(batch->count == batch->room)) batch->flush(batch);
}

static inline uint32_t skip_reads(const Cache *cache, uint32_t ref) {
  const uint32_t *nodes = cache->nodes.items;
  const uint32_t *codes = cache->m->layout.codes.items;
  while ((ref & TAG_MASK) == REF_READ && ref != REF_MISSING) {
    const uint32_t *node = nodes + (ref >> REF_BITS);
    uint32_t code = codes[node[READ_SLOT]];
    ref = UNLIKELY(code >= node[READ_CAPACITY])
              ? word_table_get(&cache->children, node[READ_ID], code)
              : node[READ_CHILDREN + code];
  }
  return ref;
}

// A miss repeats the way to its fork, so it weighs more when that is the greater part of its cost.
static void charge_miss(Cache *cache, Way way, uint64_t work_before) {
  enum { LEAST_WORK = 8, WAYS_PER_MISS = 64 };
  const Machine *m = cache->m;
  Arm *arm = &cache->arms[way.arm];
  arm->misses += 1 +
                 (m->trail_work - work_before) / (m->rt->cx->work - m->trail_work + LEAST_WORK) +
                 m->log.count / WAYS_PER_MISS;
  if (arm->misses < cache->tuning->miss_window) return;
  arm->is_off = arm->misses * 2 > cache->visits[way.site] - arm->visits_before;
  cache->counters->cache_switch_offs += arm->is_off;
  arm->visits_before = cache->visits[way.site];
  arm->misses = 0;
}

static void finish_way(Cache *cache, Way way, uint32_t ref);

static inline void take_way(Cache *cache, Way way, uint32_t choice) {
  uint32_t ref = skip_reads(cache, cache->nodes.items[way.edge]);
  if (ref == REF_NOTHING) return;
  if ((ref & TAG_MASK) == REF_LEAF) {
    emit(cache, ref >> REF_BITS);
    return;
  }
  cache->trail[way.depth - 1] = choice;
  finish_way(cache, way, ref);
}

// Ways that are disabled in every state need not be visited again.
static void drop_dead_ways(Cache *cache, uint32_t at) {
  uint32_t *node = cache->nodes.items + at;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < node[FORK_COUNT]; i++) {
    if (node[FORK_WAYS + 2 * i + 1] == REF_NOTHING) continue;
    node[FORK_WAYS + 2 * kept] = node[FORK_WAYS + 2 * i];
    node[FORK_WAYS + 2 * kept++ + 1] = node[FORK_WAYS + 2 * i + 1];
  }
  node[FORK_COUNT] = kept;
}

static void take_fork(Cache *cache, uint32_t at, Way way) {
  const uint32_t *node = cache->nodes.items + at;
  uint32_t count = node[FORK_COUNT];
  uint32_t first_arm = way.arm;
  bool is_pick = cache->sites[way.site].is_pick;
  bool is_new = count > 0 && node[FORK_WAYS + 2 * count - 1] == REF_MISSING;
  cache->visits[way.site] += node[FORK_WEIGHT];
  for (uint32_t i = 0; i < count; i++) {
    uint32_t choice = cache->nodes.items[at + FORK_WAYS + 2 * i];
    way.edge = at + FORK_WAYS + 2 * i + 1;
    way.arm = is_pick ? first_arm : first_arm + choice;
    take_way(cache, way, choice);
  }
  if (is_new) drop_dead_ways(cache, at);
}

static void take_set_fork(Cache *cache, uint32_t at, Way way) {
  const Part *set = &cache->m->layout.parts.items[cache->nodes.items[at + FORK_SET_PART]];
  uint32_t capacity = set->present.count * 32;
  if (cache->nodes.items[at + FORK_SET_CAPACITY] < capacity) {
    uint32_t children = cache_allocate(cache, capacity);
    uint32_t *node = cache->nodes.items + at;
    memcpy(cache->nodes.items + children, cache->nodes.items + node[FORK_SET_CHILDREN],
           node[FORK_SET_CAPACITY] * sizeof *node);
    node[FORK_SET_CAPACITY] = capacity;
    node[FORK_SET_CHILDREN] = children;
  }
  uint32_t base = cache->members.count;
  layout_list_members(&cache->m->layout, set, &cache->members);
  uint32_t end = cache->members.count;
  cache->visits[way.site] += end - base;
  for (uint32_t i = base; i < end; i++) {
    uint32_t member = cache->members.items[i];
    way.edge = cache->nodes.items[at + FORK_SET_CHILDREN] + member;
    take_way(cache, way, set->values.items[member]);
  }
  cache->members.count = base;
}

static void evaluate_way(Cache *cache, Way way, uint32_t arm, bool records) {
  Machine *m = cache->m;
  cache->counters->cache_misses++;
  context_tick(m->rt->cx);
  if (cache->counters->costs) {
    cache->counters->costs[cache->payers[arm]].misses++;
    machine_charge(m, cache->payers[arm]);
  }
  act_start(m, cache->program, cache->trail, way.depth, records);
  if (cache->counters->costs) machine_charge(m, NO_PAYER);
}

// Goes on from `ref`, which is no read.
static void finish_way(Cache *cache, Way way, uint32_t ref) {
  Machine *m = cache->m;
  for (;; ref = skip_reads(cache, ref)) {
    if (ref == REF_MISSING) {
      bool records = !cache->arms[way.arm].is_off;
      uint64_t work = m->rt->cx->work;
      evaluate_way(cache, way, way.arm, records);
      if (!records) return;
      cache_learn(cache, way.edge);
      charge_miss(cache, way, work);
      ref = cache->nodes.items[way.edge];
    } else if ((ref & TAG_MASK) == REF_OTHER && cache->nodes.items[ref >> REF_BITS] == EVENT_VIEW) {
      uint32_t key[2];
      ref = cache_view_key(cache, ref >> REF_BITS, false, key)
                ? word_table_get(&cache->children, key[0], key[1])
                : REF_MISSING;
    } else {
      break;
    }
  }
  if ((ref & TAG_MASK) == REF_LEAF) emit(cache, ref >> REF_BITS);
  m->found |= ref == REF_FOUND;
  if ((ref & TAG_MASK) != REF_OTHER) return;

  const uint32_t *fork = cache->nodes.items + (ref >> REF_BITS);
  Site site = cache->sites[fork[FORK_SITE]];
  if (site.is_pick && cache->arms[site.first_arm].is_off) {
    cache->visits[fork[FORK_SITE]]++;
    evaluate_way(cache, way, site.first_arm, false);
    return;
  }
  Way inner = {0, fork[FORK_SITE], site.first_arm, way.depth + 1};
  if (fork[0] == EVENT_FORK) {
    take_fork(cache, ref >> REF_BITS, inner);
  } else {
    take_set_fork(cache, ref >> REF_BITS, inner);
  }
}

static void keep_house(Cache *cache) {
  if (cache->runs >= cache->next_retry) {
    cache->next_retry *= RETRY_FACTOR;
    for (uint32_t site = 0; site < cache->site_count; site++) {
      for (uint32_t arm = cache->sites[site].first_arm; arm < arms_end(cache, site); arm++)
        cache->arms[arm] = (Arm){cache->visits[site], 0, false};
    }
  }
  const Context *cx = cache->m->rt->cx;
  size_t words = cache->nodes.count +
                 3 * ((size_t)cache->children.capacity + cache->leaf_ids.capacity) +
                 (size_t)cache->leaf_keys.count * 2 * cache->width;
  // The states need the memory more.
  if (words < MIN(cache->tuning->cache_words, cx->bytes_limit / sizeof(uint32_t) / 8)) return;
  cache_clear(cache);
  cache->counters->cache_flushes++;
}

bool cache_run(Cache *cache, uint32_t program) {
  enum { RUNS_PER_INSPECTION = 16 };
  if (++cache->runs % RUNS_PER_INSPECTION == 0) keep_house(cache);
  uint32_t site = cache->site_count - cache->program_count + program;
  cache->visits[site]++;
  cache->program = cache->programs[program];
  cache->m->found = false;
  cache->members.count = 0;
  finish_way(cache, (Way){program, site, cache->sites[site].first_arm, 0},
             skip_reads(cache, cache->nodes.items[program]));
  return cache->m->found;
}
