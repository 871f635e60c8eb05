// Types during inference: terms with variables, unified in place.
//
// Records, tuples and sums are rows: their `rest` is NULL when closed, and else a variable that
// may be bound to more parts. A variable's level is the depth of the definition that made it;
// those deeper than a finished definition become its generic variables.
#pragma once

#include "front/quint/ast.h"
#include "model/type.h"

typedef enum { TERM_VARIABLE, TERM_ALIAS, TERM_TYPE } TermForm;

typedef struct {
  const char *name; // NULL except in records and sums, whose parts are in strcmp order
  Term *term;
} TermPart;

typedef VEC(TermPart) TermParts;

struct Term {
  TermForm form;
  TypeKind kind;
  bool is_ground; // holds no variable
  Term *link;     // what a variable is bound to, or an alias stands for
  const char *name;
  const Decl *owner; // of a generic variable
  uint32_t level, index;
  TermParts parts; // for an alias, its arguments
  Term *rest;
  uint32_t mark; // the traversal that last met it
  Term *copy;
};

typedef struct {
  Spec *spec;
  Span span; // being checked, for reporting a limit
  uint32_t level, mark;
  const char *clash; // after a failed unification, a detail of it, or NULL
  Term *boolean, *integer, *string;
} Terms;

Terms terms_new(Spec *spec);
Term *term_variable(Terms *terms);
Term *term_type(Terms *terms, TypeKind kind, TermParts parts, Term *rest);
Term *term_of(Terms *terms, TypeKind kind, const char *label, Term *part, Term *rest);
Term *term_alias(Terms *terms, const char *name, TermParts arguments, Term *meaning);
// Looks through bound variables and aliases.
Term *term_expand(Term *term);
// All parts of a row, and the unbound variable that it ends in, if any.
TermParts term_row(Terms *terms, Term *row, Term **rest);
// Among the sorted parts of a record or a sum; NULL if it is not there.
const TermPart *term_find_part(TermParts parts, const char *name);
bool term_is(Term *term, TypeKind kind);

bool term_unify(Terms *terms, Term *expected, Term *found);
void term_generalise(Terms *terms, Decl *decl);
// The type of `decl`, with `arguments` for its generic variables.
Term *term_substitute(Terms *terms, const Decl *decl, Term *const *arguments);

// In Quint's syntax. Types printed through one `TermNames` agree on their variables' names.
typedef VEC(const Term *) TermNames;
const char *term_text(Terms *terms, Term *term, TermNames *names);
