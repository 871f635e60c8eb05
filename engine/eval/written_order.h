// The order in which Quint's TypeScript evaluator goes through a set: that in which its members
// were added or, past eight of them, that of their hashes.
//
// Equal sets are one value here, so a set keeps the order of the first way in which it was made.
// That leaves `fold` a function of its set. A map has the order of its set of keys.
#pragma once

#include "base/table.h"
#include "model/expr.h"
#include "value/set.h"

typedef struct {
  Values *values;
  WordTable lists; // by set
} WrittenOrder;

WrittenOrder *written_order_new(Arena *arena, Values *values);
void written_order_forget(WrittenOrder *order);
// The same walk of a set, in its order.
Walk written_order_walk(WrittenOrder *order, Walk walk);
// Like `set_pop`, for members that were pushed in the order of their making.
Value written_order_pop(WrittenOrder *order, uint32_t base);
// For a strict operator whose operands are on the stack from `base` up. The first gives them as a
// tuple, or NO_VALUE if the operator makes no set, and the second then orders what it made.
Value written_order_operands(const WrittenOrder *order, Op op, uint32_t base);
void written_order_note(WrittenOrder *order, Op op, Value operands, Value made);
