// The last step of reading a command line.
#pragma once

#include "command/options.h"

// Refuses flags that contradict each other, and fills in the defaults.
void options_settle(Options *options, Sources *sources);
