// Where `forge` and `score` get their tasks: from a seed, a file or the protocol collection.
#pragma once

#include "check/checker.h"
#include "teach/task.h"

// Works until the job's slice is over. Returns NULL until all the tasks are there, with their
// labels if `needs_labels`.
const Tasks *task_source_run(Job *job, bool needs_labels);

// Starts `check` on the task as the job's errand, or `replay` if there is a `trace`.
void task_start_errand(Job *job, const Task *task, const char *trace);
// Ends the job, because of what the finished errand says of the task.
_Noreturn void task_refuse(Job *job, const Task *task);
// The counterexample in the result of a `check`, or NULL.
const Json *task_counterexample(const Json *result);
