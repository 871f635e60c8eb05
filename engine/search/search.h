// Exhaustive breadth-first search, in slices.
//
// Each level is checked in full, and then expanded in full, so the shallowest finding always wins.
// Of the states that show a finding, the least is reported, and its trace takes the least
// predecessor in each level. So a trace depends on neither the evaluator nor the order of search,
// and states need no parent links.
#pragma once

#include "trace/engine.h"

// Raises a run-time error if the model's symmetries do not hold.
EngineStart search_start;
// Frees the states of a search that has ended. Its result stays, but must not be asked for again.
void search_release(Engine *engine);
