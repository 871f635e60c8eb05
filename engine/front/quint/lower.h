// Lowers checked Quint to the core model.
//
// A top-level definition becomes one function for each instance and each combination of types that
// it is used at. Local operators, and calls that pass an operator or an action, are expanded in
// place, which is always possible because Quint has no recursion.
#pragma once

#include "front/quint/term.h"
#include "model/model.h"

typedef struct Scope Scope;

typedef struct {
  Ref ref;
  Variable variable;
  uint32_t index; // what expressions know it by, for now
} KnownVariable;

typedef struct {
  Spec *spec;
  Model *model;
  Terms terms;
  const Import *given; // the constants set by the user, relative to the main module
  Function *function;  // being built
  uint32_t depth;
  Table functions, definitions, types, extents, variables;
  Table spellings; // in the main module, by declaration and path
  VEC(KnownVariable *) known;
  VEC(Expr *) variable_uses;
} Lowering;

// The function of a parameterless definition or a constant, with `ref.path` from the main module.
const Function *lower_root(Lowering *l, Ref ref);

KnownVariable *lower_variable(Lowering *l, Ref ref);

// Shared by the files of the pass:

// The types that the generic variables of one use of a definition stand for.
typedef struct TypeScope {
  const struct TypeScope *parent;
  const Decl *decl;
  const Type *const *types;
} TypeScope;

// An operand that is lowered where it is used, unless it is given as `value`.
typedef struct {
  const Ast *ast;
  const Scope *scope;
  const Expr *value;
} Argument;

struct Scope {
  const Scope *parent;
  const Path *path;
  const TypeScope *types;
  const Decl *decl;
  Argument *meaning; // of `decl`; a `value` that is no local serves one use only
};

typedef struct {
  Argument *args;
  uint32_t count;
  Span span;
  const Type *type;
} Call;

const Type *lower_type(Lowering *l, Term *term, const TypeScope *scope);
const Expr *lower_expr(Lowering *l, const Ast *ast, const Scope *scope);
const Expr *lower_value(Lowering *l, Argument *argument);
// An operator argument, as an OP_LAMBDA. `tag` is its text.
const Expr *lower_lambda(Lowering *l, const Argument *argument, const char *tag);
const Expr *lower_builtin(Lowering *l, const Builtin *builtin, Call call);
const Expr *lower_assignment(Lowering *l, Ref variable, const Expr *value, Span span);
_Noreturn void lower_refuse(Lowering *l, Span span, const char *message, const char *hint);
