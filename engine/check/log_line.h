// Compares what one step of a log says with the step that the plain evaluator is taking, as
// `plain->choices` has it.
#pragma once

#include "check/trace_steps.h"
#include "trace/log_steps.h"

typedef struct {
  Plain *plain;
  const FileStep *file;
  const LogStep *step;
  const char *label; // or NULL
  bool is_itf;
} LogLine;

// Fills `step`, but for its routes. Returns what is wrong with its state, or NULL.
const char *line_read_state(const LogLine *line, LogStep *step);
// What the line gives for a variable that it has, read as nearly like `actual` as it can be.
Value line_variable(const LogLine *line, uint32_t variable, Value actual);

typedef struct {
  bool is_entered;   // the step is the line's action, if that names one
  const Json *wrong; // if so, the first of its arguments that the step does not have; or NULL
} CallMatch;

CallMatch line_match_call(const LogLine *line);
// The first of its picks that the step does not make, or NULL.
const Json *line_wrong_pick(const LogLine *line);
bool line_admits(const LogLine *line, const Value *successor);

// These are as in `Log`.
Value line_pinned(const LogLine *line, const Expr *pick, const Local *picked);
void line_suggest(const LogLine *line, const Local *picked);
void line_describe(const LogLine *line, VariableSet ignored, Text *out);
