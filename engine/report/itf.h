// The Informal Trace Format: Quint's and Apalache's JSON encoding of values and traces.
#pragma once

#include "base/json_reader.h"
#include "base/json_writer.h"
#include "trace/trace.h"

// A lazy set that is too large to list is written as `#unserializable`.
void itf_write_value(JsonWriter *json, const char *key, Values *values, Value value);
// For a value that nobody asked for, such as a constant or a fact in an explanation: only a small
// lazy set is listed, since a large one could cost the result that it comes with.
void itf_write_brief(JsonWriter *json, const char *key, Values *values, Value value);
// The variables, as fields of the open object.
void itf_write_state(JsonWriter *json, Runtime *rt, const Value *state);
typedef struct {
  const uint32_t *loop; // of a lasso, or NULL
  bool mbt;             // adds each step's action and picks, for model-based testing
} ItfExtras;

// `status` is "ok", "violation" or "error".
void itf_write_trace(Text *out, Runtime *rt, Trace trace, const char *source, const char *status,
                     ItfExtras extras);
