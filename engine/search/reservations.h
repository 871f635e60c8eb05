// What keeps a search that has run out of states from being a proof: bounds that left something
// out, a view that merged states which differ, and a symmetry that a choice may break.
#pragma once

#include "search/levels.h"

// Whether each excluded state is also reached within the bounds, and only states matter.
bool bounds_left_nothing_out(Levels *levels);
// Whether variables outside the view may influence what is checked.
bool view_may_mislead(const Model *model);
// The stops for the view and the symmetry.
Stops search_reservations(const Levels *levels);
