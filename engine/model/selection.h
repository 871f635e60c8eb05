// What the user asks a front end to lower. Each text is a name or an expression.
#pragma once

#include "base/arena.h"

// In which `fold` takes a set, and from which `chooseSome` takes the first. While it is open, the
// least member goes first, and a result that another order would change is no pass. The last is
// that of eval/written_order.h, in which `chooseSome` takes the least.
typedef enum { ORDER_OPEN, ORDER_LEAST, ORDER_GREATEST, ORDER_WRITTEN } SetOrder;

typedef struct {
  const char *main;         // NULL to choose one
  const char *config;       // the path of a file that makes these choices too; NULL for the usual
  Strings libraries;        // folders of modules
  Strings constants;        // as NAME=EXPR
  bool needs_machine;       // init, step and properties
  const char *init, *step;  // NULL for the usual names
  bool declared_invariants; // in place of `invariants`
  Strings invariants, observations, constraints, temporal;
  Strings invariant_lists; // for each of `invariants`, the text with commas that it is an item of
  const char *goal, *inductive; // or NULL
  bool declared_goal;           // in place of `goal`, where the language has one
  bool needs_property;          // a language may then refuse a spec that has nothing to check
  Strings symmetry;
  const char *int_bound; // in decimal, or NULL
  SetOrder order;
  bool needs_tests;
  // As in Quint: `is_test` sees a definition's own name, and a test keeps the name of its import.
  bool names_tests_in_full;
  // Chooses tests among the Boolean definitions, by name; NULL for the language's own rule.
  bool (*is_test)(const void *data, const char *name);
  const void *is_test_data;
  const char *expression;        // or NULL
  bool expression_sets_constant; // so it is read as the EXPR of one of `constants` is
  struct Outside *outside;       // for the model, from whoever can serve it; or NULL
} Selection;
