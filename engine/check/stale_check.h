// A second check, of what a stale translation was made from (base/source.h).
#pragma once

#include "check/check.h"

// Comes once `result` is set, and adds to its reservations unless the second check passes too.
// Works until the clock reaches `until`, and returns whether it is done.
bool stale_check_run(Check *check, double until);
