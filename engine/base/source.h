// The text of a spec's files, and the problems found in it.
#pragma once

#include "base/text.h"

typedef enum { LEXEME_NONE, LEXEME_STRING, LEXEME_LINE_COMMENT, LEXEME_BLOCK_COMMENT } LexemeKind;

// A string or a comment. A line comment stops before the end of its line, and counts as closed.
typedef struct {
  LexemeKind kind;
  size_t length;
  bool is_closed; // if not, it runs to the end of the text
} Lexeme;

// What everything that handles a source may know of its language.
typedef struct {
  Lexeme (*skip)(const char *text); // the string or the comment that starts here, if one does
  const char *undecodable_code;     // of the error for a file that is not text
} Syntax;

// What some generated text was made from. SourceOrigins nest, as an expression does in its
// statement.
typedef struct SourceOrigin SourceOrigin;
struct SourceOrigin {
  Span span;
  const SourceOrigin *parent; // or NULL
  bool is_in_order;     // a run of its children stands for the text from the first to the last
  bool is_only_a_place; // its text would not tell a reader what was generated
};

// A generated token, or else text that was copied unchanged, whose origin has the same length.
typedef struct {
  Span span;
  const SourceOrigin *origin;
  bool is_copy;
} Generated;

typedef VEC(Generated) SourceMap; // in the order of the text

typedef struct {
  const Syntax *syntax;
  const char *path;
  const char *text; // valid UTF-8 with \n line ends, whatever the file was saved as
  uint32_t length;
  uint32_t base; // the offset of its first byte
  Words line_starts;
  Words milestones; // the code points before every so many bytes, since a line can be very long
  SourceMap map;
  // If its generated part does not match what that was made from: the text to check as well, and
  // where that part is. Otherwise NULL.
  const char *regenerated;
  Span stale;
} Source;

typedef struct {
  const char *code, *message;
  const char *hint, *missing_file; // or NULL
  Span span;
} Diagnostic;

typedef VEC(Diagnostic) Diagnostics;

typedef struct {
  Arena *arena;
  VEC(Source *) files;
  Diagnostics errors, warnings;
  Diagnostics mistakes; // the first of the warnings that deny a pass
  Diagnostic left_out;  // takes the hint of a warning that is one too many
} Sources;

// Lines and columns count from 1, columns in code points.
typedef struct {
  const Source *source;
  uint32_t line, column;
} Position;

// Reports an error, and raises FAULT_REPORTED, if the bytes are too many or are not text.
const Source *sources_add(Sources *sources, const Syntax *syntax, const char *path,
                          const char *bytes, size_t size);
// The same source, for filling in what is known of its generated parts.
Source *sources_edit(Sources *sources, const Source *source);
// The first that has a `regenerated` text, or NULL.
const Source *sources_stale(const Sources *sources);
// What the user wrote, for a span that may be generated.
Span sources_origin(const Sources *sources, Span span);
// Of that offset itself. To show a span to the user, take its origin first.
Position sources_position(const Sources *sources, uint32_t offset);
const char *sources_text(const Sources *sources, uint32_t offset);
// The text of the span's origin on one line, without line comments, shortened to about `limit`
// bytes.
const char *sources_excerpt(const Sources *sources, Span span, size_t limit);

// These return the diagnostic, for adding a hint; the pointer holds until the next is added.
// A repeat of an earlier one is dropped, as are warnings past their limit. Too many errors raise
// FAULT_REPORTED.
Diagnostic *report_error(Sources *sources, const char *code, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
Diagnostic *report_verror(Sources *sources, const char *code, Span span, const char *format,
                          va_list arguments) PRINTF_LIKE(4, 0);
Diagnostic *report_warning(Sources *sources, const char *code, Span span, const char *format, ...)
    PRINTF_LIKE(4, 5);
// A warning of a slip that could earn a pass, such as a misspelt string.
void report_mistake(Sources *sources, Diagnostic mistake);
// In place of a pass: turns those warnings into errors, and raises FAULT_REPORTED if there are any.
void report_stop_on_mistakes(Sources *sources);
// Raises FAULT_REPORTED.
_Noreturn void report_stop(Sources *sources);
void report_stop_on_errors(Sources *sources);
// "did you mean `best`?", or `otherwise`.
const char *report_spelling(Sources *sources, const Spelling *spelling, const char *otherwise);

// "file:line:column: message"
const char *diagnostic_line(Sources *sources, const Diagnostic *diagnostic);
Diagnostic fault_diagnostic(Sources *sources, const Fault *fault);
