// Finds whether each expression is a constant, a function of the state, an action or a temporal
// formula, and refuses what mixes them wrongly, such as priming an action.
#pragma once

#include "front/tla/spec.h"

// Of a resolved definition or instance, after all that it uses.
void tla_check_levels(TlaSpec *spec, TlaSymbol *symbol);
// Likewise, but returns whether there was no error in place of reporting any.
bool tla_levels_hold(TlaSpec *spec, TlaSymbol *symbol);
// Checks a resolved expression or operator, and returns its level.
TlaLevel tla_check_node_levels(TlaSpec *spec, const TlaNode *node);
// Of a symbol that has been checked, taking its parameters to be constants.
TlaLevel tla_level_of(const TlaSymbol *symbol);
// Such as "an action".
const char *tla_level_noun(TlaLevel level);
