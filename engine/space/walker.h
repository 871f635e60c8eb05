// Takes a model's steps one at a time, at random. Each evaluator provides one.
#pragma once

#include "eval/plain.h"

typedef struct Walker Walker;
struct Walker {
  // Finds one successor of `state`, or with NULL an initial state, and adds its choices to `trail`
  // (ActionHooks). Returns whether it found any. Both use `random` alike.
  bool (*step)(Walker *walker, const Value *state, Value *next, Random *random, Words *trail);
  bool (*holds)(Walker *walker, const Value *state, uint32_t predicate);
};

Walker *plain_walker_new(Plain *plain, Entries predicates);
