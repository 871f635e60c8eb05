// A model's states as short vectors of words, with their successors and predicates.
// Each evaluator provides one; a search works the same on either.
#pragma once

#include "eval/plain.h"

enum { BATCH_STATES = 256 };

// States on their way to whoever is searching.
typedef struct Batch Batch;
struct Batch {
  uint32_t *words;
  uint32_t count;
  uint32_t width; // words in a state
  void *owner;
  void (*flush)(Batch *batch); // takes the states, and leaves the batch empty
  void (*widen)(Batch *batch); // adds a word, zero so far, to every state
};

static inline uint32_t *batch_next(const Batch *batch) {
  return batch->words + (size_t)batch->count * batch->width;
}

static inline void batch_commit(Batch *batch) {
  if (++batch->count == BATCH_STATES) batch->flush(batch);
}

// A predicate, and the value of it that is being looked for; or an action other than the step.
typedef struct {
  const Entry *entry;
  bool wanted;
  bool is_action;
} Probe;

typedef struct Space Space;
struct Space {
  Batch *batch;
  // Puts the initial states in the batch.
  void (*initial)(Space *space);
  // Puts the successors other than `state` itself in the batch. Returns whether there are any,
  // counting that one.
  bool (*expand)(Space *space, const uint32_t *state);
  // After a repeatable fault, either the predicate has no value or it has the wanted one.
  bool (*finds)(Space *space, const uint32_t *state, uint32_t probe);
  // Like `expand`, for a probe that is an action. Returns false, or is NULL, if this space cannot
  // take it.
  bool (*expand_probe)(Space *space, const uint32_t *state, uint32_t probe);
  void (*decode)(Space *space, const uint32_t *state, Value *variables);
  // Returns false if the space has never produced such a state.
  bool (*encode)(Space *space, const Value *variables, uint32_t *state);
  // Adds to `fired`, by definition, the transitions that each action has made since the last
  // call. With NULL, drops them.
  void (*take_firings)(Space *space, uint64_t *fired);
  // Forgets every state, after FAULT_RELAYOUT.
  void (*reset)(Space *space);
};

// One word for each variable.
Space *plain_space_new(Plain *plain, const Probe *probes, Batch *batch);
