// Reads the steps of a trace from a file: ITF, a JSON result, or steps in an array or one a line.
#pragma once

#include "base/json_reader.h"
#include "trace/replay.h"
#include "trace/untyped_read.h"

// Each pointer but `whole` and `variables` is NULL if the file does not give it.
typedef struct {
  const Json *whole, *state, *label, *args, *picks;
  const Json *mbt_picks;  // ITF's: `Some(value)` or `None` for each `nondet` of the spec
  const Json **variables; // by variable: the member of `state` that holds it, or NULL
  bool has_new_keys;      // in its state, against the latest step that has one
  const ModelValueNames *model_values; // NULL unless the model is untyped
} FileStep;

typedef struct {
  FileStep *items;
  uint32_t count;
  const Json *itf; // the whole file, if it is ITF
  uint32_t loop;   // the state at which the file says that a loop begins, or NO_LOOP
} FileSteps;

// Reports, and raises FAULT_REPORTED, if the file holds no trace. Of a result's several traces,
// takes that of a selected invariant.
FileSteps trace_steps_read(const Model *model, const Source *source);
_Noreturn void trace_refuse(Sources *sources, Span span, const char *message);

// Whether `key` is the variable's name, with any qualifiers.
bool trace_names_variable(const Model *model, const char *key, uint32_t variable);
// Whether a member of the step's state is neither a variable of the spec nor ITF's own.
bool trace_is_stranger(const Model *model, FileSteps steps, const FileStep *step,
                       const Json *member);
void trace_warn_of_stranger(const Model *model, const Json *member);
// Warns of each constant that ITF gives another value than the model has, or that it lacks.
void trace_compare_constants(Plain *plain, FileSteps steps);
// Whether ITF's mark for a value that could not be written stands here, or in a part.
bool trace_value_is_withheld(const Json *json);
// A value in that step, or NO_VALUE if it is not one of the type.
Value trace_read_value(Values *values, const FileStep *step, const Json *json, const Type *type);
// Returns what is wrong with the step's state, or NULL. Hidden variables are NO_VALUE, as are those
// that it lacks, if it `may_lack` any.
const char *trace_read_state(Plain *plain, const FileStep *step, Value *state, bool may_lack);
StepHint trace_step_hint(Plain *plain, const FileStep *step);
