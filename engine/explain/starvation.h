// Says when a lasso is only a matter of missing fairness, and which condition would rule it out.
#pragma once

#include "trace/result.h"

// NULL if the loop takes every action that it enables, or plays no part in the failure.
const char *starvation_advice(Plain *plain, const Property *lasso);
