// One check of one spec: files in, a result out. Commands and marking both come here.
//
// A check has a context to itself, whose memory it limits, and in which it raises its faults.
// Whoever catches one calls `check_fail`.
#pragma once

#include "check/request.h"
#include "check/trace_file.h"
#include "front/front.h"

enum {
  MEBIBYTE = 1 << 20,
  UNSEARCHED_BYTES = 1 << 30 // for reading a spec, and again for writing its result
};

// How a check ended. A replay is PROVED if its trace is an execution, and REFUTED if it is not.
typedef struct {
  Verdict verdict;
  bool has_failed;  // by a fault, so that it has errors in place of a result
  bool is_internal; // that fault is our own
  Stop stop;        // the first to be named of `stops`
  Stops stops;      // of a failure, none if it is an error
} CheckOutcome;

// What is true at the end of a replayed trace.
typedef struct {
  bool *holds; // by invariant; NULL if no state replays
  Answer is_deadlocked;
  // The temporal properties that the trace can break. One has a `sentence` if its lasso does, or
  // else is `broken` by the start of the trace that it has.
  VEC(Property) temporal;
} Ending;

typedef struct Race Race;

typedef struct {
  Sources *sources;
  CheckRequest *request;
  const FrontEnd *front; // NULL until the first file has come
  void *spec;            // the front end's
  bool is_analysed;
  const Source *trace_source;
  Plain *plain;   // NULL until there is a model
  Engine *engine; // the latest to start, or NULL

  Race *race;               // while one is on
  struct StaleCheck *stale; // once that has begun

  CheckOutcome outcome;
  Result *result;    // once an engine's is final
  Trace error_trace; // reaches a run-time error
  Replayed replayed;
  Ending ending;
} Check;

// The request is settled by the time that a file is given. The check completes it with what depends
// on the spec.
Check check_start(Sources *sources, CheckRequest *request);

// The next file that is needed, or NULL once all are there, as they must be for what follows.
const char *check_wanted_file(const Check *check);
void check_give_file(Check *check, FileAnswer answer);

// Each of these three takes the steps before it, if they are still to be taken.
// Raises nothing for an ordinary error in the spec.
void check_analyse(Check *check);
// Sets `plain`.
void check_compile(Check *check);
// For a verdict, a simulation or a replay. Works until the clock reaches `until` or the solver is
// needed, and returns whether `outcome` is set. An error in the spec is raised as a fault.
bool check_run(Check *check, double until);

// Turns the context's fault into an error and an outcome, even if the check has no request.
void check_fail(Check *check);

// A counterexample if there is one, and else the run to a selected observation; or NULL.
const Property *check_main_finding(const Check *check);
// The engine that awaits the solver's reply, or NULL.
Engine *check_solver_client(const Check *check);

// Puts the request's limit in force.
void check_limit_memory(const Check *check);
// Lifts the limits, for completing a result that is already known.
void check_lift_limits(const Check *check);

static inline Context *check_context(const Check *check) { return check->sources->arena->cx; }

// NULL until there is one.
static inline const Model *check_model(const Check *check) {
  return check->plain ? check->plain->rt->model : NULL;
}

static inline bool check_has_plain_reports(const Check *check) {
  return check->front && check->front->has_plain_reports;
}

// engines.c. Starts and runs the engines that are due, and returns whether `result` is set.
bool check_run_engines(Check *check, double until);

// race.c. The first comes once the search has started, and is NULL unless the request asks for a
// race. The second returns whether `engine` has finished, which is then the one that won.
Race *race_start(const Check *check);
bool race_run(Check *check, double until);

// stale_check.c. Comes once `result` is set. If a file's translation is stale, checks what that was
// made from, and adds to the result's reservations unless it passes. Returns whether it is done.
bool stale_check_run(Check *check, double until);

// replay.c. The first sets `replayed`, and the second then sets `ending`.
void check_replay(Check *check);
void check_judge_ending(Check *check, bool tests_deadlock);
// Returns false if the work has no answer in this spec. A spent limit is still raised.
bool check_try(const Check *check, void (*work)(void *data), void *data);
