// Shows that a step of a log cannot be taken by following only a few variables. A fault in a system
// seldom involves them all, and the rest may have more values than can be listed.
#pragma once

#include "trace/log_steps.h"

// True only if no execution fits the log through step `index`. It gives up after about this many
// expansions.
bool log_step_is_impossible(const Stepper *stepper, uint32_t index, uint64_t expansions);
