// Replays a trace from a file: ITF, a JSON result, or a JSON array of steps.
#pragma once

#include "explore/replay.h"

typedef struct {
  ReplayOutcome outcome;
  Trace trace; // the steps that follow; unless valid, its length is the index of the first bad one
  const char *reason;
  StepHint hint;      // what the file says of the bad step
  Step *closing_step; // for the caller to fill, if the trace is a lasso that moves
} Replayed;

// Reports, and raises FAULT_REPORTED, if the file holds no trace. Of a result's several traces,
// takes that of a selected invariant. If it `is_partial`, a variable that it lacks, or gives a
// value of another type, takes the first value that fits.
Replayed trace_file_replay(Plain *plain, const Source *source, bool is_partial);
