// Finds each token, with its column and the comments above it. The longest spelling wins.
#include "front/tla/lexer.h"

#include "base/foreign.h"

#include <inttypes.h>
#include <string.h>

enum { TAB_STOP = 8, SHORTEST_RULE = 4 };

static const char DIGITS[] = "0123456789";
static const char ESCAPES[] = "ntrf\\\"", ESCAPED[] = "\n\t\r\f\\\"";

static const char *const SPELLINGS[] = {
#define X(name, spellings) spellings,
    TLA_PUNCTUATION(X)
#undef X
};

const char *tla_token_spellings(TlaTokenKind kind) { return SPELLINGS[kind]; }

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_letter(char c) { return is_capital(c) || (c >= 'a' && c <= 'z'); }
static bool is_in_word(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

size_t tla_word_length(const char *text) {
  size_t length = 0;
  while (is_in_word(text[length])) length++;
  return length;
}

static Lexeme skip_block_comment(const char *start) {
  const char *at = start + 2;
  for (size_t open = 1; *at;) {
    bool opens = at[0] == '(' && at[1] == '*';
    bool closes = at[0] == '*' && at[1] == ')';
    at += opens || closes ? 2 : 1;
    open = open + opens - closes;
    if (open == 0) return (Lexeme){LEXEME_BLOCK_COMMENT, (size_t)(at - start), true};
  }
  return (Lexeme){LEXEME_BLOCK_COMMENT, (size_t)(at - start), false};
}

// A string that is not closed stops at the end of its line.
static Lexeme skip(const char *start) {
  if (start[0] == '(' && start[1] == '*') return skip_block_comment(start);
  if (start[0] == '\\' && start[1] == '*')
    return (Lexeme){LEXEME_LINE_COMMENT, strcspn(start, "\n"), true};
  if (*start != '"') return (Lexeme){LEXEME_NONE, 0, false};
  const char *at = start + 1;
  for (; *at && *at != '"' && *at != '\n'; at++) at += *at == '\\' && at[1] && at[1] != '\n';
  return (Lexeme){LEXEME_STRING, (size_t)(at - start) + (*at == '"'), *at == '"'};
}

const Syntax TLA_SYNTAX = {skip, "SYNTAX"};

// What follows `---- WORD`, or NULL if the text does not start so.
static const char *after_header(const char *text, const char *word) {
  size_t dashes = strspn(text, "-");
  const char *rest = text + dashes + strspn(text + dashes, " \t");
  return dashes >= SHORTEST_RULE && starts_with(rest, word) ? rest + strlen(word) : NULL;
}

const char *tla_find_header(const char *text, const char *word, const char **rest) {
  for (const char *at = strchr(text, '-'); at; at = strchr(at + strspn(at, "-"), '-')) {
    const char *after = after_header(at, word);
    if (!after) continue;
    *rest = after + strspn(after, " \t\n");
    return at;
  }
  return NULL;
}

typedef struct {
  Pool *names;
  const Source *source;
  const char *at;
  uint32_t column;
  bool starts_line;
} Lexer;

static uint32_t offset_of(const Lexer *l) {
  return l->source->base + (uint32_t)(l->at - l->source->text);
}

// As in TLC, a character that takes two units in UTF-16 takes two columns.
static void pass(Lexer *l, size_t length) {
  for (const char *end = l->at + length; l->at < end; l->at++) {
    unsigned char byte = (unsigned char)*l->at;
    if (byte == '\n') {
      l->column = 1;
      l->starts_line = true;
    } else if (byte == '\t') {
      l->column += TAB_STOP - (l->column - 1) % TAB_STOP;
    } else {
      l->column += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
    }
  }
}

// Returns where the comments start that have the lines just above the next token to themselves.
static uint32_t pass_gap(Lexer *l) {
  uint32_t comment = 0;
  for (bool is_blank_line = false;;) {
    if (*l->at == ' ' || *l->at == '\t' || *l->at == '\n') {
      if (*l->at == '\n' && is_blank_line) comment = 0;
      is_blank_line |= *l->at == '\n';
      pass(l, 1);
      continue;
    }
    Lexeme lexeme = *l->at == '"' ? (Lexeme){0} : skip(l->at);
    if (!lexeme.is_closed) return comment;
    if (!comment && l->starts_line) comment = offset_of(l);
    is_blank_line = false;
    pass(l, lexeme.length);
  }
}

// The first backslash in a string that starts no escape, or NULL.
static const char *find_bad_escape(const char *string, size_t length) {
  for (const char *at = string; at < string + length; at++) {
    if (*at == '\\' && !strchr(ESCAPES, *++at)) return at - 1;
  }
  return NULL;
}

static const char *string_content(const Lexer *l, size_t length) {
  Text text = {.cx = l->names->arena->cx};
  for (const char *at = l->at + 1; at < l->at + length - 1; at++) {
    const char *character = *at == '\\' ? ESCAPED + (strchr(ESCAPES, *++at) - ESCAPES) : at;
    text_char(&text, *character);
  }
  const char *content = pool_string(l->names, text_string(&text));
  text_free(&text);
  return content;
}

static size_t based_number_length(const char *at) {
  const char *digits = at[1] == 'b' || at[1] == 'B'   ? "01"
                       : at[1] == 'o' || at[1] == 'O' ? "01234567"
                       : at[1] == 'h' || at[1] == 'H' ? "0123456789abcdefABCDEF"
                                                      : NULL;
  size_t count = digits ? strspn(at + 2, digits) : 0;
  return count > 0 ? count + 2 : 0;
}

static size_t step_length(const char *at) {
  size_t level = at[1] == '+' || at[1] == '*' ? 1 : strspn(at + 1, DIGITS);
  if (level == 0 || at[1 + level] != '>' || at[2 + level] == '>') return 0;
  const char *end = at + level + 2;
  end += *end == '*' || *end == '-' ? 1 : tla_word_length(end);
  return (size_t)(end - at) + strspn(end, ".");
}

// Takes a keyword, a sign or an operator, if one of at least `least` bytes starts here.
static size_t match_spelling(const Lexer *l, TlaToken *token, size_t least) {
  size_t length = 0;
  const TlaOperator *op = tla_match_operator(l->at, &length);
  const char *spellings = op ? op->spellings : NULL;
  TlaTokenKind kind = TLA_TOKEN_OPERATOR;
  for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
    size_t matched = tla_match_spelling(SPELLINGS[i], l->at);
    if (matched <= length) continue;
    length = matched;
    kind = (TlaTokenKind)i;
    spellings = SPELLINGS[i];
  }
  if (!spellings || length < least) return 0;
  token->kind = kind;
  token->op = kind == TLA_TOKEN_OPERATOR ? op : NULL;
  if (!is_capital(*l->at)) token->text = pool_intern(l->names, spellings, strcspn(spellings, " "));
  return length;
}

