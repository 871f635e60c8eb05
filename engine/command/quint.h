// `statewalk quint`: Quint's command line, closing lines and exit codes, around our own commands.
#pragma once

#include "command/job.h"

// The release of Quint whose command line this follows.
#define QUINT_RELEASE "0.35.0"

enum { QUINT_EXIT_SUCCESS = 0, QUINT_EXIT_FAILURE = 1 };

typedef enum {
  QUINT_REPL,
  QUINT_PARSE,
  QUINT_TYPECHECK,
  QUINT_RUN,
  QUINT_TEST,
  QUINT_VERIFY,
  QUINT_COMMAND_COUNT
} QuintCommand;

// What the flags ask beyond our own command.
typedef struct QuintJob {
  QuintCommand command;
  const char *out;      // the file for the result, or NULL
  bool seeks_deadlock;  // as Apalache does
  bool repeats_one_run; // for a --seed with no --max-samples
  Strings notes;        // on what is done otherwise than the flags say

  const char *stage; // Quint's name for how far it has come
  bool has_checked;
} QuintJob;

// How a command ended, in the words of Quint's `--out`.
typedef struct {
  const char *status;  // or NULL
  const char *message; // NULL on success
  Trace trace;
} QuintEnding;

// quint_report.c. These write all of the output, and set the exit code.
void quint_report_valid(Job *job);
void quint_report_tests(Job *job);
// `stuck` is a longest run, if all are shorter than the bound; else it is empty.
void quint_report_result(Job *job, Trace stuck);
// After `check_fail`.
void quint_report_failure(Job *job);

// quint_json.c
void quint_write_out(Job *job, QuintEnding ending);
