// Turns a file's bytes into text: UTF-8, or UTF-16 after its byte order mark. Nothing is guessed.
#pragma once

#include "base/text.h"

typedef struct {
  const char *text; // valid UTF-8 with \n line ends; U+FFFD stands for each thing that is not text
  uint32_t length;
  // The first such thing, if there is one: what it is, how to mend it, and where in `text` it is.
  const char *problem, *fix;
  Span span;
} Decoded;

Decoded decode_text(Arena *arena, const char *bytes, size_t size);
