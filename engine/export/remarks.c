// The notes and refusals that both exports share.
#include "export/remarks.h"

#include <string.h>

enum { COMMENT_WIDTH = 100 };

void remark_refuse(const Model *model, Span span, const char *message, const char *hint) {
  report_error(model->sources, "EXPORT", span, "%s", message)->hint = hint;
  report_stop(model->sources);
}

void remark_note(const Model *model, Strings *notes, Span span, const char *message,
                 const char *hint) {
  Sources *sources = model->sources;
  Arena *arena = model->arena;
  uint32_t before = sources->warnings.count;
  report_warning(sources, "EXPORT", span, "%s", message)->hint = hint;
  if (sources->warnings.count == before) return;
  Position at = span.start ? sources_position(sources, span.start) : (Position){0};
  const char *place =
      at.source ? arena_format(arena, " (%s:%u)", at.source->path, (unsigned)at.line) : "";
  ARENA_PUSH(arena, *notes, arena_format(arena, "Note: %s%s; %s.", message, place, hint));
}

void remark_constraint(const Model *model, Strings *notes, const Entry *constraint) {
  remark_note(model, notes, constraint->span,
              "a search that this constraint cuts short still ends with no error",
              model->temporal.count > 0
                  ? "that proves nothing beyond the constraint, and no temporal property"
                  : "that proves nothing beyond the constraint");
}

// Where to cut a line of `length` bytes so that it fits: at a space, if it has a suitable one.
static size_t wrap_point(const char *line, size_t length, size_t room) {
  size_t cut = room;
  while (length > room && cut > 0 && line[cut] != ' ') cut--;
  return length > room && cut > 0 ? cut : length;
}

static bool is_comment_bracket(const char *pair) {
  return (pair[0] == '*' && strchr(")/", pair[1])) || (pair[1] == '*' && strchr("(/", pair[0]));
}

void remark_comment(Text *out, const char *marker, const char *text) {
  for (size_t line = 0; *text;) {
    if (line == 0) line = strcspn(text, "\n");
    size_t length = wrap_point(text, line, COMMENT_WIDTH - strlen(marker) - 1);
    text_format(out, length > 0 ? "%s " : "%s", marker);
    for (size_t at = 0; at < length;) {
      size_t plain = 1;
      while (at + plain < length && !is_comment_bracket(text + at + plain - 1)) plain++;
      text_visible(out, text + at, plain);
      at += plain;
      if (at < length) text_char(out, ' ');
    }
    text_char(out, '\n');
    line -= MIN(line, length + 1);
    text += length + (text[length] != '\0');
  }
}
