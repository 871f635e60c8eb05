// Evaluates formulas on one lasso, directly and with the plain evaluator. This shares nothing with
// the automaton, so it checks each counterexample, and it says in words what the lasso shows.
#pragma once

#include "explore/temporal/formula.h"

// Returns NULL unless the formula holds on the behaviour that repeats `trace` from `loop` for ever.
const char *witness_sentence(Plain *plain, const Temporal *temporal, uint32_t formula, Trace trace,
                             uint32_t loop);
