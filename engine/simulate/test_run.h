// Runs a test once: its actions in order, each taking one of its ways at random.
#pragma once

#include "trace/trace.h"

// Returns whether it passed; if not, the context's fault says why. `trace`, unless NULL, gets the
// states that it went through, in which a variable that it has not assigned is NO_VALUE.
bool test_run(Plain *plain, const Entry *test, Random *random, Trace *trace);
// Of a sample that passes: whether it does so in other orders of `fold` and `chooseSome` too. If
// not, the fault is FAULT_ORDER, or a limit's. Adds the number of further runs to `reruns`.
bool test_run_in_every_order(Plain *plain, const Entry *test, uint64_t seed, uint64_t *reruns);
