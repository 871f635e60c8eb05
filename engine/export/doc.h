// Lays TLA+ out. Columns matter there: all of a bulleted item must lie right of its bullet. So a
// document's later lines never start left of its first, and any document may stand in any other.
#pragma once

#include "base/text.h"

// How tightly a document holds together, loosest first.
typedef enum {
  LEVEL_OPEN, // reaches as far right as it can, as `IF`, `LET` and quantifiers do
  LEVEL_JUNCTION,
  LEVEL_RELATION,
  LEVEL_INFIX,
  LEVEL_SUM,
  LEVEL_PRODUCT,
  LEVEL_ATOM,
} Level;

typedef struct Doc Doc;
typedef VEC(const Doc *) Docs;

const Doc *doc_text(Arena *arena, const char *text);
// In `pattern`, `$` stands for the next of `parts`. If the whole does not fit on the line, it is
// broken at each `\n` and `\t`, which are otherwise spaces, and `\v`, which is otherwise nothing.
// The last two indent.
const Doc *doc_pattern(Arena *arena, Level level, const char *pattern, const Doc *const *parts);
// `separator` is a pattern with no parts. Short items fill their lines.
const Doc *doc_join(Arena *arena, Level level, Docs items, const char *separator);
// One item to a line, whatever their length.
const Doc *doc_lines(Arena *arena, Docs items);
// `bullet` is `/\` or `\/`: between the items if they are short, and else before each.
const Doc *doc_junction(Arena *arena, const char *bullet, Docs items, bool always_bulleted);
// In parentheses if it is looser than `level`.
const Doc *doc_within(Arena *arena, Level level, const Doc *doc);

// Adds it to a line that has `column` characters so far.
void doc_write(Text *out, const Doc *doc, uint32_t column);

enum { DOC_WIDTH = 100 };
