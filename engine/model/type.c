// Interns types, so that equal ones are one pointer.
#include "model/type.h"

#include <string.h>

const Type *type_make(TypeTable *types, TypeKind kind, const char *alias, const TypePart *parts,
                      uint32_t count) {
  Arena *arena = types->pool->arena;
  parts = pool_intern(types->pool, parts, count * sizeof *parts);
  uintptr_t head[] = {kind, (uintptr_t)alias};
  const void *key = pool_intern(types->pool, head, sizeof head);
  Type *type = table_get(&types->by_parts, key, parts);
  if (type) return type;

  type = NEW(arena, Type);
  *type = (Type){kind, count, parts, alias, type};
  TypePart *plain = arena_copy(arena, parts, count, sizeof *parts);
  bool is_plain = !alias || kind == TYPE_OPAQUE;
  for (uint32_t i = 0; i < count; i++) {
    const char *before = i > 0 ? parts[i - 1].name : NULL;
    assert(!before || (parts[i].name && strcmp(before, parts[i].name) < 0));
    plain[i].type = parts[i].type->plain;
    is_plain &= plain[i].type == parts[i].type;
  }
  if (!is_plain) type->plain = type_make(types, kind, NULL, plain, count);
  table_put(arena, &types->by_parts, key, parts, type);
  return type;
}

uint32_t type_find(const Type *type, const char *name) {
  for (uint32_t low = 0, high = type->count; low < high;) {
    uint32_t middle = (low + high) / 2;
    int order = strcmp(type->parts[middle].name, name);
    if (order == 0) return middle;
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return type->count;
}
