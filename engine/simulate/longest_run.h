// Tells whether every run of a model comes to an end within so many steps.
#pragma once

#include "trace/trace.h"

// A longest run, if every run has fewer steps than `steps`. Otherwise it has no states.
Trace longest_run_below(Plain *plain, uint32_t steps);
