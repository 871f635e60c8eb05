// Splits text into tokens, each with the column that TLA+ gives it.
#include "front/pluscal/lexer.h"

enum { TAB_WIDTH = 8 };

static const char KEYWORDS[] = "CASE CHOOSE DOMAIN ELSE ENABLED EXCEPT IF IN INSTANCE LAMBDA LET "
                               "LOCAL OTHER RECURSIVE SUBSET THEN UNCHANGED UNION WITH";

// The longer of two that start alike comes first.
static const char *const LONG_SYMBOLS[] = {
    "-+->", "::=", "<=>", "|->", "...", ":=", "::", ":>", "<:", "||", "<<", ">>", "->",  "<-",
    "..",   "==",  "=>",  "=<",  "<=",  ">=", "/=", "~>", "[]", "<>", "*)", "@@", "/\\", "\\/",
};

static const struct {
  const char *text, *word;
} SYNONYMS[] = {
    {"∈", "\\in"},       {"≔", ":="},      {"‖", "||"},  {"⟨", "<<"},        {"⟩", ">>"},
    {"↦", "|->"},        {"→", "->"},      {"∀", "\\A"}, {"∃", "\\E"},       {"\\forall", "\\A"},
    {"\\exists", "\\E"}, {"∧", "/\\"},     {"∨", "\\/"}, {"\\land", "/\\"},  {"\\lor", "\\/"},
    {"⇒", "=>"},         {"⇔", "<=>"},     {"≡", "<=>"}, {"\\equiv", "<=>"}, {"↝", "~>"},
    {"⇸", "-+->"},       {"≜", "=="},      {"‥", ".."},  {"□", "[]"},        {"\\union", "\\cup"},
    {"∪", "\\cup"},      {"∉", "\\notin"}, {"≠", "#"},   {"/=", "#"},
};

static bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool pcal_is_name_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

static bool starts_with(const char *text, const char *prefix) {
  return text[0] == prefix[0] && strncmp(text, prefix, strlen(prefix)) == 0;
}

bool pcal_is_among(const PcalToken *token, const char *words) {
  size_t wanted = strlen(token->word);
  for (const char *at = words; *at;) {
    size_t length = strcspn(at, " ");
    if (length == wanted && memcmp(at, token->word, length) == 0) return true;
    at += length + (at[length] == ' ');
  }
  return false;
}

int pcal_nesting(const PcalToken *token) {
  if (token->kind != PCAL_SYMBOL) return 0;
  return pcal_is_among(token, "( [ { <<") ? 1 : -(int)pcal_is_among(token, ") ] } >>");
}

bool pcal_ends_operand(const PcalToken *token) {
  if (token->kind == PCAL_SYMBOL) return pcal_nesting(token) < 0 || pcal_is_among(token, "' @");
  return token->kind != PCAL_KEYWORD;
}

bool pcal_is_binder(const PcalToken *token) {
  return pcal_is_among(token, "\\A \\E \\AA \\EE CHOOSE LAMBDA");
}

size_t pcal_comment_length(const char *text) {
  if (starts_with(text, "\\*")) return strcspn(text, "\n");
  if (!starts_with(text, "(*")) return 0;
  size_t length = 2;
  for (size_t depth = 1; depth > 0 && text[length];) {
    bool opens = starts_with(text + length, "(*");
    bool closes = starts_with(text + length, "*)");
    depth = depth + opens - closes;
    length += opens || closes ? 2 : 1;
  }
  return length;
}

// Up to the closing quote, or to the end of the line if there is none.
static size_t string_content_end(const char *text) {
  size_t length = 1;
  while (text[length] && text[length] != '"' && text[length] != '\n')
    length += text[length] == '\\' && text[length + 1] && text[length + 1] != '\n' ? 2 : 1;
  return length;
}

size_t pcal_string_length(const char *text) {
  if (*text != '"') return 0;
  size_t length = string_content_end(text);
  return length + (text[length] == '"');
}

static size_t run_length(const char *text, bool (*belongs)(char c)) {
  size_t length = 0;
  while (belongs(text[length])) length++;
  return length;
}

static size_t symbol_length(const char *text) {
  if (text[0] == '\\' && is_letter(text[1])) return 1 + run_length(text + 1, is_letter);
  for (size_t i = 0; i < COUNT_OF(LONG_SYMBOLS); i++) {
    if (starts_with(text, LONG_SYMBOLS[i])) return strlen(LONG_SYMBOLS[i]);
  }
  size_t length = 1;
  while ((text[length] & 0xC0) == 0x80) length++;
  return length;
}

static PcalKind scan(const char *text, size_t *length) {
  if (*text == '"') {
    *length = pcal_string_length(text);
    return *length > string_content_end(text) ? PCAL_STRING : PCAL_UNCLOSED;
  }
  if (text[0] == '\\' && text[1] && strchr("bohBOH", text[1]) && is_digit(text[2])) {
    *length = 1 + run_length(text + 1, pcal_is_name_character);
    return PCAL_NUMBER;
  }
  *length = run_length(text, pcal_is_name_character);
  if (*length > 0) return run_length(text, is_digit) == *length ? PCAL_NUMBER : PCAL_NAME;
  *length = symbol_length(text);
  bool is_set = starts_with(text, "ℕ") || starts_with(text, "ℤ") || starts_with(text, "ℝ");
  return is_set ? PCAL_NAME : PCAL_SYMBOL;
}

static void classify(PcalToken *token) {
  token->word = token->text;
  if (token->kind == PCAL_NAME && pcal_is_among(token, KEYWORDS)) token->kind = PCAL_KEYWORD;
  for (size_t i = 0; token->kind == PCAL_SYMBOL && i < COUNT_OF(SYNONYMS); i++) {
    if (strcmp(token->text, SYNONYMS[i].text) == 0) token->word = SYNONYMS[i].word;
  }
}

typedef struct {
  const char *text;
  size_t at;
  uint32_t line, column;
} Cursor;

static void move(Cursor *cursor, size_t length) {
  for (; length > 0; length--) {
    char c = cursor->text[cursor->at++];
    cursor->line += c == '\n';
    if (c == '\n') {
      cursor->column = 0;
    } else if (c == '\t') {
      cursor->column += TAB_WIDTH - cursor->column % TAB_WIDTH;
    } else {
      cursor->column += (c & 0xC0) != 0x80;
    }
  }
}

PcalTokens pcal_lex(Translator *t, const char *text, size_t start, size_t end, uint32_t base) {
  PcalTokens tokens = {0};
  Cursor cursor = {text, .line = 1};
  move(&cursor, start);
  for (;;) {
    const char *here = text + cursor.at;
    uint32_t offset = base + (uint32_t)MIN(cursor.at, end);
    PcalToken token = {"", "", {offset, offset}, .line = cursor.line, .column = cursor.column};
    if (cursor.at >= end) {
      ARENA_PUSH(&t->arena, tokens, token);
      return tokens;
    }
    size_t length = strchr(" \t\n\f", *here) ? 1 : pcal_comment_length(here);
    if (length > 0) {
      move(&cursor, length);
      continue;
    }
    pcal_spend(t, 1);
    token.kind = (uint8_t)scan(here, &length);
    token.text = pool_intern(&t->names, here, length);
    classify(&token);
    token.span.end += (uint32_t)length;
    token.place = token.span;
    token.width = (uint32_t)utf8_length(here, length);
    ARENA_PUSH(&t->arena, tokens, token);
    move(&cursor, length);
  }
}
