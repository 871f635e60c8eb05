// Quint's Notation.
#pragma once

#include "model/model.h"
#include "value/notation.h"

typedef struct {
  Notation base;
  const Model *model; // for the names of its variants' constructors
} QuintNotation;

QuintNotation quint_notation(const Model *model);
Wording quint_word(Problem problem);
