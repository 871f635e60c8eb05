// What a check found, and the one place that turns it into a verdict.
#pragma once

#include "explore/proof.h"

typedef enum { VERDICT_UNDETERMINED, VERDICT_PROVED, VERDICT_REFUTED, VERDICT_BAD_SPEC } Verdict;

// X(reason, its name in JSON)
#define STOP_REASONS(X)                                                                            \
  X(PAUSED, "paused")       /* still running */                                                    \
  X(EXHAUSTED, "exhausted") /* every reachable state was checked, and the audit agrees */          \
  X(INDUCTION, "induction") /* every selected property was proved by induction */                  \
  X(NOT_INDUCTIVE, "not-inductive")                                                                \
  X(SOLVER, "solver") /* it is missing, failed, or did not know */                                 \
  X(VIOLATION, "violation")                                                                        \
  X(SETTLED, "settled") /* every selected observation was reached */                               \
  X(SAMPLED, "sampled") /* a simulation made all its runs */                                       \
  X(MAX_STEPS, "max-steps")                                                                        \
  X(MAX_STATES, "max-states")                                                                      \
  X(MAX_MEMORY, "max-memory")                                                                      \
  X(TIMEOUT, "timeout")                                                                            \
  X(CANCELLED, "cancelled")                                                                        \
  X(CONSTRAINT, "state-constraint")                                                                \
  X(TOO_LARGE, "too-large")                                                                        \
  X(UNSUPPORTED, "unsupported")                                                                    \
  X(ERROR, "error")

typedef enum {
#define X(name, spelling) STOP_##name,
  STOP_REASONS(X)
#undef X
} Stop;

typedef enum {
  PROPERTY_INVARIANT,
  PROPERTY_OBSERVATION,
  PROPERTY_TEMPORAL,
  PROPERTY_GOAL,
  PROPERTY_DEADLOCK
} PropertyKind;

typedef struct {
  PropertyKind kind;
  const Entry *entry; // NULL for deadlock
  bool selected;      // counts towards the verdict
  bool abandoned;     // an observation that is only reported, and had a run-time error
  // A replayed execution to a state that violates it or, for an observation, satisfies it.
  Trace trace;
  // Whatever the stop: by induction, or on the graph of a finished search. A temporal property or a
  // goal holds only so.
  bool is_proved;
  uint64_t goal_states; // reachable states that satisfy a goal
  uint64_t samples;     // of a simulation that reached an observation

  // A temporal property's trace is a lasso.
  uint32_t loop;            // the index that its last state leads back to
  const Step *closing_step; // NULL if it stutters there
  const char *sentence;
  bool needs_loop; // else no fairness can repair it
} Property;

typedef enum { ANSWER_UNKNOWN, ANSWER_YES, ANSWER_NO } Answer;

enum { MOST_LEVEL_SIZES = 10 * 1000 };

typedef struct {
  Stop stop;
  Fault fault; // for the last three stop reasons
  Trace fault_trace;
  uint64_t states, deadlocks;
  uint32_t depth;
  uint32_t levels_covered; // depths from 0 that were searched in full
  uint32_t excluded_depth; // of the first state that failed a constraint; 0 if none did
  uint32_t audited;        // states that the plain evaluator derived again
  VEC(Property) properties;
  Strings growing;
  Words level_sizes; // of the first MOST_LEVEL_SIZES
  uint64_t *fired;   // by definition
  bool is_simulation;
  uint64_t seed, samples, steps; // of one
  const Proof *symbolic;         // NULL unless the engine is symbolic, which counts no states
  const char *engine_reason;     // why `auto` chose the engine, or NULL
} Result;

// For an observation: whether it was reached.
Answer result_holds(const Result *result, const Property *property);
Verdict result_verdict(const Result *result);
// Like `levels_covered`, but a JSON spec is covered only until a step passes its bound on integers.
uint32_t result_levels_covered(const Result *result, const Model *model);
const char *stop_name(Stop stop);
Stop stop_for_fault(FaultKind fault);
Fault fault_of_no_start(const Model *model);
// Adds the model's properties, in the order of their kinds.
void result_add_properties(Result *result, const Model *model, bool deadlock);
// Whether what has been found is reason enough to stop; if not, STOP_PAUSED.
Stop result_stop(const Result *result, bool exhaustive, bool settle_all);
// Gives up an observation that is only reported, because of the context's fault.
void property_abandon(Property *property, Sources *sources);
