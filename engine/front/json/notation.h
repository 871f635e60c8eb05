// The values of a JSON spec's model, as JSON spells them.
#pragma once

#include "base/json_reader.h"
#include "trace/trace.h"

// Needs an integer, a Boolean, a string or one of the spec's variants.
void json_value_print(const Values *values, Text *out, Value value);
// A state's value as the spec wrote it, which may be `true` or `1.0` for 1. `literals` is NULL, or
// has been kept by `json_follow_step`.
void json_field_print(const Runtime *rt, Text *out, const Value *state, uint32_t variable,
                      const Json *const *literals);
// Updates, for each variable, the literal that its value comes from. `before` is NULL at first.
void json_follow_step(const Model *model, const Json **literals, const Value *before,
                      const Step *step);
// NO_VALUE unless the variable can hold this.
Value json_value_read(Runtime *rt, uint32_t variable, const Json *json);
// False only if a step of a JSON spec has taken the state past the bound on integers.
bool state_is_within_bound(Plain *plain, const Value *state);
