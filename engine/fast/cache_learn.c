// Grows the cache's trees from the evaluator's recordings.
#include "fast/cache.h"

#include <string.h>

// Where a reference is kept: in `nodes[index]` or, if that is NO_INDEX, under a key in `children`.
typedef struct {
  uint32_t index, key, subkey;
} Edge;

#define NO_INDEX UINT32_MAX
#define CHAINED 0x80000000U // marks a key that leads to an id, and not to a child

static uint32_t edge_get(const Cache *cache, Edge edge) {
  return edge.index == NO_INDEX ? word_table_get(&cache->children, edge.key, edge.subkey)
                                : cache->nodes.items[edge.index];
}

static void edge_set(Cache *cache, Edge edge, uint32_t ref) {
  *(edge.index == NO_INDEX
        ? word_table_entry(cache->f->rt->cx, &cache->children, edge.key, edge.subkey)
        : &cache->nodes.items[edge.index]) = ref;
}

uint32_t cache_allocate(Cache *cache, size_t words) {
  uint32_t at = cache->nodes.count;
  if (words > (UINT32_MAX >> REF_BITS) - at)
    context_raise(cache->f->rt->cx, FAULT_MEMORY, NO_SPAN, "ran out of memory");
  VEC_RESERVE(cache->f->rt->cx, cache->nodes, at + words);
  memset(cache->nodes.items + at, 0, words * sizeof(uint32_t));
  cache->nodes.count += (uint32_t)words;
  return at;
}

// Evaluation is deterministic, so a recording can only extend what the tree has.
static void require_same(const Cache *cache, bool same) {
  if (!same)
    context_raise(cache->f->rt->cx, FAULT_INTERNAL, NO_SPAN,
                  "an action read the state in two ways");
}

// A copy of the node at `old`, or a new one, with an array of `capacity` children.
static uint32_t make_read(Cache *cache, uint32_t old, uint32_t slot, uint32_t capacity) {
  uint32_t at = cache_allocate(cache, (size_t)READ_CHILDREN + capacity);
  uint32_t *node = cache->nodes.items + at;
  node[READ_SLOT] = slot;
  node[READ_ID] = ++cache->next_id;
  if (old)
    memcpy(node, cache->nodes.items + old,
           ((size_t)READ_CHILDREN + cache->nodes.items[old + READ_CAPACITY]) * sizeof *node);
  for (uint32_t code = node[READ_CAPACITY]; code < capacity && old; code++) {
    node[READ_CHILDREN + code] = word_table_get(&cache->children, node[READ_ID], code);
  }
  node[READ_CAPACITY] = capacity;
  return at;
}

static Edge learn_read(Cache *cache, Edge edge, uint32_t slot) {
  enum { SPARSEST = 8 };
  uint32_t ref = edge_get(cache, edge);
  uint32_t at = ref >> REF_BITS;
  require_same(cache, !ref || (ref % (1 << REF_BITS) == REF_READ &&
                               cache->nodes.items[at + READ_SLOT] == slot));
  uint32_t code = cache->f->layout.codes.items[slot];
  uint32_t count = ref ? cache->nodes.items[at + READ_COUNT] : 0;
  bool fits = ref && code < cache->nodes.items[at + READ_CAPACITY];
  bool is_dense = code < cache->tuning->dense_children || code / SPARSEST < count;
  if (!ref || (!fits && is_dense)) {
    at = make_read(cache, at, slot, is_dense ? 2U << (31 - __builtin_clz(code | 1)) : 0);
    edge_set(cache, edge, at << REF_BITS | REF_READ);
  }
  uint32_t *node = cache->nodes.items + at;
  Edge child = {code < node[READ_CAPACITY] ? at + READ_CHILDREN + code : NO_INDEX, node[READ_ID],
                code};
  if (edge_get(cache, child)) return child;
  node[READ_COUNT]++;
  cache->counters->hashed_children += child.index == NO_INDEX;
  return child;
}

static uint32_t chain(Cache *cache, uint32_t key, uint32_t word, bool adds) {
  uint32_t next = word_table_get(&cache->children, key, word);
  if (next || !adds) return next;
  return *word_table_entry(cache->f->rt->cx, &cache->children, key, word) = ++cache->next_id;
}

// Each word of members that matter leads from one id to the next. Empty words at the end are left
// out, so that the key stays the same when the set gains a word.
bool cache_view_key(Cache *cache, uint32_t view, bool adds, uint32_t key[2]) {
  const uint32_t *node = cache->nodes.items + view;
  const Part *set = &cache->f->layout.parts.items[node[VIEW_PART]];
  uint32_t taken = 0;
  key[0] = node[VIEW_ID];
  key[1] = 0;
  for (uint32_t i = 0; i < set->present.count; i++) {
    uint32_t members =
        set->present.items[i] & (i < node[VIEW_WORDS] ? ~node[VIEW_IGNORED + i] : ~0U);
    for (; members && taken < i; taken++, key[1] = 0) {
      key[0] = chain(cache, key[0] | CHAINED, key[1], adds);
      if (!key[0]) return false;
    }
    if (members) key[1] = members;
  }
  return true;
}

