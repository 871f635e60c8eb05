// The states that a search has found, by depth, and the space that makes them.
//
// The store keeps states in the order found, so each level is a range of ids. No level is empty,
// and the states after the last one are the next level so far. The batch and the store always have
// one width.
#pragma once

#include "fast/tuning.h"
#include "space/space.h"
#include "space/store.h"
#include "trace/engine.h"

// The clock is read after this many states or evaluation steps, whichever comes first. Loops
// return as often, because V8 optimises a function only between calls.
enum {
  STATES_PER_CALL = 256,
  WORK_PER_CALL = 1 << 16,
  WORK_PER_STATE = WORK_PER_CALL / STATES_PER_CALL
};

// What is being done with the states. A *pass* is one of the first three, for one level.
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

// What a probe that is tried in each state is for. The first two kinds come first.
typedef enum {
  TEST_CONSTRAINT, // a state that fails it is excluded, and gets no other test
  TEST_BOUND,      // such a state is excluded, but still gets the next two kinds
  TEST_STATE,
  TEST_INITIAL_STATE,
  TEST_STEPS, // that leave the state
} TestKind;

typedef struct {
  TestKind kind;
  uint32_t property; // in the result, for the last three kinds
} Test;

typedef struct {
  // First, so that widening finds the levels from it. Its `flush` and `owner` add states to the
  // store, except while another part of the search has put in its own.
  Batch batch;
  Context *cx;
  Plain *plain;
  const Model *model;
  const EngineOptions *options;
  const Symmetry *symmetry; // or NULL
  VEC(Probe) probes;        // one for each test, and then the atoms'
  VEC(Test) tests;
  bool has_view; // some variable is outside it
  bool view_may_mislead;
  Space *space;
  FastCounters counters;
  Value *variables; // scratch for one decoded state

  Store store;
  Words starts;     // of each level; the last entry is where the newest ends
  uint32_t current; // the level that is being worked on
  Words excluded;   // a bit for each state that fails a constraint
  uint32_t excluded_count;

  Stop cut; // a limit that ends the search once the states already found are checked
  // The successors so far of the state being expanded, and those of the state at which the limit on
  // states stopped the listing, if it did.
  uint64_t fan_out, cut_fan_out;
  StateId cut_state; // the latter, or NO_STATE for `init`

  // In a model with an effect, the runtime's registers as they were before each state was first
  // expanded, and before `init` and the latest test.
  Words registers;
  Value first_registers, test_registers;

  uint64_t stored; // states that have been offered to the store

  double until;      // when the slice ends
  uint64_t call_end; // when a loop over states returns, on the context's work clock
} Levels;

// Raises a run-time error if the model's symmetries do not hold. More probes may then be added,
// until `levels_open` makes the space.
void levels_init(Levels *levels, Plain *plain, const EngineOptions *options, const Result *result);
void levels_open(Levels *levels);
// Another space with the same evaluator, probes and symmetry.
Space *levels_new_space(const Levels *levels, Runtime *rt, Batch *batch, FastCounters *counters);
// Forgets every state.
void levels_clear(Levels *levels);
// Moves the batch's states to the store.
void levels_store_batch(Levels *levels);
// A `flush` that keeps the states in the batch, whose owner is the levels. It raises a fault if one
// state has too many successors for the limit on states.
void levels_grow_batch(Batch *batch);
// Makes the states added since the newest level ended the current level, if there are any. It takes
// no memory, which `levels_reserve` must have done.
bool levels_begin_next(Levels *levels);
void levels_reserve(Levels *levels);
void levels_exclude(Levels *levels, StateId id);
// The stored state that has these variables, or at least their view; or NO_STATE. It uses the
// batch, which must be empty.
StateId levels_find(Levels *levels, const Value *variables);
void levels_recall_registers(Levels *levels, StateId id);
// Decodes into the scratch.
const Value *levels_decode(Levels *levels, StateId id);

static inline uint32_t level_count(const Levels *levels) { return levels->starts.count - 1; }

static inline StateId level_start(const Levels *levels, uint32_t level) {
  ASSERT_IN_TESTS(level < levels->starts.count);
  return levels->starts.items[level];
}

static inline StateId level_end(const Levels *levels, uint32_t level) {
  return level_start(levels, level + 1);
}

// Comes before each expansion of a state, so that all of them give the same. NO_STATE is for
// `init`.
static inline void levels_recall(Levels *levels, StateId id) {
  if (UNLIKELY(levels->model->effect)) levels_recall_registers(levels, id);
}

// Whether states have been added since the newest level ended.
static inline bool levels_have_next(const Levels *levels) {
  return levels->store.count > level_start(levels, level_count(levels));
}

// Whether a loop that is to stop at `end` may take the state at `cursor`.
static inline bool levels_may_visit(const Levels *levels, StateId cursor, StateId end) {
  bool may = cursor < end && levels->cx->work < levels->call_end;
  levels->cx->work += may ? WORK_PER_STATE : 0;
  return may;
}

static inline bool is_excluded(const Levels *levels, StateId id) {
  return id / 32 < levels->excluded.count && levels->excluded.items[id / 32] >> id % 32 & 1;
}

static inline bool at_step_bound(const Levels *levels) {
  return levels->current == levels->options->max_steps;
}

// See FastCounters.
static inline uint32_t cost_owner_count(const Levels *levels) {
  return levels->model->definitions.count + 1 + levels->probes.count;
}
