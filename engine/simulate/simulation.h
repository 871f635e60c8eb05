// Random simulation. It can refute, and can reach observations, but never proves an invariant.
#pragma once

#include "trace/engine.h"

EngineStart simulation_start;

// shorten.c. A run as the choices of each step (ActionHooks).
typedef VEC(Words) Trails;
// Takes the run with the plain evaluator, as far as it goes.
Trace run_replay(Plain *plain, Trails trails);
// Drops steps for as long as some state of the run `shows` the finding and all before it are
// `allowed`.
typedef struct {
  void *data;
  bool (*shows)(void *data, const Value *state);
  bool (*allowed)(void *data, const Value *state);
} RunGoal;
// Returns no steps if the run does not show it in the first place.
Trace run_shorten(Plain *plain, Trails trails, RunGoal goal);