// `event` is the part, the word count and the members that made no difference.
static Edge learn_view(Cache *cache, Edge edge, const uint32_t *event) {
  uint32_t ref = edge_get(cache, edge);
  uint32_t at = ref >> REF_BITS;
  const uint32_t *old = cache->nodes.items + at;
  require_same(cache, !ref || (ref % (1 << REF_BITS) == REF_OTHER && old[0] == EVENT_VIEW &&
                               old[VIEW_PART] == event[0]));
  if (!ref || old[VIEW_WORDS] < event[1]) {
    uint32_t grown = cache_allocate(cache, (size_t)VIEW_IGNORED + event[1]);
    uint32_t *node = cache->nodes.items + grown;
    old = cache->nodes.items + at;
    if (ref) memcpy(node, old, ((size_t)VIEW_IGNORED + old[VIEW_WORDS]) * sizeof *node);
    if (!ref) node[VIEW_ID] = ++cache->next_id;
    node[0] = EVENT_VIEW;
    node[VIEW_PART] = event[0];
    node[VIEW_WORDS] = event[1];
    at = grown;
    edge_set(cache, edge, at << REF_BITS | REF_OTHER);
    cache->counters->view_nodes += !ref;
  }
  for (uint32_t i = 0; i < event[1]; i++) cache->nodes.items[at + VIEW_IGNORED + i] |= event[2 + i];
  uint32_t key[2];
  cache_view_key(cache, at, true, key);
  return (Edge){NO_INDEX, key[0], key[1]};
}

// Routes are interned in two steps, by site and then by choice.
uint32_t cache_route(Cache *cache, uint32_t parent, uint32_t site, uint32_t choice) {
  Context *cx = cache->f->rt->cx;
  VEC_RESERVE(cx, cache->routes, cache->routes.count + 1);
  uint32_t *fork = word_table_entry(cx, &cache->route_ids, parent, site);
  if (!*fork) *fork = ++cache->next_id;
  uint32_t *route = word_table_entry(cx, &cache->route_ids, *fork | CHAINED, choice);
  if (*route) return *route;
  const Site *at = &cache->compiler->sites.items[site];
  cache->routes.items[cache->routes.count] =
      (Route){parent, choice, at->first_arm + (at->kind == SITE_PICK ? 0 : choice),
              cache->routes.items[parent].depth + 1};
  return *route = cache->routes.count++;
}

static uint32_t make_node(Cache *cache, const uint32_t *event, size_t words) {
  uint32_t at = cache_allocate(cache, words);
  cache->nodes.items[at] = event[0];
  cache->nodes.items[at + FORK_SITE] = event[1];
  return at;
}

static uint32_t make_fork(Cache *cache, const uint32_t *event, uint32_t route) {
  uint32_t site = event[1];
  uint32_t count = event[2];
  if (count == 0) return REF_NOTHING;
  uint32_t at = make_node(cache, event, FORK_WORDS + 2 * (size_t)count + 2);
  uint32_t *node = cache->nodes.items + at;
  node[FORK_COUNT] = count;
  node[FORK_WAYS] = at + FORK_WORDS;
  node[FORK_TALLIES] = 1;
  uint32_t *routes = node + FORK_WORDS + count;
  for (uint32_t i = 0; i < count; i++) routes[i] = cache_route(cache, route, site, event[3 + i]);
  routes[count] = site;
  routes[count + 1] = cache->compiler->sites.items[site].kind == SITE_PICK ? count : 1;
  return at << REF_BITS | REF_OTHER;
}

static uint32_t make_set_fork(Cache *cache, const uint32_t *event) {
  uint32_t at = make_node(cache, event, FORK_SET_WORDS);
  cache->nodes.items[at + FORK_SET_PART] = event[2];
  return at << REF_BITS | REF_OTHER;
}

static uint32_t make_test(Cache *cache, const uint32_t *event, uint32_t route) {
  uint32_t at = make_node(cache, event, TEST_WORDS);
  for (uint32_t i = 0; i < 2; i++)
    cache->nodes.items[at + TEST_ROUTES + i] = cache_route(cache, route, event[1], i);
  return at << REF_BITS | REF_OTHER;
}

// The fork that a way leads to with no read, unless that is to be bypassed; or NULL.
static const uint32_t *inner_fork(const Cache *cache, uint32_t ref) {
  const uint32_t *node = cache->nodes.items + (ref >> REF_BITS);
  if ((ref & REF_TAG) != REF_OTHER || node[0] != EVENT_FORK) return NULL;
  const Site *site = &cache->compiler->sites.items[node[FORK_SITE]];
  return cache->compiler->arms.items[site->first_arm].is_off ? NULL : node;
}

