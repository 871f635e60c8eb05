// Recursive descent over Quint's grammar. Syntax errors go to the spec's diagnostics.
#pragma once

#include "front/quint/ast.h"

// Adds the file's modules to the spec, going on after an error at the next declaration.
void parse_file(Spec *spec, const Source *source);
// These take the whole source as one expression or type, and raise FAULT_REPORTED on an error.
Ast *parse_whole_expr(Spec *spec, const Source *source);
TypeSyntax *parse_whole_type(Spec *spec, const Source *source);
// Likewise for one expression, or else for declarations, which go into `module` and give NULL.
Ast *parse_input(Spec *spec, const Source *source, Module *module);
