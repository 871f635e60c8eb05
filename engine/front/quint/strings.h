// Tells a spec's own strings from those that only its properties have, which may be misspelt.
#pragma once

#include "front/quint/ast.h"

// The strings that are written outside properties, tests, and what only those use. `given` has the
// user's constants.
Strings strings_outside_properties(Spec *spec, const Import *given);
