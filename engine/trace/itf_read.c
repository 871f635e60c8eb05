// Reads values in the Informal Trace Format, by their types, or else by how they are written.
#include "trace/itf_read.h"

#include "base/edition.h"
#include "base/limits.h"
#include "value/function.h"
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

typedef struct {
  Values *values;
  const ModelValueNames *model_values;
} Reader;

static Value read_any(const Reader *r, const Json *json, uint32_t depth);

static Value model_value(Values *values, const char *name) {
  return value_make(values, KIND_VARIANT, value_string(values, name), &values->unit, 1);
}

static Value read_text(const Reader *r, const char *text) {
  const char *name = pool_string(r->model_values->pool, text);
  return table_get(&r->model_values->names, name, NULL) ? model_value(r->values, text)
                                                        : value_string(r->values, text);
}

static bool push_any(const Reader *r, const Json *json, uint32_t depth) {
  Value value = read_any(r, json, depth + 1);
  value_push(r->values, value);
  return value != NO_VALUE;
}

static Value read_collection(const Reader *r, const Json *array, Kind kind, uint32_t depth) {
  uint32_t base = r->values->stack.count;
  if (array->kind != JSON_ARRAY) return NO_VALUE;
  for (uint32_t i = 0; i < array->members.count; i++) {
    if (!push_any(r, array->members.items[i], depth)) return NO_VALUE;
  }
  return kind == KIND_SET ? set_pop(r->values, base) : value_pop(r->values, kind, NO_VALUE, base);
}

// From an array of pairs, or from an object's members.
static Value read_function(const Reader *r, const Json *json, uint32_t depth) {
  Values *values = r->values;
  uint32_t base = values->stack.count;
  uint32_t count = json->members.count;
  bool has_pairs = json->kind == JSON_ARRAY;
  for (uint32_t i = 0; i < count; i++) {
    const Json *entry = json->members.items[i];
    if (!has_pairs && *entry->key == '#') return NO_VALUE;
    if (!has_pairs) value_push(values, read_text(r, entry->key));
    if (has_pairs && (entry->kind != JSON_ARRAY || entry->members.count != 2 ||
                      !push_any(r, entry->members.items[0], depth)))
      return NO_VALUE;
  }
  for (uint32_t i = 0; i < count; i++) value_push(values, values->stack.items[base + i]);
  Value keys = set_pop(values, base + count);
  if (object_of(values, keys)->count != count) return NO_VALUE;
  value_push_all(values, object_of(values, keys)->items, count);
  for (uint32_t i = 0; i < count; i++) {
    const Json *entry = json->members.items[i];
    Value item = read_any(r, has_pairs ? entry->members.items[1] : entry, depth + 1);
    if (item == NO_VALUE) return NO_VALUE;
    uint32_t at = set_search(values, object_of(values, keys), values->stack.items[base + i]);
    values->stack.items[base + count + at] = item;
  }
  Value function = function_pop(values, keys, base + count);
  values->stack.count = base;
  return function;
}

static Value read_object(const Reader *r, const Json *json, uint32_t depth) {
  const Json *tag = json_get(json, "tag");
  const Json *unit = json_get(json_get(json, "value"), "#tup");
  if (json->members.count == 2 && tag && tag->kind == JSON_STRING && unit &&
      unit->kind == JSON_ARRAY && unit->members.count == 0)
    return model_value(r->values, tag->text);
  const Json *only = json->members.count == 1 ? json->members.items[0] : NULL;
  const char *key = only ? only->key : "";
  if (strcmp(key, "#bigint") == 0) return read_integer(r->values, json);
  if (strcmp(key, "#set") == 0) return read_collection(r, only, KIND_SET, depth);
  if (strcmp(key, "#tup") == 0) return read_collection(r, only, KIND_LIST, depth);
  bool is_map = strcmp(key, "#map") == 0 && only->kind == JSON_ARRAY;
  return read_function(r, is_map ? only : json, depth);
}

static Value read_any(const Reader *r, const Json *json, uint32_t depth) {
  if (depth > LIMIT_DEPTH) return NO_VALUE;
  switch (json->kind) {
  case JSON_TRUE:
  case JSON_FALSE: return bool_value(json->kind == JSON_TRUE);
  case JSON_NUMBER: return read_integer(r->values, json);
  case JSON_STRING: return read_text(r, json->text);
  case JSON_ARRAY: return read_collection(r, json, KIND_LIST, depth);
  case JSON_OBJECT: return read_object(r, json, depth);
  default: return NO_VALUE;
  }
}

Value itf_read_untyped(Values *values, const Json *json, const ModelValueNames *model_values) {
  full_edition_only();
  uint32_t base = values->stack.count;
  Value value = json ? read_any(&(Reader){values, model_values}, json, 0) : NO_VALUE;
  values->stack.count = base;
  return value;
}

typedef struct {
  const Model *model;
  Strings model_values;
  Table strings;
  bool makes_strings;
} Survey;

static void note_string(Survey *s, const char *text) {
  table_put(s->model->arena, &s->strings, pool_string(s->model->types.pool, text), NULL, s);
}

static void survey(Survey *s, const Expr *expr, bool *is_surveyed) {
  if (is_surveyed[expr->id]) return;
  is_surveyed[expr->id] = true;
  if (expr->op == OP_VARIANT) ARENA_PUSH(s->model->arena, s->model_values, expr->text);
  if (expr->op == OP_STR) note_string(s, expr->text);
  s->makes_strings |= expr->op == OP_NATIVE && expr->type->kind == TYPE_STR;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (expr->op == OP_RECORD || expr->op == OP_RECORDS) note_string(s, expr->labels[i]);
    survey(s, expr->operands[i], is_surveyed);
  }
}

ModelValueNames itf_model_value_names(const Model *model) {
  full_edition_only();
  Survey s = {.model = model};
  bool *is_surveyed = NEW_ARRAY(model->arena, bool, model->node_count);
  for (uint32_t i = 0; i < model->functions.count; i++)
    survey(&s, model->functions.items[i]->body, is_surveyed);
  ModelValueNames found = {.pool = model->types.pool};
  for (uint32_t i = 0; i < s.model_values.count && !s.makes_strings; i++) {
    const char *name = pool_string(found.pool, s.model_values.items[i]);
    if (!table_get(&s.strings, name, NULL))
      table_put(model->arena, &found.names, name, NULL, found.pool);
  }
  return found;
}
