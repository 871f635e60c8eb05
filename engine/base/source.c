// Keeps the files of a spec in one space of offsets, and collects the diagnostics about them.
#include "base/source.h"

#include "base/decode.h"
#include "base/limits.h"

#include <assert.h>
#include <string.h>

enum { MILESTONE_BYTES = 256 };

static uint32_t code_points_before(const Source *source, uint32_t offset) {
  uint32_t beyond = offset % MILESTONE_BYTES;
  return source->milestones.items[offset / MILESTONE_BYTES] +
         (uint32_t)utf8_length(source->text + offset - beyond, beyond);
}

const Source *sources_add(Sources *sources, const Syntax *syntax, const char *path,
                          const char *bytes, size_t size) {
  const Source *last = sources->files.count ? sources->files.items[sources->files.count - 1] : NULL;
  uint32_t base = last ? last->base + last->length + 1 : 1;
  if (size > LIMIT_FILE_BYTES || base > UINT32_MAX / 2) {
    report_error(sources, "LIMIT", NO_SPAN, "%s is larger than the limit of %d MiB", path,
                 LIMIT_FILE_BYTES >> 20)
        ->hint = "split it, or compute large tables from a rule";
    report_stop(sources);
  }
  Source *source = NEW(sources->arena, Source);
  source->syntax = syntax;
  source->path = arena_string(sources->arena, path, strlen(path));
  Decoded decoded = decode_text(sources->arena, bytes, size);
  source->text = decoded.text;
  source->length = decoded.length;
  source->base = base;
  ARENA_PUSH(sources->arena, source->line_starts, 0);
  for (uint32_t i = 0; i < source->length; i++) {
    if (source->text[i] == '\n') ARENA_PUSH(sources->arena, source->line_starts, i + 1);
  }
  ARENA_PUSH(sources->arena, source->milestones, 0);
  for (uint32_t end = MILESTONE_BYTES; end <= source->length; end += MILESTONE_BYTES)
    ARENA_PUSH(sources->arena, source->milestones,
               code_points_before(source, end - 1) +
                   (uint32_t)utf8_length(source->text + end - 1, 1));
  ARENA_PUSH(sources->arena, sources->files, source);

  if (decoded.problem) {
    Span span = {base + decoded.span.start, base + decoded.span.end};
    report_error(sources, syntax->undecodable_code, span, "%s", decoded.problem)->hint =
        decoded.fix;
    report_stop(sources);
  }
  return source;
}

static Source *source_at(const Sources *sources, uint32_t offset) {
  assert(sources->files.count > 0);
  uint32_t low = 0;
  uint32_t high = sources->files.count;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    *(sources->files.items[middle]->base <= offset ? &low : &high) = middle;
  }
  return sources->files.items[low];
}

const Source *sources_stale(const Sources *sources) {
  for (uint32_t i = 0; i < sources->files.count; i++) {
    if (sources->files.items[i]->regenerated) return sources->files.items[i];
  }
  return NULL;
}

Source *sources_edit(Sources *sources, const Source *source) {
  return source_at(sources, source->base);
}

