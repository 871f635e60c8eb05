// Sets whose members a model uses interchangeably, so that of all the states that differ only by a
// renaming of those members, one may stand for the rest. docs/guide/symmetry.md has the rules.
#pragma once

#include "symmetry/renaming.h"

// The symmetry of the model's `symmetries`, or NULL if it would merge no states. Raises a run-time
// error, with the place, unless their members are used interchangeably.
const Symmetry *symmetry_check(const Model *model);
// The names of sets that would pass that check together, and merge states.
Strings symmetry_suggest(const Model *model);
// A choice that has been seen to take one of several candidates with model values in them, or NULL.
const Expr *symmetry_breaker(const Symmetry *symmetry, const Runtime *rt);
