// The Notation of a JSON spec. Its states are spelt as in JSON. All else is spelt as in Quint,
// which is the language of the expressions that flags give for such a spec.
#pragma once

#include "front/quint/notation.h"

// `kinds` has, for each variable, the kinds of scalar that it holds, as bits.
const Notation *json_notation(const Model *model, const uint8_t *kinds);
