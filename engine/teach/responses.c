// Splits a CSV table or a list of links into its hand-ins.
#include "teach/responses.h"

#include "teach/documents.h"

#include <ctype.h>
#include <string.h>

typedef struct {
  const char *text, *next; // `next` is where the following one starts
  Strings cells;
} Record;

bool responses_are_named_a_table(const char *path) {
  const char *dot = strrchr(path, '.');
  char suffix[5] = {0};
  for (size_t i = 0; dot && strlen(dot) == 4 && i < 4; i++)
    suffix[i] = (char)tolower((unsigned char)dot[i]);
  return strcmp(suffix, ".csv") == 0 || strcmp(suffix, ".tsv") == 0;
}

// Just after a cell's closing quote, or `cell` if it is not a quoted one.
static const char *skip_quoted(const char *cell, const char *ends) {
  if (*cell != '"') return cell;
  const char *quote = strchr(cell + 1, '"');
  while (quote && quote[1] == '"') quote = strchr(quote + 2, '"');
  return quote && strchr(ends, quote[1]) ? quote + 1 : cell;
}

// As RFC 4180 has it. With no `separator`, a record is a line.
static Record read_record(Arena *arena, const char *start, char separator) {
  const char ends[] = {'\n', separator, '\0'};
  Record record = {0};
  for (const char *cell = start;; cell = record.next) {
    context_tick(arena->cx);
    const char *end = separator ? skip_quoted(cell, ends) : cell;
    end += strcspn(end, ends);
    ARENA_PUSH(arena, record.cells, arena_string(arena, cell, (size_t)(end - cell)));
    record.next = end + (*end != '\0');
    if (*end && *end == separator) continue;
    record.text = arena_string(arena, start, (size_t)(end - start));
    return record;
  }
}

static bool is_blank(const char *text) { return !text[strspn(text, " \t,;\"")]; }

static bool has_address(const char *text) { return strstr(text, "://") || strstr(text, "#class"); }

typedef struct {
  char separator;  // '\0' if the text is no table
  uint32_t column; // of the links
} Layout;

// A table has as many cells in its first record as in the first that has a link.
static Layout find_layout(Arena *arena, const char *path, const char *text) {
  for (const char *separator = "\t;,"; *separator; separator++) {
    Record record = read_record(arena, text, *separator);
    uint32_t width = record.cells.count;
    while (width > 1 && *record.next && !strstr(record.text, CLASS_LINK_MARK))
      record = read_record(arena, record.next, *separator);
    for (uint32_t i = 0; width > 1 && record.cells.count == width && i < width; i++) {
      if (strstr(record.cells.items[i], CLASS_LINK_MARK)) return (Layout){*separator, i};
    }
  }
  return (Layout){responses_are_named_a_table(path) ? ',' : '\0', 0};
}

// Such as a date, a student number or a mail address, and unlike the wording of a question.
static bool is_datum(const char *cell) {
  enum { LEAST_DIGITS = 4 };
  cell += *cell == '"';
  unsigned digits = 0;
  for (const char *at = cell; *at; at++) digits += isdigit((unsigned char)*at) != 0;
  return (isdigit((unsigned char)*cell) && digits >= LEAST_DIGITS) ||
         (strchr(cell, '@') && !strchr(cell, ' '));
}

static bool is_heading(Arena *arena, Record first, Layout layout) {
  if (has_address(first.text) || is_blank(first.cells.items[layout.column])) return false;
  Record next = read_record(arena, first.next + strspn(first.next, "\n"), layout.separator);
  for (uint32_t i = 0; i < first.cells.count && i < next.cells.count; i++) {
    if (is_datum(first.cells.items[i]) && is_datum(next.cells.items[i])) return false;
  }
  return true;
}

Responses responses_find(Arena *arena, const char *path, const char *text, Response *heading) {
  Responses found = {0};
  if (document_is_json(text) || !(class_link_payload(text) || responses_are_named_a_table(path)))
    return found;
  const char *start = text + strspn(text, "\n");
  Layout layout = find_layout(arena, path, start);
  unsigned line = 1 + (unsigned)(start - text);
  unsigned links = 0;
  for (const char *at = start; *at;) {
    Record record = read_record(arena, at, layout.separator);
    const char *link = strstr(record.text, CLASS_LINK_MARK);
    if (!link && (layout.separator ? !is_blank(record.text) : has_address(record.text))) {
      Response row = {record.text, arena_format(arena, "line %u", line)};
      if (layout.separator && at == start && is_heading(arena, record, layout)) {
        *heading = row;
      } else {
        ARENA_PUSH(arena, found, row);
      }
    }
    while (link) {
      size_t size = 1 + strcspn(link + 1, "# \t\n\",;");
      ARENA_PUSH(
          arena, found,
          (Response){arena_string(arena, link, size), arena_format(arena, "link %u", ++links)});
      link = strstr(link + size, CLASS_LINK_MARK);
    }
    for (; at < record.next; at++) line += *at == '\n';
  }
  return found;
}