static size_t scan_word(const Lexer *l, TlaToken *token) {
  bool is_fairness = starts_with(l->at, "WF_") || starts_with(l->at, "SF_");
  size_t length = is_fairness ? strlen("WF_") : tla_word_length(l->at);
  if (is_capital(l->at[0]) && is_capital(l->at[1]) && match_spelling(l, token, length))
    return length;
  if (strspn(l->at, "0123456789_") < length) {
    token->kind = TLA_TOKEN_NAME;
  } else if (strspn(l->at, DIGITS) == length) {
    token->kind = TLA_TOKEN_NUMBER;
  } else if (length == 1) {
    token->kind = TLA_TOKEN_HOLE;
  }
  return length;
}

static size_t scan_other_name(const Lexer *l, TlaToken *token) {
  if (tla_match_spelling("@ ℕ ℤ ℝ", l->at)) token->kind = TLA_TOKEN_NAME;
  return utf8_decode(l->at, 4, &(uint32_t){0});
}

// Sets the kind unless it is invalid, and the text unless it is as written. Returns the length.
static size_t scan(const Lexer *l, TlaToken *token) {
  const char *at = l->at;
  if (is_in_word(*at)) return scan_word(l, token);
  Lexeme lexeme = skip(at);
  if (lexeme.kind == LEXEME_STRING && lexeme.is_closed && !find_bad_escape(at, lexeme.length)) {
    token->kind = TLA_TOKEN_STRING;
    token->text = string_content(l, lexeme.length);
  }
  if (lexeme.length > 0) return lexeme.length;
  if (starts_with(at, "!=") && !strchr("|<", at[2])) return 2;
  size_t length = 0;
  if (starts_with(at, "----")) {
    const char *rest = after_header(at, "MODULE");
    token->kind = rest ? TLA_TOKEN_HEADER : TLA_TOKEN_RULE;
    length = rest ? (size_t)(rest - at) : strspn(at, "-");
  } else if (starts_with(at, "====")) {
    token->kind = TLA_TOKEN_FOOTER;
    length = strspn(at, "=");
  } else if (*at == '\\' && based_number_length(at) > 0) {
    token->kind = TLA_TOKEN_NUMBER;
    length = based_number_length(at);
  } else if (*at == '<' && step_length(at) > 0) {
    token->kind = TLA_TOKEN_STEP;
    length = step_length(at);
  } else {
    length = match_spelling(l, token, 1);
  }
  return length > 0 ? length : scan_other_name(l, token);
}

