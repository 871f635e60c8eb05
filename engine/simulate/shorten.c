// Shortens a random run, by leaving out ever smaller stretches of it.
#include "simulate/shorten.h"

#include <string.h>

enum { MOST_WORK = 5 * 1000 * 1000 }; // evaluation steps

typedef struct {
  Plain *plain;
  Trails trails;
  RunGoal goal;
  Trace *trace; // to describe the steps into, if set
  Value *state, *before;
  bool moved;
  uint32_t length; // up to the first state that shows the finding, or 0
} Rerun;

static bool on_successor(void *data, const Value *state) {
  Rerun *rerun = data;
  const Model *model = rerun->plain->rt->model;
  if (rerun->trace)
    ARENA_PUSH(
        model->arena, *rerun->trace,
        step_describe(rerun->plain, rerun->plain->state ? &model->step : &model->init, state));
  memcpy(rerun->before, rerun->state, model->variables.count * sizeof *state);
  memcpy(rerun->state, state, model->variables.count * sizeof *state);
  return rerun->moved = true;
}

static void take_steps(void *data) {
  Rerun *rerun = data;
  const Model *model = rerun->plain->rt->model;
  const RunGoal *goal = &rerun->goal;
  for (uint32_t i = 0; i < rerun->trails.count; i++) {
    ActionHooks hooks = {
        .data = rerun, .successor = on_successor, .trail = &rerun->trails.items[i]};
    rerun->moved = false;
    plain_successors(rerun->plain, i > 0 ? &model->step : &model->init, i > 0 ? rerun->state : NULL,
                     &hooks);
    const Value *before = i > 0 ? rerun->before : NULL;
    if (!rerun->moved || (goal->allowed && !goal->allowed(goal->data, before, rerun->state)))
      return;
    if (!goal->shows || !goal->shows(goal->data, before, rerun->state)) continue;
    rerun->length = i + 1;
    return;
  }
}

// A run-time error on the way only means that this run is no good.
static uint32_t length_to_finding(Plain *plain, Trails trails, RunGoal goal, Trace *trace) {
  Context *cx = plain->rt->cx;
  size_t count = plain->rt->model->variables.count;
  Value *states = memory_new(cx, 2 * count, sizeof(Value));
  Rerun rerun = {plain, trails, goal, trace, states, states + count, false, 0};
  if (!plain_try(plain, take_steps, &rerun) && !fault_is_repeatable(cx->fault.kind))
    context_reraise(cx);
  memory_free(cx, rerun.state);
  return rerun.length;
}

Trace run_replay(Plain *plain, Trails trails) {
  Trace trace = {0};
  length_to_finding(plain, trails, (RunGoal){0}, &trace);
  return trace;
}

// Returns whether the run got shorter.
static bool drop_stretches(Plain *plain, Trails *trails, RunGoal goal, uint32_t size,
                           uint64_t end_of_work) {
  Context *cx = plain->rt->cx;
  uint32_t before = trails->count;
  Trails shorter = {memory_new(cx, before, sizeof(Words)), 0, before};
  for (uint32_t start = 1; start + size <= trails->count && cx->work < end_of_work;) {
    shorter.count = trails->count - size;
    for (uint32_t i = 0; i < shorter.count; i++)
      shorter.items[i] = trails->items[i < start ? i : i + size];
    uint32_t length = length_to_finding(plain, shorter, goal, NULL);
    start += length == 0;
    if (length == 0) continue;
    trails->count = length;
    memcpy(trails->items, shorter.items, length * sizeof(Words));
  }
  VEC_FREE(cx, shorter);
  return trails->count < before;
}

Trace run_shorten(Plain *plain, Trails trails, RunGoal goal) {
  enum { EVERY_SIZE_UP_TO = 8 }; // a detour often takes a few steps to undo
  trails.items = arena_copy(plain->rt->model->arena, trails.items, trails.count, sizeof(Words));
  trails.count = length_to_finding(plain, trails, goal, NULL);
  uint64_t end_of_work = plain->rt->cx->work + MOST_WORK;
  for (bool shrank = true; shrank;) {
    shrank = false;
    for (uint32_t size = MAX(trails.count / 2, EVERY_SIZE_UP_TO); size > 0;
         size = size > 2 * EVERY_SIZE_UP_TO ? size / 2 : size - 1) {
      shrank |= drop_stretches(plain, &trails, goal, size, end_of_work);
    }
  }
  return run_replay(plain, trails);
}
