// A trace as a Quint `run` test, to paste into the main module.
#pragma once

#include "trace/result.h"

// `property` may be NULL; else the test ends by expecting what the last state shows of it.
// Returns false if it would have to assign a variable that the main module cannot name.
bool run_test_write(Text *out, Plain *plain, Trace trace, const Property *property);
