// Reads tokens, comments and doc comments, and pairs the brackets.
#include "front/quint/lexer.h"

#include "base/foreign.h"

#include <ctype.h>
#include <string.h>

static const char *const SPELLINGS[TOKEN_KINDS] = {
#define X(name, spelling) [TOKEN_##name] = (spelling),
    SYMBOL_TOKENS(X) KEYWORD_TOKENS(X)
#undef X
};

// What people type out of habit from other languages, or paste from formatted text.
static const struct {
  const char *text, *hint;
} FOREIGN[] = {
    {"&&", "Quint writes `and`"},
    {"||", "Quint writes `or`"},
    {"/\\", "Quint writes `and`, or `all { ... }` for actions; TLA+ is not read"},
    {"\\/", "Quint writes `or`, or `any { ... }` for actions; TLA+ is not read"},
    {"\\", "Quint writes `x.in(S)`, `S.forall(...)` and the like; TLA+ is not read"},
    {"----", "this looks like TLA+, which is not read; a Quint file starts with `module name {`"},
    {":=", "an assignment is written `x' = value`"},
    {"```", "remove the Markdown code fence"},
    {"!", "Quint writes `not(...)`"},
    {"#", "a comment starts with `//`"},
    {"∧", "Quint writes `and`, or `all { ... }` for actions"},
    {"∨", "Quint writes `or`, or `any { ... }` for actions"},
    {"¬", "Quint writes `not(...)`"},
    {"≠", "Quint writes `!=`"},
    {"≤", "Quint writes `<=`"},
    {"≥", "Quint writes `>=`"},
    {"×", "Quint writes `*`, or `tuples(S, T)` for sets"},
    {"÷", "Quint writes `/`"},
    {"≜", "Quint writes `=`"},
    {"→", "Quint writes `->` in a map, and `implies` between conditions"},
    {"↦", "Quint writes `->`"},
    {"⇒", "Quint writes `implies`, or `=>` after parameters"},
    {"⇔", "Quint writes `iff`"},
    {"∈", "Quint writes `x.in(S)`"},
    {"∉", "Quint writes `not(x.in(S))`"},
    {"∪", "Quint writes `S.union(T)`"},
    {"∩", "Quint writes `S.intersect(T)`"},
    {"⊆", "Quint writes `S.subseteq(T)`"},
    {"∅", "Quint writes `Set()`"},
    {"∀", "Quint writes `S.forall(x => ...)`"},
    {"∃", "Quint writes `S.exists(x => ...)`"},
    {"□", "Quint writes `always(...)`"},
    {"◇", "Quint writes `eventually(...)`"},
};

typedef struct {
  Pool *names;
  const Source *source;
  const char *at, *line_start;
  bool line_has_token;
  Text doc, digits;
} Lexer;

const char *token_spelling(TokenKind kind) { return SPELLINGS[kind]; }

static uint32_t offset(const Lexer *lexer) {
  return lexer->source->base + (uint32_t)(lexer->at - lexer->source->text);
}

static bool looking_at(const Lexer *lexer, const char *text) {
  return *lexer->at == *text && strncmp(lexer->at, text, strlen(text)) == 0;
}

static bool is_name_part(char c) { return isalnum((unsigned char)c) || c == '_'; }

static Lexeme enclosed(LexemeKind kind, const char *start, const char *closer) {
  const char *end = strstr(start + strlen(closer), closer);
  return (Lexeme){kind, end ? (size_t)(end - start) + strlen(closer) : strlen(start), end != NULL};
}

// Strings have no escapes, and comments do not nest.
static Lexeme skip(const char *at) {
  if (at[0] == '"') return enclosed(LEXEME_STRING, at, "\"");
  if (at[0] == '/' && at[1] == '*') return enclosed(LEXEME_BLOCK_COMMENT, at, "*/");
  if (at[0] == '/' && at[1] == '/') return (Lexeme){LEXEME_LINE_COMMENT, strcspn(at, "\n"), true};
  return (Lexeme){LEXEME_NONE, 0, false};
}

const Syntax QUINT_SYNTAX = {skip, "QNT000"};

static void read_line_comment(Lexer *lexer, Token *token, size_t length) {
  if (looking_at(lexer, "///")) {
    size_t marker = lexer->at[3] == ' ' ? 4 : 3;
    if (token->doc_start) text_char(&lexer->doc, '\n');
    if (!token->doc_start) token->doc_start = offset(lexer);
    text_bytes(&lexer->doc, lexer->at + marker, length - marker);
  }
  lexer->at += length;
}

static void skip_space(Lexer *lexer, Token *token) {
  text_clear(&lexer->doc);
  for (;; token->after_space = true) {
    Lexeme lexeme = skip(lexer->at);
    if (*lexer->at == '\n') {
      lexer->line_start = ++lexer->at;
      lexer->line_has_token = false;
    } else if (*lexer->at == ' ' || *lexer->at == '\t') {
      lexer->at++;
    } else if (lexer->at == lexer->source->text && looking_at(lexer, "#!")) {
      lexer->at += strcspn(lexer->at, "\n");
    } else if (lexeme.kind == LEXEME_LINE_COMMENT) {
      read_line_comment(lexer, token, lexeme.length);
    } else if (lexeme.kind == LEXEME_BLOCK_COMMENT && lexeme.is_closed) {
      lexer->at += lexeme.length;
    } else {
      break;
    }
  }
  if (token->doc_start) token->doc = pool_string(lexer->names, text_string(&lexer->doc));
}

