// Values in Quint's syntax.
#include "front/quint/notation.h"

#include "value/integer.h"

typedef struct {
  const Values *values;
  Text *out;
  size_t limit;
  const Model *model; // when writing source
} Printer;

static void print(const Printer *printer, Value value);

static void print_items(const Printer *printer, const char *open, const Object *object,
                        const char *close) {
  bool has_keys = object->kind == KIND_RECORD || object->kind == KIND_MAP;
  const Value *keys =
      has_keys && object->shape ? object_of(printer->values, object->shape)->items : NULL;
  text_add(printer->out, open);
  for (uint32_t i = 0; i < object->count && printer->out->bytes.count <= printer->limit; i++) {
    if (i > 0) text_add(printer->out, ", ");
    if (keys && object->kind == KIND_RECORD) {
      text_format(printer->out, "%s: ", string_of(printer->values, keys[i]));
    } else if (keys) {
      print(printer, keys[i]);
      text_add(printer->out, " -> ");
    }
    print(printer, object->items[i]);
  }
  text_add(printer->out, close);
}

// As `first.name(second)`.
static void print_method(const Printer *printer, const Object *object, const char *name) {
  Value first = object->items[0];
  bool bracketed = object->kind == KIND_RANGE && integer_is_negative(printer->values, first);
  text_add(printer->out, bracketed ? "(" : "");
  print(printer, first);
  text_format(printer->out, "%s.%s(", bracketed ? ")" : "", name);
  if (object->count > 1) print(printer, object->items[1]);
  text_char(printer->out, ')');
}

static void print_variant(const Printer *printer, const Object *variant) {
  const Model *model = printer->model;
  const char *tag = string_of(printer->values, variant->shape);
  const char *name =
      model ? table_get(&model->constructors, pool_string(model->types.pool, tag), NULL) : tag;
  bool is_named = name && *name;
  bool is_bare = is_named && variant->items[0] == printer->values->unit;
  text_format(printer->out, is_named ? "%s" : "variant(\"%s\", ", is_named ? name : tag);
  if (is_bare) return;
  if (is_named) text_char(printer->out, '(');
  print(printer, variant->items[0]);
  text_char(printer->out, ')');
}

static void print_object(const Printer *printer, Value value) {
  const Object *object = object_of(printer->values, value);
  Text *out = printer->out;
  switch (object->kind) {
  case KIND_STRING:
    text_char(out, '"');
    (printer->model ? text_bytes : text_visible)(out, string_of(printer->values, value),
                                                 object->shape);
    text_char(out, '"');
    break;
  case KIND_VARIANT: print_variant(printer, object); break;
  case KIND_TUPLE: print_items(printer, object->count == 1 ? "Tup(" : "(", object, ")"); break;
  case KIND_LIST: print_items(printer, "[", object, "]"); break;
  case KIND_RECORD: print_items(printer, "{ ", object, " }"); break;
  case KIND_MAP: print_items(printer, "Map(", object, ")"); break;
  case KIND_SET: print_items(printer, "Set(", object, ")"); break;
  case KIND_PRODUCT: print_items(printer, "tuples(", object, ")"); break;
  case KIND_NATS: text_add(out, "Nat"); break;
  case KIND_INTS: text_add(out, "Int"); break;
  case KIND_RANGE: print_method(printer, object, "to"); break;
  case KIND_POWERSET: print_method(printer, object, "powerset"); break;
  case KIND_MAPS: print_method(printer, object, "setOfMaps"); break;
  case KIND_LISTS_UP_TO: print_method(printer, object, "allListsUpTo"); break;
  default: print_method(printer, object, "allLists");
  }
}

static void print(const Printer *printer, Value value) {
  switch (kind_of(printer->values, value)) {
  case KIND_BOOL: text_add(printer->out, value == VALUE_TRUE ? "true" : "false"); break;
  case KIND_INT: integer_print(printer->values, printer->out, value); break;
  default: print_object(printer, value);
  }
}

void quint_print(const Notation *notation, const Values *values, Text *out, Value value,
                 Style style, size_t limit) {
  const Model *model = style == STYLE_SOURCE ? ((const QuintNotation *)notation)->model : NULL;
  print(&(Printer){values, out, limit, model}, value);
}

static void print_key(const Values *values, Text *out, Kind kind, Value key) {
  if (kind == KIND_RECORD || kind == KIND_VARIANT) {
    text_format(out, ".%s", string_of(values, key));
  } else if (kind == KIND_TUPLE) {
    text_format(out, "._%d", (int)small_int(key) + 1);
  } else {
    text_format(out, "[%s]", value_brief(values, key).text);
  }
}

QuintNotation quint_notation(const Model *model) {
  return (QuintNotation){{.print = quint_print, .print_key = print_key, .word = quint_word}, model};
}
