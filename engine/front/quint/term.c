// Makes, unifies and generalises the terms that stand for types during inference.
#include "front/quint/term.h"

#include <stdlib.h>
#include <string.h>

static void charge(const Terms *terms, uint32_t depth) {
  spec_charge(terms->spec, depth, terms->span, "types");
}

Terms terms_new(Spec *spec) {
  Terms terms = {.spec = spec};
  terms.boolean = term_type(&terms, TYPE_BOOL, (TermParts){0}, NULL);
  terms.integer = term_type(&terms, TYPE_INT, (TermParts){0}, NULL);
  terms.string = term_type(&terms, TYPE_STR, (TermParts){0}, NULL);
  return terms;
}

Term *term_variable(Terms *terms) {
  Term *term = NEW(terms->spec->arena, Term);
  term->level = terms->level;
  return term;
}

static int compare_parts(const void *a, const void *b) {
  return strcmp(((const TermPart *)a)->name, ((const TermPart *)b)->name);
}

static void sort_parts(TermParts parts) {
  if (parts.count > 1 && parts.items[0].name)
    qsort(parts.items, parts.count, sizeof(TermPart), compare_parts);
}

const TermPart *term_find_part(TermParts parts, const char *name) {
  if (parts.count == 0) return NULL;
  return bsearch(&(TermPart){name, NULL}, parts.items, parts.count, sizeof(TermPart),
                 compare_parts);
}

Term *term_type(Terms *terms, TypeKind kind, TermParts parts, Term *rest) {
  Term *term = NEW(terms->spec->arena, Term);
  *term = (Term){.form = TERM_TYPE, .kind = kind, .parts = parts, .rest = rest, .is_ground = !rest};
  for (uint32_t i = 0; i < parts.count; i++) term->is_ground &= parts.items[i].term->is_ground;
  sort_parts(parts);
  return term;
}

Term *term_of(Terms *terms, TypeKind kind, const char *label, Term *part, Term *rest) {
  TermParts parts = {0};
  ARENA_PUSH(terms->spec->arena, parts, (TermPart){label, part});
  return term_type(terms, kind, parts, rest);
}

Term *term_alias(Terms *terms, const char *name, TermParts arguments, Term *meaning) {
  Term *term = term_type(terms, TYPE_OPAQUE, arguments, NULL);
  term->form = TERM_ALIAS;
  term->name = name;
  term->link = meaning;
  term->is_ground &= meaning->is_ground;
  return term;
}

// Looks through bound variables, and shortens their chain.
static Term *follow(Term *term) {
  Term *end = term;
  while (end->form == TERM_VARIABLE && end->link) end = end->link;
  while (term != end) {
    Term *next = term->link;
    term->link = end;
    term = next;
  }
  return end;
}

Term *term_expand(Term *term) {
  for (term = follow(term); term->form == TERM_ALIAS;) term = follow(term->link);
  return term;
}

bool term_is(Term *term, TypeKind kind) {
  term = term_expand(term);
  return term->form == TERM_TYPE && term->kind == kind;
}

// A row's tail may repeat one of its fields. As in Quint, the first counts.
static void drop_repeats(Terms *terms, TermParts *parts, const Term *head) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < parts->count; i++) {
    const char *name = parts->items[i].name;
    if (kept == 0 || !name || name != parts->items[kept - 1].name) {
      parts->items[kept++] = parts->items[i];
      continue;
    }
    const TermPart *first = term_find_part(head->parts, name);
    for (const Term *row = head; !first; first = term_find_part(row->parts, name)) {
      charge(terms, 0);
      row = term_expand(row->rest);
    }
    parts->items[kept - 1] = *first;
  }
  parts->count = kept;
}

TermParts term_row(Terms *terms, Term *row, Term **rest) {
  const Term *head = row = term_expand(row);
  *rest = row->rest ? term_expand(row->rest) : NULL;
  if (!*rest || (*rest)->form == TERM_VARIABLE) return row->parts;
  TermParts parts = {0};
  TypeKind kind = row->kind;
  for (; row && term_is(row, kind); row = row->rest ? term_expand(row->rest) : NULL) {
    for (uint32_t i = 0; i < row->parts.count; i++) {
      charge(terms, 0);
      ARENA_PUSH(terms->spec->arena, parts, row->parts.items[i]);
    }
  }
  *rest = row && row->form == TERM_VARIABLE ? row : NULL;
  sort_parts(parts);
  drop_repeats(terms, &parts, head);
  return parts;
}

typedef void Visitor(Terms *terms, Term *variable, void *data);

// Calls `visit` once for each unbound variable. The caller starts a new mark.
static void each_variable(Terms *terms, Term *term, uint32_t depth, Visitor *visit, void *data) {
  term = follow(term);
  if (term->is_ground || term->mark == terms->mark) return;
  charge(terms, depth);
  term->mark = terms->mark;
  if (term->form == TERM_VARIABLE) visit(terms, term, data);
  for (uint32_t i = 0; i < term->parts.count; i++) {
    each_variable(terms, term->parts.items[i].term, depth + 1, visit, data);
  }
  Term *next = term->form == TERM_ALIAS ? term->link : term->rest;
  if (next) each_variable(terms, next, depth + 1, visit, data);
}

static void lower_level(Terms *terms, Term *variable, void *data) {
  const Term *bound = data;
  if (variable == bound) terms->clash = "the type would have to contain itself";
  variable->level = MIN(variable->level, bound->level);
}

static bool bind(Terms *terms, Term *variable, Term *term) {
  terms->mark++;
  each_variable(terms, term, 0, lower_level, variable);
  if (terms->clash) return false;
  variable->link = term;
  return true;
}

