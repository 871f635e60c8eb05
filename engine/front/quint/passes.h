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
  const Source *entry;
};

// Checks a declaration that is resolved already.
void front_check(Quint *quint, Decl *decl);
// The module that a check takes when the user names none, or NULL if there is no clear choice.
Module *front_default_main(Quint *quint);
