// Reads a value by its type, which says what an array or an object stands for.
#include "trace/itf_read.h"

#include "value/integer.h"
#include "value/set.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  Values *values;
  Misfit misfit;
} Reader;

static const Json JSON_NOTHING = {.kind = JSON_NULL};

Value itf_read_digits(Values *values, const char *text) {
  const char *digits = text + (*text == '-');
  return *digits && strspn(digits, "0123456789") == strlen(digits) ? integer_parse(values, text)
                                                                   : NO_VALUE;
}

Value itf_read_integer(Values *values, const Json *json) {
  const Json *big = json_get(json, "#bigint");
  if (big) return big->kind == JSON_STRING ? itf_read_digits(values, big->text) : NO_VALUE;
  if (json->kind != JSON_NUMBER) return NO_VALUE;
  // Some languages write 3 as 3.0. One of more digits may have been rounded on the way.
  char whole[sizeof "999999999999999"] = "";
  const char *point = strchr(json->text, '.');
  if (!point || point[1 + strspn(point + 1, "0")] || (size_t)(point - json->text) >= sizeof whole)
    return itf_read_digits(values, json->text);
  memcpy(whole, json->text, (size_t)(point - json->text));
  return itf_read_digits(values, whole);
}

// NULL unless it is a natural number of at most that many digits.
static const char *short_digits(const Json *json, size_t most) {
  const Json *digits = json_get(json, "#bigint") ? json_get(json, "#bigint") : json;
  bool fits = digits && digits->text && *digits->text && strlen(digits->text) <= most &&
              !digits->text[strspn(digits->text, "0123456789")];
  return fits ? digits->text : NULL;
}

// Quint's Rust simulator lets an integer of over 15 digits out as the fields of a bignumber.js
// object: a sign, the exponent of its first digit, and groups of digits without the last zeros.
static Value read_bignumber(Values *values, const Json *json) {
  enum { GROUP_DIGITS = 14, EXPONENT_DIGITS = 4 };
  const Json *groups = json_get(json, "c");
  const char *exponent = short_digits(json_get(json, "e"), EXPONENT_DIGITS);
  Value sign = json_get(json, "s") ? itf_read_integer(values, json_get(json, "s")) : NO_VALUE;
  bool fits = groups && groups->members.count > 0 && exponent &&
              (sign == small_value(1) || sign == small_value(-1));
  if (!fits) return NO_VALUE;
  Text text = {.cx = values->cx};
  if (sign != small_value(1)) text_char(&text, '-');
  size_t length = text.bytes.count + strtoul(exponent, NULL, 10) + 1;
  for (uint32_t i = 0; i < groups->members.count && fits; i++) {
    const char *digits = short_digits(groups->members.items[i], GROUP_DIGITS);
    if (digits && i > 0) text_repeat(&text, '0', GROUP_DIGITS - strlen(digits));
    if (digits) text_add(&text, digits);
    fits = digits && text.bytes.count <= length;
  }
  if (fits) text_repeat(&text, '0', length - text.bytes.count);
  Value value = fits ? integer_parse(values, text_string(&text)) : NO_VALUE;
  text_free(&text);
  return value;
}

static Value read_value(Reader *r, const Json *json, const Type *type);

static bool push_value(Reader *r, const Json *json, const Type *type) {
  Value value = read_value(r, json, type);
  value_push(r->values, value);
  return value != NO_VALUE;
}

static bool is_text(const Json *json, const char *text) {
  return json && json->kind == JSON_STRING && strcmp(json->text, text) == 0;
}

// Go writes an empty slice or map as null.
static bool is_sequence(const Json *json) {
  return json->kind == JSON_ARRAY || json->kind == JSON_NULL;
}

// What ITF puts under its mark for a kind of collection, or else the JSON itself.
static const Json *unmarked(const Json *json, const char *mark) {
  const Json *inner = json_get(json, mark);
  return inner ? inner : json;
}

