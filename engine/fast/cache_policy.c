// Decides what is worth caching, by how often it misses.
#include "fast/cache.h"

enum { RETRY_FACTOR = 8, FEW_PROGRAMS = 32 };

void cache_init(Cache *cache, Compiler *compiler, Act **programs, const uint32_t *cost_owners,
                uint32_t count) {
  FastState *f = compiler->f;
  *cache = (Cache){
      .f = f,
      .compiler = compiler,
      .tuning = f->layout.tuning,
      .counters = f->layout.counters,
      .programs = programs,
      .program_count = count,
      .first_root = compiler->arms.count,
      .next_retry = (uint64_t)f->layout.tuning->miss_window * RETRY_FACTOR,
  };
  for (uint32_t i = 0; i < count; i++) {
    compiler_add_site(compiler, SITE_ANY);
    compiler_add_arm(compiler, cost_owners[i]);
  }
  cache_clear(cache);
}

void cache_clear(Cache *cache) {
  Context *cx = cache->f->rt->cx;
  word_table_free(cx, &cache->children);
  word_table_free(cx, &cache->leaf_ids);
  word_table_free(cx, &cache->route_ids);
  cache->nodes.count = cache->leaf_keys.count = cache->width = cache->next_id = 0;
  cache->routes.count = 0;
  cache->f->generation++;
  cache->f->can_read_less = false;
  cache_allocate(cache, cache->program_count);
  for (uint32_t i = 0; i < cache->program_count; i++)
    VEC_PUSH(cx, cache->routes, (Route){.arm = cache->first_root + i});
}

void cache_count_visits(Cache *cache) {
  Compiler *c = cache->compiler;
  Cost *costs = cache->counters->costs;
  for (uint32_t i = 0; costs && i < c->arms.count; i++) {
    const Site *site = &c->sites.items[c->arms.items[i].site];
    costs[c->arms.items[i].cost_owner].visits += site->visits - site->visits_counted;
  }
  for (uint32_t i = 0; i < c->sites.count; i++) {
    Site *site = &c->sites.items[i];
    cache->counters->cache_visits += site->visits - site->visits_counted;
    site->visits_counted = site->visits;
  }
}

static void evaluate_route(Cache *cache, uint32_t route, const Arm *arm, bool records) {
  FastState *f = cache->f;
  uint32_t depth = cache->routes.items[route].depth;
  VEC_RESERVE(f->rt->cx, cache->trail, depth);
  for (uint32_t i = depth; i-- > 0; route = cache->routes.items[route].parent)
    cache->trail.items[i] = cache->routes.items[route].choice;
  cache->counters->cache_misses++;
  context_tick(f->rt->cx);
  if (cache->counters->costs) {
    cache->counters->costs[arm->cost_owner].misses++;
    fast_charge(f, arm->cost_owner);
  }
  act_start(f, cache->program, cache->trail.items, depth, records);
  if (cache->counters->costs) fast_charge(f, NO_COST_OWNER);
}

void cache_bypass(Cache *cache, Way way, uint32_t site) {
  Site *pick = &cache->compiler->sites.items[site];
  pick->visits++;
  evaluate_route(cache, way.route, &cache->compiler->arms.items[pick->first_arm], false);
}

// Every property's tree takes its share of one memory, so among many each is judged sooner.
static uint32_t miss_window(const Cache *cache) {
  enum { MOST_SHRINKING = 32 };
  return cache->tuning->miss_window / MIN(cache->program_count / FEW_PROGRAMS + 1, MOST_SHRINKING);
}

// A miss repeats the way to its fork, so it weighs more when that is the greater part of its cost.
static void charge_miss(Cache *cache, Way way, Arm *arm, uint64_t work_before) {
  enum { LEAST_WORK = 8, WAYS_PER_MISS = 64 };
  const FastState *f = cache->f;
  uint64_t visits = cache->compiler->sites.items[arm->site].visits;
  arm->misses += 1 +
                 (f->trail_work - work_before) / (f->rt->cx->work - f->trail_work + LEAST_WORK) +
                 f->log.count / WAYS_PER_MISS;
  if (arm->misses < miss_window(cache)) return;
  arm->is_off = arm->misses * 2 > visits - arm->visits_before;
  cache->counters->cache_switch_offs += arm->is_off;
  // Among many, a whole tree that never hits is not even worth the walk.
  bool is_useless = way.edge < cache->program_count && arm->misses >= visits - arm->visits_before;
  if (is_useless && cache->program_count >= FEW_PROGRAMS)
    cache->nodes.items[way.edge] = REF_MISSING;
  arm->visits_before = visits;
  arm->misses = 0;
}

bool cache_miss(Cache *cache, Way way) {
  Arm *arm = &cache->compiler->arms.items[cache->routes.items[way.route].arm];
  bool records = !arm->is_off;
  uint64_t work = cache->f->rt->cx->work;
  evaluate_route(cache, way.route, arm, records);
  if (!records) return false;
  cache_learn(cache, way);
  charge_miss(cache, way, arm, work);
  return true;
}

static void retry_arms(Compiler *c) {
  for (uint32_t i = 0; i < c->arms.count; i++) {
    Arm *arm = &c->arms.items[i];
    arm->visits_before = c->sites.items[arm->site].visits;
    arm->misses = 0;
    arm->is_off = false;
  }
}

// A test costs every visit a little, and every tree must be learnt again. So a guard is split only
// while it is behind a good share of the misses, and those are frequent.
static void review_guards(Cache *cache) {
  enum { RUNS_PER_MISS = 4, SHARE_OF_MISSES = 8 };
  Compiler *c = cache->compiler;
  FastState *f = cache->f;
  bool are_frequent =
      f->recordings * RUNS_PER_MISS * cache->program_count > cache->runs - cache->last_review;
  bool has_split = false;
  for (uint32_t i = c->guards.count; i-- > 0;) {
    Act *guard = c->guards.items[i];
    if (are_frequent && guard->source && guard->wide_reads > f->recordings / SHARE_OF_MISSES) {
      if (!has_split) cache_clear(cache);
      has_split = true;
      cache->counters->split_guards += compile_split(c, guard);
    }
    guard->wide_reads = 0;
  }
  if (has_split) retry_arms(c);
  f->recordings = 0;
  cache->last_review = cache->runs;
}

void cache_maintain(Cache *cache) {
  if (cache->f->can_read_less) cache_clear(cache);
  if (cache->f->recordings >= cache->tuning->split_window) review_guards(cache);
  if (cache->runs >= cache->next_retry) {
    cache->next_retry *= RETRY_FACTOR;
    retry_arms(cache->compiler);
  }
  const Context *cx = cache->f->rt->cx;
  size_t words = cache->nodes.count + cache->routes.count * sizeof(Route) / sizeof(uint32_t) +
                 3 * ((size_t)cache->children.capacity + cache->leaf_ids.capacity +
                      cache->route_ids.capacity) +
                 (size_t)cache->leaf_keys.count * 2 * cache->width;
  // The states need the memory more.
  if (words < MIN(cache->tuning->cache_words, cx->bytes_limit / sizeof(uint32_t) / 8)) return;
  cache_clear(cache);
  cache->counters->cache_flushes++;
}
