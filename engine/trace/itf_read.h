// Reads values from JSON: in the Informal Trace Format, which Quint and Apalache use, or as a
// program's JSON library writes them.
#pragma once

#include "base/json_reader.h"
#include "trace/trace.h"

// The innermost part of some JSON that is no value of its type.
typedef struct {
  const Json *json;
  const Type *type;
} Misfit;

// NO_VALUE unless the JSON is a value of this type. `misfit` may be NULL.
Value itf_read_value(Values *values, const Json *json, const Type *type, Misfit *misfit);
// As in "an integer".
const char *itf_describe_type(Arena *arena, const Type *type);
// NO_VALUE unless it is a whole number.
Value itf_read_integer(Values *values, const Json *json);
// Likewise for the key of an object.
Value itf_read_digits(Values *values, const char *text);
