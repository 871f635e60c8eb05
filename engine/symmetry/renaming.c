// Renames and hashes whole values, and arranges a state that is made of them.
#include "symmetry/renaming.h"

#include "base/hash.h"
#include "value/set.h"

#define NO_MEMBER_INDEX UINT32_MAX

Renamer renamer_new(const Symmetry *symmetry, Values *values) {
  Renamer r = {.symmetry = symmetry, .values = values};
  for (uint32_t i = 0; i < symmetry->count; i++)
    r.members[i] = value_import(values, symmetry->values, symmetry->members[i]);
  return r;
}

enum { RECOLLECTIONS = 1 << 15 };

void renamer_remember(Renamer *r) {
  if (r->values->is_untyped)
    r->recollections =
        memory_new_as(r->values->cx, MEMORY_DISPOSABLE, RECOLLECTIONS, sizeof(Recollection));
}

static Recollection *recollection_of(const Renamer *r, Recollection sought) {
  uint64_t hash = hash_step(sought.place, (uint64_t)sought.value << 32 | sought.question);
  return &r->recollections[hash_finish(hash) % RECOLLECTIONS];
}

static bool answers(const Recollection *known, Recollection sought) {
  return known->value == sought.value && known->question == sought.question &&
         known->place == sought.place;
}

Renaming renaming_swap(uint32_t i, uint32_t j) {
  Renaming renaming = {.swap = i == j ? 0 : 1 << 16 | MIN(i, j) << 8 | MAX(i, j)};
  for (uint32_t k = 0; k < LIMIT_SYMMETRIC_MEMBERS; k++) renaming.to[k] = (uint8_t)k;
  renaming.to[i] = (uint8_t)j;
  renaming.to[j] = (uint8_t)i;
  return renaming;
}

static uint32_t member_index(const Renamer *r, Value value, const ValueRole *role) {
  for (uint64_t bits = role ? role->members : 0; bits; bits &= bits - 1) {
    if (r->members[__builtin_ctzll(bits)] == value) return (uint32_t)__builtin_ctzll(bits);
  }
  return NO_MEMBER_INDEX;
}

static const ValueRole *payload_role(const Renamer *r, const Object *variant,
                                     const ValueRole *role) {
  if (role && role->is_everywhere) return NULL; // a model value has no payload
  return role ? role_at(role, type_find(role->type, string_of(r->values, variant->shape))) : NULL;
}

// The role of the members of a lazy set's operand.
static const ValueRole *operand_role(const Object *lazy, const ValueRole *member, uint32_t index) {
  return role_at(member, lazy->kind == KIND_PRODUCT || lazy->kind == KIND_MAPS ? index : 0);
}

static bool is_set_operand(const Object *lazy, uint32_t index) {
  return lazy->kind > KIND_INTS && !(lazy->kind == KIND_LISTS_UP_TO && index == 1);
}

static Value rename_set(const Renamer *r, const Renaming *renaming, Value set,
                        const ValueRole *member) {
  Values *values = r->values;
  if (!member) return set;
  const Object *object = object_of(values, set);
  uint32_t base = values->stack.count;
  if (object->kind == KIND_SET) {
    for (uint32_t i = 0; i < object->count; i++)
      value_push(values, rename_value(r, renaming, object->items[i], member));
    return set_pop(values, base);
  }
  for (uint64_t bits = object->kind <= KIND_INTS && !member->is_everywhere ? member->members : 0;
       bits; bits &= bits - 1) {
    uint32_t i = (uint32_t)__builtin_ctzll(bits);
    if (set_contains(values, set, r->members[i]) !=
        set_contains(values, set, r->members[renaming->to[i]]))
      return rename_set(r, renaming, set_listed(values, set), member);
  }
  for (uint32_t i = 0; i < object->count; i++) {
    const ValueRole *role = is_set_operand(object, i) ? operand_role(object, member, i) : NULL;
    value_push(values, rename_set(r, renaming, object->items[i], role));
  }
  return value_pop(values, (Kind)object->kind, object->shape, base);
}

static Value rename_map(const Renamer *r, const Renaming *renaming, const Object *map,
                        const ValueRole *role) {
  Values *values = r->values;
  Value shape = rename_set(r, renaming, map->shape, role_at(role, 0));
  uint32_t base = values->stack.count;
  value_push_all(values, map->items, map->count);
  for (uint32_t i = 0; i < map->count; i++) {
    Value key =
        rename_value(r, renaming, object_of(values, map->shape)->items[i], role_at(role, 0));
    Value item = rename_value(r, renaming, map->items[i], role_at(role, 1));
    values->stack.items[base + set_find(values, object_of(values, shape), key)] = item;
  }
  return value_pop(values, KIND_MAP, shape, base);
}

