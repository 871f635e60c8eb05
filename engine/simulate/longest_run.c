// A search in depth, which ends at the first run that is long enough or that loops.
#include "simulate/longest_run.h"

#include "base/table.h"

#define ON_PATH UINT32_MAX

// Each state is a tuple. The root of the search stands before the initial states, as VALUE_TRUE.
typedef struct {
  Value state;
  uint32_t first_waiting; // of its successors
  uint32_t height;        // the states in the longest run from it so far, without itself
} Visit;

typedef struct {
  Plain *plain;
  VEC(Visit) path;
  Words waiting;
  WordTable heights; // by state: ON_PATH, or the states in its longest run
  WordTable next;    // by state: the second of that run
  Trace trace;
} Descent;

static const Value *variables_of(const Descent *d, Value state) {
  return state == VALUE_TRUE ? NULL : object_of(d->plain->values, state)->items;
}

static const Entry *action_from(const Descent *d, const Value *state) {
  const Model *model = d->plain->rt->model;
  return state ? &model->step : &model->init;
}

static bool add_waiting(void *data, const Value *state) {
  Descent *d = data;
  Runtime *rt = d->plain->rt;
  VEC_PUSH(rt->cx, d->waiting,
           value_make(&rt->values, KIND_TUPLE, NO_VALUE, state, rt->model->variables.count));
  return false;
}

static void enter(Descent *d, Value state) {
  Context *cx = d->plain->rt->cx;
  VEC_PUSH(cx, d->path, (Visit){state, d->waiting.count, 0});
  *word_table_entry(cx, &d->heights, state, 0) = ON_PATH;
  const Value *variables = variables_of(d, state);
  plain_successors(d->plain, action_from(d, variables), variables,
                   &(ActionHooks){.data = d, .successor = add_waiting});
}

static bool all_runs_are_shorter(Descent *d, uint32_t steps) {
  Context *cx = d->plain->rt->cx;
  for (enter(d, VALUE_TRUE); d->path.count > 0;) {
    context_tick(cx);
    Visit *visit = &d->path.items[d->path.count - 1];
    if ((uint64_t)d->path.count - 1 + visit->height > steps) return false;
    if (d->waiting.count == visit->first_waiting) {
      *word_table_entry(cx, &d->heights, visit->state, 0) = visit->height + 1;
      d->path.count--;
      continue;
    }
    Value successor = d->waiting.items[d->waiting.count - 1];
    uint32_t height = word_table_get(&d->heights, successor, 0);
    if (height == ON_PATH) return false;
    if (height == 0) {
      enter(d, successor);
      continue;
    }
    d->waiting.count--;
    if (height > visit->height) *word_table_entry(cx, &d->next, visit->state, 0) = successor;
    visit->height = MAX(visit->height, height);
  }
  return true;
}

static bool add_step(void *data, const Value *state) {
  Descent *d = data;
  Step step = step_describe(d->plain, action_from(d, d->plain->state), state);
  ARENA_PUSH(d->plain->rt->model->arena, d->trace, step);
  return true;
}

Trace longest_run_below(Plain *plain, uint32_t steps) {
  Context *cx = plain->rt->cx;
  Descent d = {.plain = plain};
  Value state = all_runs_are_shorter(&d, steps) ? word_table_get(&d.next, VALUE_TRUE, 0) : NO_VALUE;
  for (; state; state = word_table_get(&d.next, state, 0)) {
    const Value *before = last_state(d.trace);
    plain_successors(
        plain, action_from(&d, before), before,
        &(ActionHooks){.data = &d, .successor = add_step, .target = variables_of(&d, state)});
  }
  VEC_FREE(cx, d.path);
  VEC_FREE(cx, d.waiting);
  word_table_free(cx, &d.heights);
  word_table_free(cx, &d.next);
  return d.trace;
}
