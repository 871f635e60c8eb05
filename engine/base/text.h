// A growing string, and what else is needed of UTF-8 text.
#pragma once

#include "base/arena.h"

typedef struct {
  Context *cx;
  VEC(char) bytes;
} Text;

void text_bytes(Text *text, const char *bytes, size_t length);
void text_add(Text *text, const char *string);
void text_char(Text *text, char c);
void text_repeat(Text *text, char c, size_t times);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_code_point(Text *text, uint32_t code_point);
// Adds a user's text with control characters made visible, so that it cannot drive a terminal.
void text_visible(Text *text, const char *bytes, size_t length);
// Adds a count with thousands separators and its noun: "1 state", "2,048 states".
void text_count(Text *text, uint64_t count, const char *noun);
// Cuts the text to at most `length` bytes plus "...", if it is longer.
void text_shorten(Text *text, size_t length);
// Valid until the text next changes.
const char *text_string(const Text *text);
void text_clear(Text *text);
void text_free(Text *text);
// Moves the content into `arena`.
const char *text_keep(Text *text, Arena *arena);

// The length of the valid UTF-8 sequence at `bytes`, or 0.
size_t utf8_decode(const char *bytes, size_t available, uint32_t *code_point);
// The first character as `text_visible` shows it. Takes at least one byte.
size_t utf8_decode_visible(const char *bytes, size_t available, uint32_t *code_point);
size_t utf8_length(const char *bytes, size_t size);

// Finds the candidate that a misspelt word most likely meant.
typedef struct {
  const char *word, *best;
  size_t distance;
} Spelling;

void spelling_consider(Spelling *spelling, const char *candidate);
