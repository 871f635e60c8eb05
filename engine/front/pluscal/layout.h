// Where a file keeps its algorithm and its translation. Offsets are in the file's text.
#pragma once

#include "front/pluscal/translator.h"

typedef struct {
  size_t start, end;
} Stretch;

typedef struct {
  bool has_algorithm;
  Stretch algorithm; // from `--` to the end of its comment
  // The comments that mark the translation; each is empty if it is missing.
  Stretch begin, end;
  // Between their lines; or with no markers, an empty stretch where they belong.
  Stretch translation;
  Stretch own_definition; // a name that the translation would define, if the module has one
} FileLayout;

FileLayout pcal_layout(const Source *file);

static inline bool stretch_is_empty(Stretch stretch) { return stretch.start == stretch.end; }
