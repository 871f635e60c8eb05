// What every way of checking a model has in common: its options, and how it is run and watched.
//
// An engine is made by a function of the type `EngineStart`, and lives in the model's arena. It
// works in slices and keeps nothing on the stack between them, so several can take turns.
#pragma once

#include "trace/result.h"

#define NO_LIMIT UINT32_MAX

typedef struct {
  uint32_t max_steps, max_states;
  bool exhaustive; // go on to the last state, whatever is found
  bool settle_all; // go on until every selected property is settled
  bool deadlock;
  const struct Temporal *temporal; // NULL unless the model has temporal properties or a goal
  const struct Tuning *tuning;     // NULL to use the plain evaluator

  // For the exhaustive search:
  uint32_t workers;       // 0 for as many as the host has
  bool measures;          // the cost of each action
  bool suggests_symmetry; // fills the result's `symmetric_sets`
  bool ignores_symmetry;
  // A loop is made of the model's own steps, and is also sought among the states within
  // `max_steps`.
  bool adds_no_stuttering;

  // For a simulation:
  uint64_t seed;
  uint32_t max_samples;
  uint32_t kept_traces; // how many of the first runs to keep
  // As in Quint: a run ends at its finding, and the shortest violations are kept, and then the
  // longest runs. It goes on until it has enough violations, or has reached any observation.
  bool ranks_runs;
  bool keeps_whole_runs; // does not shorten a finding

  // For the symbolic engine:
  bool keeps_script; // fills the result's `script`
} EngineOptions;

typedef struct {
  enum { COUNTS_NOTHING, COUNTS_STATES, COUNTS_STEPS } unit;
  uint64_t count;
  uint32_t depth; // 0 if it counts steps, which are not taken in order of depth
} Progress;

typedef struct Engine Engine;
struct Engine {
  // Works until the clock reaches `until` or it has a query for the solver, and returns whether the
  // result is final. A limit or an error in the spec becomes part of the result: only an internal
  // error is raised as a fault.
  bool (*run)(Engine *engine, double until);
  // What is known so far. This may evaluate and allocate.
  Result *(*result)(Engine *engine);

  // The rest raise no fault.
  Progress (*progress)(const Engine *engine);
  // These three are NULL in an engine that uses no solver. See `engine_query`.
  const char *(*query)(const Engine *engine);
  void (*take_reply)(Engine *engine, const char *bytes, size_t size);
  void (*lose_solver)(Engine *engine, const char *reason);
};

// Copies the options.
typedef Engine *EngineStart(Plain *plain, const EngineOptions *options);

// The commands that await the solver's reply, or NULL. While there are any, the engine needs
// `take_reply` or `lose_solver` to get further.
static inline const char *engine_query(const Engine *engine) {
  return engine->query ? engine->query(engine) : NULL;
}
