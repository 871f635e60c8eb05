// Reads a command line into options.
#pragma once

#include "command/options.h"

// Reports the first bad argument and raises FAULT_REPORTED; `json` is right even then.
void options_parse(Options *options, Sources *sources, Strings args);
// Needs no memory, and so tells how to complain of there being none.
bool options_ask_for_json(uint32_t count, const char *const *args);
// Likewise, with a named check's own `flags` before those of the command line.
void options_parse_after(Options *options, Sources *sources, Strings flags, Strings args);
