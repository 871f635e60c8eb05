// Runs a test once: its actions in order, each taking one of its ways at random.
#pragma once

#include "explore/trace.h"

// Returns whether it passed; if not, the context's fault says why. `trace`, unless NULL, gets the
// states that it went through, in which a variable that it has not assigned is NO_VALUE.
bool test_run(Plain *plain, const Entry *test, Random *random, Trace *trace);
