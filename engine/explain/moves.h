// What can happen next, and what keeps the rest from happening.
#pragma once

#include "explain/why.h"
#include "trace/replay.h"

typedef struct {
  Step attempt; // has no state
  Why why;
} BlockedMove;

typedef struct {
  Trace enabled;
  VEC(BlockedMove) blocked; // leaving out an action that can be taken in another way
  bool truncated;
} Moves;

// After the trace's last state; for an empty trace, the initial states. With a hint, only the
// moves that fit it.
Moves moves_after(Flow *flow, Plain *plain, Trace trace, const StepHint *hint);
