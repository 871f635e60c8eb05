// Library operators that are written in C: functions of their operands' values, which check the
// kinds of those themselves.
#pragma once

#include "eval/runtime.h"

#define NO_NATIVE UINT32_MAX

// The `index` for an OP_NATIVE, or NO_NATIVE.
uint32_t native_find(const char *name);
// The operands are on the stack from `base` up, and are popped.
Value native_apply(Runtime *rt, const Expr *expr, uint32_t base);
