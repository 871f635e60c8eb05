// The front end for JSON state machines: a file in, a model out. Errors go to the sources'
// diagnostics, and raise FAULT_REPORTED.
#pragma once

#include "base/json_writer.h"
#include "model/model.h"
#include "model/selection.h"

typedef struct Machine Machine;

// By the path's extension if that is `.json` or `.qnt`, and else by the first character.
bool machine_is_meant(const char *path, const char *bytes, size_t size);
// `int_bound` is a positive number in decimal, or NULL for the usual one.
Machine *machine_read(Sources *sources, const char *path, const char *bytes, size_t size,
                      const char *int_bound);
bool machine_declares(const Machine *machine, const char *invariant);
// The selection's expressions are Quint, over the names that `machine_convert` gives.
Model *machine_lower(const Machine *machine, const Selection *selection, bool declared_goal);
// Puts a run-time error of the lowered rules in the spec's own terms; leaves any other as it is.
void machine_reword(const Machine *machine, Fault *fault);

// A Quint module with the same states, and the names to give `check` for the same verdict.
typedef struct {
  const char *name, *text;
  const char *goal, *constraint; // or NULL
} Conversion;

Conversion machine_convert(const Machine *machine);
const char *machine_description(const Machine *machine);
// For editors, in the shape of `quint_write_outline`.
void machine_write_outline(const Machine *machine, JsonWriter *json);
