// Why a step of a log does not follow a state: the values or the guard that rule it out.
#pragma once

#include "check/log_line.h"

typedef struct {
  uint32_t variable;
  Value logged, actual;
  const char *sentence; // of the first part in which they differ
} Difference;

typedef struct Miss {
  // The step of the line's action that comes nearest to it; it has no label if none is enabled.
  Step nearest;
  const char *wrong_choice;    // the argument or the pick that it does not have; or NULL
  VEC(Difference) differences; // otherwise

  // A way of taking that action which is blocked. `guard` is NULL if none is worth showing.
  Step attempt;
  const Expr *guard;
  const char *outside_set; // says so, if `guard` is a PICK that cannot give the line's value

  Step other; // leads to the line's state by another action; or has no label
} Miss;

// `state` is NULL before the first step. The less, the nearer the line comes to following it.
uint64_t log_miss_distance(const LogLine *line, const Value *state);
const Miss *log_miss_explain(const LogLine *line, const Value *state);
