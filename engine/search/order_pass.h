// Repeats a pass over the current level in other orders of `fold` and `chooseSome`. An order that
// changes the outcome becomes a doubt of the runtime's.
#pragma once

#include "search/evidence.h"

bool order_pass_is_due(const Levels *levels, Phase pass);
// Moves the cursor on, and returns whether the pass is over.
bool order_pass_run(const Evidence *evidence, Phase pass, StateId *cursor);
