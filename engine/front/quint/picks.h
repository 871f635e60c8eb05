// Where `oneOf` may stand, and what it means away from the head of a `nondet`.
#pragma once

#include "front/quint/ast.h"

// Reports each `oneOf` that Quint would refuse. One that is part of a larger expression gets a
// `nondet` of its own in front of its action, unless that would change what is evaluated.
void picks_settle(Spec *spec, Decl *decl);