// The first entry that ends after the offset, or the count.
static uint32_t entry_after(SourceMap map, uint32_t offset) {
  uint32_t low = 0;
  uint32_t high = map.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (map.items[middle].span.end <= offset) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

static uint32_t depth_of(const SourceOrigin *origin) {
  uint32_t depth = 0;
  for (; origin; origin = origin->parent) depth++;
  return depth;
}

// The least origin that covers both. Its span is empty if there is none.
static SourceOrigin common_origin(const SourceOrigin *first, const SourceOrigin *last) {
  uint32_t first_depth = depth_of(first);
  uint32_t last_depth = depth_of(last);
  for (; first_depth > last_depth; first_depth--) first = first->parent;
  for (; last_depth > first_depth; last_depth--) last = last->parent;
  if (first == last) return *first;
  while (first->parent != last->parent) {
    first = first->parent;
    last = last->parent;
  }
  if (!first->parent) return (SourceOrigin){0};
  bool is_run = first->parent->is_in_order && first->span.start <= last->span.start;
  return is_run ? (SourceOrigin){.span = span_join(first->span, last->span)} : *first->parent;
}

static uint32_t copied_from(const Generated *entry, uint32_t offset) {
  offset = MIN(MAX(offset, entry->span.start), entry->span.end);
  return entry->origin->span.start + (offset - entry->span.start);
}

static SourceOrigin origin_of(const Sources *sources, Span span) {
  SourceOrigin itself = {.span = span};
  if (!span.start) return itself;
  const Source *source = source_at(sources, span.start);
  SourceMap map = source->map;
  if (map.count == 0) return itself;
  // A file that holds its own generated part has no entries for the rest.
  bool is_outside =
      span.start < map.items[0].span.start || span.end > map.items[map.count - 1].span.end;
  if (is_outside && !map.items[0].is_copy) return itself;

  const Generated *first = &map.items[MIN(entry_after(map, span.start), map.count - 1)];
  const Generated *last =
      &map.items[MIN(entry_after(map, MAX(span.end, span.start + 1) - 1), map.count - 1)];
  if (last > first && last->span.start >= span.end) last--;
  if (!first->is_copy && !last->is_copy) {
    SourceOrigin common = common_origin(first->origin, last->origin);
    if (common.span.start) return common;
  }
  uint32_t start = first->is_copy ? copied_from(first, span.start) : first->origin->span.start;
  uint32_t end = last->is_copy ? copied_from(last, span.end) : last->origin->span.end;
  return (SourceOrigin){.span = {start, MAX(start, end)}};
}

Span sources_origin(const Sources *sources, Span span) { return origin_of(sources, span).span; }

Position sources_position(const Sources *sources, uint32_t offset) {
  const Source *source = source_at(sources, offset);
  offset -= source->base;
  uint32_t low = 0;
  uint32_t high = source->line_starts.count;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    *(source->line_starts.items[middle] <= offset ? &low : &high) = middle;
  }
  uint32_t start = source->line_starts.items[low];
  uint32_t column = code_points_before(source, MIN(offset, source->length)) -
                    code_points_before(source, start) + 1 + (offset - MIN(offset, source->length));
  return (Position){source, low + 1, column};
}

const char *sources_text(const Sources *sources, uint32_t offset) {
  const Source *source = source_at(sources, offset);
  return source->text + (offset - source->base);
}

const char *sources_excerpt(const Sources *sources, Span span, size_t limit) {
  SourceOrigin origin = origin_of(sources, span);
  if (!origin.is_only_a_place) span = origin.span;
  const char *at = sources_text(sources, span.start);
  const char *end = at + (span.end - span.start);
  Text text = {.cx = sources->arena->cx};
  const Syntax *syntax = source_at(sources, span.start)->syntax;
  Lexeme lexeme = {0}; // what is left of the one that `at` is in
  bool gap = false;
  for (; at < end && text.bytes.count <= limit; at++) {
    lexeme = lexeme.length > 1 ? (Lexeme){lexeme.kind, lexeme.length - 1, true} : syntax->skip(at);
    if (lexeme.kind == LEXEME_LINE_COMMENT ||
        (lexeme.kind != LEXEME_STRING && strchr(" \t\n", *at))) {
      gap = true;
    } else {
      if (gap && text.bytes.count > 0) text_char(&text, ' ');
      gap = false;
      text_char(&text, *at);
    }
  }
  text_shorten(&text, limit);
  return text_keep(&text, sources->arena);
}

static Diagnostic *add(Sources *sources, Diagnostics *list, Diagnostic diagnostic) {
  for (uint32_t i = 0; i < list->count; i++) {
    Diagnostic *earlier = &list->items[i];
    if (earlier->span.start != diagnostic.span.start) continue;
    if (strcmp(earlier->message, diagnostic.message) == 0) return earlier;
  }
  ARENA_PUSH(sources->arena, *list, diagnostic);
  return &list->items[list->count - 1];
}

