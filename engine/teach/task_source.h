// Where `forge` and `score` get their tasks: from a seed, a file or the protocol collection.
#pragma once

#include "teach/outcome.h"
#include "teach/task.h"

// For `forge` and `score`.
typedef struct {
  const char *file;
  bool protocols;
  uint32_t count;
  const char *seed, *student, *shape, *difficulty, *language;
  const char *out, *baseline;
  bool lines, no_answers, prompts, worksheet, completions;
} TaskOptions;

typedef struct TaskSource TaskSource;

// `file` is the one that the options name, or NULL.
TaskSource *task_source_new(Checker *checker, const TaskOptions *options, const Source *file);
// Works until the checker's slice is over. Returns whether all the tasks are made, with their
// labels if `needs_labels`. `done` is set to the number that are finished.
bool task_source_run(TaskSource *source, bool needs_labels, uint32_t *done);
const Tasks *task_source_tasks(const TaskSource *source);

// Begins the check of the task, or the replay of a `trace` if there is one.
void task_begin_check(Checker *checker, const Task *task, const char *trace);
// Stops the caller, because of what the check that has ended says of the task.
_Noreturn void task_refuse(Checker *checker, const Task *task);
// That of a check that has ended; empty if it has none.
Trace task_counterexample(const Check *check);
