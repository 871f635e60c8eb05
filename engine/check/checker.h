// A command line that a job runs inside itself, on files in memory and with limits of its own. The
// host's solver serves it as it would the job.
#pragma once

#include "command/job.h"

// What to run. All that it points to must last until the errand ends.
typedef struct {
  Arena *arena;
  Strings args;
  TextFiles files; // of those with one path, the last counts
} Order;

// A command with JSON output, under the job's --timeout and --max-memory.
Order order_new(const Job *job, Arena *arena, const char *command, const char *spec_path);
void order_word(Order *order, const char *word);
void order_flag(Order *order, const char *flag, const char *value);
void order_file(Order *order, const char *path, const char *text);
// Adds our basicSpells.qnt, with a warning, wherever an import names one that is not among the
// files. It must come before them.
void order_our_spells(Order *order);
// The second operand of `replay`.
void order_trace(Order *order, const char *text);

// Ends the one before, if there is one.
void errand_start(Job *job, Order order);
// Works until the job's slice is over, and returns whether the errand is done. Then `job->errand`
// can be asked for its exit code and output.
bool errand_run(Job *job);
// Its standard output, read into `sources`; NULL if that is too large.
const Json *errand_json(const Job *job, Sources *sources);
// NULL if its spec did not get that far.
const Model *errand_model(const Job *job);
// Whether the spec is why the errand gave no verdict, so that no higher limit would help.
bool errand_blames_spec(const Job *job, const Json *result);
// Ends the job because the errand gave no verdict: as BAD_SPEC, with `hint`, if that is the fault
// of its spec, and else as UNDETERMINED.
_Noreturn void errand_refuse(Job *job, const Json *result, const char *code, const char *message,
                             const char *hint);
void errand_end(Job *job);

// These read an errand's result, or a part of it. Either may be NULL.
bool outcome_is(const Json *object, const char *key, JsonKind kind);
// A string or a number; "" if there is none.
const char *outcome_text(const Json *object, const char *key);
// Whether this is among the reasons why a result is UNDETERMINED.
bool outcome_stops_at(const Json *result, const char *stop);
// Why a result has no verdict.
const char *outcome_reason(const Json *result);
// Why a `replay` did not find an execution, or NULL if it did.
const char *outcome_replay_problem(Arena *arena, const Json *result);
// Whether the trace of a `replay` ends in a state that breaks an invariant.
bool outcome_breaks_invariant(const Json *result);
