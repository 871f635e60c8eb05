// Why a search or a test ended, and what else keeps its result from being a pass.
#pragma once

#include "eval/runtime.h"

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
  X(ERROR, "error")                                                                                \
  /* These end no search. */                                                                       \
  X(ORDER, "order")                                                                                \
  X(ASSUMPTION, "assumption")                                                                      \
  X(VACUOUS, "vacuous")      /* no behaviour meets a property's fairness conditions */             \
  X(VIEW, "view")            /* states were merged that may behave differently */                  \
  X(SYMMETRY, "symmetry")    /* a choice may tell apart the members that were renamed */           \
  X(EFFECTS, "side-effects") /* a value depends on what was evaluated before it */                 \
  X(STALE_TRANSLATION, "stale-translation") /* the algorithm fails, and its translation not */

typedef enum {
#define X(name, spelling) STOP_##name,
  STOP_REASONS(X)
#undef X
      STOP_COUNT
} Stop;

// A bit for each.
typedef uint32_t Stops;

#define STOP_BIT(stop) ((Stops)1 << (stop))
#define EVERY_STOP (STOP_BIT(STOP_COUNT) - 1)

const char *stop_name(Stop stop);
Stop stop_for_fault(FaultKind fault);
Stops stops_for_doubts(const Doubts *doubts);

// `stops` is not empty.
static inline Stop first_stop(Stops stops) { return (Stop)__builtin_ctz(stops); }
