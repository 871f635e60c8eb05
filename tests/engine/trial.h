// A host that runs a scenario from start to finish, and disturbs it at one chosen point.
#pragma once

#include "scenarios.h"

#include <stdint.h>

// X(name, its chances, words that name it as the reason for a stop)
#define DISTURBANCES(X)                                                                            \
  X(REFUSE_ONCE, "allocations refused once", "memory")                                             \
  X(REFUSE_FROM, "allocations refused from then on", "memory")                                     \
  X(SPEND_BUDGET, "steps that find the budget spent", "memory")                                    \
  X(CANCEL, "steps cancelled", "stopped on request")                                               \
  X(INTERRUPT, "polls interrupted", "stopped on request")                                          \
  X(TIME_OUT, "clock readings past the limit", "time limit")                                       \
  X(SOLVER_DIES, "queries that kill the solver", "solver")                                         \
  X(SOLVER_UNSURE, "queries answered `unknown`", "solver")                                         \
  X(SOLVER_ERRS, "queries answered with an error and `unsat`", "solver")                           \
  X(SOLVER_STAMMERS, "queries answered by half a line", "solver")                                  \
  X(SOLVER_BLANK, "queries answered with nothing", "solver")                                       \
  X(SOLVER_HANGS, "queries never answered", "time limit")

typedef enum {
#define X(name, chances, reason) name,
  DISTURBANCES(X)
#undef X
      DISTURBANCE_COUNT
} Disturbance;

#define NEVER UINT64_MAX

typedef struct {
  uint64_t chances; // that there were to disturb it
  int exit_code;
  char *out;               // standard output
  char *all;               // that, standard error, and each file
  bool was_concluding;     // its answer was known when it was disturbed
  bool was_proved_interim; // an interim result said PROVED
} Outcome;

// Disturbs it at the chance of that number, from 0. Every tick of the engine is made a poll.
Outcome trial_run(const Scenario *scenario, Disturbance disturbance, uint64_t chance);
void outcome_free(Outcome outcome);
