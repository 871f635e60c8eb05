// Checks that the constants of an untyped model treat the members of a symmetry alike.
#pragma once

#include "symmetry/renaming.h"

typedef struct {
  const Expr *expr; // NULL if there is none
  uint32_t member;  // that it tells from the next
} Asymmetry;

// Looks at the step and at all that is checked, and fills in the symmetry's `varies`.
Asymmetry constants_find_asymmetry(Plain *plain, Symmetry *symmetry, const ValueRole *role);
