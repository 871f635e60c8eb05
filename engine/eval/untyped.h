// What the operators of an untyped model do where they meet values of several kinds.
#pragma once

#include "eval/runtime.h"

static inline bool sort_admits(Sort sort, Kind kind) {
  static const uint32_t KINDS[] = {[SORT_BOOL] = 1U << KIND_BOOL,
                                   [SORT_INT] = 1U << KIND_INT,
                                   [SORT_STRING] = 1U << KIND_STRING,
                                   [SORT_SET] = ~0U << KIND_SET,
                                   [SORT_LIST] = 1U << KIND_LIST,
                                   [SORT_SEQUENCE] = 1U << KIND_LIST | 1U << KIND_STRING,
                                   [SORT_FUNCTION] =
                                       1U << KIND_LIST | 1U << KIND_RECORD | 1U << KIND_MAP};
  return KINDS[sort] >> kind & 1;
}

// Whether a checked equality may compare the two.
static inline bool kinds_compare(Kind a, Kind b) {
  return a == b || a == KIND_VARIANT || b == KIND_VARIANT || (kind_is_set(a) && kind_is_set(b)) ||
         (kind_is_function(a) && kind_is_function(b));
}

// These give a run-time error at the values' `site` unless the kinds are right.
Value sort_require(const Values *values, Value value, Sort sort);
void require_comparable(const Values *values, Value a, Value b);
// Which item of the function a settled key gives, or a run-time error.
uint32_t untyped_index(Values *values, Value function, Value key);

// A sequence is a list, or a string of characters.
uint32_t sequence_length(const Values *values, Value sequence);
// The items from `start`, counting from 0, up to but not including `end`. Both are in range.
Value sequence_part(Values *values, Value sequence, uint32_t start, uint32_t end);
// A run-time error unless both are strings.
Value string_join(Values *values, Value a, Value b);
// Likewise counting from 1, and with the last. These check their operands.
Value sequence_slice(Values *values, Value sequence, Value first, Value last);
// For a FLOOR_DIV or a FLOOR_MOD of two integers.
Value floor_divide(Values *values, Op op, Value a, Value b);
// For a DEFER whose operand has just raised a fault. A run-time error becomes a tuple, which no
// other value of an untyped model is, and any other fault is passed on.
Value error_keep(Values *values);
// For a DEMAND.
Value error_release(const Values *values, Value value);
// Raises the problem of a RAISE with these operands.
_Noreturn void untyped_raise(const Values *values, const Expr *raise, const Value *operands);
