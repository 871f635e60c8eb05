// Prepares a search for the natives that print, draw, or use registers or files.
#pragma once

#include "eval/plain.h"

// For a model that has natives, once it is complete. Sets its `effect`, and `needs_one_thread`.
void effects_survey(Model *model);
// Comes just before the search. Evaluates the constants that are drawn at random or read the clock,
// so that no step's values depend on whether it is the first to need one.
void effects_begin_search(Plain *plain);
