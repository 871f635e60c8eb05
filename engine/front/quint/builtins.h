// Quint's built-in names: their types, what they lower to, and a line of documentation.
#pragma once

#include "front/quint/ast.h"
#include "model/model.h"

typedef enum {
  FORM_FIXED,    // typed by its signature
  FORM_VARIADIC, // takes any number of its signature's one parameter
  FORM_SPECIAL,  // has a typing rule of its own; the signature is only shown
  FORM_RESERVED, // cannot be redefined, and means nothing
} BuiltinForm;

struct Builtin {
  const char *name;
  Op op;
  BuiltinForm form;
  const char *signature, *doc;
};

extern const Builtin BUILTINS[];
extern const size_t BUILTIN_COUNT;

// `name` is interned.
const Builtin *builtin_find(Spec *spec, const char *name);
