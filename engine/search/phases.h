// A search's state, shared by the files that implement its phases.
#pragma once

#include "fast/tuning.h"
#include "search/search.h"
#include "space/space.h"
#include "space/store.h"
#include "temporal/behaviours.h"
#include "temporal/formula.h"

// The clock is read after this many states or evaluation steps, whichever comes first. Loops
// return as often, because V8 optimises a function only between calls.
enum {
  STATES_PER_CALL = 256,
  WORK_PER_CALL = 1 << 16,
  WORK_PER_STATE = WORK_PER_CALL / STATES_PER_CALL
};

// Successors of one state that are listed in any case, so that an error among them is reported
// wherever the limit on states falls.
enum { LISTED_FAN_OUT = 1 << 16 };

typedef struct Search Search;
typedef struct Crew Crew;

typedef enum {
  PHASE_INITIAL,
  PHASE_CHECK,
  PHASE_EXPAND,
  PHASE_TRACE,
  PHASE_AUDIT,
  PHASE_LABEL,
  PHASE_LIVENESS,
  PHASE_ORDER, // repeats a pass in other orders of `fold` and `chooseSome`
  PHASE_DONE
} Phase;

// The least of the states offered so far.
typedef struct {
  StateId id;
  Value *variables;
} Least;

// A property's evidence, or the fault's, while its trace is being found.
typedef struct {
  Least state;       // in the level being left
  Least predecessor; // in the level being scanned
  Words path;        // from the finding backwards
  uint32_t leader;   // the first finding with the same state, for which the scan looks
} Finding;

#define NO_FINDING UINT32_MAX

struct Search {
  Engine engine;
  Context *cx;
  Plain *plain;
  const Model *model;
  EngineOptions options;
  Result result;
  FastCounters counters;

  const Symmetry *symmetry; // or NULL
  Strings symmetric_sets;

  Space *space;
  Batch batch;
  Store store;
  VEC(Probe) probes; // the constraints, the invariants and observations, and then the atoms'
  Words levels;      // where each starts; the last entry is where the newest ends
  Words excluded;    // a bit for each state that fails a constraint
  uint32_t excluded_count;

  Phase phase, after_trace, ordered_pass;
  uint32_t level;
  StateId cursor;
  uint32_t probe; // within the state being checked
  Stop cut;       // a limit that ends the search once the states already found are checked
  // The successors of the state at the cursor so far, and those of the state at which the limit on
  // states stopped the listing, if it did.
  uint64_t fan_out, cut_fan_out;
  StateId cut_state; // the latter, or NO_STATE for `init`
  double until, deadline;
  uint64_t call_end; // on the context's work clock

  Finding *findings;    // one for each property, then one for the fault
  const Entry *failing; // what the fault is in
  uint32_t trace_level;
  uint32_t *leaders, leader_mask; // a hash table of those findings, each plus one, by their states
  uint64_t grown_states;          // when `growing` was last worked out; UINT64_MAX once it is final
  uint32_t audited;
  uint64_t audit_end; // on the context's work clock
  Value *variables;   // scratch for one decoded state

  Crew *crew;              // NULL until threads are worth it
  uint64_t *round_firings; // by definition

  Behaviours behaviours;
  uint32_t *atom_probes;
  Words gathered;      // an action's successors, each after its width
  StateId relabelling; // by the plain evaluator, after a fault
};

static inline StateId level_start(const Search *search, uint32_t level) {
  return search->levels.items[level];
}
static inline StateId level_end(const Search *search, uint32_t level) {
  return search->levels.items[level + 1];
}

// Whether a loop that is to stop at `end` may take another state.
static inline bool search_goes_on(const Search *search, StateId end) {
  bool goes_on = search->cursor < end && search->cx->work < search->call_end;
  search->cx->work += goes_on ? WORK_PER_STATE : 0;
  return goes_on;
}

static inline bool is_excluded(const Search *search, StateId id) {
  return id / 32 < search->excluded.count && search->excluded.items[id / 32] >> id % 32 & 1;
}

