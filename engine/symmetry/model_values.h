// The symmetry of an untyped model, whose model values can be recognised wherever they are.
#pragma once

#include "symmetry/renaming.h"

// From the model's permutations and its symmetric sets. Returns NULL, with a warning, where the
// states cannot be reduced by them.
const Symmetry *model_values_symmetry(const Model *model);
