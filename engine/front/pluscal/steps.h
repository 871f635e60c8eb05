// An algorithm's steps, each of which becomes one action.
#pragma once

#include "front/pluscal/algorithm.h"

// Statements with no label among them, but for that of a step's first.
typedef struct {
  Statement *const *items;
  uint32_t count;
  const char *next; // the label that follows, or NULL if the step goes on after them
} Run;

typedef VEC(Run) Runs;

// The statements of a list up to its first label, given what follows the list.
Run run_at_start(Statements list, const char *next);
// What follows a statement, if it is the one to say so; and else NULL.
const char *run_next_of(Run run, uint32_t index);
// What a step does once the loop that starts it has ended.
Run run_after_loop(Run step);
// In the order in which the official translator lists them, which decides what TLC finds first.
Runs pcal_steps(Translator *t, const Body *body);
