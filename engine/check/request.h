// What a check is asked to do, and the settings that users give as text: as flags of a command, or
// as the options of an exercise. A bad one is reported, and raises FAULT_REPORTED.
#pragma once

#include "fast/tuning.h"
#include "trace/engine.h"

typedef enum {
  PURPOSE_MODEL, // for the caller to work on
  PURPOSE_VERDICT,
  PURPOSE_SIMULATION,
  PURPOSE_REPLAY,
  // These are like PURPOSE_MODEL, but ask more of the language, or less.
  PURPOSE_EXPORT,
  PURPOSE_TESTS,
  PURPOSE_EXPRESSION,
  PURPOSE_CONVERSION,
  PURPOSE_SYMBOLS,
} Purpose;

typedef enum { ENGINE_AUTO, ENGINE_EXPLICIT, ENGINE_SYMBOLIC } EngineChoice;

typedef struct {
  Purpose purpose;
  const char *path;       // of the spec's first file; NULL for an empty spec
  const char *trace_path; // or NULL
  Selection selection;
  Strings witnesses;          // observations that are only reported
  bool no_invariant, no_goal; // of those that the spec declares
  bool no_deadlock;           // though the spec asks for that check
  bool writes_test;           // the caller will want a trace as a test
  bool trusts_translation;    // a stale one gets its warning, and no second check

  EngineChoice engine;
  bool races_solver; // `auto` lets the solver join a search to `max_steps` that proves slow
  EngineOptions search;
  Tuning tuning;
  bool no_optimise;
  uint32_t max_memory_mb;
  double timeout_seconds; // 0 for none
  Stops forgiven;         // the reasons for UNDETERMINED that are to count as a pass

  bool is_log;   // the trace may leave variables and steps out
  uint32_t loop; // the state that its last leads back to, or NO_LIMIT
} CheckRequest;

// With no limits, and the usual thresholds.
CheckRequest request_new(void);
// Gives the setting of this flag a value, which is NULL for a switch, and must outlast the request.
void request_set(CheckRequest *request, Sources *sources, const char *flag, const char *value);
// What stands for that value in the help: "" for a switch.
const char *request_placeholder(const char *flag);
bool request_is_repeatable(const char *flag);
// Comes last: refuses settings that contradict each other, and fills in what follows from them.
// The request must not move afterwards.
void request_settle(CheckRequest *request, Sources *sources);
bool request_forgives(const CheckRequest *request, Stops stops);

// These read the value of any flag.
// Adds the items of a list with commas, of names or of expressions.
void request_add_list(CheckRequest *request, Sources *sources, const char *flag, const char *text,
                      Strings *into);
// The NAME of NAME=EXPR.
const char *assignment_name(Arena *arena, const char *assignment);
uint32_t flag_read_count(Sources *sources, const char *flag, const char *text, uint32_t least);
size_t flag_read_choice(Sources *sources, const char *flag, const char *text,
                        const char *const *choices, size_t count);
// Reports a misuse of the flags. `hint` may be NULL.
_Noreturn void usage_refuse(Sources *sources, const char *hint, const char *format, ...)
    PRINTF_LIKE(3, 4);
