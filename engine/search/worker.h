// What one thread needs to take part in a search. The first worker uses the search's own space.
// Each of the others has its own memory, values and caches, and only shares the states' codes.
#pragma once

#include "search/search_state.h"

// Something that the search is to be told of a state.
typedef struct {
  StateId state;
  uint32_t what; // the probe that it shows, or the finding that it precedes
} Mark;

// A state that leads to a value with no code yet, and the slots kept for its successors.
typedef struct {
  StateId state;
  Slots slots;
} PutOff;

typedef struct {
  Search *search;
  Context *cx;
  Runtime *rt;
  Space *space;
  Batch *batch;
  FastCounters *counters;

  // Of the current round:
  VEC(Mark) marks;
  VEC(PutOff) put_off;
  Words lanes; // that it has filled
  Slots slots; // of the lane that it is filling

  struct {
    Context cx;
    Arena arena;
    Model model; // the search's, but with this arena
    Batch batch;
    FastCounters counters;
  } own;
} Worker;

typedef enum { LANE_DONE, LANE_FULL, LANE_FAILED } LaneOutcome;

// Whether the current pass adds states.
static inline bool is_claiming(const Search *search) {
  return search->phase == PHASE_EXPAND && !search->store.overflowed;
}

// Takes no memory but the worker itself. The rest is made by its own thread, in `worker_prepare`.
Worker *worker_new(Search *search, bool is_first);
void worker_prepare(Worker *worker);
// Does the search's current pass on these states. Faults are raised in the worker's context.
LaneOutcome worker_run(Worker *worker, StateId first, StateId end);
// Hands what it has counted and noted to the search or, unless `is_kept`, drops its firings.
void worker_report(Worker *worker, bool is_kept);
