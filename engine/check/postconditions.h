// Judges a model's postconditions, once an engine has done all that it was asked to.
#pragma once

#include "trace/result.h"

// A fault in one becomes the result's.
void postconditions_check(Plain *plain, Result *result);