static void add_tallies(const Cache *cache, const uint32_t *fork, uint32_t *tallies,
                        uint32_t *count) {
  const uint32_t *more = cache->nodes.items + fork[FORK_WAYS] + 2 * (size_t)fork[FORK_COUNT];
  for (uint32_t i = 0; i < 2 * fork[FORK_TALLIES]; i += 2) {
    uint32_t at = 0;
    while (at < 2 * *count && tallies[at] != more[i]) at += 2;
    *count += at == 2 * *count;
    tallies[at] = more[i];
    tallies[at + 1] += more[i + 1];
  }
}

static void flatten_fork(Cache *cache, uint32_t fork) {
  uint32_t old = cache->nodes.items[fork + FORK_COUNT];
  uint32_t ways = cache->nodes.items[fork + FORK_WAYS];
  size_t count = 0;
  size_t most_tallies = cache->nodes.items[fork + FORK_TALLIES];
  bool changes = false;
  for (uint32_t i = 0; i < old; i++) {
    uint32_t ref = cache->nodes.items[ways + i];
    const uint32_t *inner = inner_fork(cache, ref);
    count += inner ? inner[FORK_COUNT] : ref != REF_NOTHING;
    most_tallies += inner ? inner[FORK_TALLIES] : 0;
    changes |= inner || ref == REF_NOTHING;
  }
  if (!changes) return;
  uint32_t at =
      cache_allocate(cache, 2 * (count + MIN(most_tallies, cache->compiler->sites.count)));
  uint32_t *nodes = cache->nodes.items;
  uint32_t *kept = nodes + at;
  uint32_t tallies = 0;
  add_tallies(cache, nodes + fork, nodes + at + 2 * count, &tallies);
  for (uint32_t i = 0; i < old; i++) {
    if (nodes[ways + i] == REF_NOTHING) continue;
    const uint32_t *inner = inner_fork(cache, nodes[ways + i]);
    const uint32_t *from = nodes + (inner ? inner[FORK_WAYS] : ways + i);
    uint32_t taken = inner ? inner[FORK_COUNT] : 1;
    memcpy(kept, from, taken * sizeof *kept);
    memcpy(kept + count, from + (inner ? taken : old), taken * sizeof *kept);
    kept += taken;
    if (inner) add_tallies(cache, inner, nodes + at + 2 * count, &tallies);
  }
  assert(kept == nodes + at + count);
  nodes[fork + FORK_COUNT] = (uint32_t)count;
  nodes[fork + FORK_WAYS] = at;
  nodes[fork + FORK_TALLIES] = tallies;
}

// The read that a way starts with, or NULL.
static const uint32_t *first_read(const Cache *cache, uint32_t edge) {
  uint32_t ref = cache->nodes.items[edge];
  return (ref & REF_TAG) == REF_READ ? cache->nodes.items + (ref >> REF_BITS) : NULL;
}

// Fills in the entry at `at` for the ways from `first` on that start by reading this slot. Returns
// whether it rules out enough to pay.
static bool prefilter_slot(Cache *cache, uint32_t at, uint32_t slot, uint32_t first,
                           uint32_t count) {
  enum { MOST_CODES = 64 };
  uint64_t masks[MOST_CODES + 1];
  uint32_t capacity = 0;
  memset(masks, 0xFF, sizeof masks);
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t *read = first_read(cache, first + i);
    for (uint32_t code = 0;
         read && read[READ_SLOT] == slot && code < MIN(read[READ_CAPACITY], MOST_CODES); code++) {
      if (read[READ_CHILDREN + code] != REF_NOTHING) continue;
      masks[code] &= ~(1ULL << i);
      capacity = MAX(capacity, code + 1);
    }
  }
  if (capacity == 0) return false;
  uint32_t kept = cache_allocate(cache, 2 * ((size_t)capacity + 1));
  memcpy(cache->nodes.items + kept, masks, (capacity + 1) * sizeof *masks);
  cache->nodes.items[at + PREFILTER_SLOT] = slot;
  cache->nodes.items[at + PREFILTER_CAPACITY] = capacity;
  cache->nodes.items[at + PREFILTER_MASKS] = kept;
  return true;
}

// Returns where the prefilter for the next ways goes.
static uint32_t prefilter_ways(Cache *cache, uint32_t at, uint32_t first, uint32_t count) {
  uint32_t end = at + 1;
  uint32_t slots[INTERLEAVED];
  for (uint32_t i = 0; i < count; i++) {
    const uint32_t *read = first_read(cache, first + i);
    slots[i] = read ? read[READ_SLOT] : UINT32_MAX;
    uint32_t earliest = 0;
    while (slots[earliest] != slots[i]) earliest++;
    if (!read || earliest < i || !prefilter_slot(cache, end, slots[i], first, count)) continue;
    cache->nodes.items[at]++;
    end += PREFILTER_WORDS;
  }
  return end;
}