static inline bool at_step_bound(const Search *search) {
  return search->level == search->options.max_steps;
}

// At the step bound no state is added, and the pass only finds out whether there are more.
// After a fault it goes on too, so that the least state with one is reported.
static inline bool is_full(const Search *search) {
  return search->store.overflowed && !at_step_bound(search) && !search->failing;
}

// Past this, a full store takes no more of one state's successors.
static inline uint64_t most_fan_out(const Search *search) {
  return (uint64_t)search->options.max_states + LISTED_FAN_OUT;
}

static inline Finding *fault_finding(const Search *search) {
  return &search->findings[search->result.properties.count];
}

static inline uint32_t finding_count(const Search *search) {
  return search->result.properties.count + 1;
}

// Whether a deadlock is asked for, and none has been found. It is the last property.
static inline bool seeks_deadlock(const Search *search) {
  return search->options.deadlock &&
         search->result.properties.items[search->result.properties.count - 1].trace.count == 0;
}

// Those that are checked in every state.
static inline uint32_t probe_count(const Model *model) {
  return model->constraints.count + model->invariants.count + model->observations.count;
}

static inline bool is_settled(const Search *search, uint32_t probe) {
  uint32_t constraints = search->model->constraints.count;
  if (probe < constraints) return false;
  const Property *property = &search->result.properties.items[probe - constraints];
  return property->trace.count > 0 || property->abandoned;
}

// With the search's evaluator, probes and symmetry.
Space *search_new_space(const Search *search, Runtime *rt, Batch *batch, FastCounters *counters);
// Takes in what the current pass has found of a state: the probe that it shows, that it is a
// deadlock, or the finding that it precedes.
void search_take_mark(Search *search, StateId id, uint32_t what);
// Decodes into the search's scratch.
const Value *search_decode(Search *search, StateId id);
// Whether the state is less than all that have been offered. Leaves it in the scratch.
bool search_is_less(Search *search, const Least *least, StateId id);
void search_offer(Search *search, Least *least, StateId id);

bool search_run(Engine *engine, double until);

// For recovery.c:

// Works until the slice's time is up. Raises any fault.
void search_run_slice(void *data);
// Forgets every state, but keeps the traces found.
void search_start_over(Search *search);
// The states added since the newest level ended become the next one.
void search_begin_level(Search *search);
// The probe has its wanted value in the state at the cursor.
void search_note_found(Search *search, uint32_t probe);
// Ends the current pass, once its findings have their traces.
void search_trace_findings(Search *search);
void search_end(Search *search, Stop stop);

// crew.c. Has threads take the current pass some way towards `end`, and returns whether they did.
bool crew_advance(Search *search, StateId end);
// A thread's `flush`. It fails the round if one state has too many successors for the limit.
void crew_grow_batch(Batch *batch);
// Gives back their memory. They start afresh if they are needed again.
void crew_dismiss(Search *search);
// backtrack.c. `backtrack_begin` returns false if there is no finding to trace.
bool backtrack_begin(Search *search);
bool backtrack_run(Search *search);
// The leader that has been traced back to this state of the batch, or NO_FINDING.
uint32_t backtrack_match(const Search *search, const Batch *batch, uint32_t index);
void backtrack_finish_state(Search *search);
// A path that does not replay is an internal error.
Trace search_replay(Search *search, Words states);
// unfolding.c. Under symmetry: the states, one after another, of an execution along the path.
const Value *search_unfold(Search *search, Words path);
// order_check.c. `order_pass_run` returns whether the pass is over.
bool order_pass_is_due(const Search *search, Phase pass);
bool order_pass_run(Search *search);
// audit.c. Returns whether it is over; a disagreement is an internal error.
bool audit_run(Search *search);
// labelling.c. `labelling_run` returns whether every state has its labels.
void labelling_add_probes(Search *search);
void labelling_begin(Search *search);
bool labelling_run(Search *search);
// liveness.c. A goal's counterexample is left as a finding.
void liveness_check(Search *search);
// growth.c
Strings growing_variables(Search *search);
