// Finds the hand-ins in a file of many: a form's CSV, or links among other text.
#pragma once

#include "base/arena.h"

typedef struct {
  const char *text;  // a link, or a row that should have held one
  const char *place; // such as "link 2" or "line 3"
} Response;

typedef VEC(Response) Responses;

// Every link, and every row that lacks one: in a table, all but its heading, and in other text,
// each line with an address. Empty for JSON, and for a text with no link that is not named a table.
// If a line is taken for the heading, `heading` is set to it.
Responses responses_find(Arena *arena, const char *path, const char *text, Response *heading);
bool responses_are_named_a_table(const char *path);
