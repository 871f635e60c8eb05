// The fast evaluator, as a walker.
#pragma once

#include "fast/tuning.h"
#include "space/walker.h"

// Returns NULL where `fast_space_new` would.
Walker *fast_walker_new(Runtime *rt, Entries predicates, const Tuning *tuning,
                        FastCounters *counters);
