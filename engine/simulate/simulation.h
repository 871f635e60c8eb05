// Random simulation. It can refute, and can reach observations, but never proves an invariant.
#pragma once

#include "search/search.h"

typedef struct {
  uint64_t seed;
  uint32_t max_samples;
  uint32_t kept_traces; // how many of the first runs to keep
} SimulationOptions;

typedef struct Simulation Simulation;
typedef VEC(Trace) Traces;

Simulation *simulation_new(Plain *plain, SearchOptions search, SimulationOptions options);
// As `search_run`.
bool simulation_run(Simulation *simulation, double until);
Result *simulation_result(Simulation *simulation);
Traces simulation_traces(const Simulation *simulation);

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
