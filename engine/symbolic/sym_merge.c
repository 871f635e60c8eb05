// One value that stands for either of two, and the reverse: a value as its known alternatives.
#include "symbolic/sym.h"

// Either part may be missing.
static void push_either(Syms *s, Smt condition, const Part *a, const Part *b) {
  Part part = a ? *a : *b;
  part.guard =
      smt_choose_bool(s->smts, condition, a ? a->guard : SMT_FALSE, b ? b->guard : SMT_FALSE);
  if (a && b) part.key = sym_merge(s, condition, a->key, b->key);
  if (a && b && a->value) part.value = sym_merge(s, condition, a->value, b->value);
  sym_push(s, part);
}

static const Part *find_unknown(const Sym *collection, const Sym *key) {
  for (uint32_t i = collection->known; i < collection->count; i++) {
    if (collection->parts[i].key == key) return &collection->parts[i];
  }
  return NULL;
}

// Members that only one side has share a place, so that a set grows by one place for each step, not
// by one for each action.
static void push_unknown_keys(Syms *s, Smt condition, const Sym *a, const Sym *b) {
  uint32_t j = b->known;
  for (uint32_t i = a->known; i < a->count; i++) {
    const Part *partner = find_unknown(b, a->parts[i].key);
    while (!partner && j < b->count) {
      if (!find_unknown(a, b->parts[j++].key)) partner = &b->parts[j - 1];
    }
    push_either(s, condition, &a->parts[i], partner);
  }
  for (; j < b->count; j++) {
    if (!find_unknown(a, b->parts[j].key)) push_either(s, condition, NULL, &b->parts[j]);
  }
}

static const Sym *merge_keyed(Syms *s, Smt condition, const Sym *a, const Sym *b) {
  uint32_t base = s->stack.count;
  for (uint32_t i = 0, j = 0; i < a->known || j < b->known;) {
    int order = i == a->known ? 1 : -1;
    if (i < a->known && j < b->known)
      order = value_compare(s->values, a->parts[i].key->word, b->parts[j].key->word);
    push_either(s, condition, order <= 0 ? &a->parts[i] : NULL, order >= 0 ? &b->parts[j] : NULL);
    i += order <= 0;
    j += order >= 0;
  }
  push_unknown_keys(s, condition, a, b);
  return sym_pop(s, a->kind, 0, base);
}

static const Sym *merge_in_order(Syms *s, Smt condition, const Sym *a, const Sym *b) {
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < MAX(a->count, b->count); i++) {
    const Sym *left = sym_part(i < a->count ? a : b, i);
    const Sym *right = sym_part(i < b->count ? b : a, i);
    sym_push(s, (Part){NULL, sym_merge(s, condition, left, right), SMT_TRUE});
  }
  if (a->kind != SYM_LIST) return sym_pop(s, a->kind, a->word, base);
  return sym_pop_list(s, sym_merge(s, condition, a->length, b->length), base);
}

static const Sym *merge_integers(Syms *s, Smt condition, const Sym *a, const Sym *b) {
  if (a->kind != SYM_INT && b->kind != SYM_INT) {
    const Sym *cases = merge_keyed(s, condition, sym_open(s, a), sym_open(s, b));
    if (cases->count <= MAX(s->most_int_cases, MAX(a->count, b->count))) return cases;
  }
  Smt left = sym_term(s, a);
  return sym_int(s, smt_choose_int(s->smts, condition, left, sym_term(s, b)));
}

const Sym *sym_merge(Syms *s, Smt condition, const Sym *a, const Sym *b) {
  if (a == b || condition <= SMT_TRUE) return condition == SMT_TRUE ? a : b;
  if (a->kind == SYM_BOOL || (sym_is_known(a) && kind_of(s->values, a->word) == KIND_BOOL))
    return sym_bool(s, smt_choose_bool(s->smts, condition, sym_truth(a), sym_truth(b)));
  if (sym_is_integer(s, a)) return merge_integers(s, condition, a, b);
  const Sym *x = sym_open(s, a);
  const Sym *y = sym_open(s, b);
  if (x->kind != y->kind || x->word != y->word) {
    x = sym_listed(s, a);
    y = sym_listed(s, b);
  }
  return (x->kind <= SYM_MAP ? merge_keyed : merge_in_order)(s, condition, x, y);
}

