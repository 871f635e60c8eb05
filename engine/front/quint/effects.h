// Checks modes: what each definition reads and assigns, and where `nondet` and `oneOf` may stand.
#pragma once

#include "front/quint/ast.h"

// Needs `decl` to be well typed, and every declaration that it uses to be checked already.
void effects_check(Spec *spec, Decl *decl);
// Whether a definition that has passed that check reads a variable.
bool effects_reads_state(const Decl *decl);
