// Turns the bytes of a file into UTF-8 text, or says why they are not text.
#include "base/decode.h"

#include <string.h>

enum { BYTE_ORDER_MARK = 0xFEFF, REPLACEMENT = 0xFFFD, REPLACEMENT_BYTES = 3 };

typedef enum { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

typedef struct {
  uint32_t code; // or else the byte or the unit that starts no character
  size_t size;
  bool is_valid;
} Character;

static Encoding marked_encoding(const char *bytes, size_t size) {
  if (size >= 2 && memcmp(bytes, "\xFF\xFE", 2) == 0) return UTF16_LITTLE;
  return size >= 2 && memcmp(bytes, "\xFE\xFF", 2) == 0 ? UTF16_BIG : UTF8;
}

static uint32_t utf16_unit(const char *bytes, Encoding encoding) {
  bool is_big = encoding == UTF16_BIG;
  return (uint32_t)(unsigned char)bytes[!is_big] << 8 | (unsigned char)bytes[is_big];
}

static Character first_character(const char *bytes, size_t size, Encoding encoding) {
  if (encoding == UTF8) {
    uint32_t code = 0;
    size_t length = utf8_decode(bytes, size, &code);
    return (Character){code, MAX(length, 1), length > 0};
  }
  if (size < 2) return (Character){(unsigned char)bytes[0], 1, false};
  uint32_t high = utf16_unit(bytes, encoding);
  uint32_t low = size >= 4 ? utf16_unit(bytes + 2, encoding) : 0;
  if (high >> 10 == 0x36 && low >> 10 == 0x37)
    return (Character){0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF), 4, true};
  return (Character){high, 2, high >> 11 != 0x1B};
}

static void describe(Arena *arena, Decoded *decoded, Character character, Encoding encoding) {
  decoded->fix = "save the file as UTF-8";
  if (character.is_valid) {
    decoded->problem = "this is not a text file: it holds a zero byte";
    decoded->fix = "save it as plain text in UTF-8; UTF-16 needs its byte order mark";
  } else if (encoding == UTF8) {
    decoded->problem =
        arena_format(arena, "the byte 0x%02X is not UTF-8", (unsigned)character.code);
  } else {
    decoded->problem = "this is not UTF-16 text: it holds half of a character";
  }
}

// How many bytes of UTF-8 at the start need no change.
static size_t plain_length(const char *bytes, size_t size) {
  size_t length = 0;
  while (length < size && bytes[length] && bytes[length] != '\r' && !(bytes[length] & 0x80))
    length++;
  return length;
}

Decoded decode_text(Arena *arena, const char *bytes, size_t size) {
  Encoding encoding = marked_encoding(bytes, size);
  Decoded decoded = {0};
  Text text = {.cx = arena->cx};
  uint32_t previous = 0;
  for (size_t at = 0; at < size;) {
    size_t plain = encoding == UTF8 && previous != '\r' ? plain_length(bytes + at, size - at) : 0;
    if (plain > 0) {
      text_bytes(&text, bytes + at, plain);
      at += plain;
      continue;
    }
    Character character = first_character(bytes + at, size - at, encoding);
    uint32_t code = character.is_valid && character.code ? character.code : REPLACEMENT;
    if (code != character.code && !decoded.problem) {
      describe(arena, &decoded, character, encoding);
      decoded.span = (Span){text.bytes.count, text.bytes.count + REPLACEMENT_BYTES};
    }
    bool is_dropped = (code == BYTE_ORDER_MARK && at == 0) || (code == '\n' && previous == '\r');
    if (!is_dropped) text_code_point(&text, code == '\r' ? '\n' : code);
    previous = code;
    at += character.size;
  }
  decoded.length = text.bytes.count;
  decoded.text = text_keep(&text, arena);
  return decoded;
}
