// Lets our definitions stand in for those in a user's copy of a published module.
#pragma once

#include "front/tla/ast.h"

// Sets the `stand_in` of some of `users`, the definitions of a resolved module. `built_in` are
// those of our module of the same name.
void tla_find_stand_ins(Sources *sources, TlaSymbols users, TlaSymbols built_in);
