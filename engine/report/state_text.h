// States as `name=value`, for reports and diagrams.
#pragma once

#include "base/json_reader.h"
#include "trace/trace.h"

// One for each variable; a long value is shortened. `literals` may be NULL.
Strings state_parts(const Runtime *rt, const Value *state, const Json *const *literals);
// Moves `literals` (json_values.h) on to this state of a trace, from the one before.
void state_follow(const Runtime *rt, const Json **literals, Trace trace, uint32_t index);