Diagnostic *report_verror(Sources *sources, const char *code, Span span, const char *format,
                          va_list arguments) {
  if (sources->errors.count >= LIMIT_ERRORS) report_stop(sources);
  const char *message = arena_vformat(sources->arena, format, arguments);
  return add(sources, &sources->errors,
             (Diagnostic){.code = code, .message = message, .span = span});
}

Diagnostic *report_error(Sources *sources, const char *code, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *error = report_verror(sources, code, span, format, arguments);
  va_end(arguments);
  return error;
}

Diagnostic *report_warning(Sources *sources, const char *code, Span span, const char *format, ...) {
  uint32_t alike = 0;
  for (uint32_t i = 0; i < sources->warnings.count; i++) {
    const char *other = sources->warnings.items[i].code;
    alike += other == code || strcmp(other, code) == 0;
  }
  Diagnostic warning = {.code = code, .span = span};
  if (alike > LIMIT_WARNINGS) return &sources->left_out;
  va_list arguments;
  va_start(arguments, format);
  warning.message = arena_vformat(sources->arena, format, arguments);
  va_end(arguments);
  if (alike < LIMIT_WARNINGS) return add(sources, &sources->warnings, warning);
  warning.message = "the warnings of this kind from here on are left out";
  add(sources, &sources->warnings, warning);
  return &sources->left_out;
}

void report_stop(Sources *sources) {
  context_raise(sources->arena->cx, FAULT_REPORTED, NO_SPAN, "the input has errors");
}

void report_stop_on_errors(Sources *sources) {
  if (sources->errors.count > 0) report_stop(sources);
}

void report_mistake(Sources *sources, Diagnostic mistake) {
  report_warning(sources, mistake.code, mistake.span, "%s", mistake.message)->hint = mistake.hint;
  if (sources->mistakes.count < LIMIT_ERRORS) add(sources, &sources->mistakes, mistake);
}

void report_stop_on_mistakes(Sources *sources) {
  if (sources->mistakes.count == 0) return;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sources->warnings.count; i++) {
    Diagnostic warning = sources->warnings.items[i];
    bool is_mistake = false;
    for (uint32_t j = 0; j < sources->mistakes.count; j++) {
      const Diagnostic *mistake = &sources->mistakes.items[j];
      is_mistake |= mistake->span.start == warning.span.start && mistake->code == warning.code;
    }
    if (!is_mistake) sources->warnings.items[kept++] = warning;
  }
  sources->warnings.count = kept;
  sources->errors = sources->mistakes;
  report_stop(sources);
}

const char *report_spelling(Sources *sources, const Spelling *spelling, const char *otherwise) {
  if (!spelling->best) return otherwise;
  return arena_format(sources->arena, "did you mean `%s`?", spelling->best);
}

const char *diagnostic_line(Sources *sources, const Diagnostic *diagnostic) {
  if (!diagnostic->span.start) return diagnostic->message;
  Position at = sources_position(sources, sources_origin(sources, diagnostic->span).start);
  return arena_format(sources->arena, "%s:%u:%u: %s", at.source->path, (unsigned)at.line,
                      (unsigned)at.column, diagnostic->message);
}

Diagnostic fault_diagnostic(Sources *sources, const Fault *fault) {
  const char *code = fault->kind == FAULT_INTERNAL ? "INTERNAL" : "LIMIT";
  const char *hint = fault->kind == FAULT_INTERNAL
                         ? "this is a fault in Statewalk, not in the spec: please report it; "
                           "--no-optimise may avoid it"
                         : fault->hint;
  return (Diagnostic){fault->code ? fault->code : code,
                      arena_format(sources->arena, "%s", fault->message), hint, NULL, fault->span};
}
