// A model's states as short vectors of words, with their successors and predicates.
// Each evaluator provides one; a search works the same on either.
#pragma once

#include "space/batch.h"
#include "symmetry/renaming.h"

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
  // Puts the successors other than `state` itself in the batch, in the plain evaluator's order.
  // Returns whether there are any, counting that one.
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
  // call, and after those all the transitions. With NULL, drops them.
  void (*take_firings)(Space *space, uint64_t *fired);
  // Forgets every state, after FAULT_RELAYOUT.
  void (*reset)(Space *space);
  // Takes on the codes of a frozen space of the same model, which may be in use on another thread.
  // NULL if states are made of values, which belong to one thread.
  void (*follow)(Space *space, const Space *leader);
  // Replaces the state at `index` in the batch by its representative, always with one renamer.
  // Returns false if the batch is frozen, and that must be withheld.
  bool (*represent)(Space *space, const Renamer *renamer, uint32_t index);
  // The bits of the variables that are outside the view, with a word for each of the batch's.
  const Words *outside_view;
};

// One word for each variable.
Space *plain_space_new(Plain *plain, const Probe *probes, Batch *batch);
