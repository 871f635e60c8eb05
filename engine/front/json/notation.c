// A JSON spec's values, to and from their JSON spelling.
#include "front/json/notation.h"

#include "base/json_writer.h"
#include "front/json/scalar.h"
#include "value/integer.h"

#include <string.h>

typedef struct {
  QuintNotation quint;
  const uint8_t *kinds;
} JsonNotation;

static void print(const Notation *notation, const Values *values, Text *out, Value value,
                  Style style, size_t limit) {
  const char *tag = "";
  if (style == STYLE_STATE && kind_of(values, value) == KIND_VARIANT) {
    tag = string_of(values, object_of(values, value)->shape);
    value = object_of(values, value)->items[0];
  }
  if (strcmp(tag, scalar_tag(SCALAR_NULL)) == 0) {
    text_add(out, "null");
  } else if (style != STYLE_STATE || kind_of(values, value) != KIND_STRING) {
    quint_print(notation, values, out, value, style, limit);
  } else if (strcmp(tag, scalar_tag(SCALAR_FRACTION)) == 0) {
    text_add(out, string_of(values, value));
  } else {
    json_quote(out, string_of(values, value));
  }
}

static Value value_of_scalar(Values *values, Scalar scalar) {
  switch (scalar.kind) {
  case SCALAR_BOOLEAN: return bool_value(*scalar.text == '1');
  case SCALAR_INTEGER: return integer_parse(values, scalar.text);
  case SCALAR_NULL: return values->unit;
  default: return value_string(values, scalar.text);
  }
}

static Value read_value(const Notation *notation, Values *values, uint32_t variable,
                        const Json *json) {
  const JsonNotation *own = (const JsonNotation *)notation;
  uint8_t kinds = own->kinds[variable];
  Scalar scalar = scalar_among(scalar_read(own->quint.model->arena, json), kinds);
  if (scalar.kind == SCALAR_NONE) return NO_VALUE;
  Value value = value_of_scalar(values, scalar);
  if (!scalars_are_tagged(kinds)) return value;
  return value_make(values, KIND_VARIANT, value_string(values, scalar_tag(scalar.kind)), &value, 1);
}

static Wording word(Problem problem) {
  if (problem != PROBLEM_MAX_STATES) return quint_word(problem);
  // Those who come from minicheck look for this name.
  return (Wording){.message =
                       "StateSpaceExceeded: reached the limit on states: raise --max-states"};
}

const Notation *json_notation(const Model *model, const uint8_t *kinds) {
  JsonNotation *own = NEW(model->arena, JsonNotation);
  *own = (JsonNotation){quint_notation(model), kinds};
  Notation *notation = &own->quint.base;
  *notation = (Notation){
      .print = print, .print_key = notation->print_key, .read = read_value, .word = word};
  return notation;
}
