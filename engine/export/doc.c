// Lays out a tree of text within a width.
#include "export/doc.h"

#include <string.h>

enum {
  NEVER_FITS = 1 << 20,
  ALWAYS_FITS = 30, // far to the right, breaking so little would not help
  WIDEST_FILLER = 16,
  WIDEST_JUNCTION = 60,
  INDENT = 2,
};

typedef enum { DOC_TEXT, DOC_BREAK, DOC_GROUP, DOC_FILL, DOC_JUNCTION } DocKind;

struct Doc {
  DocKind kind;
  Level level;
  uint32_t width;   // on one line
  uint32_t indent;  // of a break
  const char *text; // for a break, what it is when not taken; for a junction, its bullet
  Docs parts;
};

static Doc *make(Arena *arena, Doc doc) {
  context_tick(arena->cx);
  return arena_copy(arena, &doc, 1, sizeof doc);
}

static void widen(Doc *doc, size_t width) {
  doc->width = (uint32_t)MIN(doc->width + width, NEVER_FITS);
}

static void append(Arena *arena, Doc *group, const Doc *part) {
  ARENA_PUSH(arena, group->parts, part);
  widen(group, part->width);
}

const Doc *doc_text(Arena *arena, const char *text) {
  Doc *doc = make(arena, (Doc){.kind = DOC_TEXT, .level = LEVEL_ATOM, .text = text});
  widen(doc, strlen(text));
  return doc;
}

// Returns what follows the first `$`, or NULL if the pattern has ended.
static const char *append_literal(Arena *arena, Doc *group, const char *pattern) {
  static const Doc LINE = {.kind = DOC_BREAK, .width = 1, .text = " "};
  static const Doc INDENTED = {.kind = DOC_BREAK, .width = 1, .indent = INDENT, .text = " "};
  static const Doc TIGHT = {.kind = DOC_BREAK, .indent = INDENT, .text = ""};
  while (*pattern && *pattern != '$') {
    size_t length = strcspn(pattern, "$\n\t\v");
    const Doc *part = *pattern == '\n' ? &LINE : &INDENTED;
    if (*pattern == '\v') part = &TIGHT;
    if (length > 0) part = doc_text(arena, arena_string(arena, pattern, length));
    append(arena, group, part);
    pattern += MAX(length, 1);
  }
  return *pattern ? pattern + 1 : NULL;
}

const Doc *doc_pattern(Arena *arena, Level level, const char *pattern, const Doc *const *parts) {
  Doc *group = make(arena, (Doc){.kind = DOC_GROUP, .level = level});
  for (pattern = append_literal(arena, group, pattern); pattern;
       pattern = append_literal(arena, group, pattern)) {
    append(arena, group, *parts++);
  }
  return group;
}

static Doc *join(Arena *arena, Level level, Docs items, const char *separator) {
  Doc *group = make(arena, (Doc){.kind = DOC_FILL, .level = level});
  for (uint32_t i = 0; i < items.count; i++) {
    if (i > 0) append_literal(arena, group, separator);
    append(arena, group, items.items[i]);
    if (items.items[i]->width > WIDEST_FILLER) group->kind = DOC_GROUP;
  }
  return group;
}

const Doc *doc_join(Arena *arena, Level level, Docs items, const char *separator) {
  return join(arena, level, items, separator);
}

const Doc *doc_lines(Arena *arena, Docs items) {
  Doc *group = join(arena, LEVEL_OPEN, items, "\n");
  group->kind = DOC_GROUP;
  if (items.count > 1) group->width = NEVER_FITS;
  return group;
}

const Doc *doc_junction(Arena *arena, const char *bullet, Docs items, bool always_bulleted) {
  if (items.count == 0) return doc_text(arena, *bullet == '/' ? "TRUE" : "FALSE");
  if (items.count == 1) return items.items[0];
  Doc *list = make(arena, (Doc){.kind = DOC_JUNCTION, .level = LEVEL_JUNCTION, .text = bullet});
  for (uint32_t i = 0; i < items.count; i++) {
    const Doc *item = items.items[i];
    bool is_alike = item->kind == DOC_JUNCTION && *item->text == *bullet;
    for (uint32_t j = 0; j < (is_alike ? item->parts.count : 1); j++) {
      const Doc *part = is_alike ? item->parts.items[j] : item;
      if (list->parts.count > 0) widen(list, strlen(" /\\ "));
      if (part->level <= LEVEL_JUNCTION) widen(list, strlen("()"));
      append(arena, list, part);
    }
  }
  if (always_bulleted || list->width > WIDEST_JUNCTION) list->width = NEVER_FITS;
  return list;
}

const Doc *doc_within(Arena *arena, Level level, const Doc *doc) {
  return doc->level >= level ? doc : doc_pattern(arena, LEVEL_ATOM, "($)", &doc);
}

typedef struct {
  Text *out;
  uint32_t column;
} Page;

static void put(Page *page, const char *text) {
  text_add(page->out, text);
  page->column += (uint32_t)strlen(text);
}

static void new_line(Page *page, uint32_t column) {
  text_char(page->out, '\n');
  text_repeat(page->out, ' ', column);
  page->column = column;
}

static void write(Page *page, const Doc *doc, bool is_flat);

static void write_junction(Page *page, const Doc *list, bool is_flat) {
  uint32_t start = page->column;
  for (uint32_t i = 0; i < list->parts.count; i++) {
    bool is_enclosed = is_flat && list->parts.items[i]->level <= LEVEL_JUNCTION;
    if (i > 0 && is_flat) put(page, " ");
    if (i > 0 && !is_flat) new_line(page, start);
    if (i > 0 || !is_flat) {
      put(page, list->text);
      put(page, " ");
    }
    if (is_enclosed) put(page, "(");
    write(page, list->parts.items[i], is_flat);
    if (is_enclosed) put(page, ")");
  }
}

static void write_group(Page *page, const Doc *group, bool is_flat) {
  uint32_t start = page->column;
  for (uint32_t i = 0; i < group->parts.count; i++) {
    const Doc *part = group->parts.items[i];
    bool has_room = group->kind == DOC_FILL && page->column + WIDEST_FILLER + 2 < DOC_WIDTH;
    if (part->kind == DOC_BREAK && !is_flat && !has_room) {
      new_line(page, start + part->indent);
    } else {
      write(page, part, is_flat);
    }
  }
}

static void write(Page *page, const Doc *doc, bool is_flat) {
  context_tick(page->out->cx);
  is_flat |= doc->width <= ALWAYS_FITS || page->column + doc->width <= DOC_WIDTH;
  switch (doc->kind) {
  case DOC_TEXT:
  case DOC_BREAK: put(page, doc->text); break;
  case DOC_JUNCTION: write_junction(page, doc, is_flat); break;
  default: write_group(page, doc, is_flat);
  }
}

void doc_write(Text *out, const Doc *doc, uint32_t column) {
  write(&(Page){out, column}, doc, false);
}
