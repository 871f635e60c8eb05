// The front end's state, from the first file to the model.
#pragma once

#include "front/quint/infer.h"
#include "front/quint/quint.h"

typedef struct {
  const char *path;
  Span span; // of the import that names it; empty for the entry file
} FileRequest;

struct Quint {
  Spec spec;
  Inference inference;
  VEC(FileRequest) requests;
  Table requested; // by tidied path
  uint32_t answered;
  uint32_t analysed; // of the ordered modules
  const Source *entry;
};

// Asks for the files that the module imports, relative to the path `importer`.
void front_request_imports(Quint *quint, const Module *module, const char *importer);
// Checks a declaration that is resolved already.
void front_check(Quint *quint, Decl *decl);
// The module that a check takes when the user names none, or NULL if there is no clear choice.
Module *front_default_main(Quint *quint);

// select.c. The first reports an error, and raises FAULT_REPORTED, if there is no such module.
Module *front_choose_main(Quint *quint, const char *name);
// A model with every variable under `main`, whose `expression` is `input` and may be an action.
Model *front_lower_input(Quint *quint, Module *main, const Selection *selection, Ast *input);
