// A recursive-descent parser for JSON, which keeps the place of each value.
#include "base/json_reader.h"

#include "base/foreign.h"
#include "base/json_writer.h"
#include "base/limits.h"

#include <ctype.h>
#include <string.h>

typedef struct {
  Sources *sources;
  const Source *source;
  const char *at;
  Text scratch;
} Reader;

static uint32_t offset(const Reader *reader) {
  return reader->source->base + (uint32_t)(reader->at - reader->source->text);
}

static bool looking_at(const Reader *reader, const char *word) {
  return strncmp(reader->at, word, strlen(word)) == 0;
}

// What people write out of habit from other languages.
static const char *likely_fix(const Reader *reader) {
  static const struct {
    const char *start, *fix;
  } HABITS[] = {
      {"//", "JSON has no comments; remove this one"},
      {"/*", "JSON has no comments; remove this one"},
      {"#", "JSON has no comments; remove this one"},
      {"'", "strings take double quotes"},
      {"True", "write `true`"},
      {"False", "write `false`"},
      {"None", "write `null`"},
      {"NaN", "JSON's numbers are all finite"},
      {"Infinity", "JSON's numbers are all finite"},
      {"```", "remove the Markdown code fence"},
      {"\n", "close the string, or write a line break in it as \\n"},
      {"\t", "write a tab in a string as \\t"},
  };
  if (!*reader->at) return "the file seems to be cut short";
  uint32_t c = 0;
  json_decode(reader->at, &c);
  const char *fix = foreign_character_fix(reader->sources->arena, c);
  if (fix) return fix;
  for (size_t i = 0; i < COUNT_OF(HABITS); i++) {
    if (looking_at(reader, HABITS[i].start)) return HABITS[i].fix;
  }
  const char *before = reader->at;
  while (before > reader->source->text && strchr(" \t\n", before[-1])) before--;
  int last = before > reader->source->text ? before[-1] : '\0';
  if (last == ',' && strchr("]}", *reader->at)) return "remove the comma before this";
  if (last && strchr(",:[{", last) && isalpha((unsigned char)*reader->at))
    return "put the word in double quotes";
  if (last && !strchr(",:[{", last) && before < reader->at && strchr("\"[{", *reader->at))
    return "a comma or a colon may be missing before this";
  return NULL;
}

_Noreturn static void expected(Reader *reader, const char *what) {
  uint32_t c = 0;
  Span span = {offset(reader), offset(reader)};
  if (*reader->at) span.end += (uint32_t)json_decode(reader->at, &c);
  report_error(reader->sources, "JSON", span, "this is not valid JSON: expected %s", what)->hint =
      likely_fix(reader);
  report_stop(reader->sources);
}

static bool accept(Reader *reader, const char *word) {
  reader->at += strspn(reader->at, " \t\n");
  if (!looking_at(reader, word)) return false;
  reader->at += strlen(word);
  return true;
}

static uint32_t read_code_unit(Reader *reader) {
  uint32_t unit = 0;
  for (int i = 0; i < 4; i++, reader->at++) {
    int c = tolower((unsigned char)*reader->at);
    if (!isxdigit(c)) expected(reader, "four hexadecimal digits");
    unit = unit * 16 + (uint32_t)(isdigit(c) ? c - '0' : c - 'a' + 10);
  }
  return unit;
}

static uint32_t read_escape(Reader *reader) {
  static const char NAMES[] = "\"\\/bfnrt";
  static const char MEANINGS[] = "\"\\/\b\f\n\r\t";
  const char *name = *reader->at ? strchr(NAMES, *reader->at) : NULL;
  if (!name && *reader->at != 'u') expected(reader, "an escape such as \\n or \\\"");
  reader->at++;
  if (name) return (uint32_t)MEANINGS[name - NAMES];
  uint32_t c = read_code_unit(reader);
  if (c >> 10 != 0x36 || !looking_at(reader, "\\u")) return c;
  const char *next = reader->at;
  reader->at += 2;
  uint32_t low = read_code_unit(reader);
  if (low >> 10 == 0x37) return 0x10000 + ((c & 0x3FF) << 10) + (low & 0x3FF);
  reader->at = next;
  return c;
}

_Noreturn static void refuse_open_string(Reader *reader, const char *start) {
  const char *curly = strstr(start, CLOSING_CURLY_QUOTE);
  if (curly && curly < reader->at) reader->at = curly;
  expected(reader, "the string's closing quote");
}

