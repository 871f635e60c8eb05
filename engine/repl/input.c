// Finds where an input ends.
#include "repl/input.h"

#include <string.h>

const char FIRST_PROMPT[] = ">>> ", NEXT_PROMPT[] = "... ";

static const char SPACES[] = " \t\r\n";

static bool is_unfinished(const Syntax *syntax, const char *text) {
  long open = 0;
  while (*text) {
    Lexeme lexeme = syntax->skip(text);
    if (lexeme.kind == LEXEME_BLOCK_COMMENT && !lexeme.is_closed) return true;
    if (lexeme.kind == LEXEME_NONE)
      open += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    text += lexeme.kind == LEXEME_NONE ? 1 : lexeme.length;
  }
  return open > 0;
}

bool input_is_empty(const Syntax *syntax, const char *text) {
  for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES)) {
    Lexeme lexeme = syntax->skip(text);
    if (lexeme.kind == LEXEME_NONE || lexeme.kind == LEXEME_STRING || !lexeme.is_closed)
      return false;
    text += lexeme.length;
  }
  return true;
}

// What follows the prompt, or NULL if the line does not start with it.
static const char *after_prompt(const char *line, const char *prompt) {
  line += strspn(line, SPACES);
  return strncmp(line, prompt, strlen(prompt)) == 0 ? line + strlen(prompt) : NULL;
}

Gathered gather_line(Gatherer *gatherer, const Syntax *syntax, const char *line) {
  Text *text = &gatherer->text;
  const char *first = after_prompt(line, FIRST_PROMPT);
  if (!gatherer->is_open) {
    text_add(text, first ? first : line);
    gatherer->is_pasted = first != NULL;
    gatherer->is_open = first || is_unfinished(syntax, line);
    return gatherer->is_open ? GATHER_MORE : GATHER_WHOLE;
  }
  if (gatherer->is_pasted) {
    // Any line with no prompt is what that session answered.
    if (!after_prompt(line, NEXT_PROMPT)) return first ? GATHER_WHOLE_BEFORE : GATHER_WHOLE;
    line = after_prompt(line, NEXT_PROMPT);
  } else if (!line[strspn(line, SPACES)] && !is_unfinished(syntax, text_string(text))) {
    return GATHER_WHOLE;
  }
  text_char(text, '\n');
  text_add(text, line);
  return GATHER_MORE;
}

void gather_drop(Gatherer *gatherer) {
  text_clear(&gatherer->text);
  gatherer->is_open = false;
}
