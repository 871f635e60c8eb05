// Links modules: which names each one sees, through its imports, instances and exports.
#pragma once

#include "front/quint/ast.h"

// Fills `spec->ordered`, and each module's bindings. It may be called again for later modules.
void modules_link(Spec *spec);
// These two build up a module that no other imports.
void module_copy_names(Spec *spec, Module *module, const Module *original);
void module_add(Spec *spec, Module *module, Decl *decl);
// For both of these, `name` is interned.
Module *module_find(const Spec *spec, const char *name);
const Binding *module_lookup(const Module *module, const char *name);
// Reports a declaration that takes a builtin's name.
bool refuse_builtin_name(Spec *spec, Name name);
// Warns if the name could have meant another instance's. Needs its declaration to be resolved.
void warn_of_rival(Spec *spec, const Binding *binding, Span use);
// Lets `constant_override` find an override whose constant is known. The last one noted counts.
void override_note(Spec *spec, Import *import, uint32_t index);
// A constant's value: the one in `given`, which may be NULL, or else that of the instance
// that sets it. `home` becomes the path to the module that the value is written in.
const Ast *constant_override(Spec *spec, const Import *given, Ref constant, const Path **home);
