// The order in which Quint's TypeScript evaluator goes through a set: that in which its members
// were added or, past eight of them, that of their hashes.
//
// A set whose order is not the usual one has it in its `shape`, as a list. Its items stay sorted,
// and hold no such sets, so it is a sound set to all code that only looks inside it. But it is
// another word than its equals, and so is whatever holds it: each value must be made *bare* before
// it is compared, or sought in a set. A map has the order of its set of keys.
#pragma once

#include "base/table.h"
#include "eval/runtime.h"
#include "value/set.h"

typedef struct {
  Runtime *rt;
  Values *values;
  WordTable bare; // by value
} WrittenOrder;

// The same value with no order anywhere in it.
Value written_order_bare(WrittenOrder *order, Value value);
// The walk of a set for this operator, in the set's order wherever that can show.
Walk written_order_walk(WrittenOrder *order, Op op, Walk walk);
// Like `set_pop`, for members that were pushed in the order of their making.
Value written_order_pop(WrittenOrder *order, uint32_t base);
// Like `builtin_apply`.
Value written_order_apply(WrittenOrder *order, const Expr *expr, uint32_t base);
