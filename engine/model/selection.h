// What the user asks a front end to lower. Each text is a name or an expression.
#pragma once

#include "base/arena.h"

typedef struct {
  const char *main;         // NULL to choose one
  Strings constants;        // as NAME=EXPR
  bool needs_machine;       // init, step and properties
  const char *init, *step;  // NULL for the usual names
  bool declared_invariants; // in place of `invariants`
  Strings invariants, observations, constraints;
  const char *expression; // or NULL
} Selection;
