#include "front/json/json_values.h"

#include "base/json_writer.h"
#include "front/json/scalar.h"
#include "value/integer.h"
#include "value/value_text.h"

#include <string.h>

void json_value_print(const Values *values, Text *out, Value value) {
  const char *tag = "";
  if (kind_of(values, value) == KIND_VARIANT) {
    tag = string_of(values, object_of(values, value)->shape);
    value = object_of(values, value)->items[0];
  }
  if (strcmp(tag, scalar_tag(SCALAR_NULL)) == 0) {
    text_add(out, "null");
  } else if (kind_of(values, value) != KIND_STRING) {
    value_print(values, out, value, SIZE_MAX);
  } else if (strcmp(tag, scalar_tag(SCALAR_FRACTION)) == 0) {
    text_add(out, string_of(values, value));
  } else {
    json_quote(out, string_of(values, value));
  }
}

void json_field_print(const Runtime *rt, Text *out, const Value *state, uint32_t variable,
                      const Json *const *literals) {
  const Json *literal = literals ? literals[variable] : NULL;
  if (literal && literal->kind == JSON_NUMBER) {
    text_add(out, literal->text);
  } else if (literal && (literal->kind == JSON_TRUE || literal->kind == JSON_FALSE)) {
    text_add(out, literal->kind == JSON_TRUE ? "true" : "false");
  } else {
    json_value_print(&rt->values, out, state[variable]);
  }
}

void json_follow_step(const Model *model, const Json **literals, const Value *before,
                      const Step *step) {
  for (uint32_t v = 0; v < model->variables.count; v++) {
    if (!before || before[v] != step->state[v]) literals[v] = NULL;
    for (uint32_t i = 0; i < step->calls.count; i++) {
      const Json *written = table_get(&model->json->spellings, step->calls.items[i].definition,
                                      &model->variables.items[v]);
      if (written) literals[v] = written;
    }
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

Value json_value_read(Runtime *rt, uint32_t variable, const Json *json) {
  uint8_t kinds = rt->model->json->scalars[variable];
  Scalar scalar = scalar_among(scalar_read(rt->model->arena, json), kinds);
  if (scalar.kind == SCALAR_NONE) return NO_VALUE;
  Value value = value_of_scalar(&rt->values, scalar);
  if (!scalars_are_tagged(kinds)) return value;
  return value_make(&rt->values, KIND_VARIANT, value_string(&rt->values, scalar_tag(scalar.kind)),
                    &value, 1);
}

bool state_is_within_bound(Plain *plain, const Value *state) {
  const JsonOrigin *origin = plain->rt->model->json;
  return !origin || !origin->within_bound ||
         plain_value(plain, origin->within_bound, state) == VALUE_TRUE;
}
