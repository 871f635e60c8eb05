// A value that does not fit in its line gets a line for each of its parts.
#include "front/quint/wrapped.h"

enum { WIDTH = 80, INDENT = 2, MOST_BYTES_PER_CHARACTER = 4 };

typedef struct {
  const Values *values;
  Text *out;
  size_t column;
} Wrapper;

static void add(Wrapper *w, const char *text) {
  uint32_t start = w->out->bytes.count;
  text_add(w->out, text);
  w->column += w->out->bytes.count - start;
}

static void new_line(Wrapper *w, size_t indent) {
  text_char(w->out, '\n');
  text_repeat(w->out, ' ', indent);
  w->column = indent;
}

// Adds the value in one piece, and returns its width. A value that is too wide may be cut short.
static size_t add_flat(const Wrapper *w, Value value, size_t limit) {
  uint32_t start = w->out->bytes.count;
  value_print(w->values, w->out, value, STYLE_PLAIN, limit);
  return utf8_length(w->out->bytes.items + start, w->out->bytes.count - start);
}

// `after` is the width of what must follow on the same line.
static bool fits(const Wrapper *w, Value value, size_t after) {
  Text flat = {.cx = w->out->cx};
  size_t width =
      add_flat(&(Wrapper){w->values, &flat, 0}, value, (size_t)WIDTH * MOST_BYTES_PER_CHARACTER);
  text_free(&flat);
  return w->column + width + after <= WIDTH;
}

static void print(Wrapper *w, Value value, size_t indent, size_t after);

// What follows a field's name, or a key.
static void print_entry(Wrapper *w, Value value, size_t indent, size_t after) {
  if (fits(w, value, after + 1)) {
    add(w, " ");
  } else {
    new_line(w, indent + INDENT);
  }
  print(w, value, indent + INDENT, after);
}

static void print_parts(Wrapper *w, const Object *object, const char *open, const char *close,
                        size_t indent) {
  const Value *keys = object->shape ? object_of(w->values, object->shape)->items : NULL;
  add(w, open);
  for (uint32_t i = 0; i < object->count; i++) {
    size_t comma = i + 1 < object->count;
    context_tick(w->values->cx);
    new_line(w, indent + INDENT);
    if (keys && object->kind == KIND_RECORD) {
      add(w, string_of(w->values, keys[i]));
      add(w, ":");
    } else if (keys) {
      print(w, keys[i], indent + INDENT, sizeof " ->" - 1);
      add(w, " ->");
    }
    (keys ? print_entry : print)(w, object->items[i], indent + INDENT, comma);
    if (comma) add(w, ",");
  }
  new_line(w, indent);
  add(w, close);
}

static void print(Wrapper *w, Value value, size_t indent, size_t after) {
  Kind kind = kind_of(w->values, value);
  const Object *object =
      kind >= KIND_TUPLE && kind <= KIND_SET ? object_of(w->values, value) : NULL;
  if (!object || object->count == 0 || fits(w, value, after) ||
      (kind == KIND_VARIANT && object->items[0] == w->values->unit)) {
    w->column += add_flat(w, value, SIZE_MAX);
    return;
  }
  switch (kind) {
  case KIND_VARIANT:
    add(w, string_of(w->values, object->shape));
    add(w, "(");
    print(w, object->items[0], indent, after + 1);
    add(w, ")");
    break;
  case KIND_TUPLE: print_parts(w, object, "(", ")", indent); break;
  case KIND_LIST: print_parts(w, object, "[", "]", indent); break;
  case KIND_RECORD: print_parts(w, object, "{", "}", indent); break;
  case KIND_MAP: print_parts(w, object, "Map(", ")", indent); break;
  default: print_parts(w, object, "Set(", ")", indent);
  }
}

void wrapped_print(const Values *values, Text *out, Value value, size_t indent) {
  Wrapper w = {values, out, indent};
  if (value_is_vast(values, value)) {
    add_flat(&w, value, SIZE_MAX);
  } else {
    print(&w, value, indent, 0);
  }
}
