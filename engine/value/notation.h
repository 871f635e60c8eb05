// Values in Quint's syntax.
#pragma once

#include "base/text.h"
#include "model/model.h"
#include "value/value.h"

// Control characters in strings are made visible. Stops soon after `out` holds `limit` bytes.
void value_print(const Values *values, Text *out, Value value, size_t limit);

// As an expression for the model's main module.
void value_print_source(const Values *values, Text *out, Value value, const Model *model);

// Adds the step from a collection of this kind to its part at `key`, such as `.name` or `[2]`.
void path_print_key(const Values *values, Text *out, Kind kind, Value key);

// Whether it has too many parts to go through. It shares them, so it need not take much memory.
bool value_is_vast(const Values *values, Value value);

// Short enough for a message, and needs no freeing.
typedef struct {
  char text[128];
} Brief;

Brief value_brief(const Values *values, Value value);
