// The ways through `init` or `step` that enter one named action, found from the model alone. A
// search that knows the action need try no other way, and need not tell apart states that differ
// only in what these ways never read.
#pragma once

#include "model/model.h"

// A bit for each variable, in a model that has few enough.
typedef uint64_t VariableSet;
enum { MOST_IN_VARIABLE_SET = 64 };

// A pick's value is always this argument of the action.
typedef struct {
  const char *name;
  uint32_t position;
} Parameter;

typedef struct {
  bool is_narrowed;     // every open way leads towards the action
  Table closed;         // by ANY and branch
  Table parameters;     // by PICK
  Table guards;         // to the variables that each reads
  VariableSet guarded;  // all of those
  VariableSet steering; // decide branches, picks and arguments, or are read once assigned
  VariableSet *sources; // by variable: what its next value is made from
} Routes;

// Whether `expr` enters an action that a log may call `label`.
bool call_is_named(const Expr *expr, const char *label);
// With NULL for `label`, every way is open.
const Routes *routes_find(const Model *model, const Entry *action, const char *label);

// The variables before a step that decide it, and the `wanted` variables after it.
VariableSet routes_needs(const Routes *routes, VariableSet wanted);

// Whether a guard or an assignment concerns a variable that is not among these.
bool routes_go_beyond(const Routes *routes, const Expr *expr, VariableSet variables);

static inline bool routes_open(const Routes *routes, const Expr *any, const Expr *branch) {
  return !table_get(&routes->closed, any, branch);
}

// NULL unless the picked value is passed straight to the action.
static inline const Parameter *routes_parameter(const Routes *routes, const Expr *pick) {
  return table_get(&routes->parameters, pick, NULL);
}
