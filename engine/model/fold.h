#pragma once

#include "model/model.h"

// Whether the FOLD's result, and whether it has one, are plainly the same in any order.
bool fold_commutes(Context *cx, const Expr *fold);
