// Finds the representative of a packed state, without building its values.
//
// A state is a list of *facts*: a leaf has this value, or a set has this member. Each fact's terms
// in the hashes, and the fact that a swap of two members turns it into, are worked out once.
#pragma once

#include "fast/layout.h"

typedef struct Facts Facts;

// For a layout that has been built. It may give up a part whose members are not laid out alike.
Facts *facts_new(Layout *layout, const Renamer *renamer);
// Whether it has learnt so many that it is better made anew.
bool facts_are_many(const Facts *facts);
void facts_free(Facts *facts);
// Leaves the representative of the layout's current state in `layout->next`. Returns false if the
// layout is frozen, and lacks a code for it.
bool facts_represent(Facts *facts);
