// When a limit ends a search, names the variables that seem to have no bound.
#pragma once

#include "search/levels.h"

Strings growing_variables(Levels *levels);
