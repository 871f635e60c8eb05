// The figures of a scored submission, under specforge's names.
#pragma once

#include "base/json_writer.h"
#include "teach/task.h"

typedef struct {
  const Task *task;
  bool is_claimed, has_trace;
  bool is_unparseable;
  const char *problem; // NULL if the trace replays and breaks the invariant
  uint32_t length;     // of such a trace, in states
} Judgement;

typedef VEC(Judgement) Judgements;

double scores_balanced_accuracy(Judgements all);
// Adds the figures to the open object.
void scores_write_json(Judgements all, bool has_completions, JsonWriter *json);
void scores_write_text(Judgements all, bool has_completions, Text *out);
