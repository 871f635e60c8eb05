// The symbolic engine: bounded search and induction, by questions to an SMT solver.
#pragma once

#include "search/search.h"

typedef struct Symbolic Symbolic;

// With `keeps_script`, all that is asked of the solver is kept for `symbolic_script`.
Symbolic *symbolic_new(Plain *plain, SearchOptions options, bool keeps_script);
// Works until the clock reaches `until` or the solver is needed, and returns whether the check is
// over. Only an internal error is raised as a fault.
bool symbolic_run(Symbolic *symbolic, double until);
// What is known so far.
Result *symbolic_result(Symbolic *symbolic);
const char *symbolic_script(const Symbolic *symbolic);

// The commands that await the solver's reply, or NULL.
const char *symbolic_query(const Symbolic *symbolic);
// These raise no fault.
void symbolic_reply(Symbolic *symbolic, const char *bytes, size_t size);
void symbolic_deny(Symbolic *symbolic, const char *reason);
