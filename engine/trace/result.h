// What a check found, and the one place that turns it into a verdict.
#pragma once

#include "trace/proof.h"
#include "trace/stop.h"

typedef enum { VERDICT_UNDETERMINED, VERDICT_PROVED, VERDICT_REFUTED, VERDICT_BAD_SPEC } Verdict;

typedef enum {
  PROPERTY_INVARIANT,
  PROPERTY_OBSERVATION,
  PROPERTY_TEMPORAL,
  PROPERTY_GOAL,
  PROPERTY_POSTCONDITION,
  PROPERTY_DEADLOCK
} PropertyKind;

typedef enum { SAFETY_NONE, SAFETY_INITIALLY, SAFETY_ALWAYS, SAFETY_EACH_STEP } SafetyPart;

// What was being evaluated.
typedef enum {
  IN_INIT,
  IN_STEP,
  IN_CONSTRAINT,
  IN_INVARIANT, // or an observation, or the part of a property that is about states
  IN_STEP_PROPERTY,
  IN_FORMULA,
  IN_POSTCONDITION
} FaultPlace;

typedef struct {
  PropertyKind kind;
  bool selected;  // counts towards the verdict
  bool abandoned; // an observation that is only reported, and had a run-time error
  // Whatever the stop: by induction, or on the graph of a finished search. A temporal formula or a
  // goal holds only so.
  bool is_proved;
  bool is_false;      // a postcondition; it has no trace
  const Entry *entry; // NULL for deadlock; it has no function if the property has only `safety`
  // A replayed execution to a state that violates it or, for an observation, satisfies it.
  Trace trace;
  uint64_t goal_states; // reachable states that satisfy a goal
  uint64_t samples;     // of a simulation that reached an observation

  // A temporal property has the parts that a finite run can break, a formula, or both.
  const Safety *safety;
  SafetyPart broken; // by its trace
  bool has_formula;
  bool is_vacuous; // no behaviour meets its fairness conditions

  // Any other trace of a temporal property is a lasso.
  const Step *closing_step; // NULL if it stutters there
  const char *sentence;
  uint32_t loop;      // the index that its last state leads back to
  bool needs_loop;    // else no fairness can repair it
  bool loops_in_view; // its closing step leads to a state that only has the view of that at `loop`
} Property;

typedef VEC(Trace) Traces;

typedef enum { ANSWER_UNKNOWN, ANSWER_YES, ANSWER_NO } Answer;

enum { MOST_LEVEL_SIZES = 10 * 1000 };

typedef struct Result Result;
struct Result {
  Stop stop;    // what ended the search
  Stops limits; // any others that it met on the way
  const Doubts *doubts;
  Stops reservations; // further doubts, of how the search was made
  Fault fault;        // for STOP_TOO_LARGE, STOP_UNSUPPORTED and STOP_ERROR
  Trace fault_trace;
  FaultPlace fault_place;
  uint64_t states, deadlocks;
  uint32_t depth;
  uint32_t levels_covered; // depths from 0 that were searched in full
  uint32_t excluded_depth; // of the first state that failed a constraint, if `limits` has that
  uint32_t audited;        // states that the plain evaluator derived again
  VEC(Property) properties;
  Strings growing;
  Words level_sizes;         // of the first MOST_LEVEL_SIZES
  uint64_t *fired;           // by definition, and then for a search the sum of all transitions
  const char *engine_reason; // why `auto` chose the engine, or NULL

  // Of the exhaustive search, and else empty:
  const struct FastCounters *counters;
  uint64_t generated;            // initial states and successors, each as often as it was found
  uint64_t initial_states;       // that are distinct
  uint64_t queued;               // states that were found, and not expanded
  bool needs_every_state;        // a trace showed that the symmetry does not hold
  const Result *other_order;     // of a second search, whose choices took the greatest; or NULL
  Plain *other_plain;            // the evaluator of that
  Strings cost_owners;           // the name, or NULL, that goes with each of the counters' costs
  Entries symmetries;            // that states were reduced by
  const Strings *symmetric_sets; // that --symmetry could be given, all together; NULL unless asked

  bool needs_no_property;    // with none, it is a proof that there is no run-time error
  uint32_t assumptions_only; // their number, if the model has no behaviour to search

  bool is_simulation;
  uint64_t seed, samples, steps;
  Traces kept_traces;
  uint32_t least_depth; // of any run
  // Where runs are ranked:
  uint32_t kept_violations; // the first so many of the traces
  uint64_t run_seed;        // makes the run of the first finding come first, or else the best run

  const Proof *symbolic; // NULL unless the engine is symbolic, which counts no states
  const char *script;    // all that was asked of the solver; NULL unless it is kept
};

// For an observation: whether it was reached.
Answer result_holds(const Result *result, const Property *property);
Verdict result_verdict(const Result *result);
// Like `result_holds`, but an answer that is in doubt is no proof.
Verdict property_verdict(const Result *result, const Property *property);
// Every reason why the result is no more than it is, and the one of them that is named first.
Stops result_stops(const Result *result);
Stop result_main_stop(const Result *result);
bool result_fails_in_other_order(const Result *result);
// Like `levels_covered`, but only until a constraint left a state out.
uint32_t result_levels_covered(const Result *result);
void result_note_excluded(Result *result, uint32_t depth);
bool result_has_selected(const Result *result);
Fault fault_of_no_start(const Model *model);
// Adds the model's properties, in the order of their kinds.
void result_add_properties(Result *result, const Model *model, bool deadlock);
// Whether what has been found is reason enough to stop; if not, STOP_PAUSED.
Stop result_stop(const Result *result, bool exhaustive, bool settle_all);
// Gives up an observation that is only reported, because of the context's fault.
void property_abandon(Property *property, Sources *sources);
