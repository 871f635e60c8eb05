// Quint's Notation.
#pragma once

#include "model/model.h"
#include "value/notation.h"

typedef struct {
  Notation base;
  const Model *model; // for the names of its variants' constructors
} QuintNotation;

QuintNotation quint_notation(const Model *model);
// Two of its hooks, for a Notation that starts with a QuintNotation to fall back on.
void quint_print(const Notation *notation, const Values *values, Text *out, Value value,
                 Style style, size_t limit);
Wording quint_word(Problem problem);
