// A comment in an exported TLA+ module or configuration that shows whether it has been edited.
#pragma once

#include "base/arena.h"

// The text with that comment as its second line, since a module must start with its name.
const char *checksum_insert(Arena *arena, const char *text);
// Whether it has the comment, and is otherwise as it was exported, but for its line ends.
bool checksum_matches(const char *text);
