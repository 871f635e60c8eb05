// What a search has found and has not yet made a trace of: for each property, and for a run-time
// error, the least state that shows it.
#pragma once

#include "search/levels.h"

// The least of the states offered so far.
typedef struct {
  StateId id; // NO_STATE if none was
  Value *variables;
  Value registers; // before the test that found it
} Least;

typedef struct {
  Least state;       // in the level being left
  Least predecessor; // in the level being scanned
  Words path;        // by level, filled from the finding backwards
  uint32_t leader;   // the first finding with the same state, for which the scan looks
  bool needs_step;   // the state is only the last but one
} Finding;

#define NO_FINDING UINT32_MAX

typedef struct {
  Levels *levels;
  Result *result;
  Finding *findings; // one for each property, then one for the fault
  uint32_t count;
  const Entry *failing;           // what the result's fault is in, if there is one
  uint32_t *leaders, leader_mask; // a hash table of those findings, each plus one, by their states
} Evidence;

Evidence evidence_new(Levels *levels, Result *result);
void evidence_clear(Evidence *evidence);
// Whether the state is less than all that have been offered. Leaves it in the levels' scratch.
bool evidence_is_less(Evidence *evidence, const Least *least, StateId id);
void evidence_offer(Evidence *evidence, Least *least, StateId id);
// Takes in what a phase has found of a state: the probe that it shows (PHASE_CHECK), that it is a
// deadlock (PHASE_EXPAND), or the finding that it precedes (PHASE_TRACE).
void evidence_note(Evidence *evidence, Phase phase, StateId id, uint32_t what);
// Takes in the context's fault. A run-time error is kept before a limit, and then the one in the
// least state.
void evidence_note_fault(Evidence *evidence, const Entry *entry, FaultPlace place, StateId id);
// Puts each finding's state in its path at this level, and gives the finding its leader. It takes
// no memory, so it is never left half done.
void evidence_step_back(Evidence *evidence, uint32_t level);
// The leader that has been traced back to this state of the batch, or NO_FINDING.
uint32_t evidence_match(const Evidence *evidence, const Batch *batch, uint32_t index);

static inline Finding *fault_finding(const Evidence *evidence) {
  return &evidence->findings[evidence->count - 1];
}

// Whether a deadlock is asked for, and none has been found. It is the last property.
static inline bool seeks_deadlock(const Evidence *evidence) {
  return evidence->levels->options->deadlock &&
         evidence->result->properties.items[evidence->count - 2].trace.count == 0;
}

// Whether the test is to be tried in a state of the current level, given what that has failed.
static inline bool is_due(const Evidence *evidence, Test test, bool is_out_of_bounds) {
  if (test.kind <= TEST_BOUND) return !is_out_of_bounds;
  const Property *property = &evidence->result->properties.items[test.property];
  if (property->trace.count > 0 || property->abandoned) return false;
  if (test.kind == TEST_STATE) return true;
  return test.kind == TEST_STEPS ? !is_out_of_bounds : evidence->levels->current == 0;
}

// Whether the limit on states ends the pass. At the step bound no state is added, and the pass only
// finds out whether there are more. After a fault it goes on too, so that the least state with one
// is reported.
static inline bool is_full(const Levels *levels, const Evidence *evidence) {
  return levels->store.overflowed && !at_step_bound(levels) && !evidence->failing;
}
