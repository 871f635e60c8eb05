#pragma once

#include "model/model.h"

// Whether the FOLD only combines its total, by one commutative operator, with values that do not
// depend on it. Then the order of the members cannot change its result.
bool fold_only_accumulates(const Expr *fold);
