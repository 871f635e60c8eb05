// Writes and reads markers as the official tools do. Their checksum of an algorithm is of their own
// syntax tree, so ours leaves that one open, in the form that they provide for it.
#include "front/pluscal/markers.h"

#include <stdlib.h>
#include <string.h>

static const char BEGIN[] = "\\* BEGIN TRANSLATION";

// CRC-32 of the lines, without their ends.
static uint32_t checksum(const char *text, size_t length) {
  uint32_t sum = UINT32_MAX;
  for (size_t i = 0; i < length; i++) {
    if (text[i] == '\n') continue;
    sum ^= (unsigned char)text[i];
    for (int bit = 0; bit < 8; bit++) sum = (sum >> 1) ^ (sum & 1 ? 0xEDB88320 : 0);
  }
  return ~sum;
}

// What follows `part` in the first marker, or NULL.
static const char *in_marker(const Source *file, const FileLayout *layout, const char *part) {
  size_t length = strlen(part);
  for (size_t at = layout->begin.start; at + length <= layout->begin.end; at++) {
    if (memcmp(file->text + at, part, length) == 0) return file->text + at + length;
  }
  return NULL;
}

ChecksumState pcal_checksum_state(const Source *file, const FileLayout *layout) {
  const char *at = in_marker(file, layout, "ksum(tla)");
  if (!at) return CHECKSUM_MISSING;
  at += strspn(at, " =");
  if (*at != '"') return CHECKSUM_MISSING;
  Stretch lines = layout->translation;
  return strtoull(at + 1, NULL, 16) == checksum(file->text + lines.start, lines.end - lines.start)
             ? CHECKSUM_RIGHT
             : CHECKSUM_WRONG;
}

// Whether the first marker has nothing of the user's own in it.
static bool is_usual(const Source *file, const FileLayout *layout) {
  const char *rest = in_marker(file, layout, BEGIN);
  if (!rest || file->text[layout->begin.start] != '\\') return false;
  return rest[strspn(rest, " \t")] == '\n' || in_marker(file, layout, "ksum(") ||
         in_marker(file, layout, "hash of the PCal");
}

MarkedTranslation pcal_mark(Arena *arena, const Source *file, const FileLayout *layout,
                            const char *translation) {
  bool has_markers = !stretch_is_empty(layout->begin);
  bool writes_begin = !has_markers || is_usual(file, layout);
  MarkedTranslation marked = {.replaced = layout->translation};
  Text text = {.cx = arena->cx};
  if (has_markers && writes_begin) {
    marked.replaced.start = layout->begin.start;
  } else if (file->text[marked.replaced.start - 1] != '\n') {
    text_char(&text, '\n');
  }
  if (writes_begin)
    text_format(&text, "%s (chksum(pcal) \\in STRING /\\ chksum(tla) = \"%x\")\n", BEGIN,
                (unsigned)checksum(translation, strlen(translation)));
  text_add(&text, translation);
  if (!has_markers) text_add(&text, "\\* END TRANSLATION\n");
  marked.text = text_keep(&text, arena);
  return marked;
}
