// Proves, from its shape alone, which variables an action assigns.
#pragma once

#include "eval/runtime.h"

// The set of the indices that it assigns, if every path assigns each of them once; else NO_VALUE.
Value assigned_places(Runtime *rt, const Expr *action);
// Whether it is proved that every path assigns every variable once.
bool assigns_every_variable(Runtime *rt, const Expr *action);
