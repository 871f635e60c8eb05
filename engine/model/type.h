// The types of the model: closed, monomorphic, and interned, so `a->plain == b->plain` decides
// whether two are the same.
#pragma once

#include "base/table.h"
#include "base/text.h"

typedef enum {
  TYPE_BOOL,
  TYPE_INT,
  TYPE_STR,
  TYPE_OPAQUE, // declared without a definition: it has no values of its own
  TYPE_ANY,    // is known only at run time
  TYPE_SET,    // (element)
  TYPE_LIST,   // (element)
  TYPE_MAP,    // (key, value)
  TYPE_TUPLE,
  TYPE_RECORD,   // parts are named, in strcmp order
  TYPE_SUM,      // likewise
  TYPE_OPERATOR, // (parameters..., result); only a builtin's lambda has it
} TypeKind;

typedef struct Type Type;

typedef struct {
  const char *name; // interned, or NULL
  const Type *type;
} TypePart;

struct Type {
  TypeKind kind;
  uint32_t count;
  const TypePart *parts;
  const char *alias; // the name the user knows it by, or NULL
  const Type *plain; // the same type with no alias at any level
};

typedef struct {
  Pool *pool;
  Table by_parts;
} TypeTable;

const Type *type_make(TypeTable *types, TypeKind kind, const char *alias, const TypePart *parts,
                      uint32_t count);
// The index of the part with this name, or `type->count`. Named parts are in `strcmp` order.
uint32_t type_find(const Type *type, const char *name);

static inline const Type *type_part(const Type *type, uint32_t i) { return type->parts[i].type; }
