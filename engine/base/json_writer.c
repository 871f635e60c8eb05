// Writes JSON, with its commas, indentation and escapes.
#include "base/json_writer.h"

#include <inttypes.h>

size_t json_decode(const char *string, uint32_t *code) {
  const unsigned char *bytes = (const unsigned char *)string;
  if (bytes[0] == 0xC0 && bytes[1] == 0x80) {
    *code = 0;
    return 2;
  }
  if (bytes[0] == 0xED && bytes[1] >> 5 == 5 && bytes[2] >> 6 == 2) {
    *code = 0xD000U | (bytes[1] & 0x3FU) << 6 | (bytes[2] & 0x3FU);
    return 3;
  }
  // The zero at the end is no continuation byte, so decoding stops there.
  size_t size = utf8_decode(string, 4, code);
  return MAX(size, 1);
}

void json_quote(Text *out, const char *string) {
  text_char(out, '"');
  while (*string) {
    uint32_t c = 0;
    string += json_decode(string, &c);
    if (c == '"' || c == '\\') {
      text_format(out, "\\%c", (char)c);
    } else if (c == '\n') {
      text_add(out, "\\n");
    } else if (c < ' ' || (c >= 0x7F && c < 0xA0) || c >> 11 == 0x1B) {
      text_format(out, "\\u%04" PRIx32, c);
    } else {
      text_code_point(out, c);
    }
  }
  text_char(out, '"');
}

static void break_line(JsonWriter *json) {
  text_char(json->out, '\n');
  text_repeat(json->out, ' ', 2 * (size_t)json->depth);
}

static void begin_item(JsonWriter *json) {
  if (json->has_items) text_add(json->out, json->inline_from ? ", " : ",");
  if (!json->inline_from && json->depth > 0) break_line(json);
  json->has_items = true;
}

void json_key(JsonWriter *json, const char *key) {
  begin_item(json);
  json_quote(json->out, key);
  text_add(json->out, ": ");
  json->after_key = true;
}

static void begin_value(JsonWriter *json, const char *key) {
  if (key) json_key(json, key);
  if (!json->after_key) begin_item(json);
  json->after_key = false;
}

static void open_container(JsonWriter *json, const char *key, JsonLayout layout, char bracket) {
  begin_value(json, key);
  text_char(json->out, bracket);
  json->depth++;
  json->has_items = false;
  if (layout == JSON_INLINE && !json->inline_from) json->inline_from = json->depth;
}

static void close_container(JsonWriter *json, char bracket) {
  json->depth--;
  if (!json->inline_from && json->has_items) break_line(json);
  if (json->inline_from > json->depth) json->inline_from = 0;
  text_char(json->out, bracket);
  json->has_items = true;
  if (json->depth == 0) text_char(json->out, '\n');
}

void json_open_object(JsonWriter *json, const char *key, JsonLayout layout) {
  open_container(json, key, layout, '{');
}

void json_close_object(JsonWriter *json) { close_container(json, '}'); }

void json_open_array(JsonWriter *json, const char *key, JsonLayout layout) {
  open_container(json, key, layout, '[');
}

void json_close_array(JsonWriter *json) { close_container(json, ']'); }

void json_string(JsonWriter *json, const char *key, const char *string) {
  if (!string) {
    json_null(json, key);
    return;
  }
  begin_value(json, key);
  json_quote(json->out, string);
}

void json_number(JsonWriter *json, const char *key, uint64_t number) {
  begin_value(json, key);
  text_format(json->out, "%" PRIu64, number);
}

void json_bool(JsonWriter *json, const char *key, bool value) {
  begin_value(json, key);
  text_add(json->out, value ? "true" : "false");
}

Text *json_begin_value(JsonWriter *json, const char *key) {
  begin_value(json, key);
  return json->out;
}

void json_null(JsonWriter *json, const char *key) {
  begin_value(json, key);
  text_add(json->out, "null");
}

void json_place_fields(JsonWriter *json, const Sources *sources, Span span) {
  span = sources_origin(sources, span);
  Position start = sources_position(sources, span.start);
  Position end = sources_position(sources, span.end);
  json_string(json, "file", start.source->path);
  json_number(json, "line", start.line);
  json_number(json, "column", start.column);
  json_number(json, "end_line", end.line);
  json_number(json, "end_column", end.column);
}

void json_place(JsonWriter *json, const char *key, const Sources *sources, Span span) {
  json_open_object(json, key, JSON_INLINE);
  json_place_fields(json, sources, span);
  json_close_object(json);
}
