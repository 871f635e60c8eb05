// The checksum that tells an untouched export from one that was edited.
#include "export/checksum.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define COMMENT "\\* Statewalk replaces this file only while it is unedited. Checksum: %016" PRIx64

static const char *next_line(const char *text) {
  const char *end = strchr(text, '\n');
  return end ? end + 1 : text + strlen(text);
}

// FNV-1a of all but the part from `gap` to `rest`. Files keep it, so it must never change.
static uint64_t checksum(const char *text, const char *gap, const char *rest) {
  uint64_t sum = 0xCBF29CE484222325ULL;
  for (const char *at = text; *at; at++) {
    if (*at != '\r' && (at < gap || at >= rest))
      sum = (sum ^ (unsigned char)*at) * 0x100000001B3ULL;
  }
  return sum;
}

const char *checksum_insert(Arena *arena, const char *text) {
  const char *rest = next_line(text);
  return arena_format(arena, "%.*s" COMMENT "\n%s", (int)(rest - text), text,
                      checksum(text, rest, rest), rest);
}

bool checksum_matches(const char *text) {
  const char *line = next_line(text);
  char expected[sizeof COMMENT + sizeof "0123456789abcdef"];
  snprintf(expected, sizeof expected, COMMENT, checksum(text, line, next_line(line)));
  return strcspn(line, "\r\n") == strlen(expected) &&
         strncmp(line, expected, strlen(expected)) == 0;
}