static bool has_parts(const Values *values, Value value) {
  Kind kind = kind_of(values, value);
  return kind >= KIND_TUPLE && kind != KIND_VARIANT;
}

static Value rename_parts(const Renamer *r, const Renaming *renaming, Value value,
                          const ValueRole *role) {
  Values *values = r->values;
  context_tick(values->cx);
  const Object *object = object_of(values, value);
  Kind kind = (Kind)object->kind;
  if (kind >= KIND_SET) return rename_set(r, renaming, value, role_at(role, 0));
  if (kind == KIND_MAP) return rename_map(r, renaming, object, role);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < object->count; i++) {
    const ValueRole *part =
        kind == KIND_VARIANT ? payload_role(r, object, role) : item_role(role, kind, i);
    value_push(values, rename_value(r, renaming, object->items[i], part));
  }
  return value_pop(values, kind, object->shape, base);
}

Value rename_value(const Renamer *r, const Renaming *renaming, Value value, const ValueRole *role) {
  if (!role) return value;
  if (role->is_everywhere ? !has_parts(r->values, value) : role->members || !role->parts) {
    uint32_t member = member_index(r, value, role);
    if (member != NO_MEMBER_INDEX) return r->members[renaming->to[member]];
    if (!role->parts) return value;
  }
  if (!r->recollections || !renaming->swap) return rename_parts(r, renaming, value, role);
  Recollection sought = {.value = value, .question = renaming->swap};
  Recollection *known = recollection_of(r, sought);
  if (answers(known, sought)) return (Value)known->result;
  sought.result = rename_parts(r, renaming, value, role);
  *known = sought;
  return (Value)sought.result;
}

void rename_state(const Renamer *r, const Renaming *renaming, Value *state) {
  for (uint32_t i = 0; i < r->symmetry->variable_count; i++)
    state[i] = rename_value(r, renaming, state[i], r->symmetry->variables[i]);
}

// Keeps apart what is hashed at one place.
typedef enum { SALT_VARIABLE = 1, SALT_ITEM, SALT_MEMBER, SALT_SCALAR, SALT_NAME, SALT_LAZY } Salt;

static uint64_t mix(uint64_t place, Salt salt, uint64_t word) {
  uint64_t hash = hash_step(hash_step(place, salt), word);
  return hash_step(hash, hash >> 32);
}

uint64_t hash_of_variable(uint32_t index) { return mix(0, SALT_VARIABLE, index); }

uint64_t hash_of_item(const Renamer *r, uint32_t viewpoint, uint64_t place, Kind kind, Value shape,
                      const ValueRole *role, uint32_t index) {
  // Where no type fixes the fields, their names are part of the value.
  bool has_keys = kind == KIND_MAP || (kind == KIND_RECORD && r->values->is_untyped);
  if (!has_keys) return mix(place, SALT_ITEM, index);
  Value key = object_of(r->values, shape)->items[index];
  return mix(place, SALT_ITEM, hash_of_value(r, viewpoint, 0, key, role_at(role, 0)));
}

uint64_t hash_of_member(const Renamer *r, uint32_t viewpoint, uint64_t place, Value member,
                        const ValueRole *role) {
  return mix(place, SALT_MEMBER, hash_of_value(r, viewpoint, 0, member, role));
}

static uint64_t hash_of_set(const Renamer *r, uint32_t viewpoint, uint64_t place, Value set,
                            const ValueRole *member) {
  const Object *object = object_of(r->values, set);
  uint64_t sum = object->kind == KIND_SET ? 0 : mix(place, SALT_LAZY, object->kind);
  for (uint32_t i = 0; i < object->count; i++) {
    Value item = object->items[i];
    if (object->kind == KIND_SET) {
      sum += hash_of_member(r, viewpoint, place, item, member);
    } else if (is_set_operand(object, i)) {
      sum += hash_of_set(r, viewpoint, mix(place, SALT_ITEM, i), item,
                         operand_role(object, member, i));
    } else {
      sum += hash_of_value(r, viewpoint, mix(place, SALT_ITEM, i), item, NULL);
    }
  }
  return sum;
}

