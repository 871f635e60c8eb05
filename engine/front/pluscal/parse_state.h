// The parser's place among the tokens, and how it takes names, punctuation and expressions.
#pragma once

#include "front/pluscal/algorithm.h"

typedef struct {
  Translator *t;
  const PcalToken *next;
  const PcalToken *last; // that was taken, leaving `;` aside
  Algorithm *algorithm;
  bool has_braces; // the c-syntax, and not the p-syntax
  Body *body;      // NULL in a macro
  Table macros;
  Strings macro_names;
  uint32_t depth;
} PcalParser;

const PcalToken *pcal_take(PcalParser *p);
// These take the word if it is next. The second fails if it is not.
bool pcal_accept(PcalParser *p, const char *word);
void pcal_expect(PcalParser *p, const char *word, const char *hint);
// `wanted` completes "expected ...".
_Noreturn void pcal_unexpected(PcalParser *p, const char *wanted, const char *hint);
bool pcal_is_reserved(const PcalToken *token);
Name pcal_take_name(PcalParser *p, const char *wanted);
// The `;` after a statement or a declaration, where the grammar needs one.
void pcal_take_semicolon(PcalParser *p);
// `=` or `\in`. Returns whether it was the second.
bool pcal_take_binding(PcalParser *p);
// `end while`, and the like.
void pcal_take_end(PcalParser *p, const PcalToken *opening);

// Only the first may be empty.
Expression pcal_take_path(PcalParser *p);
Expression pcal_take_expression(PcalParser *p);
// The inside of `define`.
Expression pcal_take_definitions(PcalParser *p);

// parse_statement.c. Up to the word or the brace that ends them.
Statements pcal_parse_statements(PcalParser *p);

static inline Span pcal_since(const PcalParser *p, const PcalToken *first) {
  return span_join(first->span, p->last->span);
}
