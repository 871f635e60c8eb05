// Ties each name in expressions and types to its declaration, and orders declarations by use.
#pragma once

#include "front/quint/ast.h"

// Needs `modules_link`.
void resolve_module(Spec *spec, Module *module);
// For a declaration that is outside any module's text, but sees the names of `decl->module`.
void resolve_decl(Spec *spec, Decl *decl);
