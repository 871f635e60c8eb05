// The locals that are in scope at a part of a temporal formula, once the quantifiers and calls
// around it are expanded. Equal scopes are one object, so that equal parts can be too.
#pragma once

#include "eval/plain.h"

typedef struct Scope Scope;

// One local and, by way of `parent`, those around it.
struct Scope {
  const Scope *parent; // NULL at the function's own level, which has no local
  const Function *function;
  const Expr *lazy; // a let's value, or NULL
  uint32_t local;
  Value fixed; // unless it is a let
};

typedef struct {
  Model *model;
  Runtime *rt;
  Pool pool;
  // While one is being narrowed:
  VEC(bool) is_used; // by local
  VEC(Scope) kept;
} Scopes;

const Scope *scope_enter(Scopes *scopes, const Function *function);
const Scope *scope_fix(Scopes *scopes, const Scope *scope, uint32_t local, Value value);
const Scope *scope_let(Scopes *scopes, const Scope *scope, const Expr *let);
// Without the locals that `expr` has no use for.
const Scope *scope_narrow(Scopes *scopes, const Scope *scope, const Expr *expr);
// Adds `expr` to the model as a function of no parameters.
const Function *scope_close(Scopes *scopes, const Scope *scope, const Expr *expr);
// Likewise, named as in "`at.get(p) == Inside` (p = 1)".
Entry scope_entry(Scopes *scopes, const Scope *scope, const Expr *expr);
