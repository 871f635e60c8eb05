// Turns a path through the stored states into a trace that the plain evaluator has confirmed.
#pragma once

#include "search/levels.h"

// A path that does not replay is an internal error.
// Under a symmetry that may break, it ends in a renaming of the last state unless `is_exact`.
Trace path_replay(Levels *levels, Words path, bool is_exact);
// For a path along edges that lead only to the view of the next state: an execution whose states
// have those views, or no steps if none is found. Unless `describes`, its steps have only states.
Trace path_follow_view(Levels *levels, Words path, bool describes);
_Noreturn void path_fail(const Levels *levels, const char *why);
