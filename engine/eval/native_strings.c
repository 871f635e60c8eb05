// The natives that make strings of values, and take strings apart.
#include "eval/native_call.h"

#include "base/json_writer.h"
#include "eval/natives.h"
#include "eval/ranking.h"
#include "value/function.h"
#include "value/integer.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static Value list_in_rank(void *rt, Value set) { return ranking_list(rt, set); }

static void require_printable(const Call *call, Value value) {
  if (value_is_vast(call->values, value))
    value_too_large(call->values, "this value is too large to write out");
}

void call_spell(const Call *call, Text *out, Value value, Style style) {
  require_printable(call, value);
  call->values->notation->print_ranked(call->values, out, value, style,
                                       (Ranker){list_in_rank, call->rt});
}

// Text shows the names of model values, which a symmetry says do not matter.
static Value operand_to_show(const Call *call) {
  Value value = value_settle(call->values, call->operands[0]);
  require_printable(call, value);
  if (ranking_sought(call->rt, call->expr) & NOTE_CHOICE_NAMES &&
      value_holds_model_value(call->values, value))
    runtime_note(call->rt, call->expr, NOTE_CHOICE_NAMES);
  return value;
}

Value native_to_string(const Call *call) {
  Text text = {.cx = call->values->cx};
  call_spell(call, &text, operand_to_show(call), STYLE_SOURCE);
  return call_take_text(call, &text);
}

Value native_model_value(const Call *call) {
  Value name = call_operand(call, 0, SORT_STRING);
  if (ranking_sought(call->rt, call->expr) & NOTE_CHOICE_NAMES)
    runtime_note(call->rt, call->expr, NOTE_CHOICE_NAMES);
  return value_make(call->values, KIND_VARIANT, name, &call->values->unit, 1);
}

static const char *item_string(const Call *call, const Object *list, uint32_t i) {
  return string_of(call->values, sort_require(call->values, list->items[i], SORT_STRING));
}

Value native_join(const Call *call) {
  const Object *strings = call_object(call, 0, SORT_LIST);
  const char *separator = call_string(call, 1);
  Text text = {.cx = call->values->cx};
  for (uint32_t i = 0; i < strings->count; i++) {
    if (i > 0) text_add(&text, separator);
    text_add(&text, item_string(call, strings, i));
  }
  return call_take_text(call, &text);
}

Value native_split(const Call *call) {
  Values *values = call->values;
  const char *rest = call_string(call, 0);
  const char *separator = call_string(call, 1);
  if (!*separator) call_reject(call, "CSVRead", "a delimiter", call->operands[1]);
  uint32_t base = values->stack.count;
  Text part = {.cx = values->cx};
  for (const char *end; (end = strstr(rest, separator)); rest = end + strlen(separator)) {
    context_tick(values->cx);
    text_bytes(&part, rest, (size_t)(end - rest));
    value_push(values, call_take_text(call, &part));
  }
  value_push(values, value_string(values, rest));
  return value_pop(values, KIND_LIST, NO_VALUE, base);
}

// Of Java's format strings, this takes %s, %1$s, %n and %%.
Value native_fill(const Call *call) {
  const Object *strings = call_object(call, 1, SORT_LIST);
  Text text = {.cx = call->values->cx};
  unsigned long next = 1;
  for (const char *at = call_string(call, 0); *at; at++) {
    if (*at != '%') {
      text_char(&text, *at);
      continue;
    }
    if (*++at == '%' || *at == 'n') {
      text_char(&text, *at == 'n' ? '\n' : '%');
      continue;
    }
    size_t digits = strspn(at, DIGITS);
    bool is_numbered = digits > 0 && strncmp(at + digits, "$s", 2) == 0;
    if (!is_numbered && *at != 's')
      call_refuse(call, "a template can only have %%s, %%1$s, %%n and %%%%");
    unsigned long place = is_numbered ? strtoul(at, NULL, 10) : next++;
    if (place < 1 || place > strings->count)
      call_reject(call, "CSVWrite", "a value for each place in its template", call->operands[1]);
    text_add(&text, item_string(call, strings, (uint32_t)place - 1));
    at += is_numbered ? digits + 1 : 0;
  }
  return call_take_text(call, &text);
}

Value native_parse_integer(const Call *call) {
  const char *text = call_string(call, 0);
  const char *digits = text + (*text == '-' || *text == '+');
  if (!*digits || digits[strspn(digits, DIGITS)])
    call_reject(call, "atoi", "the digits of an integer", call->operands[0]);
  return integer_parse(call->values, text + (*text == '+'));
}

static void write_json(const Call *call, Text *out, Value value);

static void write_json_array(const Call *call, Text *out, const Object *list) {
  text_char(out, '[');
  for (uint32_t i = 0; i < list->count; i++) {
    if (i > 0) text_char(out, ',');
    write_json(call, out, list->items[i]);
  }
  text_char(out, ']');
}

static void write_json_object(const Call *call, Text *out, const Object *function) {
  Values *values = call->values;
  const Object *keys = object_of(values, ranking_list(call->rt, function->shape));
  text_char(out, '{');
  for (uint32_t i = 0; i < keys->count; i++) {
    if (i > 0) text_char(out, ',');
    Value key = keys->items[i];
    if (kind_of(values, key) != KIND_STRING) {
      Text spelt = {.cx = values->cx};
      call_spell(call, &spelt, key, STYLE_SOURCE);
      key = call_take_text(call, &spelt);
    }
    json_quote(out, string_of(values, key));
    text_char(out, ':');
    write_json(call, out, function->items[function_find(values, function, keys->items[i])]);
  }
  text_char(out, '}');
}

static void write_json(const Call *call, Text *out, Value value) {
  Values *values = call->values;
  switch (kind_of(values, value)) {
  case KIND_BOOL: text_add(out, value == VALUE_TRUE ? "true" : "false"); break;
  case KIND_INT: integer_print(values, out, value); break;
  case KIND_STRING: json_quote(out, string_of(values, value)); break;
  case KIND_VARIANT: write_json(call, out, object_of(values, value)->shape); break;
  case KIND_LIST: write_json_array(call, out, object_of(values, value)); break;
  case KIND_RECORD:
  case KIND_MAP: write_json_object(call, out, object_of(values, value)); break;
  default: write_json_array(call, out, object_of(values, ranking_list(call->rt, value)));
  }
}

void native_write_json(Runtime *rt, Text *out, Value value) {
  Call call = {.rt = rt, .values = &rt->values};
  require_printable(&call, value);
  write_json(&call, out, value);
}

Value native_json_text(const Call *call) {
  Text text = {.cx = call->values->cx};
  write_json(call, &text, operand_to_show(call));
  return call_take_text(call, &text);
}
