// Gathers the lines that are typed into whole inputs, by the rules of Quint's REPL.
#pragma once

#include "base/source.h"

typedef struct {
  Text text;
  bool is_open;   // more lines are expected
  bool is_pasted; // from an earlier session, with its prompts
} Gatherer;

extern const char FIRST_PROMPT[], NEXT_PROMPT[];

typedef enum {
  GATHER_MORE,
  GATHER_WHOLE,       // `text` is an input, which the caller takes and then drops
  GATHER_WHOLE_BEFORE // likewise, but the line is not part of it, and is to be given again
} Gathered;

// A first line that leaves a bracket or a comment open is continued, up to an empty line at which
// all are closed.
Gathered gather_line(Gatherer *gatherer, const Syntax *syntax, const char *line);
void gather_drop(Gatherer *gatherer);
// Whether the text has only spaces and closed comments.
bool input_is_empty(const Syntax *syntax, const char *text);
