// What printing a value and raising a problem need in any language.
#include "value/notation.h"

#include <stdarg.h>
#include <string.h>

// A value that shares its parts can be exponentially longer than the memory that it takes.
void value_print(const Values *values, Text *out, Value value, Style style, size_t limit) {
  enum { MOST_BYTES = 16 << 20 };
  size_t end = (size_t)out->bytes.count + MOST_BYTES;
  values->notation->print(values->notation, values, out, value, style, MIN(limit, end));
  if (out->bytes.count > end) text_add(out, " ... (cut after 16 MiB)");
}

static bool fits(const Values *values, Value value, uint32_t *room) {
  if (*room == 0) return false;
  --*room;
  Kind kind = kind_of(values, value);
  if (kind == KIND_BOOL || kind == KIND_INT || kind == KIND_STRING || kind > KIND_SET) return true;
  const Object *object = object_of(values, value);
  for (uint32_t i = 0; i < object->count; i++) {
    if (!fits(values, object->items[i], room)) return false;
  }
  return kind != KIND_MAP || fits(values, object->shape, room);
}

bool value_is_vast(const Values *values, Value value) {
  enum { MOST_PARTS = 1 << 22 };
  return !fits(values, value, &(uint32_t){MOST_PARTS});
}

Brief value_brief(const Values *values, Value value) {
  Brief brief;
  Text text = {.cx = values->cx};
  value_print(values, &text, value, STYLE_PLAIN, sizeof brief.text);
  text_shorten(&text, sizeof brief.text - sizeof "...");
  memcpy(brief.text, text_string(&text), text.bytes.count + 1);
  text_free(&text);
  return brief;
}

const char *problem_message(Arena *arena, const Notation *notation, int problem, ...) {
  va_list strings;
  va_start(strings, problem);
  const char *message = arena_vformat(arena, notation->word((Problem)problem).message, strings);
  va_end(strings);
  return message;
}

void problem_raise(const Values *values, FaultKind kind, Span span, int problem, ...) {
  Wording wording = values->notation->word((Problem)problem);
  Fault fault = {
      .kind = kind, .span = span, .problem = problem, .code = wording.code, .hint = wording.hint};
  va_list strings;
  va_start(strings, problem);
  fault_set_message(&fault, wording.message, strings);
  va_end(strings);
  values->cx->fault = fault;
  context_reraise(values->cx);
}
