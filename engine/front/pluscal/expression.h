// A TLA+ expression inside an algorithm: tokens at their lines and columns. The layout of a
// junction list is part of its meaning, so whatever changes an expression keeps that.
#pragma once

#include "front/pluscal/lexer.h"

typedef struct {
  PcalTokens tokens; // none, if there is no expression
  Span span;
} Expression;

typedef VEC(Expression) Expressions;

// Adds a part as a block, whose left edge is `gap` columns after the last token. Unless `like` is
// NULL, the new tokens count as written where that one is.
void expression_append(Translator *t, Expression *whole, Expression part, uint32_t gap,
                       const PcalToken *like);
// Likewise for one token of our own. A name is interned.
void expression_append_word(Translator *t, Expression *whole, const char *word, uint32_t gap,
                            const PcalToken *like);

// What is to stand for a name, or an empty expression to leave it.
typedef Expression Replacer(void *data, const PcalToken *name);
// Offers every name that is not a record's field.
Expression expression_replace(Translator *t, Expression expression, Replacer *replace, void *data);

uint32_t expression_left_edge(Expression expression);
// Whether it may fall apart as the right side of `=` or `\in`.
bool expression_needs_brackets(Expression expression);
