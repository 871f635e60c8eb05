// The two comments around a translation, and the checksum in the first.
#pragma once

#include "front/pluscal/layout.h"

// Text that is to replace a stretch of a file.
typedef struct {
  Stretch replaced;
  const char *text;
} MarkedTranslation;

// With new markers if the file has none. The text is in the arena.
MarkedTranslation pcal_mark(Arena *arena, const Source *file, const FileLayout *layout,
                            const char *translation);

typedef enum { CHECKSUM_MISSING, CHECKSUM_RIGHT, CHECKSUM_WRONG } ChecksumState;

// Of the translation that the file has.
ChecksumState pcal_checksum_state(const Source *file, const FileLayout *layout);
