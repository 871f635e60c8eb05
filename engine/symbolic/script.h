// Writes terms as SMT-LIB commands, telling the solver each term once.
//
// Names are made of ASCII letters, digits and underscores alone, and end in the node's index, so
// no text from a spec can alter a command.
#pragma once

#include "base/text.h"
#include "symbolic/smt.h"

typedef struct {
  Smts *smts;
  Text text;
  VEC(uint8_t) marks; // by node
  Words chosen;       // the nodes told so far whose values the solver chooses
  Words axioms;       // of the groups told so far
  Words batch, inner;
  bool is_nonlinear; // it has been told a product of unknowns, or a division by one
} Script;

// Writes the declarations and definitions that the term needs. They constrain nothing else.
void script_introduce(Script *script, Smt term);
// For a term that has just been introduced.
void script_assert(Script *script, Smt fact);
// For a solver that has forgotten everything.
void script_forget(Script *script);
// Asks for the values of `chosen`, in order.
void script_ask_values(Script *script);
