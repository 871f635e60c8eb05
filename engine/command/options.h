// The command line, parsed once for every host.
#pragma once

#include "base/source.h"
#include "fast/tuning.h"
#include "model/selection.h"
#include "trace/engine.h"

typedef enum {
  COMMAND_NONE,
  COMMAND_CHECK,
  COMMAND_RUN,
  COMMAND_TEST,
  COMMAND_VALIDATE,
  COMMAND_EVAL,
  COMMAND_REPLAY,
  COMMAND_EXAMPLE,
  COMMAND_CONVERT,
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

typedef enum { ENGINE_AUTO, ENGINE_EXPLICIT, ENGINE_SYMBOLIC } EngineChoice;

// For `forge` and `score`.
typedef struct {
  const char *file;
  bool protocols;
  uint32_t count;
  const char *seed, *student, *shape, *difficulty, *language;
  const char *out, *baseline;
  bool lines, no_answers, prompts, worksheet, completions;
} TaskOptions;

typedef struct {
  Command command;
  Format format;
  EngineChoice engine;
  bool help, version, json;
  const char *file, *trace_file, *example;
  Strings files;   // for `check`, which takes them in turn as `file`
  Strings inputs;  // files that are no specs, which the command reads for itself
  Strings outputs; // the values of the flags that name a file to write
  Selection selection;
  EngineOptions search;
  Tuning tuning;
  TaskOptions tasks;
  uint32_t max_memory_mb, max_nodes, loop;
  double timeout_seconds, min_score;
  const char *out_itf, *out_test, *out_smt, *out_tla, *out_csv, *match;
  Strings whole_invariants; // the values of --invariant, before they are split at commas
  Stops forgiven;           // by --allow-undetermined
  bool no_goal, itf_values;
  bool no_invariant, no_optimise, explain, mbt, partial, stats, outline, list;
} Options;

// Reports the first bad argument and raises FAULT_REPORTED; `json` is right even then.
void options_parse(Options *options, Sources *sources, Strings args);
// The end of that: refuses flags that contradict each other, and fills in the defaults.
void options_settle(Options *options, Sources *sources);
// Needs no memory, and so tells how to complain of there being none.
bool options_ask_for_json(uint32_t count, const char *const *args);
// Settles what depends on the kind of spec, once that is known.
void options_fit_spec(Options *options, Sources *sources, bool is_json_spec);
// Keeps in one piece each value of --invariant that is a name, commas and all.
void options_regroup_invariants(Options *options, Sources *sources,
                                bool (*is_name)(const void *data, const char *text),
                                const void *data);

// Whether `check` is to write the model out, in place of checking it.
static inline bool options_export(const Options *options) {
  return options->format >= FORMAT_TLA || options->out_tla;
}
