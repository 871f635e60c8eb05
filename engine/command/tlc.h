// `statewalk tlc`: TLC's command line, messages and exit codes, around an ordinary check.
#pragma once

#include "command/job.h"
#include "explain/graph.h"

// Those of TLC's own table that we give.
enum {
  TLC_EXIT_SUCCESS = 0,
  TLC_EXIT_USAGE = 1,
  TLC_EXIT_ASSUMPTION = 10,
  TLC_EXIT_DEADLOCK = 11,
  TLC_EXIT_SAFETY = 12,
  TLC_EXIT_LIVENESS = 13,
  TLC_EXIT_ASSERTION = 14,
  TLC_EXIT_SPEC_EVALUATION = 75,
  TLC_EXIT_SAFETY_EVALUATION = 76,
  TLC_EXIT_LIVENESS_EVALUATION = 77,
  TLC_EXIT_SPEC = 150,
  TLC_EXIT_CONFIGURATION = 151,
  TLC_EXIT_TOO_LARGE = 152,
  TLC_EXIT_SYSTEM = 153,
  TLC_EXIT_OTHER = 255,
};

// What the flags ask beyond the check itself.
typedef struct Tlc {
  bool is_for_tool, shows_differences, hides_warnings, has_depth_limit, has_duration;
  const char *missing_configuration; // the usual one, if it is not there and none is named
  const char *printed_path, *trace_path;
  const char *dump_path;
  bool dumps_graph, labels_edges;
  Strings idle_flags; // that have no effect here

  bool has_checked;
  Graph *graph; // for the dump
} Tlc;

// tlc_text.c. Messages go to standard output, each with TLC's number for it.
typedef enum { TLC_NOTICE, TLC_ERROR, TLC_WARNING = 3, TLC_STATE } TlcSeverity;

void tlc_say(Job *job, int number, TlcSeverity severity, const char *format, ...) PRINTF_LIKE(4, 5);
// "line 5, col 9 to line 5, col 29 of module M"
const char *tlc_place(Job *job, Span span);
const char *tlc_module_at(Job *job, Span span);
// A line for each variable; or, unless `before` is NULL, for each that has changed.
const char *tlc_state(Job *job, const Step *step, const Step *before);
void tlc_say_trace(Job *job, Trace trace);
// With its loop.
void tlc_say_lasso(Job *job, const Property *property);

// tlc_report.c. These write all of the output, and set the exit code.
void tlc_report_result(Job *job, const Result *result);
// After `check_fail`.
void tlc_report_failure(Job *job);
void tlc_report_assumption(Job *job);

// tlc_dump.c. The first works for a slice of time, and returns whether it is done.
bool tlc_dump_states(Job *job, const Result *result);
// `lasso` is NULL for a trace with no loop.
void tlc_dump_trace(Job *job, Trace trace, const Property *lasso);