static bool push_items(Reader *r, const Json *array, const Type *type) {
  bool is_tuple = type->kind == TYPE_TUPLE;
  bool fits = is_sequence(array) && (!is_tuple || array->members.count == type->count);
  for (uint32_t i = 0; i < array->members.count && fits; i++)
    fits = push_value(r, array->members.items[i], type_part(type, is_tuple ? i : 0));
  return fits;
}

// JSON has only strings as keys.
static bool push_key(Reader *r, const Json *member, const Type *type) {
  Json key = {.kind = JSON_STRING, .text = member->key};
  if (type->kind == TYPE_INT) key.kind = JSON_NUMBER;
  if (type->kind == TYPE_BOOL && strcmp(key.text, "true") == 0) key.kind = JSON_TRUE;
  if (type->kind == TYPE_BOOL && strcmp(key.text, "false") == 0) key.kind = JSON_FALSE;
  bool fits = push_value(r, &key, type);
  r->misfit.json = NULL;
  return fits;
}

static bool has_mark(const Json *json) {
  return json_get(json, "#set") || json_get(json, "#tup") || json_get(json, "#bigint") ||
         json_get(json, "#unserializable");
}

// From an array of pairs, or from an object's members.
static Value read_map(Reader *r, const Json *json, const Type *type, uint32_t base) {
  Values *values = r->values;
  bool has_pairs = is_sequence(json);
  if (!has_pairs && (json->kind != JSON_OBJECT || has_mark(json))) return NO_VALUE;
  uint32_t count = json->members.count;
  for (uint32_t i = 0; i < count; i++) {
    const Json *entry = json->members.items[i];
    bool has_key = has_pairs ? entry->kind == JSON_ARRAY && entry->members.count == 2 &&
                                   push_value(r, entry->members.items[0], type_part(type, 0))
                             : push_key(r, entry, type_part(type, 0));
    if (!has_key) return NO_VALUE;
  }
  for (uint32_t i = 0; i < count; i++) value_push(values, values->stack.items[base + i]);
  Value keys = set_pop(values, base + count);
  if (object_of(values, keys)->count != count) return NO_VALUE;
  value_push_all(values, object_of(values, keys)->items, count);
  for (uint32_t i = 0; i < count; i++) {
    const Json *entry = json->members.items[i];
    Value item = read_value(r, has_pairs ? entry->members.items[1] : entry, type_part(type, 1));
    if (item == NO_VALUE) return NO_VALUE;
    uint32_t at = set_search(values, object_of(values, keys), values->stack.items[base + i]);
    values->stack.items[base + count + at] = item;
  }
  return value_pop(values, KIND_MAP, keys, base + count);
}

static Value read_record(Reader *r, const Json *json, const Type *type, uint32_t base) {
  Values *values = r->values;
  if (json->kind != JSON_OBJECT || json->members.count != type->count) return NO_VALUE;
  for (uint32_t i = 0; i < type->count; i++)
    value_push(values, value_string(values, type->parts[i].name));
  Value names = set_pop(values, base);
  for (uint32_t i = 0; i < type->count; i++) {
    if (!push_value(r, json_get(json, type->parts[i].name), type_part(type, i))) return NO_VALUE;
  }
  return value_pop(values, KIND_RECORD, names, base);
}

static bool is_unit(const Type *type) { return type->kind == TYPE_TUPLE && type->count == 0; }

// Apalache has had two spellings of its own for no payload.
static bool stands_for_unit(const Json *json) {
  return is_text(json, "U_OF_UNIT") || is_text(json_get(json, "tag"), "UNIT") ||
         (json->kind == JSON_OBJECT && json->members.count == 0);
}

static bool is_option(const Type *type) {
  return type->count == 2 && type_find(type, "None") == 0 && type_find(type, "Some") == 1 &&
         is_unit(type_part(type, 0));
}

