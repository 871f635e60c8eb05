// The spec's `assume` declarations, judged for the constants at hand.
#pragma once

#include "eval/plain.h"

// Warns of each that is false or has no value, and makes the first one of the runtime's doubts.
void assumptions_check(Plain *plain);
// Whether it is about the unset constants of a module that is imported only for its definitions.
bool assumption_lacks_instance(Plain *plain, const Entry *entry);
