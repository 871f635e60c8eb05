// PlusCal: an algorithm in a comment of a TLA+ module, which is translated to TLA+ text.
#pragma once

#include "base/source.h"

typedef struct {
  // What to read as the module. It is the file itself, unless that has an algorithm and no
  // translation: then it is a copy with one. NULL if errors were reported.
  const Source *source;
  bool has_algorithm;
  bool checks_termination; // its options ask for the property Termination
} PlusCalModule;

// Maps the translation to the algorithm, or warns that it is stale (base/source.h).
PlusCalModule pluscal_prepare(Sources *sources, const Source *file);

// What `translate` is to do to a file.
typedef struct {
  uint32_t start, end; // offsets in its text, without its base
  const char *text;    // to go there; NULL if its translation is up to date
  bool may_lose_edits; // what is replaced is not known to be a translator's own work; it has warned
} PlusCalEdit;

// Reports errors, and raises FAULT_REPORTED.
PlusCalEdit pluscal_edit(Sources *sources, const Source *file);
