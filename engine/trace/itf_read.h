// Reads values in the Informal Trace Format, the JSON encoding that Quint and Apalache use.
#pragma once

#include "base/json_reader.h"
#include "trace/trace.h"

// NO_VALUE unless the JSON is a value of this type.
Value itf_read_value(Values *values, const Json *json, const Type *type);

// The model values that a plain string may stand for, since the model can make no such string.
typedef struct {
  Pool *pool;
  Table names;
} ModelValueNames;

ModelValueNames itf_model_value_names(const Model *model);
// For an untyped model. Returns NO_VALUE if it is no value.
Value itf_read_untyped(Values *values, const Json *json, const ModelValueNames *model_values);
