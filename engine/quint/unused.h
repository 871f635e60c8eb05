// Finds the Boolean `val`s that read the state and that nothing else uses. In a spec that declares
// no invariant, those are the claims: any other is a part of a larger claim, or of an action.
#pragma once

#include "quint/ast.h"

// The uses of Boolean `val`s in `main` and in every module and instance under it. A test is no
// use, nor is `always(name)` as a whole property, since those only repeat the claim.
Table unused_find_uses(Spec *spec, const Module *main);
// Needs an analysis that found no error.
bool unused_is_claim(const Table *uses, Ref ref);
