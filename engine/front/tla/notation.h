// TLA+'s Notation.
#pragma once

#include "value/notation.h"

extern const Notation TLA_NOTATION;

Wording tla_word(Problem problem);
