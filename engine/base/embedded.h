// Files that the build compiles into the engine (engine/embed.sh).
#pragma once

#include <stddef.h>

typedef struct {
  const char *folder, *name, *text;
} EmbeddedFile;

// Ends with a zeroed entry.
extern const EmbeddedFile EMBEDDED_FILES[];

const EmbeddedFile *embedded_find(const char *folder, const char *name);
