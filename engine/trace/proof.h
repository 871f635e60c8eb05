// What the symbolic engine adds to a result.
#pragma once

#include "trace/trace.h"

typedef enum {
  OBLIGATION_NONE,
  OBLIGATION_STEP,        // a step from a state that satisfies the hypothesis breaks it
  OBLIGATION_IMPLICATION, // such a state breaks an invariant
  OBLIGATION_NO_ERROR,    // such a state, or a step from it, has a run-time error
} Obligation;

typedef struct {
  uint32_t max_steps;
  uint32_t depth; // being searched

  const char *reason; // why there is no verdict, where the stop alone does not say
  uint32_t k;         // how many states in a row the proof by induction assumes; 0 if there is none

  // Where --inductive-invariant fails. The trace has been replayed, but its first state may be
  // unreachable.
  Obligation failed;
  const Entry *broken; // NULL for a run-time error
  Trace trace;
  Fault error;
} Proof;
