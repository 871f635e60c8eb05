// Hindley-Milner type inference with rows. Sets the `type` of every declaration and expression.
#pragma once

#include "front/quint/term.h"

typedef struct {
  const char *name;
  Term *term;
} TypeVariable;

typedef struct {
  Terms terms;
  Table signatures;                 // of builtins, parsed on first use
  VEC(TypeVariable) type_variables; // named by the annotations around the current expression
  bool failed;                      // the current declaration has an error, so report no more
} Inference;

// Needs every declaration that `decl` uses to be inferred already.
void infer_decl(Inference *inference, Decl *decl);

// Shared by the files of the pass:
Term *infer_expr(Inference *in, Ast *ast);
// Infers `ast`, and reports unless it has the `expected` type. `role` names it in the message.
void infer_as(Inference *in, Ast *ast, Term *expected, const char *role);
void infer_error(Inference *in, Span span, const char *hint, const char *format, ...)
    PRINTF_LIKE(4, 5);
bool infer_arity(Inference *in, const Ast *call, uint32_t wanted);
// A call of a builtin whose form is FORM_SPECIAL.
Term *infer_special(Inference *in, Ast *call);
Term *infer_annotation(Inference *in, const TypeSyntax *syntax);
// Reports a field that is given twice.
Term *infer_record_type(Inference *in, Span span, TermParts fields, Term *rest);