static uint64_t hash_of_name(const Renamer *r, uint32_t viewpoint, uint64_t place,
                             uint32_t member) {
  if (viewpoint == r->symmetry->count + ALL_NAMED) return mix(place, SALT_NAME, member);
  uint64_t set = r->symmetry->set_ends[member];
  return mix(place, SALT_NAME, (2 * set + (viewpoint == member)) << 32);
}

static uint64_t hash_anew(const Renamer *r, uint32_t viewpoint, uint64_t place, Value value,
                          const ValueRole *role) {
  uint32_t member = member_index(r, value, role);
  if (member != NO_MEMBER_INDEX) return hash_of_name(r, viewpoint, place, member);
  if (!is_object(value)) return mix(place, SALT_SCALAR, value);
  const Object *object = object_of(r->values, value);
  Kind kind = (Kind)object->kind;
  if (kind >= KIND_SET) return hash_of_set(r, viewpoint, place, value, role_at(role, 0));
  if (kind <= KIND_STRING) {
    place = mix(place, SALT_SCALAR, object->shape);
    for (uint32_t i = 0; i < object->count; i++) place = mix(place, SALT_SCALAR, object->items[i]);
    return place;
  }
  if (kind == KIND_VARIANT) {
    place = hash_of_value(r, viewpoint, place, object->shape, NULL);
    return place +
           hash_of_value(r, viewpoint, place, object->items[0], payload_role(r, object, role));
  }
  uint64_t sum = 0;
  for (uint32_t i = 0; i < object->count; i++) {
    uint64_t inner = hash_of_item(r, viewpoint, place, kind, object->shape, role, i);
    sum += inner + hash_of_value(r, viewpoint, inner, object->items[i], item_role(role, kind, i));
  }
  return sum;
}

uint64_t hash_of_value(const Renamer *r, uint32_t viewpoint, uint64_t place, Value value,
                       const ValueRole *role) {
  if (!r->recollections || !role || !is_object(value))
    return hash_anew(r, viewpoint, place, value, role);
  Recollection sought = {.place = place, .value = value, .question = viewpoint};
  Recollection *known = recollection_of(r, sought);
  if (answers(known, sought)) return known->result;
  sought.result = hash_anew(r, viewpoint, place, value, role);
  *known = sought;
  return sought.result;
}

typedef struct {
  Arrangement arrangement;
  const Renamer *r;
  uint32_t state; // where it is on the values' stack
  uint64_t nameless;
  Renaming done, best;
} WholeState;

static uint64_t hash_of_state(const WholeState *self, uint32_t viewpoint) {
  const Renamer *r = self->r;
  uint64_t sum = 0;
  for (uint32_t i = 0; i < r->symmetry->variable_count; i++) {
    const ValueRole *role = r->symmetry->variables[i];
    Value value = r->values->stack.items[self->state + i];
    if (role) sum += hash_of_value(r, viewpoint, hash_of_variable(i), value, role);
  }
  return sum - self->nameless;
}

static void swap_whole(Arrangement *arrangement, uint32_t i, uint32_t j) {
  WholeState *self = (WholeState *)arrangement;
  const Renamer *r = self->r;
  Renaming swap = renaming_swap(i, j);
  for (uint32_t v = 0; v < r->symmetry->variable_count; v++) {
    Value renamed =
        rename_value(r, &swap, r->values->stack.items[self->state + v], r->symmetry->variables[v]);
    r->values->stack.items[self->state + v] = renamed;
  }
  for (uint32_t k = 0; k < r->symmetry->count; k++) self->done.to[k] = swap.to[self->done.to[k]];
}

static uint64_t hash_whole(Arrangement *arrangement) {
  const WholeState *self = (WholeState *)arrangement;
  return hash_of_state(self, self->r->symmetry->count + ALL_NAMED);
}

static void keep_whole(Arrangement *arrangement) {
  WholeState *self = (WholeState *)arrangement;
  self->best = self->done;
}

Renaming represent_state(const Renamer *r, Value *state) {
  const Symmetry *symmetry = r->symmetry;
  WholeState self = {
      .arrangement = {.related = UINT64_MAX, .swap = swap_whole, hash_whole, keep_whole},
      .r = r,
      .state = r->values->stack.count,
      .done = renaming_swap(0, 0)};
  value_push_all(r->values, state, symmetry->variable_count);
  self.nameless = hash_of_state(&self, symmetry->count + NONE_NAMED);
  for (uint32_t i = 0; i < symmetry->count; i++)
    self.arrangement.signatures[i] = hash_of_state(&self, i);
  arrange(r, &self.arrangement);
  r->values->stack.count = self.state;
  rename_state(r, &self.best, state);
  return self.best;
}
