// A breadth-first search over the steps of a log. Logs repeat themselves, so what a kind of step
// makes of a position is remembered, in a cache that is emptied whenever it is full.
#include "trace/log_sweep.h"

#include "base/edition.h"

#include <string.h>

enum {
  MOST_CACHE_BYTES = 64 << 20,
  CACHE_SHARE_OF_MEMORY = 8,
  CACHE_GROWTH = 3,  // times what it must keep, before emptying it pays
  ENTRY_BYTES = 128, // about what the tables spend on a place, or on a list of successors
};

typedef struct {
  const Value *key, *position;
  uint64_t round; // in which it was last reached
} Place;

typedef VEC(Place *) Places;

typedef struct {
  Arena arena;
  Pool keys;
  Table places;     // by key
  Table successors; // by place and kind of step
  size_t bytes, kept_bytes;
} Cache;

typedef struct {
  Place *place;    // NULL before the first step
  uint32_t origin; // the member of the latest checkpoint that it comes from
} Member;

typedef VEC(Member) Members;

typedef struct {
  uint32_t length; // of the executions that end there
  char *keys;
  uint32_t *origins;
} Checkpoint;

struct Sweep {
  Arena *arena;
  Stepper *stepper;
  const void **kinds; // by step
  Cache cache;
  Places found;
  uint64_t round;

  Members members, next; // before and after the step at hand
  uint32_t length, cursor;
  uint32_t end, stride;
  Arena history;
  VEC(Checkpoint) checkpoints;
};

// Two steps are of one kind if they lead from each position to the same keys.
static void find_kinds(Sweep *s) {
  const Stepper *stepper = s->stepper;
  const Log *log = stepper->log;
  Pool pool = {.arena = s->arena};
  Text text = {.cx = s->arena->cx};
  s->kinds = NEW_ARRAY(s->arena, const void *, stepper->length);
  for (uint32_t i = 0; i < MIN(log->count, stepper->length); i++) {
    text_clear(&text);
    text_char(&text, i == log->loop.start ? 'L' : '-');
    if (stepper->needs) text_bytes(&text, (const char *)&stepper->needs[i], sizeof(VariableSet));
    log->describe(log->data, i, stepper->ignored, &text);
    s->kinds[i] = pool_intern(&pool, text.bytes.items, text.bytes.count);
  }
  text_free(&text);
}

static Place *find_place(Sweep *s, const Value *position, const Value *key) {
  Cache *cache = &s->cache;
  size_t size = s->stepper->size;
  key = pool_intern(&cache->keys, key, size);
  Place *place = table_get(&cache->places, key, NULL);
  if (place) return place;
  place = NEW(&cache->arena, Place);
  place->key = key;
  place->position = s->stepper->needs ? arena_copy(&cache->arena, position, size, 1) : key;
  table_put(&cache->arena, &cache->places, key, NULL, place);
  cache->bytes += 2 * size + ENTRY_BYTES;
  return place;
}

static void empty_cache_if_full(Sweep *s) {
  Context *cx = s->arena->cx;
  size_t room = MIN(MOST_CACHE_BYTES, cx->bytes_limit / CACHE_SHARE_OF_MEMORY);
  if (s->cache.bytes < room || s->cache.bytes / CACHE_GROWTH < s->cache.kept_bytes) return;
  Arena old = s->cache.arena;
  s->cache = (Cache){.arena = {.cx = cx}, .keys = {.arena = &s->cache.arena}};
  for (uint32_t i = 0; i < s->members.count; i++) {
    Place **place = &s->members.items[i].place;
    *place = find_place(s, (*place)->position, (*place)->key);
  }
  s->cache.kept_bytes = s->cache.bytes;
  arena_free(&old);
}

static bool on_position(void *data, const Value *position, const Value *key) {
  Sweep *s = data;
  Place *place = find_place(s, position, key);
  if (s->found.count == 0 || s->found.items[s->found.count - 1] != place)
    VEC_PUSH(s->arena->cx, s->found, place);
  return false;
}

static const Places *successors_of(Sweep *s, const Place *place) {
  Cache *cache = &s->cache;
  const void *kind = s->kinds[s->length];
  Places *known = place ? table_get(&cache->successors, place, kind) : NULL;
  if (known) return known;
  s->found.count = 0;
  stepper_expand(s->stepper, s->length, place ? place->position : NULL, on_position, s);
  known = NEW(&cache->arena, Places);
  known->count = s->found.count;
  known->items = arena_copy(&cache->arena, s->found.items, known->count, sizeof(Place *));
  if (place) table_put(&cache->arena, &cache->successors, place, kind, known);
  cache->bytes += known->count * sizeof(Place *) + ENTRY_BYTES;
  return known;
}

