// States on their way from a space to whoever is searching it.
#pragma once

#include "base/context.h"

enum { BATCH_STATES = 256 };

typedef struct Batch Batch;
struct Batch {
  Context *cx;
  uint32_t *words;
  uint32_t count, room; // of states; there is always room for the next
  uint32_t width;       // words in a state
  // A frozen space gives no code to a new value, and withholds the states that would need one.
  bool is_frozen;
  uint32_t withheld;
  void *owner;
  void (*flush)(Batch *batch); // when it is full: takes the states, or makes more room
  void (*widen)(Batch *batch); // adds a word, zero so far, to every state
};

// A batch that keeps its states until its owner takes them.
Batch batch_new(Context *cx, MemoryRole role);
// Its `flush` and its `widen`.
void batch_grow(Batch *batch);
void batch_widen(Batch *batch);
// Takes the memory for widening, for a `widen` that has more to do.
void batch_reserve_word(Batch *batch);
// Gives each of `count` consecutive states another word, in memory that has room for that.
void spread_states(uint32_t *words, size_t count, size_t width);

// Who gets a batch's states.
typedef struct {
  void (*flush)(Batch *batch);
  void *owner;
} Receiver;

// Returns the one before.
static inline Receiver batch_redirect(Batch *batch, Receiver receiver) {
  Receiver before = {batch->flush, batch->owner};
  batch->flush = receiver.flush;
  batch->owner = receiver.owner;
  return before;
}

static inline uint32_t *batch_state(const Batch *batch, uint32_t index) {
  return batch->words + (size_t)index * batch->width;
}

static inline uint32_t *batch_next(const Batch *batch) { return batch_state(batch, batch->count); }

static inline void batch_commit(Batch *batch) {
  if (++batch->count == batch->room) batch->flush(batch);
  ASSERT_IN_TESTS(batch->count < batch->room);
}

// Now and then `flush` hears of those too, though the batch is not full.
static inline void batch_withhold(Batch *batch) {
  ASSERT_IN_TESTS(batch->is_frozen);
  if (++batch->withheld % (BATCH_STATES * BATCH_STATES) == 0) batch->flush(batch);
}
