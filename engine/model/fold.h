// Tells from its shape alone whether the order of a fold can matter.
#pragma once

#include "model/expr.h"

// FOLD_COMMUTES only if every order gives the same value, or every order an error.
FoldShape fold_shape(Context *cx, const Expr *fold);
