// What one thread needs to take part in a search. The first worker uses the search's own space.
// Each of the others has its own memory, values and caches, and only shares the states' codes.
#pragma once

#include "search/evidence.h"
#include "space/store_claims.h"

// Something that the search is to be told of a state.
typedef struct {
  StateId state;
  uint32_t what; // see `evidence_note`
} Mark;

// A state that leads to a value with no code yet, and the slots kept for its successors.
typedef struct {
  StateId state;
  Slots slots;
} Deferred;

typedef struct {
  const Evidence *evidence;
  Levels *levels;
  Context *cx;
  Runtime *rt;
  Space *space;
  Batch *batch;
  FastCounters *counters;

  // Of the current round:
  Phase phase;
  VEC(Mark) marks;
  VEC(Deferred) deferred;
  Words chunks; // that it has filled
  Slots slots;  // of the chunk that it is filling

  struct {
    Context cx;
    Arena arena;
    Model model; // the search's, but with this arena
    Batch batch;
    FastCounters counters;
  } own;
} Worker;

typedef enum { CHUNK_DONE, CHUNK_FULL, CHUNK_FAILED } ChunkOutcome;

// Whether a round of this phase adds states.
static inline bool is_claiming(const Levels *levels, Phase phase) {
  return phase == PHASE_EXPAND && !levels->store.overflowed;
}

// Takes no memory but the worker itself. The rest is made by its own thread, in `worker_prepare`.
Worker *worker_new(const Evidence *evidence, bool is_first);
void worker_prepare(Worker *worker);
// Does the round's phase on these states. Faults are raised in the worker's context.
ChunkOutcome worker_run(Worker *worker, StateId first, StateId end);
// Hands what it has counted and noted to the search or, unless `is_kept`, drops its firings.
void worker_report(Worker *worker, bool is_kept);
