// Replays a trace from a file: ITF, a JSON result, or a JSON array of steps.
#pragma once

#include "check/trace_steps.h"

typedef struct {
  ReplayOutcome outcome;
  Trace trace; // the steps that follow; unless valid, its length is the index of the first bad one
  const char *reason;
  Stops stops;             // if the outcome is unknown, and not for a pick that had to be guessed
  Span place;              // of the bad step in the file
  StepHint hint;           // what the file says of that
  const struct Miss *miss; // how the trace's last state fails to go on as a log says; or NULL
  // For the caller to fill, if the trace is a lasso.
  uint32_t loop;
  Step *closing_step; // NULL if it stutters
  bool repeats_loop;  // the trace's last step is the closing one
} Replayed;

// Reports, and raises FAULT_REPORTED, if the file holds no trace. Each step must give every
// variable; its label, arguments and picks only guide the replay.
Replayed trace_file_replay(Plain *plain, const Source *source);
Replayed trace_steps_replay(Plain *plain, FileSteps steps);
// Quint writes the states that a script passes through. If the initial action is one, this drops
// those, with a warning.
FileSteps trace_skip_script(Plain *plain, FileSteps steps);
