// What every stage of one translation shares: its memory, its budget and its errors.
#pragma once

#include "base/limits.h"
#include "base/source.h"
#include "base/table.h"

enum {
  // Each level becomes two of TLA+: a conjunction, and what is in it.
  LIMIT_STATEMENT_DEPTH = LIMIT_DEPTH / 2 - 20,
  // With those of procedures and processes. Sets of them are passed by value.
  LIMIT_ALGORITHM_VARIABLES = 2048,
};

typedef struct {
  Arena arena; // for what does not outlast the translation
  Sources *sources;
  const Source *file;
  Span header; // `--algorithm` and its name, for what has no better place
  Pool names;
  // Kept apart from the sources' own: they are only warnings if the file has a translation.
  Diagnostics errors;
  size_t work;
} Translator;

// `hint` may be NULL. Too many errors raise FAULT_REPORTED.
void pcal_error(Translator *t, Span span, const char *hint, const char *format, ...)
    PRINTF_LIKE(4, 5);
// These raise FAULT_REPORTED, the second only if there has been an error.
_Noreturn void pcal_fail(Translator *t, Span span, const char *hint, const char *format, ...)
    PRINTF_LIKE(4, 5);
void pcal_stop_on_errors(Translator *t);
// Counts tokens and statements that are made, since macros can double them with every line.
void pcal_spend(Translator *t, size_t work);
const char *pcal_spelling(Translator *t, const Spelling *spelling, const char *otherwise);

// Offsets in the file's text are without its base.
static inline Span pcal_span(const Translator *t, size_t start, size_t end) {
  return (Span){t->file->base + (uint32_t)start, t->file->base + (uint32_t)end};
}
