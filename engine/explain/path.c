// Makes, follows and prints paths into a state.
#include "explain/path.h"

#include "value/integer.h"
#include "value/notation.h"
#include "value/set.h"

Value path_of_variable(Values *values, uint32_t variable) {
  return value_make(values, KIND_TUPLE, NO_VALUE, &(Value){small_value(variable)}, 1);
}

Value path_extend(Values *values, Value path, Value key) {
  uint32_t base = values->stack.count;
  value_push_all(values, object_of(values, path)->items, object_of(values, path)->count);
  value_push(values, key);
  return value_pop(values, KIND_TUPLE, NO_VALUE, base);
}

Value value_part(Values *values, Value whole, Value key) {
  if (whole == NO_VALUE || (!is_lazy(whole) && kind_of(values, whole) <= KIND_STRING))
    return NO_VALUE;
  const Object *object = object_of(values, whole);
  if (object->kind >= KIND_SET) return set_contains(values, whole, key) ? key : NO_VALUE;
  if (object->kind == KIND_VARIANT) return object->shape == key ? object->items[0] : NO_VALUE;
  if (!object->shape && kind_of(values, key) != KIND_INT) return NO_VALUE;
  uint32_t index = object->shape ? set_find(values, object_of(values, object->shape), key)
                                 : integer_index(values, key);
  return index < object->count ? object->items[index] : NO_VALUE;
}

Value path_value(Values *values, Value path, const Value *state) {
  const Object *keys = object_of(values, path);
  Value value = state[small_int(keys->items[0])];
  for (uint32_t i = 1; i < keys->count; i++) value = value_part(values, value, keys->items[i]);
  return value;
}

void path_print(Runtime *rt, Text *out, Value path, const Value *state) {
  const Object *keys = object_of(&rt->values, path);
  Value value = state[small_int(keys->items[0])];
  text_add(out, rt->model->variables.items[small_int(keys->items[0])].short_name);
  for (uint32_t i = 1; i < keys->count && value; i++) {
    rt->values.notation->print_key(&rt->values, out, kind_of(&rt->values, value), keys->items[i]);
    value = value_part(&rt->values, value, keys->items[i]);
  }
}