// Replaces the alternatives from `base` up by those with each alternative for item `index`.
static bool vary_item(Syms *s, uint32_t base, uint32_t index, const Sym *item) {
  uint32_t top = s->stack.count;
  for (uint32_t i = base; i < top; i++) {
    for (uint32_t j = 0; j < item->count; j++) {
      Smt guard = smt_and(s->smts, s->stack.items[i].guard, item->parts[j].guard);
      if (guard == SMT_FALSE) continue;
      if (s->stack.count - top == s->most_alternatives) return false;
      Value whole =
          value_replace(s->values, s->stack.items[i].key->word, index, item->parts[j].key->word);
      sym_push(s, (Part){sym_value(s, whole), NULL, guard});
    }
  }
  for (uint32_t i = top; i < s->stack.count; i++)
    s->stack.items[base + i - top] = s->stack.items[i];
  s->stack.count -= top - base;
  return true;
}

// For a tuple or a record, or one case of a variant.
static bool push_combinations(Syms *s, Smt guard, Kind kind, Value shape, const Part *parts,
                              uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (!sym_cases(s, parts[i].value)) return false;
  }
  uint32_t first = s->values->stack.count;
  for (uint32_t i = 0; i < count; i++)
    value_push(s->values, sym_cases(s, parts[i].value)->parts[0].key->word);
  uint32_t base = s->stack.count;
  sym_push(s, (Part){sym_value(s, value_pop(s->values, kind, shape, first)), NULL, guard});
  for (uint32_t i = 0; i < count; i++) {
    if (!sym_is_known(parts[i].value) && !vary_item(s, base, i, sym_cases(s, parts[i].value)))
      return false;
  }
  return true;
}

static bool push_alternatives(Syms *s, const Sym *sym) {
  switch (sym->kind) {
  case SYM_BOOL:
    sym_push(s, (Part){sym_bool(s, SMT_FALSE), NULL, smt_not(sym->word)});
    sym_push(s, (Part){sym_bool(s, SMT_TRUE), NULL, sym->word});
    return true;
  case SYM_INT: {
    Interval interval = sym_interval(s, sym);
    if (interval_size(interval) > s->most_int_cases) return false;
    for (int64_t n = interval.least; n <= interval.most; n++)
      sym_push(s, (Part){sym_small(s, n), NULL, sym_equal(s, sym, sym_small(s, n))});
    return true;
  }
  case SYM_VARIANT:
    for (const Part *part = sym->parts; part < sym->parts + sym->count; part++) {
      if (!push_combinations(s, part->guard, KIND_VARIANT, part->key->word, part, 1)) return false;
    }
    return true;
  case SYM_TUPLE:
  case SYM_RECORD:
    return push_combinations(s, SMT_TRUE, sym->kind == SYM_TUPLE ? KIND_TUPLE : KIND_RECORD,
                             sym->word, sym->parts, sym->count);
  default: return false;
  }
}

const Sym *sym_cases(Syms *s, const Sym *sym) {
  if (sym->kind == SYM_CASES) return sym;
  const void *found = table_get(&s->cases, sym, NULL);
  if (found) return found == s ? NULL : found;
  uint32_t base = s->stack.count;
  const Sym *cases = sym;
  if (!sym_is_known(sym)) {
    bool are_few = push_alternatives(s, sym) && s->stack.count > base &&
                   s->stack.count - base <= s->most_alternatives;
    cases = are_few ? sym_pop(s, SYM_CASES, 0, base) : NULL;
    s->stack.count = base;
  }
  if (cases && sym_is_known(cases)) cases = sym_single_case(s, cases);
  table_put(s->arena, &s->cases, sym, NULL, cases ? (void *)cases : s);
  return cases;
}
