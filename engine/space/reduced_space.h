// Symmetry reduction, as a space around another.
#pragma once

#include "space/space.h"

typedef Space *(*SpaceMaker)(void *data, Batch *batch);

// The space that `make` gives, with one state for all the renamings of each.
Space *reduced_space_new(Runtime *rt, const Symmetry *symmetry, Batch *batch, SpaceMaker make,
                         void *data);