static void invalid(Lexer *lexer, Token *token, size_t length, const char *problem,
                    const char *hint) {
  token->kind = TOKEN_INVALID;
  token->text = problem;
  token->hint = hint;
  lexer->at += length;
}

static void read_word(Lexer *lexer, Token *token) {
  const char *start = lexer->at;
  while (is_name_part(*lexer->at)) lexer->at++;
  token->kind = TOKEN_NAME;
  token->text = pool_intern(lexer->names, start, (size_t)(lexer->at - start));
  for (int kind = TOKEN_MODULE; kind < TOKEN_KINDS; kind++) {
    if (*SPELLINGS[kind] == *start && strcmp(SPELLINGS[kind], token->text) == 0) {
      token->kind = (TokenKind)kind;
    }
  }
}

static bool is_digit(char c, bool hex) {
  return hex ? isxdigit((unsigned char)c) : isdigit((unsigned char)c);
}

static void read_number(Lexer *lexer, Token *token) {
  bool hex = looking_at(lexer, "0x") && is_digit(lexer->at[2], true);
  text_clear(&lexer->digits);
  text_add(&lexer->digits, hex ? "0x" : "");
  lexer->at += hex ? 2 : 0;
  while (is_digit(*lexer->at, hex)) {
    text_char(&lexer->digits, *lexer->at++);
    if (*lexer->at == '_' && is_digit(lexer->at[1], hex)) lexer->at++;
  }
  token->kind = TOKEN_NUMBER;
  token->text = pool_string(lexer->names, text_string(&lexer->digits));
  if (!hex && token->text[0] == '0' && token->text[1]) {
    invalid(lexer, token, 0, "a number cannot start with 0", "remove the leading zeros");
  } else if (*lexer->at == '.' && is_digit(lexer->at[1], false)) {
    invalid(lexer, token, 2, "Quint has no fractions", "scale the quantity to whole numbers");
  }
}

static void read_string(Lexer *lexer, Token *token) {
  Lexeme string = skip(lexer->at);
  if (!string.is_closed) {
    invalid(lexer, token, 1, "this string is never closed",
            strstr(lexer->at, CLOSING_CURLY_QUOTE)
                ? "a curly quote cannot close it; use a straight quote: \""
                : "add the closing \"");
    return;
  }
  token->kind = TOKEN_STRING;
  token->text = pool_intern(lexer->names, lexer->at + 1, string.length - 2);
  lexer->at += string.length;
}

static void read_symbol(Lexer *lexer, Token *token) {
  for (size_t i = 0; i < COUNT_OF(FOREIGN) && !looking_at(lexer, "!="); i++) {
    if (!looking_at(lexer, FOREIGN[i].text)) continue;
    invalid(lexer, token, strlen(FOREIGN[i].text), NULL, FOREIGN[i].hint);
    return;
  }
  for (int kind = TOKEN_ELLIPSIS; kind < TOKEN_MODULE; kind++) {
    if (!looking_at(lexer, SPELLINGS[kind])) continue;
    token->kind = (TokenKind)kind;
    token->text = SPELLINGS[kind];
    lexer->at += strlen(token->text);
    return;
  }
  invalid(lexer, token, utf8_decode(lexer->at, 4, &(uint32_t){0}), NULL, NULL);
}

static Token next_token(Lexer *lexer) {
  Token token = {.kind = TOKEN_END, .text = ""};
  skip_space(lexer, &token);
  token.span.start = offset(lexer);
  token.indent = lexer->line_has_token ? 0 : (uint32_t)(lexer->at - lexer->line_start) + 1;
  lexer->line_has_token = true;
  if (isdigit((unsigned char)*lexer->at)) {
    read_number(lexer, &token);
  } else if (is_name_part(*lexer->at)) {
    read_word(lexer, &token);
  } else if (*lexer->at == '"') {
    read_string(lexer, &token);
  } else if (looking_at(lexer, "/*")) {
    invalid(lexer, &token, strlen(lexer->at), "this comment is never closed", "add the closing */");
  } else if (*lexer->at) {
    read_symbol(lexer, &token);
  }
  token.span.end = offset(lexer);
  return token;
}

static void pair_brackets(Context *cx, Tokens tokens) {
  Words open = {0};
  for (uint32_t i = 0; i < tokens.count; i++) {
    Token *token = &tokens.items[i];
    token->nesting = open.count;
    switch (token->kind) {
    case TOKEN_OPEN_PAREN:
    case TOKEN_OPEN_BRACKET:
    case TOKEN_OPEN_BRACE: VEC_PUSH(cx, open, i); break;
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACKET:
    case TOKEN_CLOSE_BRACE:
      if (open.count > 0) tokens.items[open.items[--open.count]].partner = i;
      break;
    case TOKEN_COMMA:
      if (open.count > 0) tokens.items[open.items[open.count - 1]].holds_comma = true;
      break;
    default: break;
    }
  }
  VEC_FREE(cx, open);
}

Tokens lex(Pool *names, const Source *source) {
  Context *cx = names->arena->cx;
  Lexer lexer = {names, source, source->text, source->text, false, {.cx = cx}, {.cx = cx}};
  Tokens tokens = {0};
  do {
    context_tick(cx);
    VEC_PUSH(cx, tokens, next_token(&lexer));
  } while (tokens.items[tokens.count - 1].kind != TOKEN_END);
  pair_brackets(cx, tokens);
  text_free(&lexer.doc);
  text_free(&lexer.digits);
  return tokens;
}