// {"tag": "A", "value": 1}, {"A": 1} or "A"; and for an option, null or the payload alone.
static Value read_variant(Reader *r, const Json *json, const Type *type, uint32_t base) {
  const Json *tag = json_get(json, "tag");
  const Json *payload = json_get(json, "value");
  uint32_t index = type->count;
  if (tag && tag->kind == JSON_STRING && (payload || json->members.count == 1))
    index = type_find(type, tag->text);
  if (index == type->count && json->kind == JSON_OBJECT && json->members.count == 1) {
    payload = json->members.items[0];
    index = type_find(type, payload->key);
  }
  if (json->kind == JSON_STRING) index = type_find(type, json->text);
  bool is_bare = index == type->count || (json->kind == JSON_STRING && is_option(type) &&
                                          type_part(type, 1)->kind == TYPE_STR);
  if (is_bare && is_option(type)) {
    index = json->kind != JSON_NULL;
    payload = json;
  }
  if (index == type->count) return NO_VALUE;
  if (!payload && is_unit(type_part(type, index))) payload = &JSON_NOTHING;
  if (!push_value(r, payload, type_part(type, index))) return NO_VALUE;
  return value_pop(r->values, KIND_VARIANT, value_string(r->values, type->parts[index].name), base);
}

static Value read_typed(Reader *r, const Json *json, const Type *type, uint32_t base) {
  Values *values = r->values;
  switch (type->kind) {
  case TYPE_BOOL:
    return json->kind == JSON_TRUE || json->kind == JSON_FALSE ? bool_value(json->kind == JSON_TRUE)
                                                               : NO_VALUE;
  case TYPE_INT: return (json_get(json, "c") ? read_bignumber : itf_read_integer)(values, json);
  case TYPE_STR: return json->kind == JSON_STRING ? value_string(values, json->text) : NO_VALUE;
  case TYPE_SET:
    return push_items(r, unmarked(json, "#set"), type) ? set_pop(values, base) : NO_VALUE;
  case TYPE_LIST:
  case TYPE_TUPLE:
    if (!(is_unit(type) && stands_for_unit(json)) && !push_items(r, unmarked(json, "#tup"), type))
      return NO_VALUE;
    return value_pop(values, type->kind == TYPE_LIST ? KIND_LIST : KIND_TUPLE, NO_VALUE, base);
  case TYPE_MAP: return read_map(r, unmarked(json, "#map"), type, base);
  case TYPE_RECORD: return read_record(r, json, type, base);
  case TYPE_SUM: return read_variant(r, json, type, base);
  default: return NO_VALUE;
  }
}

static Value read_value(Reader *r, const Json *json, const Type *type) {
  uint32_t base = r->values->stack.count;
  Value value = json ? read_typed(r, json, type, base) : NO_VALUE;
  r->values->stack.count = base;
  if (value == NO_VALUE && !r->misfit.json) r->misfit = (Misfit){json, type};
  return value;
}

Value itf_read_value(Values *values, const Json *json, const Type *type, Misfit *misfit) {
  Reader r = {.values = values};
  Value value = read_value(&r, json, type);
  if (misfit) *misfit = r.misfit;
  return value;
}

const char *itf_describe_type(Arena *arena, const Type *type) {
  static const char *const NOUNS[TYPE_OPERATOR + 1] = {
      [TYPE_BOOL] = "a Boolean",
      [TYPE_INT] = "an integer",
      [TYPE_STR] = "a string",
      [TYPE_SET] = "a set",
      [TYPE_LIST] = "a list",
      [TYPE_MAP] = "a map, with each key once and of the right type",
      [TYPE_RECORD] = "a record with just the fields",
      [TYPE_SUM] = "a variant, with its payload, among"};
  if (type->kind == TYPE_TUPLE) return arena_format(arena, "a tuple of %u", (unsigned)type->count);
  if (!NOUNS[type->kind]) return "a value that JSON can give";
  Text text = {.cx = arena->cx};
  text_add(&text, NOUNS[type->kind]);
  for (uint32_t i = 0; i < type->count && type->parts[i].name; i++)
    text_format(&text, "%s %s", i > 0 ? "," : "", type->parts[i].name);
  return text_keep(&text, arena);
}
