// Makes, applies and joins the functions of an untyped model.
#include "value/function.h"

#include "base/edition.h"
#include "value/integer.h"
#include "value/set.h"

// A set is in order of kind, so its two ends say what lies between them.
Kind function_kind(const Values *values, Value domain) {
  const Object *keys = object_of(values, domain);
  if (keys->count == 0) return KIND_LIST;
  Value first = keys->items[0];
  Value last = keys->items[keys->count - 1];
  if (first == ONE && last == small_value(keys->count)) return KIND_LIST;
  bool are_names = kind_of(values, first) == KIND_STRING && kind_of(values, last) == KIND_STRING;
  return are_names ? KIND_RECORD : KIND_MAP;
}

Value function_pop(Values *values, Value domain, uint32_t base) {
  full_edition_only();
  Kind kind = function_kind(values, domain);
  return value_pop(values, kind, function_shape(kind, domain), base);
}

Value function_domain(Values *values, const Object *function) {
  if (function->kind != KIND_LIST) return function->shape;
  return set_lazy(values, KIND_RANGE, (Value[]){ONE, small_value(function->count)}, 2);
}

uint32_t function_find(const Values *values, const Object *function, Value key) {
  if (function->kind != KIND_LIST) return set_find(values, object_of(values, function->shape), key);
  uint32_t position = (uint32_t)small_int(key) - 1;
  return is_small(key) && position < function->count ? position : NOT_FOUND;
}

Value function_merge(Values *values, Value first, Value second) {
  full_edition_only();
  const Object *f = object_of(values, first);
  const Object *g = object_of(values, second);
  const Object *f_keys = object_of(values, set_listed(values, function_domain(values, f)));
  const Object *g_keys = object_of(values, set_listed(values, function_domain(values, g)));
  Value domain =
      set_listed(values, set_union(values, function_domain(values, f), function_domain(values, g)));
  const Object *keys = object_of(values, domain);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0, in_f = 0, in_g = 0; i < keys->count; i++) {
    bool f_has = in_f < f->count && f_keys->items[in_f] == keys->items[i];
    value_push(values, f_has ? f->items[in_f] : g->items[in_g]);
    in_f += f_has;
    in_g += in_g < g->count && g_keys->items[in_g] == keys->items[i];
  }
  return function_pop(values, domain, base);
}