static void add_checkpoint(Sweep *s) {
  size_t size = s->stepper->size;
  Checkpoint checkpoint = {s->length, arena_alloc(&s->history, s->members.count, size),
                           NEW_ARRAY(&s->history, uint32_t, s->members.count)};
  for (uint32_t i = 0; i < s->members.count; i++) {
    memcpy(checkpoint.keys + i * size, s->members.items[i].place->key, size);
    checkpoint.origins[i] = s->members.items[i].origin;
    s->members.items[i].origin = i;
  }
  ARENA_PUSH(&s->history, s->checkpoints, checkpoint);
}

// Starts from one place, after `length` steps, with a checkpoint at every `stride` steps.
static void begin(Sweep *s, Place *place, uint32_t length, uint32_t end, uint32_t stride) {
  arena_free(&s->history);
  s->history = (Arena){.cx = s->arena->cx};
  s->checkpoints.count = s->checkpoints.capacity = 0;
  s->members.count = s->next.count = s->cursor = 0;
  VEC_PUSH(s->arena->cx, s->members, (Member){place, 0});
  s->round++;
  s->length = length;
  s->end = end;
  s->stride = stride;
}

Sweep *sweep_new(Arena *arena, Stepper *stepper) {
  full_edition_only();
  Sweep *s = NEW(arena, Sweep);
  *s = (Sweep){.arena = arena,
               .stepper = stepper,
               .cache = {.arena = {.cx = arena->cx}, .keys = {.arena = &s->cache.arena}},
               .history = {.cx = arena->cx}};
  find_kinds(s);
  // The square root makes the checkpoints as many as the steps between two of them.
  uint32_t stride = 1;
  while ((uint64_t)stride * stride < stepper->length) stride++;
  begin(s, NULL, 0, stepper->length, stride);
  return s;
}

static void advance_member(Sweep *s, Member member) {
  const Places *successors = successors_of(s, member.place);
  context_tick(s->arena->cx);
  for (uint32_t i = 0; i < successors->count; i++) {
    Place *place = successors->items[i];
    if (place->round != s->round) VEC_PUSH(s->arena->cx, s->next, (Member){place, member.origin});
    place->round = s->round;
  }
}

bool sweep_run(Sweep *s, uint64_t expansions) {
  while (s->length < s->end) {
    while (s->cursor < s->members.count) {
      if (s->stepper->expansions >= expansions) return false;
      advance_member(s, s->members.items[s->cursor++]);
    }
    if (s->next.count == 0) break;
    Members spare = s->members;
    s->members = s->next;
    s->next = spare;
    s->next.count = s->cursor = 0;
    s->round++;
    if (++s->length % s->stride == 0) add_checkpoint(s);
    empty_cache_if_full(s);
  }
  return true;
}

uint32_t sweep_length(const Sweep *s) { return s->length; }

// Fills in the keys at the checkpoints that the member came through.
static void trace_back(const Sweep *s, Member member, KeyPath path) {
  size_t size = s->stepper->size;
  uint32_t at = member.origin;
  for (uint32_t i = s->checkpoints.count; i-- > 0;) {
    const Checkpoint *checkpoint = &s->checkpoints.items[i];
    path.keys[checkpoint->length - 1] = arena_copy(s->arena, checkpoint->keys + at * size, size, 1);
    at = checkpoint->origins[at];
  }
}

static Member nearest_end(const Sweep *s) {
  uint32_t nearest = 0;
  uint64_t least = UINT64_MAX;
  for (uint32_t i = 0; i < MIN(s->members.count, MOST_ENDS) && least > 0; i++) {
    uint64_t distance =
        stepper_distance(s->stepper, s->length, s->members.items[i].place->position);
    if (distance < least) nearest = i;
    least = MIN(least, distance);
  }
  return s->members.items[nearest];
}

static const Member *find_member(const Sweep *s, const Value *key) {
  for (uint32_t i = 0; i < s->members.count; i++) {
    if (memcmp(s->members.items[i].place->key, key, s->stepper->size) == 0)
      return &s->members.items[i];
  }
  return NULL;
}

// The steps between two checkpoints are swept again, from one place and with a checkpoint at each.
bool sweep_find_path(Sweep *s, KeyPath *path) {
  *path = (KeyPath){NEW_ARRAY(s->arena, const Value *, s->length), s->length};
  if (path->count == 0) return true;
  Member end = nearest_end(s);
  trace_back(s, end, *path);
  path->keys[path->count - 1] = arena_copy(s->arena, end.place->key, s->stepper->size, 1);
  Place *place = NULL;
  for (uint32_t stride = s->stride, length = 0; length < path->count; length = s->end) {
    begin(s, place, length, MIN(length + stride, path->count), 1);
    sweep_run(s, UINT64_MAX);
    const Member *member = s->length == s->end ? find_member(s, path->keys[s->end - 1]) : NULL;
    if (!member) return false;
    trace_back(s, *member, *path);
    place = member->place;
  }
  return true;
}

void sweep_free(Sweep *s) {
  Context *cx = s->arena->cx;
  arena_free(&s->cache.arena);
  arena_free(&s->history);
  VEC_FREE(cx, s->found);
  VEC_FREE(cx, s->members);
  VEC_FREE(cx, s->next);
}
