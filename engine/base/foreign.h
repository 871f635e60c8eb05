// Recognises what people paste by mistake: other languages, and characters from formatted text.
#pragma once

#include "base/source.h"

#define CLOSING_CURLY_QUOTE "\xE2\x80\x9D"

// For a file that does not begin as it should. Reports an error, and returns true, if it is empty
// or plainly something else.
bool foreign_refuse_file(Sources *sources, const Source *source, const char *code);
// What to write for a character that only looks like ASCII, or cannot be seen; NULL for any other.
const char *foreign_character_fix(Arena *arena, uint32_t code_point);
