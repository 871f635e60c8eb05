// Equality, and the order in which the evaluators walk a set.
#include "symbolic/sym.h"

#include "value/set.h"

enum { MOST_SORTED = 40 };

static bool is_boolean(const Sym *a, const Sym *b) {
  return a->kind == SYM_BOOL || b->kind == SYM_BOOL;
}

static bool is_arithmetic(const Sym *a, const Sym *b) {
  return a->kind == SYM_INT || b->kind == SYM_INT;
}

// For cases and variants.
static Smt equal_cases(Syms *s, const Sym *a, const Sym *b) {
  Smt equal = SMT_FALSE;
  uint32_t base = s->stack.count;
  for (const Part *part = a->parts; part < a->parts + a->count; part++) {
    sym_push_matches(s, b, part->key);
    if (s->stack.count == base) continue;
    Part match = s->stack.items[--s->stack.count];
    Smt both = smt_and(s->smts, part->guard, match.guard);
    if (part->value && both != SMT_FALSE)
      both = smt_and(s->smts, both, sym_equal(s, part->value, match.value));
    equal = smt_or(s->smts, equal, both);
  }
  return equal;
}

static Smt equal_in_order(Syms *s, const Sym *a, const Sym *b) {
  Smt equal = a->length ? sym_equal(s, a->length, b->length) : SMT_TRUE;
  for (uint32_t i = 0; i < MIN(a->count, b->count) && equal != SMT_FALSE; i++) {
    Smt counts = a->length ? sym_reaches(s, a, i) : SMT_TRUE;
    equal = smt_and(s->smts, equal,
                    smt_implies(s->smts, counts, sym_equal(s, sym_part(a, i), sym_part(b, i))));
  }
  return equal;
}

static Smt equal_maps(Syms *s, const Sym *a, const Sym *b) {
  const Sym *keys = sym_keys(s, a);
  Smt equal = sym_equal(s, keys, sym_keys(s, b));
  uint32_t base = s->stack.count;
  for (const Part *part = a->parts; part < a->parts + a->count && equal != SMT_FALSE; part++) {
    for (sym_push_matches(s, b, part->key); s->stack.count > base;) {
      Part match = s->stack.items[--s->stack.count];
      Smt both = smt_and(s->smts, part->guard, match.guard);
      equal = smt_and(s->smts, equal,
                      smt_implies(s->smts, both, sym_equal(s, part->value, match.value)));
    }
  }
  return equal;
}

static Smt equal_collections(Syms *s, const Sym *a, const Sym *b) {
  const Sym *x = sym_open(s, a);
  if (x->kind == SYM_MAP) return equal_maps(s, x, sym_open(s, b));
  if (x->kind == SYM_LIST) return equal_in_order(s, x, sym_open(s, b));
  Smt within = sym_is_subset(s, a, b);
  return within == SMT_FALSE ? within : smt_and(s->smts, within, sym_is_subset(s, b, a));
}

Smt sym_equal(Syms *s, const Sym *a, const Sym *b) {
  if (a == b) return SMT_TRUE;
  if (sym_is_known(a) && sym_is_known(b)) return values_equal(s->values, a->word, b->word);
  if (sym_is_known(b)) return sym_equal(s, b, a);
  if (is_boolean(a, b)) return smt_iff(s->smts, sym_truth(a), sym_truth(b));
  if (is_arithmetic(a, b)) {
    Smt left = sym_term(s, a);
    return smt_equal(s->smts, left, sym_term(s, b));
  }
  if (b->kind <= SYM_VARIANT) return equal_cases(s, sym_open(s, a), b);
  if (b->kind == SYM_TUPLE || b->kind == SYM_RECORD) return equal_in_order(s, sym_open(s, a), b);
  const Sym *equal = table_get(&s->equal, a, b);
  if (!equal) equal = sym_bool(s, equal_collections(s, a, b));
  table_put(s->arena, &s->equal, a, b, (void *)equal);
  return sym_truth(equal);
}

// For cases and variants. Built from whichever side is smaller, so that a certainty shows as one.
static Smt less_cases(Syms *s, const Sym *a, const Sym *b) {
  Smts *smts = s->smts;
  Smt less = SMT_FALSE;
  Smt no_less = SMT_FALSE;
  Smt above = SMT_FALSE; // b's key is beyond that of the part at hand
  uint32_t j = b->count;
  for (uint32_t i = a->count; i-- > 0;) {
    const Part *part = &a->parts[i];
    for (; j > 0 && value_compare(s->values, b->parts[j - 1].key->word, part->key->word) > 0; j--)
      above = j == 1 ? SMT_TRUE : smt_or(smts, above, b->parts[j - 1].guard);
    Smt is_less = above;
    if (part->value && j > 0 && b->parts[j - 1].key == part->key) {
      Smt by_payload = sym_less(s, part->value, sym_part(b, j - 1));
      is_less = smt_or(smts, above, smt_and(smts, b->parts[j - 1].guard, by_payload));
    }
    less = smt_or(smts, less, smt_and(smts, part->guard, is_less));
    no_less = smt_or(smts, no_less, smt_and(smts, part->guard, smt_not(is_less)));
  }
  return no_less == SMT_FALSE ? SMT_TRUE : less;
}