// After the opening quote.
static const char *read_string(Reader *reader) {
  text_clear(&reader->scratch);
  for (const char *start = reader->at; *reader->at != '"';) {
    if ((unsigned char)*reader->at < ' ') refuse_open_string(reader, start);
    char c = *reader->at++;
    if (c == '\\') {
      uint32_t code = read_escape(reader);
      if (code == 0) text_add(&reader->scratch, "\xC0\x80");
      if (code != 0) text_code_point(&reader->scratch, code);
    } else {
      text_char(&reader->scratch, c);
    }
  }
  reader->at++;
  return arena_string(reader->sources->arena, reader->scratch.bytes.items,
                      reader->scratch.bytes.count);
}

static void read_digits(Reader *reader, const char *what) {
  if (!isdigit((unsigned char)*reader->at)) expected(reader, what);
  while (isdigit((unsigned char)*reader->at)) reader->at++;
}

static const char *read_number(Reader *reader) {
  const char *start = reader->at;
  reader->at += *reader->at == '-';
  if (*reader->at == '0' && isdigit((unsigned char)reader->at[1]))
    expected(reader, "a number with no leading zero");
  read_digits(reader, "a value");
  if (*reader->at == '.') {
    reader->at++;
    read_digits(reader, "a digit");
  }
  if (*reader->at == 'e' || *reader->at == 'E') {
    reader->at += 1 + (reader->at[1] == '+' || reader->at[1] == '-');
    read_digits(reader, "a digit");
  }
  return arena_string(reader->sources->arena, start, (size_t)(reader->at - start));
}

static Json *read_value(Reader *reader, uint32_t depth);

static void read_members(Reader *reader, Json *json, uint32_t depth) {
  const char *close = json->kind == JSON_OBJECT ? "}" : "]";
  if (depth == LIMIT_JSON_DEPTH) {
    report_error(reader->sources, "LIMIT", (Span){json->span.start, json->span.start + 1},
                 "lists and objects nest more than %d levels deep here", LIMIT_JSON_DEPTH);
    report_stop(reader->sources);
  }
  if (accept(reader, close)) return;
  do {
    const char *key = NULL;
    Span key_span = NO_SPAN;
    if (json->kind == JSON_OBJECT) {
      if (!accept(reader, "\"")) expected(reader, "a key in double quotes");
      key_span.start = offset(reader) - 1;
      key = read_string(reader);
      key_span.end = offset(reader);
      if (!accept(reader, ":")) expected(reader, "`:`");
    }
    Json *member = read_value(reader, depth + 1);
    member->key = key;
    member->key_span = key_span;
    ARENA_PUSH(reader->sources->arena, json->members, member);
  } while (accept(reader, ","));
  if (!accept(reader, close)) expected(reader, *close == '}' ? "`,` or `}`" : "`,` or `]`");
}

static Json *read_value(Reader *reader, uint32_t depth) {
  context_tick(reader->scratch.cx);
  Json *json = NEW(reader->sources->arena, Json);
  accept(reader, "");
  json->span.start = offset(reader);
  if (accept(reader, "{") || accept(reader, "[")) {
    json->kind = reader->at[-1] == '{' ? JSON_OBJECT : JSON_ARRAY;
    read_members(reader, json, depth);
  } else if (accept(reader, "\"")) {
    json->kind = JSON_STRING;
    json->text = read_string(reader);
  } else if (accept(reader, "true")) {
    json->kind = JSON_TRUE;
  } else if (accept(reader, "false")) {
    json->kind = JSON_FALSE;
  } else if (!accept(reader, "null")) {
    json->kind = JSON_NUMBER;
    json->text = read_number(reader);
  }
  json->span.end = offset(reader);
  return json;
}

Json *json_read(Sources *sources, const Source *source) {
  Reader reader = {sources, source, source->text, {.cx = sources->arena->cx}};
  Json *json = read_value(&reader, 0);
  accept(&reader, "");
  if (*reader.at) expected(&reader, "the end of the file");
  text_free(&reader.scratch);
  return json;
}

Json *json_read_several(Sources *sources, const Source *source) {
  Reader reader = {sources, source, source->text, {.cx = sources->arena->cx}};
  Json *all = NEW(sources->arena, Json);
  all->kind = JSON_ARRAY;
  for (accept(&reader, ""); *reader.at; accept(&reader, "")) {
    Json *json = read_value(&reader, 1);
    ARENA_PUSH(sources->arena, all->members, json);
  }
  text_free(&reader.scratch);
  return all;
}

const Json *json_get(const Json *json, const char *key) {
  if (!json || json->kind != JSON_OBJECT) return NULL;
  for (uint32_t i = 0; i < json->members.count; i++) {
    if (strcmp(json->members.items[i]->key, key) == 0) return json->members.items[i];
  }
  return NULL;
}
