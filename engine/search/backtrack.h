// Turns the current level's findings into traces. States have no links to their parents, so each
// level before is scanned for the least predecessor.
#pragma once

#include "search/workers.h"

typedef struct {
  Evidence *evidence;
  Workers *workers;
  uint32_t level; // that the findings have been traced back to
  StateId cursor; // in the level before that
} Backtrack;

// Returns false if there is no finding to trace.
bool backtrack_begin(Backtrack *backtrack);
// Returns whether every finding has its trace in the result.
bool backtrack_run(Backtrack *backtrack);
// Goes on to the next state with the successors that this one has given, as after a fault in it.
void backtrack_finish_state(Backtrack *backtrack);
