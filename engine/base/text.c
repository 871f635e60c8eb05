// Builds strings: appending, formatting, escaping and shortening.
#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static char *extend(Text *text, size_t length) {
  VEC_RESERVE(text->cx, text->bytes, (size_t)text->bytes.count + length + 1);
  char *end = text->bytes.items + text->bytes.count;
  text->bytes.count += (uint32_t)length;
  end[length] = '\0';
  return end;
}

void text_bytes(Text *text, const char *bytes, size_t length) {
  if (length > 0) memcpy(extend(text, length), bytes, length);
}

void text_add(Text *text, const char *string) { text_bytes(text, string, strlen(string)); }

void text_char(Text *text, char c) { *extend(text, 1) = c; }

void text_repeat(Text *text, char c, size_t times) { memset(extend(text, times), c, times); }

void text_format(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *end = extend(text, length);
  va_start(arguments, format);
  vsnprintf(end, length + 1, format, arguments);
  va_end(arguments);
}

void text_code_point(Text *text, uint32_t code_point) {
  static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
  int more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
  text_char(text, (char)(LEADS[more] | code_point >> (6 * more)));
  while (more-- > 0) text_char(text, (char)(0x80 | (code_point >> (6 * more) & 0x3F)));
}

void text_visible(Text *text, const char *bytes, size_t length) {
  for (size_t i = 0; i < length;) {
    uint32_t c = 0;
    i += utf8_decode_visible(bytes + i, length - i, &c);
    text_code_point(text, c);
  }
}

void text_count(Text *text, uint64_t count, const char *noun) {
  char digits[24];
  int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
  for (int i = 0; i < length; i++) {
    if (i > 0 && (length - i) % 3 == 0) text_char(text, ',');
    text_char(text, digits[i]);
  }
  if (noun) text_format(text, " %s%s", noun, count == 1 ? "" : "s");
}

void text_shorten(Text *text, size_t length) {
  if (text->bytes.count <= length) return;
  while (length > 0 && (text->bytes.items[length] & 0xC0) == 0x80) length--;
  text->bytes.count = (uint32_t)length;
  text_add(text, "...");
}

const char *text_string(const Text *text) { return text->bytes.count ? text->bytes.items : ""; }

void text_clear(Text *text) { text->bytes.count = 0; }

void text_free(Text *text) { VEC_FREE(text->cx, text->bytes); }

const char *text_keep(Text *text, Arena *arena) {
  const char *kept = arena_string(arena, text->bytes.items, text->bytes.count);
  text_free(text);
  return kept;
}

size_t utf8_decode(const char *bytes, size_t available, uint32_t *code_point) {
  static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
  unsigned char lead = (unsigned char)bytes[0];
  *code_point = lead;
  if (lead < 0x80) return 1;
  size_t size = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
  if (lead < 0xC0 || lead > 0xF4 || size > available) return 0;
  uint32_t c = lead & (0xFFU >> (size + 1));
  for (size_t i = 1; i < size; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return 0;
    c = c << 6 | (bytes[i] & 0x3F);
  }
  if (c < LEAST[size] || c > 0x10FFFF || (c >= 0xD800 && c < 0xE000)) return 0;
  *code_point = c;
  return size;
}

size_t utf8_decode_visible(const char *bytes, size_t available, uint32_t *code_point) {
  size_t size = utf8_decode(bytes, available, code_point);
  uint32_t c = *code_point;
  bool reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  if (size == 0 || (c >= 0x7F && c < 0xA0) || reorders) {
    *code_point = 0xFFFD;
  } else if (c < ' ' && c != '\t') {
    *code_point += 0x2400; // Unicode's pictures of the control characters
  }
  return MAX(size, 1);
}

size_t utf8_length(const char *bytes, size_t size) {
  size_t length = 0;
  for (size_t i = 0; i < size; i++) length += (bytes[i] & 0xC0) != 0x80;
  return length;
}

enum { LONGEST_WORD = 63 };

// Edits that turn one word into the other, counting a swap of neighbours as one and case as none.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
  unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
  for (size_t i = 0; i <= a_length; i++) {
    for (size_t j = 0; j <= b_length; j++) {
      int best = (int)(i + j);
      if (i > 0 && j > 0) {
        bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
        best = MIN(cost[i - 1][j - 1] + differ, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
      }
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        best = MIN(best, cost[i - 2][j - 2] + 1);
      }
      cost[i][j] = (unsigned char)best;
    }
  }
  return cost[a_length][b_length];
}

void spelling_consider(Spelling *spelling, const char *candidate) {
  size_t length = strlen(spelling->word);
  size_t other = strlen(candidate);
  if (length > LONGEST_WORD || other > LONGEST_WORD) return;
  size_t distance = edit_distance(spelling->word, length, candidate, other);
  if (distance > length / 3 || (spelling->best && distance >= spelling->distance)) return;
  spelling->best = candidate;
  spelling->distance = distance;
}
