// Asks the plain evaluator whether an order that the spec leaves open changes what was found. One
// that does becomes a doubt of the runtime's.
#pragma once

#include "trace/result.h"

// That `step` follows `before` or, with NULL for the step, that `before` keeps its successors. With
// NULL for `before`, the step is an initial one.
void order_check_step(Plain *plain, const Value *before, const Step *step);
// That the property's trace is an execution, and shows what it does.
void order_check_trace(Plain *plain, const Property *property);