static bool unify(Terms *terms, Term *expected, Term *found, uint32_t depth);

static bool note_missing(Terms *terms, TypeKind kind, TermParts missing, const char *how) {
  if (kind == TYPE_TUPLE) {
    terms->clash = "the tuples differ in length";
  } else {
    terms->clash = arena_format(terms->spec->arena, "the %s `%s` is %s",
                                kind == TYPE_SUM ? "variant" : "field", missing.items[0].name, how);
  }
  return false;
}

// Gives each row's tail the parts that only the other row has.
static bool close_rows(Terms *terms, TypeKind kind, Term *const rests[2], const TermParts own[2]) {
  if (own[0].count > 0 && (!rests[1] || rests[0] == rests[1]))
    return note_missing(terms, kind, own[0], "missing");
  if (own[1].count > 0 && (!rests[0] || rests[0] == rests[1]))
    return note_missing(terms, kind, own[1], "not expected");
  if (rests[0] == rests[1]) return true;
  for (int side = 0; side < 2 && rests[0] && rests[1]; side++) {
    if (own[side].count > 0) continue;
    Term *more =
        own[!side].count > 0 ? term_type(terms, kind, own[!side], rests[!side]) : rests[!side];
    return bind(terms, rests[side], more);
  }
  Term *tail = rests[0] && rests[1] ? term_variable(terms) : NULL;
  for (int side = 0; side < 2; side++) {
    if (rests[side] && !bind(terms, rests[side], term_type(terms, kind, own[!side], tail)))
      return false;
  }
  return true;
}

static bool unify_rows(Terms *terms, Term *expected, Term *found, uint32_t depth) {
  Arena *arena = terms->spec->arena;
  Term *rests[2];
  TermParts rows[2] = {term_row(terms, expected, &rests[0]), term_row(terms, found, &rests[1])};
  TermParts own[2] = {{0}, {0}};
  TermParts shared = {0};
  for (uint32_t at[2] = {0, 0}; at[0] < rows[0].count || at[1] < rows[1].count;) {
    int order = (at[0] == rows[0].count) - (at[1] == rows[1].count);
    if (order == 0 && expected->kind != TYPE_TUPLE)
      order = compare_parts(&rows[0].items[at[0]], &rows[1].items[at[1]]);
    if (order <= 0) ARENA_PUSH(arena, *(order == 0 ? &shared : &own[0]), rows[0].items[at[0]++]);
    if (order >= 0) ARENA_PUSH(arena, *(order == 0 ? &shared : &own[1]), rows[1].items[at[1]++]);
  }
  // Tails go first, while they are still unbound: unifying the parts may bind them.
  if (!close_rows(terms, expected->kind, rests, own)) return false;
  for (uint32_t i = 0; i < shared.count; i += 2) {
    if (!unify(terms, shared.items[i].term, shared.items[i + 1].term, depth + 1)) return false;
  }
  return true;
}

static bool unify(Terms *terms, Term *expected, Term *found, uint32_t depth) {
  charge(terms, depth);
  Term *a = term_expand(expected);
  Term *b = term_expand(found);
  if (a == b) return true;
  if (a->form == TERM_VARIABLE) return bind(terms, a, follow(found));
  if (b->form == TERM_VARIABLE) return bind(terms, b, follow(expected));
  if (a->kind != b->kind || a->name != b->name) return false;
  if (a->kind >= TYPE_TUPLE && a->kind <= TYPE_SUM) return unify_rows(terms, a, b, depth);
  if (a->parts.count != b->parts.count) {
    terms->clash = "the operators differ in their number of parameters";
    return false;
  }
  for (uint32_t i = 0; i < a->parts.count; i++) {
    if (!unify(terms, a->parts.items[i].term, b->parts.items[i].term, depth + 1)) return false;
  }
  return true;
}

bool term_unify(Terms *terms, Term *expected, Term *found) {
  terms->clash = NULL;
  return unify(terms, expected, found, 0);
}

static void make_generic(Terms *terms, Term *variable, void *data) {
  Decl *decl = data;
  if (variable->level <= terms->level || variable->owner) return;
  variable->owner = decl;
  variable->index = decl->generics.count;
  ARENA_PUSH(terms->spec->arena, decl->generics, variable);
}

void term_generalise(Terms *terms, Decl *decl) {
  terms->mark++;
  each_variable(terms, decl->type, 0, make_generic, decl);
}

static Term *copy(Terms *terms, Term *term, const Decl *decl, Term *const *arguments,
                  uint32_t depth) {
  term = follow(term);
  if (term->is_ground) return term;
  if (term->form == TERM_VARIABLE) return term->owner == decl ? arguments[term->index] : term;
  if (term->mark == terms->mark) return term->copy;
  charge(terms, depth);
  TermParts parts = term->parts;
  parts.items = arena_copy(terms->spec->arena, parts.items, parts.count, sizeof(TermPart));
  parts.capacity = parts.count;
  for (uint32_t i = 0; i < parts.count; i++) {
    parts.items[i].term = copy(terms, parts.items[i].term, decl, arguments, depth + 1);
  }
  Term *next = term->form == TERM_ALIAS ? term->link : term->rest;
  if (next) next = copy(terms, next, decl, arguments, depth + 1);
  term->mark = terms->mark;
  term->copy = term->form == TERM_ALIAS && next ? term_alias(terms, term->name, parts, next)
                                                : term_type(terms, term->kind, parts, next);
  return term->copy;
}

Term *term_substitute(Terms *terms, const Decl *decl, Term *const *arguments) {
  if (decl->generics.count == 0) return decl->type;
  terms->mark++;
  return copy(terms, decl->type, decl, arguments, 0);
}
