// Follows names such as `Op!2`, `Op!label` and `Op!(x)` into the body of a resolved definition.
#pragma once

#include "front/tla/spec.h"

typedef struct {
  TlaSpec *spec;
  TlaNode *node;         // how far it has come
  const TlaLabel *label; // the last of that node's labels that it has passed, or NULL
  TlaSymbols parameters; // the definition's, and the names bound on the way
  TlaNodes lets;         // that it has entered
  TlaNode *arm;          // holds the test and the value of the last arm of a CASE that was selected
} TlaDescent;

// Goes one step. Returns false if there is no such part. It may add parameters.
bool tla_descend_into(TlaDescent *descent, const TlaSelector *selector, bool is_last);
// A definition of what was reached from `whole`; or NULL if that is no expression.
TlaSymbol *tla_descent_definition(const TlaDescent *descent, const TlaSymbol *whole, Span span);
