// States as text, with each value as the spec wrote it.
#pragma once

#include "trace/trace.h"

// For each variable, the literal that its value comes from, such as `true` or `1.0` for 1; or NULL.
typedef const char **Literals;

Literals literals_new(const Model *model);
// Moves them on to this state of a trace, from the one before.
void literals_follow(const Model *model, Literals literals, Trace trace, uint32_t index);
void state_print_value(const Values *values, Text *out, Value value, const char *literal,
                       size_t limit);
// What is shown of a step's state: the fields of its alias, or else the variables that are not
// hidden. Those come first in a state, so they have the indices of their literals.
NamedValues step_shown(const Runtime *rt, const Step *step);
// `name=value` for each of those; a long value is shortened. `literals` may be NULL.
Strings state_parts(const Runtime *rt, const Step *step, Literals literals);
