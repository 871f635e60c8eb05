// The order in which RANKED and FIND take a set, which is the one that TLC has.
//
// Model values come before everything else. They and strings go by the model's `ranks`. Sets and
// functions go by size, then by their members or keys in this same order, and then by their items.
#pragma once

#include "eval/runtime.h"

// Negative, zero or positive. Both values are settled.
int ranking_compare(Runtime *rt, Value a, Value b);
// The members of a set as a list, least first.
Value ranking_list(Runtime *rt, Value set);
// Likewise in the model's order, with a note at `expr` if that is a choice.
Value ranking_take_all(Runtime *rt, const Expr *expr, Value set);

bool value_holds_model_value(Values *values, Value value);

// How an evaluator applies the test of a FIND.
typedef struct {
  bool (*passes)(void *data, Value member);
  void *data;
  // Like `context_try`, and leaves the evaluator fit for use after a fault.
  bool (*attempt)(void *evaluator, void (*work)(void *data), void *data);
  void *evaluator;
  uint8_t sought; // the notes for which to look past the first member that passes
} Finder;

// The notes that this FIND has not had yet, and that would be of use.
uint8_t ranking_sought(const Runtime *rt, const Expr *find);
Value ranking_find(Runtime *rt, const Expr *find, Value set, const Finder *finder);