// `tie` decides between equal values.
static Smt less_or(Syms *s, const Sym *a, const Sym *b, Smt tie) {
  Smt less = sym_less(s, a, b);
  if (tie == SMT_FALSE) return less;
  return smt_or(s->smts, less, smt_and(s->smts, sym_equal(s, a, b), tie));
}

static Smt less_in_order(Syms *s, const Sym *a, const Sym *b) {
  Smt less = SMT_FALSE;
  for (uint32_t i = MIN(a->count, b->count); i-- > 0;) {
    less = less_or(s, sym_part(a, i), sym_part(b, i), less);
    if (a->length) less = smt_and(s->smts, less, sym_reaches(s, a, i));
  }
  return a->length ? less_or(s, a->length, b->length, less) : less;
}

// The keys of a set or a map, or a map's values, in the order of the keys.
static const Sym *sorted_list(Syms *s, const Sym *collection, bool of_keys) {
  const Sym *list = sym_empty(s, SYM_LIST);
  uint32_t base = s->stack.count;
  sym_push_sorted(s, collection);
  for (uint32_t i = base; i < s->stack.count; i++) {
    Part part = s->stack.items[i];
    list = sym_append(s, part.guard, list, of_keys ? part.key : part.value);
  }
  s->stack.count = base;
  return list;
}

static Smt less_sorted(Syms *s, const Sym *a, const Sym *b, bool of_keys, Smt tie) {
  const Sym *left = sorted_list(s, a, of_keys);
  return less_or(s, left, sorted_list(s, b, of_keys), tie);
}

Smt sym_less(Syms *s, const Sym *a, const Sym *b) {
  if (a == b) return SMT_FALSE;
  if (sym_is_known(a) && sym_is_known(b)) return value_compare(s->values, a->word, b->word) < 0;
  if (is_boolean(a, b)) return smt_and(s->smts, smt_not(sym_truth(a)), sym_truth(b));
  if (is_arithmetic(a, b)) {
    Smt left = sym_term(s, a);
    return smt_not(smt_at_most(s->smts, sym_term(s, b), left));
  }
  a = sym_open(s, a);
  b = sym_open(s, b);
  if (a->kind <= SYM_VARIANT) return less_cases(s, a, b);
  if (a->kind == SYM_MAP) return less_sorted(s, a, b, true, less_sorted(s, a, b, false, SMT_FALSE));
  if (a->kind == SYM_SET || a->kind == SYM_LAZY) return less_sorted(s, a, b, true, SMT_FALSE);
  return less_in_order(s, a, b);
}

static Part choose_part(Syms *s, Smt condition, Part a, Part b) {
  a.guard = smt_choose_bool(s->smts, condition, a.guard, b.guard);
  a.key = sym_merge(s, condition, a.key, b.key);
  if (a.value) a.value = sym_merge(s, condition, a.value, b.value);
  return a;
}

// Each unknown key is inserted among the others by a chain of exchanges.
void sym_push_sorted(Syms *s, const Sym *collection) {
  if (collection->kind != SYM_MAP) collection = sym_distinct(s, collection);
  if (collection->known < collection->count && collection->count > MOST_SORTED)
    sym_refuse(s, "the order of more than 40 members that are not known in advance");
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < collection->count; i++) {
    Part carried = collection->parts[i];
    for (uint32_t at = base; at < base + i && i >= collection->known; at++) {
      Part placed = s->stack.items[at];
      Smt both = smt_and(s->smts, carried.guard, placed.guard);
      Smt swaps = smt_and(s->smts, both, sym_less(s, carried.key, placed.key));
      Part lesser = choose_part(s, swaps, carried, placed);
      carried = choose_part(s, swaps, placed, carried);
      s->stack.items[at] = lesser;
    }
    sym_push(s, carried);
  }
}

void sym_shuffle(Syms *s, uint32_t base) {
  uint32_t end = s->stack.count;
  if (end - base > MOST_SORTED) sym_refuse(s, "every order of more than 40 members");
  for (uint32_t i = base + 1; i < end; i++) {
    for (uint32_t at = i; at > base; at--) {
      Part earlier = s->stack.items[at - 1];
      Part later = s->stack.items[at];
      Smt swaps = sym_choose_bool(s, "order");
      Part first = choose_part(s, swaps, later, earlier);
      Part second = choose_part(s, swaps, earlier, later);
      s->stack.items[at - 1] = first;
      s->stack.items[at] = second;
    }
  }
}
