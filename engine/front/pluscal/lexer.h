// The tokens of an algorithm, or of a translation. Expressions are copied and never parsed, so an
// operator that matters to no stage may be split: its parts stay side by side.
#pragma once

#include "front/pluscal/translator.h"

#include <string.h>

typedef enum {
  PCAL_END,
  PCAL_NAME,    // also PlusCal's own keywords, which a record may use for its fields
  PCAL_KEYWORD, // of TLA+, such as IF or SUBSET
  PCAL_NUMBER,
  PCAL_STRING, // with its quotes
  PCAL_SYMBOL,
  PCAL_UNCLOSED, // a string
} PcalKind;

typedef struct {
  const char *text; // interned
  const char *word; // the same, but in one spelling for symbols that have several
  Span span;
  Span place; // in its expression: for a macro's argument, that of the parameter
  // Columns count characters from 0, and a tab moves on to a multiple of 8.
  uint32_t line, column, width;
  uint16_t substitutions; // that brought it here
  uint8_t kind;
} PcalToken;

typedef VEC(PcalToken) PcalTokens;

// Of text[start..end], whose first byte is at `base`. The last token is PCAL_END.
PcalTokens pcal_lex(Translator *t, const char *text, size_t start, size_t end, uint32_t base);
// The length of the comment, of either kind, or the string that starts here; or else 0.
size_t pcal_comment_length(const char *text);
size_t pcal_string_length(const char *text);
bool pcal_is_name_character(char c);

static inline bool pcal_is(const PcalToken *token, const char *word) {
  return strcmp(token->word, word) == 0;
}

// `words` are separated by spaces.
bool pcal_is_among(const PcalToken *token, const char *words);
// 1 for an opening bracket, -1 for a closing one, and else 0.
int pcal_nesting(const PcalToken *token);
// Whether an operator must come next, if the expression is to go on.
bool pcal_ends_operand(const PcalToken *token);
// Whether it starts a construct that has a `:`, such as a quantifier.
bool pcal_is_binder(const PcalToken *token);
