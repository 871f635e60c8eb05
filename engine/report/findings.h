// The end of one spec's check as plain text and places, for the reports that list findings. It
// points into neither the model nor the sources, so a copy outlives them.
#pragma once

#include "report/terminal.h"

typedef struct {
  const char *path;
  uint32_t line, column, end_line, end_column; // all 0 for the file as a whole
} Location;

typedef struct {
  const char *text;
  Location location;
} Remark;

typedef VEC(Remark) Remarks;

// Those of properties are in the order of PropertyKind.
typedef enum {
  TOPIC_INVARIANT,
  TOPIC_OBSERVATION,
  TOPIC_TEMPORAL,
  TOPIC_GOAL,
  TOPIC_POSTCONDITION,
  TOPIC_DEADLOCK,
  TOPIC_SPEC,  // an error in it
  TOPIC_CHECK, // it ended with no verdict, and no property says so
} Topic;

typedef struct {
  Topic topic;
  const char *name;
  Verdict verdict;
  bool counts;        // towards the spec's verdict
  Remark summary;     // one line
  const char *detail; // the trace and why it fails, or ""
  Remarks steps;      // one for each state of the trace
} Ruling;

typedef struct {
  const char *path;
  Verdict verdict;
  bool is_internal_error, is_exhaustive, has_states;
  uint64_t states;
  VEC(Ruling) rulings;
  Remarks warnings;
} Findings;

typedef VEC(Findings) FindingsList;

Findings findings_of_result(const Terminal *terminal, const char *path, const Result *result);
// From the sources' errors. `trace` reaches the last of them, or is empty.
Findings findings_of_failure(const Terminal *terminal, const char *path, Verdict verdict,
                             Trace trace);
Findings findings_copy(Arena *arena, Findings findings);
const char *findings_verdict_name(const Findings *findings);

void sarif_write(Text *out, FindingsList specs, const char *version);
void junit_write(Text *out, FindingsList specs);
