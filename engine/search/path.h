// Turns a path through the stored states into a trace that the plain evaluator has confirmed.
#pragma once

#include "search/levels.h"

// A path that does not replay is an internal error.
Trace path_replay(Levels *levels, Words path);
_Noreturn void path_fail(const Levels *levels, const char *why);
