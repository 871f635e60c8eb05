// Whether the translation in a file is that of its algorithm.
#pragma once

#include "front/pluscal/layout.h"
#include "front/pluscal/writer.h"

typedef struct {
  bool is_same;
  bool has_moved_assertion; // but an assertion's message gives another place
  SourceMap map;            // if it is the same: for the file, in the translator's arena
  // If not, the first declaration or definition that differs, and its place in the file.
  const char *name;
  Span place;
} Comparison;

Comparison pcal_compare(Translator *t, const Translation *ours, const FileLayout *layout);
