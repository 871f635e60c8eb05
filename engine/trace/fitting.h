// Searches for an execution that fits a log, which may say little about each step.
#pragma once

#include "trace/replay.h"

// What a log demands of the way in which its steps are taken. `index` is that of a step.
typedef struct {
  void *data;
  uint32_t count;
  const Value *const *states; // NO_VALUE where a variable is left open
  // Whether the successor that `plain->choices` have led to is taken as the log says.
  bool (*admits)(void *data, uint32_t index);
  // For a pick from a set too large to list: pushes the values that the log suggests, and
  // returns whether it allows no other.
  bool (*suggest)(void *data, uint32_t index, const Local *picked);
  uint32_t loop; // the state that the last must lead back to, if that is an earlier one
} Log;

typedef struct {
  ReplayOutcome outcome;
  Trace trace;          // unless valid, an execution that fits as many steps as any does
  bool is_beyond_bound; // the outcome is unknown because of a JSON spec's bound on integers
} Fit;

// Each state is expanded at most once for each step. A run-time error is raised only if no
// execution fits.
Fit fit_log(Plain *plain, const Log *log);
