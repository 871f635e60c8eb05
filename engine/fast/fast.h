// The fast evaluator, as a space. docs/internals/fast-evaluator.md explains its parts.
#pragma once

#include "fast/tuning.h"
#include "space/space.h"

// Returns NULL for a model that it cannot take: one whose actions are too large to expand, or do
// not plainly assign each variable once. The plain space searches those.
Space *fast_space_new(Runtime *rt, const Probe *probes, uint32_t probe_count, Batch *batch,
                      const Tuning *tuning, FastCounters *counters);
