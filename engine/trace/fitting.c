// Two searches take turns. A depth-first one soon finds an execution if the log forces few second
// thoughts, however many others fit. The sweep (log_sweep.h) settles the rest in bounded memory.
#include "trace/fitting.h"

#include "base/edition.h"
#include "trace/log_shortcut.h"
#include "trace/log_sweep.h"

#include <string.h>

enum {
  HEAD_START = 4,      // expansions of the depth-first search, for each step of the log
  TURN = 1000,         // expansions
  MOST_NODES = 100000, // beyond those of the head start
};

typedef struct Node {
  struct Node *parent;
  const Value *position, *key; // NULL before the first step
  uint32_t length;             // of the execution that ends here
  bool has_given_one;
} Node;

// Over pairs of a step and a key. A pair is first asked for one successor, since most logs need no
// more, and for the rest only when that one has led nowhere.
typedef struct {
  Arena *arena;
  Stepper *stepper;
  Pool keys;
  Table seen; // by key and step
  VEC(Node *) pending;
  VEC(Node *) furthest;
  Node *from;
} Descent;

static bool on_position(void *data, const Value *position, const Value *key) {
  Descent *d = data;
  const Stepper *stepper = d->stepper;
  const LogStep *step = stepper->log->steps + d->from->length;
  key = pool_intern(&d->keys, key, stepper->size);
  if (table_get(&d->seen, key, step)) return false;
  Node *node = NEW(d->arena, Node);
  position = stepper->needs ? arena_copy(d->arena, position, stepper->size, 1) : key;
  *node = (Node){d->from, position, key, d->from->length + 1, false};
  table_put(d->arena, &d->seen, key, step, node);
  if (node->length > d->furthest.items[0]->length) d->furthest.count = 0;
  if (d->furthest.count == 0 ||
      (d->furthest.count < MOST_ENDS && node->length == d->furthest.items[0]->length))
    ARENA_PUSH(d->arena, d->furthest, node);
  bool is_first = !d->from->has_given_one;
  d->from->has_given_one = true;
  if (is_first) ARENA_PUSH(d->arena, d->pending, d->from);
  ARENA_PUSH(d->arena, d->pending, node);
  return is_first;
}

// Works until the stepper has made this many expansions in all. Returns whether it is finished.
static bool descend(Descent *d, uint64_t expansions) {
  while (d->pending.count > 0 && d->furthest.items[0]->length < d->stepper->length) {
    if (d->stepper->expansions >= expansions) return false;
    d->from = d->pending.items[--d->pending.count];
    stepper_expand(d->stepper, d->from->length, d->from->position, on_position, d);
  }
  return true;
}

static KeyPath descent_path(const Descent *d) {
  const Node *end = d->furthest.items[0];
  uint64_t least = UINT64_MAX;
  for (uint32_t i = 0; i < d->furthest.count && d->furthest.count > 1; i++) {
    const Node *node = d->furthest.items[i];
    uint64_t distance = stepper_distance(d->stepper, node->length, node->position);
    if (distance < least) end = node;
    least = MIN(least, distance);
  }
  KeyPath path = {NEW_ARRAY(d->arena, const Value *, end->length), end->length};
  for (; end->parent; end = end->parent) path.keys[end->length - 1] = end->key;
  return path;
}

// Returns whether the depth-first search has the answer. If not, the sweep is finished.
static bool take_turns(Descent *d, Sweep *sweep, uint64_t head_start) {
  Stepper *stepper = d->stepper;
  uint64_t next_shortcut = 2 * head_start;
  while (!sweep_run(sweep, stepper->expansions + TURN)) {
    if (d->seen.count < head_start + MOST_NODES && descend(d, stepper->expansions + TURN))
      return true;
    if (stepper->expansions < next_shortcut) continue;
    if (log_step_is_impossible(stepper, d->furthest.items[0]->length, next_shortcut)) return true;
    next_shortcut *= 2;
  }
  return false;
}

