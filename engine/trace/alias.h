// What a model's alias shows in place of the states of a trace.
#pragma once

#include "trace/result.h"

// Gives each step its `alias`, unless that fails for one of them, which gives a warning. `after` is
// the state that follows the last, or NULL if that stays as it is.
void alias_apply(Plain *plain, Trace trace, const Value *after);
void alias_apply_to_result(Plain *plain, const Result *result);
