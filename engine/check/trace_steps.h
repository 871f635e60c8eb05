// Reads the steps of a trace from a file: ITF, a JSON result, or a JSON array of steps.
#pragma once

#include "base/json_reader.h"
#include "trace/itf_read.h"
#include "trace/replay.h"

// Each member but `whole` is NULL if the file does not give it.
typedef struct {
  const Json *whole, *state, *label, *args, *picks;
  const Json *mbt_picks; // ITF's: `Some(value)` or `None` for each `nondet` of the spec
  const ModelValueNames *model_values; // NULL unless the model is untyped
} FileStep;

typedef VEC(FileStep) FileSteps;

// Reports, and raises FAULT_REPORTED, if the file holds no trace. Of a result's several traces,
// takes that of a selected invariant.
FileSteps trace_steps_read(const Model *model, const Source *source);
_Noreturn void trace_refuse(Sources *sources, Span span, const char *message);

// The member of `state`, which may be NULL, that holds the variable; NULL if none does.
const Json *trace_variable(const Model *model, const Json *state, uint32_t variable);
// Whether a member of `state` is neither a variable of the spec nor ITF's own.
bool trace_is_stranger(const Model *model, const Json *state, const Json *member);
void trace_warn_of_stranger(const Model *model, const Json *member);
// Whether ITF's mark for a value that could not be written stands here.
bool trace_value_is_withheld(const Json *json);
// A value in that step, or NO_VALUE if it is not one of the type.
Value trace_read_value(Values *values, const FileStep *step, const Json *json, const Type *type);
// Returns what is wrong with the step's state, or NULL. Hidden variables are NO_VALUE, as are those
// that it lacks, if it `may_lack` any.
const char *trace_read_state(Plain *plain, const FileStep *step, Value *state, bool may_lack);
StepHint trace_step_hint(Plain *plain, const FileStep *step);
