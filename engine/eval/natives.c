// The table of natives, and those that work on collections.
#include "eval/natives.h"

#include <string.h>

uint32_t native_find(const char *name) {
  (void)name;
  return NO_NATIVE;
}

Value native_apply(Runtime *rt, const Expr *expr, uint32_t base) {
  rt->values.stack.count = base;
  problem_raise(&rt->values, FAULT_UNSUPPORTED, expr->span, PROBLEM_REFUSED, "unknown operator");
}
