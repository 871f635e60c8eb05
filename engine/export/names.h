// Identifiers for users' names, which may be any text.
#pragma once

#include "base/table.h"

// One name space. Zeroed but for `pool`, it is empty.
typedef struct {
  Pool *pool;
  Table taken; // each name, with the last suffix that was put on it
} Names;

// Letters, digits and `_`, with a letter among them and no digit first. It is interned.
const char *names_spell(Names *names, const char *text);
// `words` are separated by spaces.
void names_reserve(Names *names, const char *words);
void names_take(Names *names, const char *interned);
bool names_has(const Names *names, const char *interned);
// Takes the spelling of `text`, or else the first free one of that with `_2`, `_3`...
const char *names_claim(Names *names, const char *text);
