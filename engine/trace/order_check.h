// Asks the plain evaluator whether an order that the spec leaves open changes what was found. One
// that does becomes a doubt of the runtime's.
#pragma once

#include "trace/result.h"

// That the property's trace is an execution, and shows what it does.
void order_check_trace(Plain *plain, const Property *property);
