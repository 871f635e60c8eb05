// The functions of an untyped model.
//
// Equal values are the same word, so each function has one form, which its domain decides: a list
// if that is empty or 1..n, a record if it has only strings, and else a map.
#pragma once

#include "value/value.h"

// `domain` is a listed set.
Kind function_kind(const Values *values, Value domain);
// The function from a listed set to the settled items on the stack from `base` up, in its order.
Value function_pop(Values *values, Value domain, uint32_t base);
// That of a list is a lazy set.
Value function_domain(Values *values, const Object *function);
// Which item a settled key gives, or NOT_FOUND.
uint32_t function_find(const Values *values, const Object *function, Value key);
// The first function, and the second at its other keys.
Value function_merge(Values *values, Value first, Value second);

// What an object of this kind, with this domain, has as its `shape`.
static inline Value function_shape(Kind kind, Value domain) {
  return kind == KIND_LIST ? NO_VALUE : domain;
}
