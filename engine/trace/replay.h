// Checks with the plain evaluator that one state follows from another.
#pragma once

#include "trace/result.h"

// What a trace from outside says about a step. It guides the replay, and is never trusted.
typedef struct {
  void *data;
  const char *label; // or NULL
  // The value that it gives for an argument or a pick, or NO_VALUE.
  Value (*value)(void *data, const char *name, const Type *type);
} StepHint;

typedef enum {
  REPLAY_INVALID,
  REPLAY_VALID,
  REPLAY_UNKNOWN, // no match among the values guessed from a set too large to list
} ReplayOutcome;

#define NO_LOOP UINT32_MAX

// How a trace goes on for ever.
typedef struct {
  uint32_t start;  // the state that its last leads back to, or NO_LOOP
  bool may_repeat; // the last state may itself be that one again, as other tools write a lasso
} Loop;

// `before` is NULL for an initial state, and `hint` may be. Fills `step` if the outcome is valid.
ReplayOutcome replay_step(Plain *plain, const Value *before, const Value *after,
                          const StepHint *hint, Step *step);
// Pushes likely picks from a set too large to list: the values seen in the two states, and the
// differences of their integers.
void replay_push_guesses(Plain *plain, const Value *before, const Value *after,
                         const Local *picked);
bool step_fits_hint(const Step *step, const StepHint *hint);
bool state_is_deadlocked(Plain *plain, const Value *state);
// Whether the state breaks the invariant, satisfies the observation, or is a deadlock.
bool state_shows(Plain *plain, const Property *property, const Value *state);
