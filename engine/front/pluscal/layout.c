// Finds the algorithm and the markers among a module's comments.
#include "front/pluscal/layout.h"

#include "front/pluscal/lexer.h"

static const char SPACES[] = " \t\n";

// These two return what follows, or NULL; and pass NULL on.
static const char *after_text(const char *at, const char *text) {
  return at && strncmp(at, text, strlen(text)) == 0 ? at + strlen(text) : NULL;
}

static const char *after_word(const char *at, const char *word) {
  at = after_text(at, word);
  return at && !pcal_is_name_character(*at) ? at : NULL;
}

static const char *after_spaces(const char *at) { return at ? at + strspn(at, SPACES) : NULL; }

static const char *after_name(const char *at) {
  while (pcal_is_name_character(*at)) at++;
  return at;
}

static bool is_header(const char *at) {
  return after_text(at, "----") && after_word(after_spaces(at + strspn(at, "-")), "MODULE");
}

// Or NULL.
static const char *first_header(const char *text) {
  for (const char *at = strstr(text, "----"); at; at = strstr(at + strspn(at, "-"), "----")) {
    if (is_header(at)) return at;
  }
  return NULL;
}

// A comment may also just speak of `--algorithm`.
typedef enum { NO_START, UNLIKELY_START, SURE_START } Likeness;

static Likeness likeness_of(const char *at, bool is_first_on_line) {
  static const char *const OPENINGS[] = {"variables", "variable", "define", "macro",
                                         "procedure", "process",  "fair",   "begin"};
  const char *rest = after_word(at, "--algorithm");
  if (!rest) rest = after_word(after_spaces(after_word(at, "--fair")), "algorithm");
  if (!rest) return NO_START;
  rest = after_spaces(after_name(after_spaces(rest)));
  bool is_sure = *rest == '{' || after_text(rest, "(*") || after_text(rest, "\\*");
  for (size_t i = 0; i < COUNT_OF(OPENINGS); i++) is_sure |= after_word(rest, OPENINGS[i]) != NULL;
  if (is_sure) return SURE_START;
  return is_first_on_line ? UNLIKELY_START : NO_START;
}

typedef struct {
  const char *text;
  FileLayout layout;
  Likeness found;
} Search;

static Stretch stretch_of(const Search *s, const char *start, const char *end) {
  return (Stretch){(size_t)(start - s->text), (size_t)(end - s->text)};
}

static void seek_algorithm(Search *s, const char *start, const char *end) {
  bool is_first_on_line = true;
  for (const char *at = start; at < end && s->found < SURE_START; at++) {
    Likeness likeness = *at == '-' ? likeness_of(at, is_first_on_line) : NO_START;
    if (likeness > s->found) {
      s->found = likeness;
      s->layout.algorithm = stretch_of(s, at, end);
    }
    is_first_on_line = *at == '\n' || (is_first_on_line && strchr(" \t(*-", *at));
  }
}

static bool is_marker(const char *start, const char *end, const char *word) {
  if (memchr(start, '\n', (size_t)(end - start))) return false;
  while (start < end && !pcal_is_name_character(*start)) start++;
  const char *rest = after_word(after_spaces(after_word(start, word)), "TRANSLATION");
  return rest && rest <= end;
}

static void take_comment(Search *s, const char *start, const char *end) {
  FileLayout *layout = &s->layout;
  if (*start == '(') seek_algorithm(s, start, end);
  if (stretch_is_empty(layout->begin)) {
    if (is_marker(start, end, "BEGIN")) layout->begin = stretch_of(s, start, end);
  } else if (stretch_is_empty(layout->end) && is_marker(start, end, "END")) {
    layout->end = stretch_of(s, start, end);
  }
}

static bool is_definition_of_ours(const char *at) {
  const char *rest = after_word(at, "Next");
  if (!rest) rest = after_word(at, "Init");
  rest = after_spaces(rest);
  return after_text(rest, "==") || after_text(rest, "≜");
}

// Returns where the module ends.
static const char *scan_module(Search *s, const char *at) {
  for (uint32_t depth = 0; *at;) {
    size_t length = pcal_comment_length(at);
    if (length > 0) {
      take_comment(s, at, at + length);
    } else if (*at == '"') {
      length = pcal_string_length(at);
    } else if (*at == '-') {
      depth += is_header(at);
      length = strspn(at, "-");
    } else if (after_text(at, "====")) {
      length = strspn(at, "=");
      if (depth <= 1) return at + length;
      depth--;
    } else {
      length = MAX((size_t)(after_name(at) - at), 1);
      if (depth == 1 && is_definition_of_ours(at))
        s->layout.own_definition = stretch_of(s, at, at + length);
    }
    at += length;
  }
  return at;
}

static size_t line_end(const char *text, size_t at) { return at + strcspn(text + at, "\n"); }

// The start of the next line, unless this one goes on with more than a comment.
static size_t after_line(const char *text, size_t at) {
  const char *rest = text + at + strspn(text + at, " \t");
  bool is_last = *rest == '\n' || after_text(rest, "\\*");
  return is_last && text[line_end(text, at)] ? line_end(text, at) + 1 : at;
}

static size_t before_indent(const char *text, size_t at) {
  size_t start = at;
  while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t')) start--;
  return start == 0 || text[start - 1] == '\n' ? start : at;
}

FileLayout pcal_layout(const Source *file) {
  const char *text = file->text;
  Search s = {.text = text};
  if (!strstr(text, "algorithm")) return s.layout;
  const char *header = first_header(text);
  if (!header) header = text;
  const char *footer = scan_module(&s, header);
  // A later module may be no more than a note, so its algorithm counts only along with markers.
  for (const char *later = footer; !s.found && stretch_is_empty(s.layout.begin);) {
    later = first_header(later);
    if (!later) break;
    Search other = {.text = text};
    later = scan_module(&other, later);
    if (other.found && !stretch_is_empty(other.layout.end)) s = other;
  }
  FileLayout *layout = &s.layout;
  if (stretch_is_empty(layout->begin)) {
    size_t place = after_line(text, layout->algorithm.end);
    layout->translation = (Stretch){place, place};
  } else {
    // With markers to say where its translation goes, an algorithm may be outside the module.
    seek_algorithm(&s, text, header);
    seek_algorithm(&s, footer, text + file->length);
    size_t start = after_line(text, layout->begin.end);
    size_t end = stretch_is_empty(layout->end) ? start : before_indent(text, layout->end.start);
    layout->translation = (Stretch){MIN(start, end), end};
  }
  layout->has_algorithm = s.found > NO_START;
  return *layout;
}
