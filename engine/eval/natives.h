// Library operators that are written in C: functions of their operands' values, which check the
// kinds of those themselves. front/tla/library/StatewalkPrimitives.tla says what most of them mean.
#pragma once

#include "eval/native_uses.h"
#include "eval/runtime.h"

#define NO_NATIVE UINT32_MAX

// The `index` for an OP_NATIVE, or NO_NATIVE.
uint32_t native_find(const char *name);
// Whether it only gives a value, which its operands decide.
bool native_is_pure(uint32_t index);
// `key` is its first operand, if that is a literal string; or NULL.
NativeUses native_uses(uint32_t index, const char *key);
// The operands are on the stack from `base` up, and are popped.
Value native_apply(Runtime *rt, const Expr *expr, uint32_t base);
// Adds a value as the library's ToJson spells it.
void native_write_json(Runtime *rt, Text *out, Value value);