TlaTokens tla_lex(Pool *names, const Source *source, Span span) {
  Context *cx = names->arena->cx;
  const char *start = source->text + (span.start - source->base);
  Lexer l = {names, source, start, 1, true};
  while (l.at > source->text && l.at[-1] != '\n') l.at--;
  pass(&l, (size_t)(start - l.at));
  TlaTokens tokens = {0};
  for (uint32_t open = 0;;) {
    context_tick(cx);
    uint32_t comment = pass_gap(&l);
    if (offset_of(&l) >= span.end) break;
    TlaToken token = {.kind = TLA_TOKEN_INVALID,
                      .starts_line = l.starts_line,
                      .column = l.column,
                      .comment = comment};
    size_t length = scan(&l, &token);
    token.span = (Span){offset_of(&l), offset_of(&l) + (uint32_t)length};
    if (!token.text) token.text = pool_intern(names, l.at, length);
    VEC_PUSH(cx, tokens, token);
    pass(&l, length);
    l.starts_line = false;
    if (tokens.items[0].kind != TLA_TOKEN_HEADER) continue;
    open += token.kind == TLA_TOKEN_HEADER;
    if (token.kind == TLA_TOKEN_FOOTER && --open == 0) break;
  }
  uint32_t end = tokens.count > 0 ? tokens.items[tokens.count - 1].span.end : span.start;
  VEC_PUSH(cx, tokens, (TlaToken){.kind = TLA_TOKEN_END, .span = {end, end}, .text = ""});
  return tokens;
}

static const char *character_hint(Arena *arena, uint32_t c) {
  const char *fix = foreign_character_fix(arena, c);
  if (fix) return fix;
  if (c == ';') return "TLA+ has no `;`: join formulas with `/\\`, and put PlusCal in a comment";
  return arena_format(arena,
                      "U+%04" PRIX32 " may stand only in a string or a comment; names use ASCII "
                      "letters, digits and `_`",
                      c);
}

void tla_report_invalid(Sources *sources, const char *code, const TlaToken *token) {
  const char *text = token->text;
  Lexeme lexeme = skip(text);
  Span span = token->span;
  if (lexeme.kind == LEXEME_BLOCK_COMMENT) {
    report_error(sources, code, (Span){span.start, span.start + 2}, "this comment is never closed")
        ->hint = "close it with `*)`; comments nest, so each `(*` inside it needs one too";
  } else if (lexeme.kind == LEXEME_STRING && !lexeme.is_closed) {
    report_error(sources, code, span, "this string is not closed on its line")->hint =
        "close it with a straight quote: \"";
  } else if (lexeme.kind == LEXEME_STRING) {
    span.start += (uint32_t)(find_bad_escape(text, lexeme.length) - text);
    report_error(sources, code, (Span){span.start, span.start + 1},
                 "this backslash starts no escape")
        ->hint = "write \\\\ for a backslash; the others are \\\", \\n, \\t, \\r and \\f";
  } else if (is_in_word(*text)) {
    report_error(sources, code, span, "this is neither a number nor a name")->hint =
        "a number has only digits, and a name has a letter";
  } else if (*text == '!') {
    report_error(sources, code, span, "TLA+ has no `!=`")->hint = "write `#` or `/=`";
  } else {
    uint32_t c = 0;
    utf8_decode(text, strlen(text), &c);
    const char *hint = character_hint(sources->arena, c);
    report_error(sources, code, span, "unexpected `%s`", text)->hint = hint;
  }
}

// Drops the comment's own marks from both ends of a line, and the stars that box it.
static void add_comment_line(Text *text, const char *start, const char *end) {
  while (start < end && (*start == ' ' || *start == '\t')) start++;
  if (end - start >= 2 && (*start == '(' || *start == '\\') && start[1] == '*') start++;
  while (end > start && (end[-1] == ' ' || end[-1] == '\t')) end--;
  if (end - start >= 2 && end[-1] == ')' && end[-2] == '*') end--;
  while (start < end && strchr("* \t", *start)) start++;
  while (end > start && strchr("* \t", end[-1])) end--;
  if (start == end) return;
  if (text->bytes.count > 0) text_char(text, '\n');
  text_bytes(text, start, (size_t)(end - start));
}

const char *tla_comment_above(Sources *sources, const TlaToken *token) {
  if (!token->comment) return NULL;
  const char *at = sources_text(sources, token->comment);
  const char *end = at + (token->span.start - token->comment);
  Text text = {.cx = sources->arena->cx};
  while (at < end) {
    const char *line_end = memchr(at, '\n', (size_t)(end - at));
    uint32_t start = text.bytes.count;
    add_comment_line(&text, at, line_end ? line_end : end);
    // A translation's markers, and the algorithm before them, are about no definition.
    const char *line = text_string(&text) + start;
    if (strstr(line, "BEGIN TRANSLATION") || strstr(line, "END TRANSLATION")) text_clear(&text);
    at = line_end ? line_end + 1 : end;
  }
  const char *doc = text_keep(&text, sources->arena);
  return *doc ? doc : NULL;
}
