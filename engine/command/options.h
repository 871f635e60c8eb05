// The command line, parsed once for every host.
#pragma once

#include "check/request.h"
#include "teach/task_source.h"

#define PROJECT_FILE_NAME "statewalk.json"

typedef enum {
  COMMAND_NONE,
  COMMAND_CHECK,
  COMMAND_RUN,
  COMMAND_TEST,
  COMMAND_VALIDATE,
  COMMAND_EVAL,
  COMMAND_REPL,
  COMMAND_REPLAY,
  COMMAND_COVER,
  COMMAND_EXAMPLE,
  COMMAND_CONVERT,
  COMMAND_TRANSLATE,
  COMMAND_TLC,
  COMMAND_QUINT,
  COMMAND_MARK,
  COMMAND_FORGE,
  COMMAND_SCORE,
  COMMAND_GRAPH, // from here on, they write only JSON
  COMMAND_MOVES,
  COMMAND_SYMBOLS,
  COMMAND_COUNT,
} Command;

typedef enum {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_SARIF,
  FORMAT_JUNIT,
  FORMAT_MERMAID,
  FORMAT_DOT,
  FORMAT_SVG,
  FORMAT_TLA,
  FORMAT_PROMELA,
} Format;

// The least --verbosity at which each is printed.
enum { VERBOSITY_RESULTS = 1, VERBOSITY_TRACES = 2 };

typedef struct {
  Command command;
  Format format;
  bool help, version, json, watch;
  CheckRequest request;
  TaskOptions tasks;
  struct {
    Strings commands;
    const char *state;
    bool is_quiet;
  } repl;
  const char *example;
  const char *cover_by;    // or NULL
  Strings files;           // `check` and `validate` take each as the request's `path`
  const char *project;     // the file of named checks, for a `check` of no file
  Strings only;            // the names of those to run; none for all
  Strings sweeps;          // as NAME=EXPR
  const char *data_folder; // from which a spec's own reads start, with its slash; or NULL
  Strings inputs;          // files that are no specs, which the command reads for itself
  Strings outputs;         // the values of the flags that name a file to write
  Strings variables;       // for the spec's environment, as NAME=VALUE or NAME
  bool passes_environment; // all of the host's
  bool allows_writes;
  Strings hidden; // variables that the text leaves out
  uint32_t verbosity;
  uint32_t max_nodes;
  double min_score;
  const char *out_itf, *out_test, *out_smt, *out_tla, *out_csv, *match;
  bool itf_values, explain, mbt, outline, list, print;
} Options;

// Whether `check` is to write the model out, in place of checking it.
static inline bool options_export(const Options *options) {
  return options->format >= FORMAT_TLA || options->out_tla;
}
