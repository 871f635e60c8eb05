// What is declared under a main module: in it, and in each module and instance that it rests on,
// whether or not it can name them.
#pragma once

#include "front/quint/ast.h"

typedef VEC(Ref) Refs;

typedef struct {
  const char *name; // interned, and that of no other in its list
  Ref ref;
  const Binding *binding; // by which the main module knows it under that name, or NULL
} NamedRef;

typedef VEC(NamedRef) NamedRefs;

#define MODE_BIT(mode) (1U << (mode))

// All but the imports, in the order of the text, with each import's in its place.
Refs declarations_under(Spec *spec, const Module *main);
// The Boolean definitions with no parameters that have one of these modes. Those that the main
// module can name come first. The flags that select properties accept every one of these names.
NamedRefs declared_predicates(Spec *spec, const Module *main, uint32_t modes);
// Whether `other` has lost the name of `binding` to it, as another instance of one declaration.
bool is_rival_of(const NamedRef *other, const Binding *binding);
// The predicates that may be tests, under the names that Quint gives them. Where it would give two
// one name, each has the main module's name for it.
NamedRefs declared_tests(Spec *spec, const Module *main);
