// Writes JSON. A container is laid out either one item a line or all on one line.
#pragma once

#include "base/source.h"

typedef struct {
  Text *out;
  uint32_t depth;
  uint32_t inline_from; // the depth of the outermost open one-line container, or 0
  bool has_items, after_key;
} JsonWriter;

typedef enum { JSON_LINES, JSON_INLINE } JsonLayout;

// Wherever a `key` is NULL, the value is an item of an array, or follows `json_key`.
void json_key(JsonWriter *json, const char *key);
void json_open_object(JsonWriter *json, const char *key, JsonLayout layout);
void json_close_object(JsonWriter *json);
void json_open_array(JsonWriter *json, const char *key, JsonLayout layout);
void json_close_array(JsonWriter *json);
// Writes null for a NULL string.
void json_string(JsonWriter *json, const char *key, const char *string);
void json_number(JsonWriter *json, const char *key, uint64_t number);
void json_bool(JsonWriter *json, const char *key, bool value);
void json_null(JsonWriter *json, const char *key);
// Returns the text, for the caller to add one value to.
Text *json_begin_value(JsonWriter *json, const char *key);

void json_quote(Text *out, const char *string);
// The length and code of a string's first character, with json_reader.h's additions to UTF-8. A
// stray byte is its own code.
size_t json_decode(const char *string, uint32_t *code);

// The file, and the lines and columns of both ends: as an object, or as fields of the open one.
void json_place(JsonWriter *json, const char *key, const Sources *sources, Span span);
void json_place_fields(JsonWriter *json, const Sources *sources, Span span);
