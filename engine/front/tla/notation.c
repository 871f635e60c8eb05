// Values in TLA+'s syntax, as TLC prints them.
#include "front/tla/notation.h"

#include "value/function.h"
#include "value/integer.h"

#include <ctype.h>
#include <string.h>

typedef struct {
  const Values *values;
  Text *out;
  size_t limit;
  Style style;
  Ranker ranker; // or has no function, for the values' own order
} Printer;

static void print(const Printer *printer, Value value);

static bool is_field_name(const Values *values, Value key) {
  if (kind_of(values, key) != KIND_STRING) return false;
  const char *name = string_of(values, key);
  bool has_letter = false;
  for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
    if (*c > 127 || (!isalnum(*c) && *c != '_')) return false;
    has_letter = has_letter || isalpha(*c);
  }
  return has_letter && strncmp(name, "WF_", 3) != 0 && strncmp(name, "SF_", 3) != 0;
}

static void print_string(const Printer *printer, const char *text) {
  static const char ESCAPED[] = "\"\\\t\n\f\r";
  static const char LETTERS[] = "\"\\tnfr";
  text_char(printer->out, '"');
  while (*text) {
    size_t plain = strcspn(text, ESCAPED);
    (printer->style == STYLE_SOURCE ? text_bytes : text_visible)(printer->out, text, plain);
    text += plain;
    if (*text) text_format(printer->out, "\\%c", LETTERS[strchr(ESCAPED, *text++) - ESCAPED]);
  }
  text_char(printer->out, '"');
}

static bool has_room(const Printer *printer) { return printer->out->bytes.count <= printer->limit; }

static void print_items(const Printer *printer, const char *open, const Object *object,
                        const char *close) {
  text_add(printer->out, open);
  for (uint32_t i = 0; i < object->count && has_room(printer); i++) {
    if (i > 0) text_add(printer->out, ", ");
    print(printer, object->items[i]);
  }
  text_add(printer->out, close);
}

static const Object *in_order(const Printer *printer, Value set) {
  Ranker ranker = printer->ranker;
  return object_of(printer->values, ranker.list ? ranker.list(ranker.data, set) : set);
}

static void print_function(const Printer *printer, const Object *function) {
  const Value *keys = in_order(printer, function->shape)->items;
  bool is_record = true;
  for (uint32_t i = 0; i < function->count && is_record; i++)
    is_record = is_field_name(printer->values, keys[i]);
  text_char(printer->out, is_record ? '[' : '(');
  for (uint32_t i = 0; i < function->count && has_room(printer); i++) {
    if (i > 0) text_add(printer->out, is_record ? ", " : " @@ ");
    if (is_record) {
      text_add(printer->out, string_of(printer->values, keys[i]));
    } else {
      print(printer, keys[i]);
    }
    text_add(printer->out, is_record ? " |-> " : " :> ");
    print(printer, function->items[function_find(printer->values, function, keys[i])]);
  }
  text_char(printer->out, is_record ? ']' : ')');
}

// An operand of a prefix or an infix operator.
static void print_operand(const Printer *printer, Value set) {
  Kind kind = kind_of(printer->values, set);
  bool is_bracketed = kind == KIND_RANGE || kind == KIND_POWERSET;
  text_add(printer->out, is_bracketed ? "(" : "");
  print(printer, set);
  text_add(printer->out, is_bracketed ? ")" : "");
}

static void print_infix(const Printer *printer, const char *open, const Object *object,
                        const char *infix, const char *close) {
  text_add(printer->out, open);
  for (uint32_t i = 0; i < object->count; i++) {
    if (i > 0) text_add(printer->out, infix);
    (object->kind == KIND_PRODUCT ? print_operand : print)(printer, object->items[i]);
  }
  text_add(printer->out, close);
}

static void print_records(const Printer *printer, const Object *records) {
  const Object *names = object_of(printer->values, records->shape);
  for (uint32_t i = 0; i < records->count; i++) {
    text_format(printer->out, "%s%s: ", i > 0 ? ", " : "[",
                string_of(printer->values, names->items[i]));
    print(printer, records->items[i]);
  }
  text_char(printer->out, ']');
}

static void print_object(const Printer *printer, Value value) {
  const Object *object = object_of(printer->values, value);
  Text *out = printer->out;
  switch (object->kind) {
  case KIND_STRING: print_string(printer, string_of(printer->values, value)); break;
  case KIND_VARIANT:
    text_visible(out, string_of(printer->values, object->shape),
                 object_of(printer->values, object->shape)->shape);
    break;
  case KIND_TUPLE:
  case KIND_LIST: print_items(printer, "<<", object, ">>"); break;
  case KIND_RECORD:
  case KIND_MAP: print_function(printer, object); break;
  case KIND_SET: print_items(printer, "{", in_order(printer, value), "}"); break;
  case KIND_NATS: text_add(out, "Nat"); break;
  case KIND_INTS: text_add(out, "Int"); break;
  case KIND_RANGE: print_infix(printer, "", object, "..", ""); break;
  case KIND_PRODUCT:
    if (object->shape) {
      print_records(printer, object);
    } else {
      print_infix(printer, "(", object, " \\X ", ")");
    }
    break;
  case KIND_MAPS: print_infix(printer, "[", object, " -> ", "]"); break;
  case KIND_POWERSET:
    text_add(out, "SUBSET ");
    print_operand(printer, object->items[0]);
    break;
  case KIND_LISTS_UP_TO: print_items(printer, "SeqOf(", object, ")"); break;
  default: print_items(printer, "Seq(", object, ")");
  }
}

static void print(const Printer *printer, Value value) {
  switch (kind_of(printer->values, value)) {
  case KIND_BOOL: text_add(printer->out, value == VALUE_TRUE ? "TRUE" : "FALSE"); break;
  case KIND_INT: integer_print(printer->values, printer->out, value); break;
  default: print_object(printer, value);
  }
}

static void print_value(const Notation *notation, const Values *values, Text *out, Value value,
                        Style style, size_t limit) {
  (void)notation;
  print(&(Printer){values, out, limit, style, {0}}, value);
}

static void print_ranked(const Values *values, Text *out, Value value, Style style, Ranker ranker) {
  print(&(Printer){values, out, SIZE_MAX, style, ranker}, value);
}

// The engine counts the items of a list from 0.
static void print_key(const Values *values, Text *out, Kind kind, Value key) {
  if (kind == KIND_LIST || kind == KIND_TUPLE) {
    text_format(out, "[%d]", (int)small_int(key) + 1);
  } else if (kind == KIND_RECORD && is_field_name(values, key)) {
    text_format(out, ".%s", string_of(values, key));
  } else {
    text_format(out, "[%s]", value_brief(values, key).text);
  }
}

const Notation TLA_NOTATION = {
    .print = print_value, .print_key = print_key, .word = tla_word, .print_ranked = print_ranked};
