// Replays a trace from a file: ITF, a JSON result, or a JSON array of steps.
#pragma once

#include "trace/replay.h"

typedef struct {
  ReplayOutcome outcome;
  Trace trace; // the steps that follow; unless valid, its length is the index of the first bad one
  const char *reason;
  StepHint hint;      // what the file says of the bad step
  Step *closing_step; // for the caller to fill, if the trace is a lasso that moves
} Replayed;

// Reports, and raises FAULT_REPORTED, if the file holds no trace. Each step must give every
// variable; its label, arguments and picks only guide the replay.
Replayed trace_file_replay(Plain *plain, const Source *source);
