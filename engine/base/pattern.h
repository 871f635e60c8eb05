// Regular expressions for ASCII names, which mean what JavaScript's RegExp without flags does.
//
// There are classes, escapes, groups, alternatives, quantifiers, `^`, `$`, `\b`, `\B` and
// look-ahead. All else is refused, as is what JavaScript tolerates but other dialects read in
// another way, such as `[[:digit:]]` or `a{,2}`. Nothing backtracks: the cost of a match is linear
// in the name's length.
#pragma once

#include "base/arena.h"

enum {
  // Groups inside one another.
  LIMIT_PATTERN_DEPTH = 50,
  // Parts of a pattern, once its counted quantifiers are written out.
  LIMIT_PATTERN_PARTS = 100 * 1000,
};

typedef struct Pattern Pattern;

// NULL if the pattern is refused. Then `problem` says why, and at which character.
Pattern *pattern_new(Arena *arena, const char *text, const char **problem);
// Whether it matches anywhere in `name`.
bool pattern_matches(Pattern *pattern, const char *name);