// Finds an execution that fits as many steps as any does. Returns false if it was lost again.
static bool search(Arena *arena, Stepper *stepper, KeyPath *path) {
  Descent d = {.arena = arena, .stepper = stepper, .keys = {.arena = arena}};
  Node *root = NEW(arena, Node);
  ARENA_PUSH(arena, d.pending, root);
  ARENA_PUSH(arena, d.furthest, root);
  uint64_t head_start = (uint64_t)HEAD_START * stepper->length + TURN;
  if (!descend(&d, IS_FULL_EDITION ? head_start : UINT64_MAX) && IS_FULL_EDITION) {
    Sweep *sweep = sweep_new(arena, stepper);
    bool is_settled = take_turns(&d, sweep, head_start);
    bool is_found = !is_settled && sweep_find_path(sweep, path);
    sweep_free(sweep);
    if (!is_settled) return is_found;
  }
  *path = descent_path(&d);
  return true;
}

typedef struct {
  Stepper *stepper;
  const Value *key; // to go to next
  Value *position;  // that it has come to
  Trace *trace;
} Retracing;

static bool describe_if_taken(void *data, const Value *position, const Value *key) {
  const Retracing *r = data;
  Plain *plain = r->stepper->plain;
  const Model *model = plain->rt->model;
  if (memcmp(key, r->key, r->stepper->size) != 0) return false;
  Step step = step_describe(plain, plain->state ? &model->step : &model->init, position);
  r->trace->items[r->trace->count++] = step;
  memcpy(r->position, position, r->stepper->size);
  return true;
}

// Takes the steps again from whole states, and returns whether they all follow.
static bool retrace(Arena *arena, Stepper *stepper, KeyPath path, Trace *trace) {
  uint32_t count = MIN(path.count, stepper->log->count);
  *trace = (Trace){NEW_ARRAY(stepper->plain->rt->model->arena, Step, count), 0, count};
  Retracing r = {stepper, NULL, arena_alloc(arena, stepper->size + 1, 1), trace};
  Value *from = arena_alloc(arena, stepper->size + 1, 1);
  for (uint32_t i = 0; i < count && trace->count == i; i++) {
    r.key = path.keys[i];
    memcpy(from, r.position, stepper->size);
    stepper_expand(stepper, i, i > 0 ? from : NULL, describe_if_taken, &r);
  }
  return trace->count == count;
}

// Another order of a fold might have let an execution through.
static void check_order(Plain *plain, Log *log, bool merges) {
  const Model *model = plain->rt->model;
  if (!plain_seeks_order(plain, model->init.function->body) &&
      !plain_seeks_order(plain, model->step.function->body))
    return;
  Arena arena = {.cx = plain->rt->cx};
  Stepper *stepper = stepper_new(&arena, plain, log, merges);
  stepper->checks_order = true;
  search(&arena, stepper, &(KeyPath){0});
  arena_free(&arena);
}

// Returns false if there is no answer. Positions with one key may still differ in their run-time
// errors and their guesses, which only a search that keeps them apart can settle.
static bool try_to_fit(Plain *plain, Log *log, bool merges, Fit *fit) {
  Context *cx = plain->rt->cx;
  Arena arena = {.cx = cx};
  Stepper *stepper = stepper_new(&arena, plain, log, merges);
  KeyPath path = {0};
  bool is_found = search(&arena, stepper, &path) && retrace(&arena, stepper, path, &fit->trace);
  Stepper ended = *stepper;
  arena_free(&arena);
  fit->outcome = REPLAY_VALID;
  if (is_found && path.count == ended.length) return true;
  if (ended.has_fault && !ended.needs) {
    cx->fault = ended.fault;
    context_reraise(cx);
  }
  if (!is_found || ended.has_fault) return false;
  fit->has_guessed = ended.has_guessed;
  fit->is_beyond_bound = ended.is_beyond_bound;
  if (!fit->has_guessed && !fit->is_beyond_bound) check_order(plain, log, merges);
  bool is_open =
      fit->has_guessed || fit->is_beyond_bound || stops_for_doubts(&plain->rt->doubts) != 0;
  fit->outcome = is_open ? REPLAY_UNKNOWN : REPLAY_INVALID;
  return true;
}

Fit fit_log(Plain *plain, Log *log) {
  Fit fit = {0};
  if (try_to_fit(plain, log, true, &fit) || try_to_fit(plain, log, false, &fit)) return fit;
  context_raise(
      plain->rt->cx, FAULT_UNSUPPORTED, plain->rt->model->step.span,
      "a step gave another result when it was taken again, so the log cannot be followed");
}
