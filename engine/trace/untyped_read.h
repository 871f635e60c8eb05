// Reads the values of an untyped model from JSON, by how they are written.
#pragma once

#include "trace/itf_read.h"

// The model values that a plain string may stand for, since the model can make no such string.
typedef struct {
  Pool *pool;
  Table names;
} ModelValueNames;

ModelValueNames untyped_model_value_names(const Model *model);
// Returns NO_VALUE if it is no value. Plain JSON does not tell a set from a sequence, or a string
// from a model value or an integer key. Given a value to be `like`, each part is read as that has
// it.
Value untyped_read_value(Values *values, const Json *json, const ModelValueNames *model_values,
                         Value like);
