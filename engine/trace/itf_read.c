// Reads values in the Informal Trace Format, by their types.
#include "trace/itf_read.h"

#include "value/integer.h"
#include "value/set.h"

#include <string.h>

static Value read_integer(Values *values, const Json *json) {
  const Json *big = json_get(json, "#bigint");
  if (big ? big->kind != JSON_STRING : json->kind != JSON_NUMBER) return NO_VALUE;
  const char *text = big ? big->text : json->text;
  const char *digits = text + (*text == '-');
  return *digits && strspn(digits, "0123456789") == strlen(digits) ? integer_parse(values, text)
                                                                   : NO_VALUE;
}

static bool push_value(Values *values, const Json *json, const Type *type) {
  Value value = itf_read_value(values, json, type);
  value_push(values, value);
  return value != NO_VALUE;
}

static bool push_items(Values *values, const Json *array, const Type *type) {
  if (!array || array->kind != JSON_ARRAY) return false;
  bool is_tuple = type->kind == TYPE_TUPLE;
  bool fits = !is_tuple || array->members.count == type->count;
  for (uint32_t i = 0; i < array->members.count && fits; i++) {
    fits = push_value(values, array->members.items[i], type_part(type, is_tuple ? i : 0));
  }
  return fits;
}

static Value read_map(Values *values, const Json *pairs, const Type *type, uint32_t base) {
  if (!pairs || pairs->kind != JSON_ARRAY) return NO_VALUE;
  uint32_t count = pairs->members.count;
  for (uint32_t i = 0; i < count; i++) {
    const Json *pair = pairs->members.items[i];
    if (pair->kind != JSON_ARRAY || pair->members.count != 2) return NO_VALUE;
    if (!push_value(values, pair->members.items[0], type_part(type, 0))) return NO_VALUE;
  }
  for (uint32_t i = 0; i < count; i++) value_push(values, values->stack.items[base + i]);
  Value keys = set_pop(values, base + count);
  if (object_of(values, keys)->count != count) return NO_VALUE;
  value_push_all(values, object_of(values, keys)->items, count);
  for (uint32_t i = 0; i < count; i++) {
    Value item =
        itf_read_value(values, pairs->members.items[i]->members.items[1], type_part(type, 1));
    if (item == NO_VALUE) return NO_VALUE;
    values->stack
        .items[base + count +
               set_search(values, object_of(values, keys), values->stack.items[base + i])] = item;
  }
  return value_pop(values, KIND_MAP, keys, base + count);
}

static Value read_record(Values *values, const Json *json, const Type *type, uint32_t base) {
  if (json->kind != JSON_OBJECT || json->members.count != type->count) return NO_VALUE;
  for (uint32_t i = 0; i < type->count; i++)
    value_push(values, value_string(values, type->parts[i].name));
  Value names = set_pop(values, base);
  for (uint32_t i = 0; i < type->count; i++) {
    if (!push_value(values, json_get(json, type->parts[i].name), type_part(type, i)))
      return NO_VALUE;
  }
  return value_pop(values, KIND_RECORD, names, base);
}

static Value read_variant(Values *values, const Json *json, const Type *type, uint32_t base) {
  const Json *tag = json_get(json, "tag");
  uint32_t index = tag && tag->kind == JSON_STRING ? type_find(type, tag->text) : type->count;
  if (index == type->count || !push_value(values, json_get(json, "value"), type_part(type, index)))
    return NO_VALUE;
  return value_pop(values, KIND_VARIANT, value_string(values, type->parts[index].name), base);
}

static Value read_typed(Values *values, const Json *json, const Type *type, uint32_t base) {
  switch (type->kind) {
  case TYPE_BOOL:
    return json->kind == JSON_TRUE || json->kind == JSON_FALSE ? bool_value(json->kind == JSON_TRUE)
                                                               : NO_VALUE;
  case TYPE_INT: return read_integer(values, json);
  case TYPE_STR: return json->kind == JSON_STRING ? value_string(values, json->text) : NO_VALUE;
  case TYPE_SET:
    return push_items(values, json_get(json, "#set"), type) ? set_pop(values, base) : NO_VALUE;
  case TYPE_LIST:
    return push_items(values, json, type) ? value_pop(values, KIND_LIST, NO_VALUE, base) : NO_VALUE;
  case TYPE_TUPLE:
    return push_items(values, json_get(json, "#tup"), type)
               ? value_pop(values, KIND_TUPLE, NO_VALUE, base)
               : NO_VALUE;
  case TYPE_MAP: return read_map(values, json_get(json, "#map"), type, base);
  case TYPE_RECORD: return read_record(values, json, type, base);
  case TYPE_SUM: return read_variant(values, json, type, base);
  default: return NO_VALUE;
  }
}

Value itf_read_value(Values *values, const Json *json, const Type *type) {
  uint32_t base = values->stack.count;
  Value value = json ? read_typed(values, json, type, base) : NO_VALUE;
  values->stack.count = base;
  return value;
}
