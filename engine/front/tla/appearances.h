// The order in which TLC ranks strings, field names and model values, which CHOOSE follows.
#pragma once

#include "front/tla/spec.h"

// Of a spec that has been resolved and configured.
Strings tla_appearances(TlaSpec *spec);
