// Finds the strings of a JSON text, which need not be valid. JSON has no comments.
#include "front/json/syntax.h"

static Lexeme skip(const char *start) {
  if (*start != '"') return (Lexeme){LEXEME_NONE, 0, false};
  const char *at = start + 1;
  for (; *at && *at != '"'; at++) at += *at == '\\' && at[1];
  bool is_closed = *at == '"';
  return (Lexeme){LEXEME_STRING, (size_t)(at - start) + is_closed, is_closed};
}

// A file that is not text has one code, whatever it was meant to hold.
const Syntax JSON_SYNTAX = {skip, "QNT000"};