void cache_simplify_fork(Cache *cache, uint32_t fork) {
  enum { FEWEST_WAYS = 4 };
  cache->nodes.items[fork + FORK_PREFILTER] = 0;
  flatten_fork(cache, fork);
  uint32_t count = cache->nodes.items[fork + FORK_COUNT];
  uint32_t ways = cache->nodes.items[fork + FORK_WAYS];
  if (cache->nodes.items[fork + FORK_TAKEN] <= cache->tuning->hot_fork || count < FEWEST_WAYS)
    return;
  uint32_t prefilter =
      cache_allocate(cache, (size_t)count * PREFILTER_WORDS + count / INTERLEAVED + 1);
  for (uint32_t done = 0, at = prefilter; done < count; done += INTERLEAVED)
    at = prefilter_ways(cache, at, ways + done, MIN(count - done, INTERLEAVED));
  cache->nodes.items[fork + FORK_PREFILTER] = prefilter;
  cache->counters->sieves++;
}

static uint32_t make_leaf(Cache *cache, Value key) {
  Context *cx = cache->f->rt->cx;
  uint32_t ref = word_table_get(&cache->leaf_ids, key, 0);
  if (ref) return ref;
  size_t stride = LEAF_MASKS + 2 * (size_t)cache->width;
  uint32_t leaf = cache->leaf_keys.count;
  VEC_RESERVE(cx, cache->leaves, (leaf + 1) * stride);
  VEC_PUSH(cx, cache->leaf_keys, key);
  cache->leaves.items[leaf * stride + LEAF_VERSION] = 0;
  return *word_table_entry(cx, &cache->leaf_ids, key, 0) = leaf << REF_BITS | REF_LEAF;
}

void cache_learn(Cache *cache, Way way) {
  assert(cache->f->log.count > 0 && way.edge < cache->nodes.count);
  Edge at = {way.edge, 0, 0};
  const uint32_t *event = cache->f->log.items;
  while (event[0] == EVENT_READ || event[0] == EVENT_VIEW) {
    at =
        event[0] == EVENT_READ ? learn_read(cache, at, event[1]) : learn_view(cache, at, event + 1);
    event += event[0] == EVENT_READ ? 2 : 3 + event[2];
  }
  // A view that has just learnt to ignore a member may lead to what is known already.
  if (edge_get(cache, at)) return;
  switch (event[0]) {
  case EVENT_NOTHING: edge_set(cache, at, REF_NOTHING); break;
  case EVENT_FOUND: edge_set(cache, at, REF_FOUND); break;
  case EVENT_SUCCESSOR: edge_set(cache, at, make_leaf(cache, event[1])); break;
  case EVENT_FORK: edge_set(cache, at, make_fork(cache, event, way.route)); break;
  case EVENT_FORK_SET: edge_set(cache, at, make_set_fork(cache, event)); break;
  default: edge_set(cache, at, make_test(cache, event, way.route));
  }
}

static bool write_onto(Layout *layout, const Object *key, int fill) {
  memset(layout->next.items, fill, layout->next.count * sizeof(uint32_t));
  return layout_write(layout, key->items + 1, key->count - 1U);
}

const uint32_t *cache_refresh_leaf(Cache *cache, uint32_t leaf) {
  Layout *layout = &cache->f->layout;
  const Object *key = object_of(layout->values, cache->leaf_keys.items[leaf]);
  if (!write_onto(layout, key, 0)) { // this may add bits, and even a word
    cache->f->labels.items[key->items[0]].fired++;
    batch_withhold(layout->batch);
    return NULL;
  }
  size_t stride = LEAF_MASKS + 2 * (size_t)layout->next.count;
  if (cache->width != layout->next.count) {
    VEC_RESERVE(layout->cx, cache->leaves, cache->leaf_keys.count * stride);
    memset(cache->leaves.items, 0, cache->leaf_keys.count * stride * sizeof(uint32_t));
    cache->width = layout->next.count;
  }
  uint32_t *words = cache->leaves.items + leaf * stride;
  for (uint32_t i = 0; i < cache->width; i++) words[LEAF_MASKS + 2 * i + 1] = layout->next.items[i];
  write_onto(layout, key, 0xFF);
  assert(cache->width == layout->next.count);
  for (uint32_t i = 0; i < cache->width; i++) words[LEAF_MASKS + 2 * i] = layout->next.items[i];
  words[LEAF_VERSION] = layout->version;
  words[LEAF_LABEL] = key->items[0];
  return words;
}
