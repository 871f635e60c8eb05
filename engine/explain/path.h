// A part of the state, as an interned tuple: a variable's index, then a key for each level.
// A key is a field's name, a map's key, an index from 0, a set's member or a variant's tag.
#pragma once

#include "eval/runtime.h"

Value path_of_variable(Values *values, uint32_t variable);
Value path_extend(Values *values, Value path, Value key);
// The part of `whole` at `key`, or NO_VALUE. A set's member is its own part.
Value value_part(Values *values, Value whole, Value key);
Value path_value(Values *values, Value path, const Value *state);
// As in `procs["p1"].stage`. The path must lead somewhere in `state`.
void path_print(Runtime *rt, Text *out, Value path, const Value *state);
