// The graph that a search for a log's execution walks: which positions follow from one by a step of
// the log.
//
// A *position* is a state and then, if the log is a lasso, the state at which its loop began. Its
// *key* leaves out the variables on which the rest of the log cannot depend, so that positions with
// one key fit the same steps, and only one of them need be followed.
#pragma once

#include "trace/replay.h"
#include "trace/routes.h"

typedef struct {
  const Value *state;  // as it is logged; NO_VALUE where a variable is left open
  const Value *target; // those of its values that a successor must equal as they stand
  const Routes *routes;
} LogStep;

// What a log demands of the way in which its steps are taken. `index` is that of a step.
typedef struct {
  void *data;
  const LogStep *steps;
  uint32_t count;
  // Whether the successor that `plain->choices` have led to is as the log says, in the variables
  // that it has.
  bool (*admits)(void *data, uint32_t index, const Value *successor);
  // The only value that the log allows for a pick, or NO_VALUE.
  Value (*pinned)(void *data, uint32_t index, const Expr *pick, const Local *picked);
  // For a pick from a set too large to list: pushes the values that the log suggests.
  void (*suggest)(void *data, uint32_t index, const Local *picked);
  // Adds text that is the same for two steps only if they demand the same, of the variables that
  // are not `ignored`.
  void (*describe)(void *data, uint32_t index, VariableSet ignored, Text *out);
  // How badly the step fails to follow a state. The least is the one to show.
  uint64_t (*distance)(void *data, uint32_t index, const Value *state);
  Loop loop;
  uint32_t fitted; // the most steps that an execution is so far known to fit
} Log;

typedef struct {
  Plain *plain;
  Log *log;
  uint32_t length;    // the log's steps, and one more to close its loop
  size_t size;        // of a position or a key
  VariableSet *needs; // by step: the variables in the keys that it leads to; NULL for all
  // If any, these have no values, and the guards that read them count as true. Every execution that
  // fits the log then still does, with others that are none.
  VariableSet ignored;
  bool checks_order;
  Value *position, *key;
  uint64_t expansions;
  bool has_guessed, is_beyond_bound, has_fault;
  Fault fault; // the first
} Stepper;

// Returns whether to stop. `plain->choices` says how the position came about.
typedef bool PositionVisitor(void *data, const Value *position, const Value *key);

// The keys of an execution's positions.
typedef struct {
  const Value **keys;
  uint32_t count;
} KeyPath;

// Of the positions at which a search ends, so many are compared for the one to show.
enum { MOST_ENDS = 64 };

// Unless it `merges`, a key is its whole position.
Stepper *stepper_new(Arena *arena, Plain *plain, Log *log, bool merges);
// Visits the positions that step `index` leads to. `from` is NULL for the first step. Values may be
// collected first.
void stepper_expand(Stepper *stepper, uint32_t index, const Value *from, PositionVisitor *visit,
                    void *data);
// How badly an execution of `length` steps that ends at this position fails to go on.
uint64_t stepper_distance(const Stepper *stepper, uint32_t length, const Value *position);
