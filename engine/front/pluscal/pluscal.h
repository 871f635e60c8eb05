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
