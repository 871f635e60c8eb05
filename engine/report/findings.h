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
  TOPIC_TEST,
  TOPIC_EXPECTATION, // a named check has the verdict that it is meant to have
  TOPIC_SPEC,        // an error in it
  TOPIC_CHECK,       // it ended with no verdict, and no property says so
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
  const char *name; // of a named check, or of one value of a sweep; else NULL
  Verdict verdict;
  bool is_expected; // though it is not PROVED
  bool are_tests;   // which take samples, and so prove nothing by passing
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
// Starts the findings of a spec's tests, and adds one that has ended. `error` and `trace` are for
// one that did not pass, and `advice` says how to repeat it.
Findings findings_of_tests(const Terminal *terminal, const char *path, Verdict verdict);
void findings_add_test(Findings *findings, const Terminal *terminal, const Entry *test,
                       Verdict verdict, const Diagnostic *error, Trace trace, const char *advice);
// For what leaves the verdict open, though no test or property is to blame.
void findings_add_doubt(Findings *findings, const Terminal *terminal, const char *reason);
Findings findings_copy(Arena *arena, Findings findings);
const char *findings_verdict_name(const Findings *findings);

void sarif_write(Text *out, FindingsList specs, const char *version);
void junit_write(Text *out, FindingsList specs);
