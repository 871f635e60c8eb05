// The stages from a JSON state machine to a model. Errors go to the sources' diagnostics,
// and raise FAULT_REPORTED.
#pragma once

#include "front/front.h"

typedef struct JsonSpec JsonSpec;

// `int_bound` is a positive number in decimal, or NULL for the usual one.
JsonSpec *json_spec_read(Sources *sources, const char *path, const char *bytes, size_t size,
                         const char *int_bound);
bool json_spec_declares(const JsonSpec *spec, const char *invariant);
// The selection's expressions are Quint, over the names that `json_spec_convert` gives.
Model *json_spec_lower(const JsonSpec *spec, const Selection *selection, bool declared_goal);
// Puts a run-time error of the lowered rules in the spec's own terms; leaves any other as it is.
void json_spec_reword(const JsonSpec *spec, Fault *fault);

Conversion json_spec_convert(const JsonSpec *spec);
const char *json_spec_description(const JsonSpec *spec);
// For editors, in the shape of `quint_write_outline`.
void json_spec_write_outline(const JsonSpec *spec, JsonWriter *json);
