// The values that the solver chose, and the values of all other terms that follow from them.
#pragma once

#include "symbolic/smt.h"

typedef struct {
  const Smts *smts;
  Words values; // by node; NO_VALUE until it is needed
  Words waiting;
} Solution;

// Reads the reply to `get-value` on the nodes of `chosen`. Returns false if it is not one, or
// gives an integer a value outside its interval.
bool solution_read(Solution *solution, const char *reply, Words chosen);
// A variable that the solver never heard of may have any value, and gets a fixed one.
Value solution_value(Solution *solution, Smt term);

static inline bool solution_holds(Solution *solution, Smt term) {
  return solution_value(solution, term) == VALUE_TRUE;
}
