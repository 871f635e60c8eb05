// What the resolver's files share: the names in scope, and its errors.
//
// No name may hide another in TLA+, so one table holds all that are local.
#pragma once

#include "front/tla/spec.h"

typedef struct {
  const TlaBinding *binding; // or NULL
} LocalCell;

typedef struct {
  LocalCell *cell;
  const TlaBinding *before;
} LocalEntry;

typedef struct {
  TlaSpec *spec;
  ParsedModule *module;
  uint32_t depth;
  Table cells; // by name
  VEC(LocalEntry) locals;
  TlaSymbols binders;          // the bound names in scope
  uint32_t first_binder;       // of those that a label must list
  const void *labelled;        // the definition or the label in which a label's name must be new
  Table labels;                // by that, and by name
  const TlaSymbol *defined;    // the innermost definition being resolved
  const TlaNode *binding_node; // the one whose sets are being resolved, or NULL

  const char *code; // of every error, or NULL for each its own
  bool is_quiet;    // in a theorem, where an error only sets `has_failed`
  bool has_failed;
  bool is_in_flag; // which may use the standard modules, and the model values that constants have
  bool makes_model_values;  // of unknown names
  bool passes_any_operator; // even one that takes an operator
} TlaResolver;

// scope.c
void tla_complain(TlaResolver *r, const char *code, Span span, const char *hint, const char *format,
                  ...) PRINTF_LIKE(5, 6);
// NULL if the name means nothing here.
const TlaBinding *tla_lookup(const TlaResolver *r, const char *name);
// What the module passes on under this name, or NULL.
const TlaBinding *tla_exported(const ParsedModule *module, const char *name);
// In Integers, Sequences, FiniteSets or TLC; or NULL.
const TlaBinding *tla_lookup_standard(TlaResolver *r, const char *name);
// Makes the symbol's name known in its module.
void tla_define_name(TlaResolver *r, TlaSymbol *symbol);
// Likewise within `scope`, until `tla_forget_locals` goes back to an earlier count of `locals`.
void tla_define_local(TlaResolver *r, TlaSymbol *symbol, Span scope);
void tla_forget_locals(TlaResolver *r, uint32_t count);
// Takes a name from the module that is named at `span`.
void tla_import(TlaResolver *r, const TlaBinding *binding, Span span);
void tla_mention(TlaResolver *r, TlaMention mention);
void tla_report_unknown(TlaResolver *r, TlaName name);
// The constant or operator of the language itself that has this name; or else TLA_USE.
TlaKind tla_built_in_kind(const char *name);

// resolve_expr.c. `arity` is that of the operator which the node must be, or 0 for an expression.
void tla_resolve(TlaResolver *r, TlaNode *node, uint32_t arity);
// Also an instance, or the first coming of a RECURSIVE symbol. `scope` is NO_SPAN outside a LET.
void tla_resolve_definition(TlaResolver *r, TlaSymbol *symbol, Span scope);
void tla_resolve_body(TlaResolver *r, TlaSymbol *symbol);

// resolve_name.c
void tla_resolve_use(TlaResolver *r, TlaNode *node, uint32_t arity);

// resolve_module.c
void tla_resolve_module(TlaSpec *spec, ParsedModule *module, uint32_t depth);
// With its parameters in scope.
void tla_resolve_instance(TlaResolver *r, TlaSymbol *instance);
