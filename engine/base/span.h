// A place in the sources.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A stretch of source text, in the one offset space that all files of a spec share (source.h).
// Offset 0 belongs to no file, so a zeroed span means "nowhere".
typedef struct {
  uint32_t start, end;
} Span;

#define NO_SPAN ((Span){0, 0})

static inline Span span_join(Span first, Span last) { return (Span){first.start, last.end}; }

static inline bool spans_equal(Span a, Span b) { return a.start == b.start && a.end == b.end; }
