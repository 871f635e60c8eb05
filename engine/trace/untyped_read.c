// Reads JSON as sets, functions and model values, and finds the names of a model's own.
#include "trace/untyped_read.h"

#include "base/edition.h"
#include "base/limits.h"
#include "value/function.h"
#include "value/set.h"

#include <string.h>

// What Apalache puts before the name of a configuration's model value.
#define MODEL_VALUE_PREFIX "ModelValue_"

typedef struct {
  Values *values;
  const ModelValueNames *model_values;
} Reader;

static Value read_any(const Reader *r, const Json *json, Value like, uint32_t depth);

static Value model_value(Values *values, const char *name) {
  return value_make(values, KIND_VARIANT, value_string(values, name), &values->unit, 1);
}

static Kind kind_like(const Reader *r, Value like) {
  return like ? kind_of(r->values, like) : KIND_BOOL;
}

static bool names_model_value(const Reader *r, const char *name) {
  return table_get(&r->model_values->names, pool_string(r->model_values->pool, name), NULL);
}

static Value read_text(const Reader *r, const char *text, Value like) {
  if (kind_like(r, like) == KIND_STRING) return value_string(r->values, text);
  if (kind_like(r, like) == KIND_VARIANT && model_value(r->values, text) == like) return like;
  if (r->model_values->names.count == 0) return value_string(r->values, text);
  size_t prefix = strlen(MODEL_VALUE_PREFIX);
  const char *name = strncmp(text, MODEL_VALUE_PREFIX, prefix) == 0 ? text + prefix : text;
  return names_model_value(r, name) ? model_value(r->values, name) : value_string(r->values, text);
}

// The item of `like` at this key, or NO_VALUE.
static Value item_like(const Reader *r, Value like, Value key) {
  if (!key || !kind_is_function(kind_like(r, like))) return NO_VALUE;
  const Object *function = object_of(r->values, like);
  uint32_t at = function_find(r->values, function, key);
  return at == NOT_FOUND ? NO_VALUE : function->items[at];
}

static Value read_key(const Reader *r, const char *text, Value like) {
  Value usual = read_text(r, text, NO_VALUE);
  if (!like || item_like(r, like, usual)) return usual;
  Value others[] = {itf_read_digits(r->values, text), model_value(r->values, text)};
  for (size_t i = 0; i < COUNT_OF(others); i++) {
    if (item_like(r, like, others[i])) return others[i];
  }
  return usual;
}

static Value read_set(const Reader *r, const Json *array, Value like, uint32_t depth) {
  Values *values = r->values;
  const Object *set = object_of(values, kind_like(r, like) == KIND_SET ? like : values->empty_set);
  uint32_t base = values->stack.count;
  uint32_t tries = set->count; // none, once the set is known to be another
  for (uint32_t i = 0; i < array->members.count; i++) {
    const Json *item = array->members.items[i];
    Value member = read_any(r, item, set->count > 0 ? set->items[0] : NO_VALUE, depth + 1);
    if (member == NO_VALUE) return NO_VALUE;
    bool is_member = set_find(values, set, member) != NOT_FOUND;
    for (uint32_t j = 1; j < tries && !is_member; j++) {
      is_member = read_any(r, item, set->items[j], depth + 1) == set->items[j];
      if (is_member) member = set->items[j];
    }
    if (!is_member) tries = 0;
    value_push(values, member);
  }
  return set_pop(values, base);
}

// A sequence, or else a function on 0..n-1 if `like` is one.
static Value read_sequence(const Reader *r, const Json *array, Value like, uint32_t depth) {
  Values *values = r->values;
  uint32_t count = array->members.count;
  bool is_from_zero = kind_like(r, like) == KIND_MAP && object_of(values, like)->count == count;
  for (uint32_t i = 0; i < count && is_from_zero; i++)
    is_from_zero = item_like(r, like, small_value(i));
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < count; i++) {
    Value item = read_any(r, array->members.items[i],
                          item_like(r, like, small_value(i + !is_from_zero)), depth + 1);
    if (item == NO_VALUE) return NO_VALUE;
    value_push(values, item);
  }
  return is_from_zero ? function_pop(values, object_of(values, like)->shape, base)
                      : value_pop(values, KIND_LIST, NO_VALUE, base);
}

