// Judges, with the plain evaluator, the parts of a temporal property that a finite run can break.
#pragma once

#include "trace/result.h"

// The value of a function that reads the next state through PENDING.
Value step_value(Plain *plain, const Function *function, const Value *from, const Value *to);
// The first part that is false of `state` or of the step to it. `before` is NULL at the start.
SafetyPart safety_broken_at(Plain *plain, const Safety *safety, const Value *before,
                            const Value *state);
// That part as a predicate under the property's name.
Entry safety_entry(const Safety *safety, SafetyPart part);
// Gives the property its counterexample, if the trace ends by breaking it.
bool safety_take_trace(Plain *plain, Property *property, Trace trace);
// Likewise, but else with the first step from the end of the trace that does.
bool safety_complete_trace(Plain *plain, Property *property, Trace trace);
