// People's names, which are typed in many ways.
#pragma once

#include "base/arena.h"

// A text that two names share if they differ only in case, spacing, invisible characters, the
// shape of an apostrophe or a hyphen, or how a keyboard composed their accents.
const char *name_identity(Arena *arena, const char *name);

// What a student's tasks are generated from: the name with its accents composed, without spaces,
// and with A to Z in lower case. Hand-ins answer tasks that came from it, so it must never change.
const char *name_seed(Arena *arena, const char *name);
