// Checks that a log speaks of this spec. What a log does not name is left open, so a misspelt name
// would otherwise make it fit.
#pragma once

#include "check/trace_steps.h"

// Reports, and raises FAULT_REPORTED, if a step is malformed, a name is misspelt, or the log names
// no variable and no action. Warns of each other name that is not a variable.
void log_check_names(const Model *model, FileSteps steps);
// NULL if the step names no action.
const char *log_label(const FileStep *step);
bool log_names_action(const Model *model, const char *label);
// Says so if the step's label is no action of the spec; else NULL.
const char *log_label_problem(const Model *model, const FileStep *step);
