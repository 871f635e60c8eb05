// Tasks: specs with one invariant each, whose verdict is to be predicted. docs/reference/tasks.md
// has the formats.
#pragma once

#include "base/json_reader.h"

enum { LIMIT_TASKS = 10 * 1000 };

typedef enum { LABEL_UNKNOWN, LABEL_SAFE, LABEL_VIOLATED } Label;

typedef struct {
  const char *id, *shape, *difficulty;
  const char *text, *property; // the spec, and its invariant
  bool is_quint;
  Label label;
  // Numbers as written, each NULL if it is not known.
  const char *seed, *reachable_states, *counterexample_length;
} Task;

typedef VEC(Task) Tasks;

static inline const char *task_path(const Task *task) {
  return task->is_quint ? "task.qnt" : "task.json";
}

// task_read.c. Reads a task file, or a task on each line. A mistake is reported, and raises
// FAULT_REPORTED.
Tasks tasks_read(Sources *sources, const Source *source);
// Parses text that is known to be JSON.
const Json *json_of_text(Arena *arena, const char *text);

// protocols.c. The twins of the protocol collection, without their labels.
Tasks tasks_of_protocols(Arena *arena);

// task_write.c
typedef struct {
  bool has_answers, is_lines;
  bool has_ok; // as every result of --json does
} TaskStyle;

void tasks_write(Text *out, Tasks tasks, TaskStyle style);
void tasks_write_prompts(Text *out, Tasks tasks, TaskStyle style);
// `student` may be NULL.
void tasks_write_worksheet(Text *out, Tasks tasks, TaskStyle style, const char *student);
