// Writes a translation, noting for each piece of it where in the algorithm it comes from.
#pragma once

#include "front/pluscal/algorithm.h"

#define PCAL_AND "/\\"
#define PCAL_OR "\\/"

typedef struct {
  const char *text; // ends with an empty line
  SourceMap map;    // by offsets in `text`; the origins are in the sources' arena
} Translation;

typedef struct {
  Translator *t;
  const Algorithm *algorithm;
  Text text;
  SourceMap map;
  uint32_t column;
  const SourceOrigin *origin; // of what is written next

  // How names in expressions are read:
  const Body *body;    // or NULL
  Expression self;     // selects one process's part of a variable; empty to leave variables whole
  VariableSet changed; // so far in the step, and so are primed
} PcalWriter;

// Text with no line end in it.
void pcal_put(PcalWriter *w, const char *text);
void pcal_put_name(PcalWriter *w, const Name *name);
void pcal_put_quoted(PcalWriter *w, const char *text);
void pcal_new_line(PcalWriter *w, uint32_t column);
// Ends a definition.
void pcal_blank_line(PcalWriter *w);
// Writes `/\` or `\/` at the column, on a new line if this one has passed it.
void pcal_bullet(PcalWriter *w, const char *bullet, uint32_t column);
// Writes the separator of a list, and goes on at `column` if `next` would pass the line's width.
void pcal_separate(PcalWriter *w, const char *separator, const char *next, uint32_t column);
// The variables of the set, with commas.
void pcal_put_variables(PcalWriter *w, const VariableSet *set);

// Until the matching `pcal_leave`, what is written comes from this span.
void pcal_enter(PcalWriter *w, Span span);
// Likewise, for text that the span only stands in for.
void pcal_enter_place(PcalWriter *w, Span span);
void pcal_leave(PcalWriter *w);

// As it was written.
void pcal_put_verbatim(PcalWriter *w, Expression expression);
// With its variables renamed, primed and subscripted.
void pcal_put_expression(PcalWriter *w, Expression expression);
// Likewise, as the right side of `=` or `\in`.
void pcal_put_operand(PcalWriter *w, Expression expression);
// `[self]`, if the variable needs it.
void pcal_put_subscript(PcalWriter *w, const PcalVariable *variable);
// Sets `body`, and `self` to suit it.
void pcal_read_as(PcalWriter *w, const Body *body);
// Whether the body's actions have the parameter `self`.
bool pcal_takes_self(const Algorithm *algorithm, const Body *body);