// From an array of pairs, or from an object's members.
static Value read_function(const Reader *r, const Json *json, Value like, uint32_t depth) {
  Values *values = r->values;
  uint32_t base = values->stack.count;
  uint32_t count = json->members.count;
  bool has_pairs = json->kind == JSON_ARRAY;
  for (uint32_t i = 0; i < count; i++) {
    const Json *entry = json->members.items[i];
    if (has_pairs ? entry->kind != JSON_ARRAY || entry->members.count != 2 : *entry->key == '#')
      return NO_VALUE;
    Value key = has_pairs ? read_any(r, entry->members.items[0], NO_VALUE, depth + 1)
                          : read_key(r, entry->key, like);
    if (key == NO_VALUE) return NO_VALUE;
    value_push(values, key);
  }
  for (uint32_t i = 0; i < count; i++) value_push(values, values->stack.items[base + i]);
  Value keys = set_pop(values, base + count);
  if (object_of(values, keys)->count != count) return NO_VALUE;
  value_push_all(values, object_of(values, keys)->items, count);
  for (uint32_t i = 0; i < count; i++) {
    const Json *entry = json->members.items[i];
    Value key = values->stack.items[base + i];
    Value item = read_any(r, has_pairs ? entry->members.items[1] : entry, item_like(r, like, key),
                          depth + 1);
    if (item == NO_VALUE) return NO_VALUE;
    values->stack.items[base + count + set_search(values, object_of(values, keys), key)] = item;
  }
  return function_pop(values, keys, base + count);
}

static Value read_object(const Reader *r, const Json *json, Value like, uint32_t depth) {
  const Json *tag = json_get(json, "tag");
  const Json *unit = json_get(json_get(json, "value"), "#tup");
  if (json->members.count == 2 && tag && tag->kind == JSON_STRING && unit &&
      unit->kind == JSON_ARRAY && unit->members.count == 0)
    return model_value(r->values, tag->text);
  if (json_get(json, "#bigint")) return itf_read_integer(r->values, json);
  if (json->members.count != 1 || json->members.items[0]->kind != JSON_ARRAY)
    return read_function(r, json, like, depth);
  const Json *only = json->members.items[0];
  if (strcmp(only->key, "#set") == 0) return read_set(r, only, like, depth);
  if (strcmp(only->key, "#tup") == 0) return read_sequence(r, only, like, depth);
  return read_function(r, strcmp(only->key, "#map") == 0 ? only : json, like, depth);
}

static Value read_by_kind(const Reader *r, const Json *json, Value like, uint32_t depth) {
  switch (json->kind) {
  case JSON_TRUE:
  case JSON_FALSE: return bool_value(json->kind == JSON_TRUE);
  case JSON_NUMBER: return itf_read_integer(r->values, json);
  case JSON_STRING: return read_text(r, json->text, like);
  case JSON_ARRAY:
    return (kind_is_set(kind_like(r, like)) ? read_set : read_sequence)(r, json, like, depth);
  case JSON_OBJECT: return read_object(r, json, like, depth);
  default: return NO_VALUE;
  }
}

static Value read_any(const Reader *r, const Json *json, Value like, uint32_t depth) {
  if (depth > LIMIT_DEPTH) return NO_VALUE;
  context_tick(r->values->cx);
  uint32_t base = r->values->stack.count;
  Value value = read_by_kind(r, json, like, depth);
  r->values->stack.count = base;
  return value;
}

Value untyped_read_value(Values *values, const Json *json, const ModelValueNames *model_values,
                         Value like) {
  full_edition_only();
  return json ? read_any(&(Reader){values, model_values}, json, like, 0) : NO_VALUE;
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

ModelValueNames untyped_model_value_names(const Model *model) {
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
