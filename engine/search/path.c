// Replays paths, which under symmetry must first be made executions.
#include "search/path.h"

#include "trace/replay.h"

#include <string.h>

typedef struct {
  const Renamer *renamer;
  const Value *wanted;
  Value *next, *scratch;
  Renaming renaming; // that makes `next` the wanted state
  bool is_found;
} Unfolding;

static bool on_successor(void *data, const Value *state) {
  Unfolding *u = data;
  size_t bytes = u->renamer->symmetry->variable_count * sizeof *state;
  memcpy(u->scratch, state, bytes);
  u->renaming = represent_state(u->renamer, u->scratch);
  u->is_found = memcmp(u->scratch, u->wanted, bytes) == 0;
  if (u->is_found) memcpy(u->next, state, bytes);
  return u->is_found;
}

static void recall_step(Levels *levels, Words path, uint32_t to) {
  levels_recall(levels, to > 0 ? path.items[to - 1] : NO_STATE);
}

// The states, one after another, of an execution along a path of representatives. A successor of
// one representative is only a renaming of the next, so the execution follows the successors, and
// is then renamed as a whole to end in the very state that was found.
static const Value *unfold(Levels *levels, Words path, bool renames) {
  const Model *model = levels->model;
  size_t count = model->variables.count;
  Renamer renamer = renamer_new(levels->symmetry, levels->plain->values);
  Value *states = NEW_ARRAY(model->arena, Value, (path.count + 1) * count);
  Unfolding u = {.renamer = &renamer, .scratch = states + path.count * count};
  for (uint32_t i = 0; i < path.count; i++) {
    u.wanted = levels_decode(levels, path.items[i]);
    u.next = states + i * count;
    u.is_found = false;
    recall_step(levels, path, i);
    plain_successors(levels->plain, i > 0 ? &model->step : &model->init,
                     i > 0 ? u.next - count : NULL,
                     &(ActionHooks){.data = &u, .successor = on_successor});
    if (!u.is_found) path_fail(levels, "no renaming of one of its states follows");
  }
  for (uint32_t i = 0; i < path.count && renames; i++)
    rename_state(&renamer, &u.renaming, states + i * count);
  return states;
}

_Noreturn void path_fail(const Levels *levels, const char *why) {
  context_raise(levels->cx, FAULT_INTERNAL, NO_SPAN, "a counterexample does not replay: %s", why);
}

Trace path_replay(Levels *levels, Words path, bool is_exact) {
  Trace trace = {0};
  const Value *unfolded =
      levels->symmetry ? unfold(levels, path, is_exact || !levels->symmetry->may_break) : NULL;
  for (uint32_t i = 0; i < path.count; i++) {
    const Value *before = trace.count > 0 ? trace.items[trace.count - 1].state : NULL;
    const Value *after = unfolded ? unfolded + (size_t)i * levels->model->variables.count
                                  : levels_decode(levels, path.items[i]);
    Step step;
    recall_step(levels, path, i);
    if (replay_step(levels->plain, before, after, NULL, &step) != REPLAY_VALID) {
      path_fail(levels, "one of its states does not follow");
    }
    ARENA_PUSH(levels->model->arena, trace, step);
  }
  return trace;
}

typedef struct {
  Plain *plain;
  const Value *wanted;
  bool describes;
  Step step;
} Following;

// The wanted state itself is best, since then the execution keeps to the states that were searched.
static bool on_view(void *data, const Value *state) {
  Following *f = data;
  const Model *model = f->plain->rt->model;
  size_t count = model->variables.count;
  for (uint32_t i = 0; i < count; i++) {
    if (state[i] != f->wanted[i] && !model->variables.items[i].is_outside_view) return false;
  }
  bool is_same = memcmp(state, f->wanted, count * sizeof *state) == 0;
  if (f->step.state && !is_same) return false;
  f->step = f->describes
                ? step_describe(f->plain, f->plain->state ? &model->step : &model->init, state)
                : (Step){.state = arena_copy(model->arena, state, count, sizeof *state)};
  return is_same;
}

Trace path_follow_view(Levels *levels, Words path, bool describes) {
  const Model *model = levels->model;
  Trace trace = {0};
  for (uint32_t i = 0; i < path.count; i++) {
    Following f = {levels->plain, levels_decode(levels, path.items[i]), describes, {0}};
    recall_step(levels, path, i);
    plain_successors(levels->plain, i > 0 ? &model->step : &model->init, last_state(trace),
                     &(ActionHooks){.data = &f, .successor = on_view});
    if (!f.step.state) return (Trace){0};
    ARENA_PUSH(model->arena, trace, f.step);
  }
  return trace;
}
