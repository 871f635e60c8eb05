// Turns Quint text into tokens.
#pragma once

#include "base/source.h"
#include "base/table.h"

// Longer symbols come before their prefixes.
// clang-format off
#define SYMBOL_TOKENS(X) \
  X(ELLIPSIS, "...") X(SCOPE, "::") X(ARROW, "->") X(FAT_ARROW, "=>") X(EQ, "==") X(NEQ, "!=") \
  X(LE, "<=") X(GE, ">=") X(LT, "<") X(GT, ">") X(EQUALS, "=") X(PLUS, "+") X(MINUS, "-") \
  X(STAR, "*") X(SLASH, "/") X(PERCENT, "%") X(CARET, "^") X(PRIME, "'") X(DOT, ".") \
  X(COMMA, ",") X(COLON, ":") X(SEMICOLON, ";") X(BAR, "|") X(OPEN_PAREN, "(") \
  X(CLOSE_PAREN, ")") X(OPEN_BRACKET, "[") X(CLOSE_BRACKET, "]") X(OPEN_BRACE, "{") \
  X(CLOSE_BRACE, "}")

#define KEYWORD_TOKENS(X) \
  X(MODULE, "module") X(CONST, "const") X(VAR, "var") X(ASSUME, "assume") X(TYPE, "type") \
  X(IMPORT, "import") X(EXPORT, "export") X(VAL, "val") X(DEF, "def") X(PURE, "pure") \
  X(ACTION, "action") X(RUN, "run") X(TEMPORAL, "temporal") X(NONDET, "nondet") X(AND, "and") \
  X(OR, "or") X(IFF, "iff") X(IMPLIES, "implies") X(LEADS_TO, "leadsTo") X(MATCH, "match") \
  X(ALL, "all") X(ANY, "any") X(IF, "if") X(ELSE, "else") X(TRUE, "true") X(FALSE, "false") \
  X(INT_TYPE, "int") X(STR_TYPE, "str") X(BOOL_TYPE, "bool") X(HOLE, "_")
// clang-format on

typedef enum {
  TOKEN_END,
  TOKEN_INVALID, // `text` says what is wrong, or is NULL if Quint has no such symbol
  TOKEN_NAME,
  TOKEN_NUMBER, // `text` has no underscores
  TOKEN_STRING, // `text` has no quotes
#define X(name, spelling) TOKEN_##name,
  SYMBOL_TOKENS(X) KEYWORD_TOKENS(X)
#undef X
      TOKEN_KINDS,
} TokenKind;

typedef struct {
  TokenKind kind;
  Span span;
  const char *text; // interned
  const char *hint; // for an invalid token
  const char *doc;  // the `///` lines before it, or NULL
  uint32_t doc_start;
  uint32_t indent;  // its column if it is the first of its line, else 0
  uint32_t nesting; // brackets open around it
  uint32_t partner; // for an opening bracket, the index of the closing one, or 0
  bool holds_comma; // for an opening bracket: directly
  bool after_space;
  bool ends_definition; // set by the parser (parse_expr.c)
} Token;

typedef VEC(Token) Tokens;

extern const Syntax QUINT_SYNTAX;

// Ends with TOKEN_END. The caller frees the vector.
Tokens lex(Pool *names, const Source *source);
const char *token_spelling(TokenKind kind);
