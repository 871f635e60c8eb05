// Evaluation that only adds to a result, such as a hint or a diagram's marks. It may take as long
// as any search, but a stop during it must not lose the result.
#pragma once

#include "eval/plain.h"

// Returns false if `work` had no value, or was stopped by the time limit or on request; the warning
// CUT_SHORT then says that `what` is left out. A little work is done even after such a stop.
bool extra_try(Plain *plain, const char *what, void (*work)(void *data), void *data);
