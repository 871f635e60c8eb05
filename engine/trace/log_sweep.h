// Follows every execution that fits a log at once, a step at a time. It keeps only the positions
// that the latest step leads to, and those at a few earlier steps, from which it finds the way
// back.
#pragma once

#include "trace/log_steps.h"

typedef struct Sweep Sweep;

Sweep *sweep_new(Arena *arena, Stepper *stepper);
// Works until the stepper has made this many expansions in all. Returns whether it is finished.
bool sweep_run(Sweep *sweep, uint64_t expansions);
// The most steps that it has found an execution to fit.
uint32_t sweep_length(const Sweep *sweep);
// Of a finished sweep: an execution that fits as many steps as any does, in the sweep's first
// arena. Returns false if it cannot be found again.
bool sweep_find_path(Sweep *sweep, KeyPath *path);
void sweep_free(Sweep *sweep);
