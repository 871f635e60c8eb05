// A translation, parsed as far as translators differ in how they lay one out. Two with equal
// outlines mean the same.
#pragma once

#include "front/pluscal/lexer.h"

// `token` is NULL for what is only implied, such as the end of a junction list.
typedef struct {
  const char *word;
  const PcalToken *token;
} OutlineWord;

typedef struct Outline Outline;
typedef VEC(Outline *) Outlines;

// Words, followed by the formulas that they govern. A junction has no words.
struct Outline {
  const char *junction; // or NULL
  VEC(OutlineWord) words;
  Outlines parts;
  const PcalToken *first; // of a declaration or a definition
};

// One for each declaration and definition.
Outlines pcal_outline(Translator *t, PcalTokens tokens);
