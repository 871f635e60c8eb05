// Takes a random run again from its choices, in full or as short as will still show a finding.
#pragma once

#include "trace/trace.h"

// A run as the choices of each step (ActionHooks).
typedef VEC(Words) Trails;

// Takes the run with the plain evaluator, as far as it goes.
Trace run_replay(Plain *plain, Trails trails);

typedef struct {
  void *data;
  // `before` is NULL for the first state.
  bool (*shows)(void *data, const Value *before, const Value *state);
  bool (*allowed)(void *data, const Value *before, const Value *state);
} RunGoal;

// Drops steps for as long as some state of the run `shows` the finding and all before it are
// `allowed`. Returns no steps if the run does not show it in the first place.
Trace run_shorten(Plain *plain, Trails trails, RunGoal goal);
