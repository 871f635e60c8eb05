// Turns inferred terms into the model's types.
#include "front/quint/lower.h"

#include "base/limits.h"

#include <stdlib.h>
#include <string.h>

static int compare_parts(const void *a, const void *b) {
  return strcmp(((const TypePart *)a)->name, ((const TypePart *)b)->name);
}

static const Type *convert(Lowering *l, Term *term, const TypeScope *scope, uint32_t depth);

// A variable that nothing constrains has no values flowing through it, so any type will do.
static const Type *convert_variable(Lowering *l, const Term *variable, const TypeScope *scope) {
  while (scope && scope->decl != variable->owner) scope = scope->parent;
  return scope ? scope->types[variable->index]
               : type_make(&l->model->types, TYPE_TUPLE, NULL, NULL, 0);
}

static const Type *convert_type(Lowering *l, Term *term, const TypeScope *scope, uint32_t depth) {
  Term *rest = NULL;
  TermParts known = term_row(&l->terms, term, &rest);
  const Type *tail = rest ? convert_variable(l, rest, scope) : NULL;
  uint32_t more = tail && tail->kind == term->kind ? tail->count : 0;
  TypePart *parts = NEW_ARRAY(l->spec->arena, TypePart, known.count + more);
  for (uint32_t i = 0; i < known.count; i++) {
    parts[i] = (TypePart){known.items[i].name, convert(l, known.items[i].term, scope, depth + 1)};
  }
  uint32_t count = known.count;
  for (uint32_t i = 0; i < more; i++) {
    const char *name = tail->parts[i].name;
    if (!name || !term_find_part(known, name)) parts[count++] = tail->parts[i];
  }
  if (more > 0 && term->kind != TYPE_TUPLE) qsort(parts, count, sizeof *parts, compare_parts);
  return type_make(&l->model->types, term->kind, term->name, parts, count);
}

typedef struct {
  uint32_t parts, depth;
} Extent;

// Types share their parts, but a value is stored, printed and encoded part by part.
static Extent measure(Lowering *l, const Type *type) {
  const Extent *known = table_get(&l->extents, type, NULL);
  if (known) return *known;
  Extent extent = {1, 0};
  for (uint32_t i = 0; i < type->count; i++) {
    Extent part = measure(l, type->parts[i].type);
    extent.parts = MIN(extent.parts + part.parts, LIMIT_TYPE_PARTS + 1);
    extent.depth = MAX(extent.depth, part.depth + 1);
  }
  spec_charge(l->spec, extent.depth, l->terms.span, "types");
  if (extent.parts > LIMIT_TYPE_PARTS && type->kind != TYPE_OPERATOR) {
    report_error(l->spec->sources, "LIMIT", l->terms.span,
                 "written out in full, the type here has more than %d parts", LIMIT_TYPE_PARTS)
        ->hint = "look for a chain of types or values in which each holds the one before twice";
    report_stop(l->spec->sources);
  }
  table_put(l->spec->arena, &l->extents, type, NULL,
            arena_copy(l->spec->arena, &extent, 1, sizeof extent));
  return extent;
}

static const Type *convert(Lowering *l, Term *term, const TypeScope *scope, uint32_t depth) {
  while (term->form == TERM_VARIABLE && term->link) term = term->link;
  if (term->form == TERM_VARIABLE) return convert_variable(l, term, scope);
  if (term->is_ground) scope = NULL;
  const Type *type = table_get(&l->types, term, scope);
  if (type) return type;
  spec_charge(l->spec, depth, l->terms.span, "types");
  if (term->form == TERM_ALIAS) {
    type = convert(l, term->link, scope, depth + 1);
    if (type->kind != TYPE_OPAQUE)
      type = type_make(&l->model->types, type->kind, term->name, type->parts, type->count);
  } else {
    type = convert_type(l, term, scope, depth);
  }
  measure(l, type);
  table_put(l->spec->arena, &l->types, term, scope, (void *)type);
  return type;
}

const Type *lower_type(Lowering *l, Term *term, const TypeScope *scope) {
  return convert(l, term, scope, 0);
}
