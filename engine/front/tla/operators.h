// The prefix, infix and postfix operators of TLA+: their spellings, and how tightly they bind.
#pragma once

#include "front/tla/ast.h"

typedef enum {
  FIXITY_PREFIX,
  FIXITY_POSTFIX,
  FIXITY_INFIX,
  FIXITY_LEFT, // infix, and a chain of it groups to the left
} TlaFixity;

typedef struct {
  const char *spellings; // with spaces between them, the usual one first
  TlaFixity fixity;
  // Two operators whose ranges overlap cannot be mixed without brackets.
  uint8_t low, high;
  TlaKind kind; // TLA_USE if it is for a module to define
} TlaOperator;

// The length of the longest of these spellings that `text` starts with, or 0.
size_t tla_match_spelling(const char *spellings, const char *text);
// The longest that `text` starts with, or NULL.
const TlaOperator *tla_match_operator(const char *text, size_t *length);
// The one with exactly this spelling, or NULL.
const TlaOperator *tla_find_operator(const char *name);

static inline uint32_t operator_arity(const TlaOperator *op) {
  return op->fixity >= FIXITY_INFIX ? 2 : 1;
}
