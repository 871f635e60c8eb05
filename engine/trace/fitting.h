// Searches for an execution that fits a log, which may say little about each step.
#pragma once

#include "trace/log_steps.h"

typedef struct {
  ReplayOutcome outcome;
  Trace trace;          // unless valid, an execution that fits as many steps as any does
  bool is_beyond_bound; // the outcome is unknown because of a JSON spec's bound on integers
  bool has_guessed;     // or because of a pick from a set too large to list
} Fit;

// A run-time error is raised only if no execution fits. If none does and that may depend on an
// order or a side effect, the runtime has that doubt, and the outcome is unknown.
Fit fit_log(Plain *plain, Log *log);
