// The order of values, for `fold` and `chooseSome`. TLC has one too, but it is another: strings,
// for one, go in the order in which it happened to read them.
#include "export/tla.h"

#include <stdlib.h>
#include <string.h>

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// `names` are in order. The result maps each to its place.
static const Doc *define_ranks(Tla *t, const char *wanted, Strings names) {
  Docs items = {0};
  for (uint32_t i = 0; i < names.count; i++)
    ARENA_PUSH(t->arena, items, tla_string(t, names.items[i]));
  const Doc *name = tla_claim(t, wanted);
  tla_define(t, &t->order_text, NULL, name,
             DOC(t, OPEN,
                 "LET sorted == $\nIN [s \\in {sorted[i] : i \\in DOMAIN sorted} |-> CHOOSE i \\in "
                 "DOMAIN sorted : sorted[i] = s]",
                 tla_list(t, "<<$>>", items)));
  return name;
}

static const Doc *before(Tla *t, const Type *type, const Doc *path) {
  const Doc *a = DOC(t, ATOM, "a$", path);
  const Doc *b = DOC(t, ATOM, "b$", path);
  if (type->kind == TYPE_INT) return DOC(t, RELATION, "$ < $", a, b);
  return DOC(t, ATOM, "$($, $)", tla_order(t, type), a, b);
}

// The first part that differs decides.
static const Doc *order_of_parts(Tla *t, const Type *type) {
  Docs cases = {0};
  for (uint32_t i = 0; i < type->count; i++) {
    const Doc *path = type->kind == TYPE_RECORD
                          ? DOC(t, ATOM, ".$", tla_field(t, type->parts[i].name))
                          : doc_text(t->arena, arena_format(t->arena, "[%u]", (unsigned)i + 1));
    ARENA_PUSH(
        t->arena, cases,
        DOC(t, OPEN, "IF a$ # b$ THEN $ ELSE", path, path, before(t, type_part(type, i), path)));
  }
  ARENA_PUSH(t->arena, cases, doc_text(t->arena, "FALSE"));
  return doc_lines(t->arena, cases);
}

static const Doc *order_of_variants(Tla *t, const Type *type) {
  Strings tags = {0};
  for (uint32_t i = 0; i < type->count; i++) ARENA_PUSH(t->arena, tags, type->parts[i].name);
  const Doc *ranks = define_ranks(t, "TagRank", tags);
  if (tla_is_enumeration(type)) return DOC(t, RELATION, "$[a] < $[b]", ranks, ranks);
  Docs cases = {0};
  ARENA_PUSH(t->arena, cases,
             DOC(t, OPEN, "IF a.tag # b.tag THEN $[a.tag] < $[b.tag] ELSE", ranks, ranks));
  for (uint32_t i = 0; i < type->count; i++) {
    if (!tla_has_payload(type, tags.items[i])) continue;
    const Doc *path = DOC(t, ATOM, ".$", tla_payload_field(t, tags.items[i]));
    ARENA_PUSH(t->arena, cases,
               DOC(t, OPEN, "IF a.tag = $ THEN $ ELSE", tla_string(t, tags.items[i]),
                   before(t, type_part(type, i), path)));
  }
  ARENA_PUSH(t->arena, cases, doc_text(t->arena, "FALSE"));
  return doc_lines(t->arena, cases);
}

// No operator makes a string, so the spec's literals are all that there are.
static const Doc *order_of_strings(Tla *t) {
  if (t->strings.count > 0)
    qsort(t->strings.items, t->strings.count, sizeof *t->strings.items, compare_strings);
  const Doc *ranks = define_ranks(t, "StringRank", t->strings);
  return DOC(t, RELATION, "$[a] < $[b]", ranks, ranks);
}

static const Doc *order_of(Tla *t, const Type *type) {
  const Doc *a = doc_text(t->arena, "a");
  const Doc *b = doc_text(t->arena, "b");
  switch (type->kind) {
  case TYPE_BOOL: return doc_text(t->arena, "~a /\\ b");
  case TYPE_INT: return doc_text(t->arena, "a < b");
  case TYPE_STR: return order_of_strings(t);
  case TYPE_SET: return HELP(t, SET_LESS, a, b, tla_order(t, type_part(type, 0)));
  case TYPE_LIST: return HELP(t, LIST_LESS, a, b, tla_order(t, type_part(type, 0)));
  case TYPE_MAP: {
    const Doc *keys = tla_order(t, type_part(type, 0));
    return HELP(t, MAP_LESS, a, b, keys, tla_order(t, type_part(type, 1)));
  }
  case TYPE_SUM: return order_of_variants(t, type);
  default: return order_of_parts(t, type);
  }
}

const Doc *tla_order(Tla *t, const Type *type) {
  static const char *const KINDS[] = {
      [TYPE_BOOL] = "Bool",     [TYPE_INT] = "Int",     [TYPE_STR] = "String",
      [TYPE_OPAQUE] = "Opaque", [TYPE_SET] = "Set",     [TYPE_LIST] = "List",
      [TYPE_MAP] = "Map",       [TYPE_TUPLE] = "Tuple", [TYPE_RECORD] = "Record",
      [TYPE_SUM] = "Variant",   [TYPE_OPERATOR] = ""};
  const Doc *name = table_get(&t->orders, type->plain, NULL);
  if (name) return name;
  const Doc *body = order_of(t, type);
  const char *known_as = type->alias && type->count > 0 ? type->alias : KINDS[type->kind];
  name = tla_claim(t, arena_format(t->arena, "%sOrder", known_as));
  table_put(t->arena, &t->orders, type->plain, NULL, (void *)name);
  tla_define(t, &t->order_text, NULL, DOC(t, ATOM, "$(a, b)", name), body);
  return name;
}

const Doc *tla_taking_order(Tla *t, const Type *type) {
  const Doc *least_first = tla_order(t, type);
  if (t->model->order != ORDER_GREATEST) return least_first;
  const Doc *name = table_get(&t->orders, type->plain, t);
  if (name) return name;
  name = tla_claim(t, arena_format(t->arena, "Reversed%s", tla_text(t, least_first)));
  table_put(t->arena, &t->orders, type->plain, t, (void *)name);
  tla_define(t, &t->order_text, NULL, DOC(t, ATOM, "$(a, b)", name),
             DOC(t, ATOM, "$(b, a)", least_first));
  return name;
}
