// A property that compares with a misspelt string holds for a reason that nobody meant.
#pragma once

#include "model/model.h"

// Reports as a mistake each string that only the selected properties have, if the rest of the spec
// has one that is nearly the same. Likewise for a string that the step only compares the state
// with, if the slip is beyond doubt.
void misspellings_report(const Model *model);
enum { MOST_EDITS = 2 };
bool misspelling_is_near(const char *a, const char *b, size_t edits);
// A copy without the spaces and full stops that may have strayed to its ends.
char *misspelling_trim(Arena *arena, const char *text);
