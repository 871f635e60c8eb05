// Sets whose members are listed. sym_lazy.c has the others.
#include "symbolic/sym.h"

#include "value/set.h"

// A member with few possible values is entered as each of them. Then a set has one Boolean for each
// value that it can hold, however long the run, and the order of its members is known.
void sym_push_member(Syms *s, Smt guard, const Sym *member) {
  member = sym_settle(s, member);
  const Sym *cases = sym_is_known(member) ? NULL : sym_cases(s, member);
  if (!cases) sym_push(s, (Part){member, NULL, guard});
  for (uint32_t i = 0; cases && i < cases->count; i++)
    sym_push(s, (Part){cases->parts[i].key, NULL, smt_and(s->smts, guard, cases->parts[i].guard)});
}

static void push_if_equal(Syms *s, Part part, const Sym *key) {
  part.guard = smt_and(s->smts, part.guard, sym_equal(s, part.key, key));
  if (part.guard != SMT_FALSE) sym_push(s, part);
}

void sym_push_matches(Syms *s, const Sym *collection, const Sym *key) {
  uint32_t from = 0;
  for (uint32_t to = collection->known; sym_is_known(key) && from < to;) {
    uint32_t middle = from + (to - from) / 2;
    int order = value_compare(s->values, collection->parts[middle].key->word, key->word);
    if (order == 0) sym_push(s, collection->parts[middle]);
    if (order <= 0) from = middle + 1;
    if (order >= 0) to = middle;
  }
  for (uint32_t i = sym_is_known(key) ? collection->known : 0; i < collection->count; i++)
    push_if_equal(s, collection->parts[i], key);
}

// Says "none of the cases that are outside" where that is shorter, so that a certainty shows as
// one.
static Smt contains_case(Syms *s, const Sym *set, const Sym *cases) {
  Smt inside = SMT_FALSE;
  Smt outside = SMT_FALSE;
  uint32_t certain = 0;
  for (const Part *part = cases->parts; part < cases->parts + cases->count; part++) {
    Smt is_in = sym_contains(s, set, part->key);
    certain += is_in == SMT_TRUE;
    inside = smt_or(s->smts, inside, smt_and(s->smts, part->guard, is_in));
    outside = smt_or(s->smts, outside, smt_and(s->smts, part->guard, smt_not(is_in)));
  }
  return 2 * certain > cases->count ? smt_not(outside) : inside;
}

Smt sym_contains(Syms *s, const Sym *set, const Sym *member) {
  member = sym_settle(s, member);
  if (sym_is_known(set) && sym_is_known(member))
    return set_contains(s->values, set->word, member->word);
  const Sym *lazy = sym_as_lazy(s, set);
  if (lazy) return lazy_contains(s, lazy, member);
  const Sym *cases = sym_is_known(member) ? NULL : sym_cases(s, member);
  if (cases) return contains_case(s, set, cases);
  Smt found = SMT_FALSE;
  uint32_t base = s->stack.count;
  for (sym_push_matches(s, sym_open(s, set), member); s->stack.count > base;)
    found = smt_or(s->smts, found, s->stack.items[--s->stack.count].guard);
  return found;
}

// The members of `a` for which being in `b` is as `wanted`.
static const Sym *keep_members(Syms *s, const Sym *a, const Sym *b, bool wanted) {
  a = sym_listed(s, a);
  uint32_t base = s->stack.count;
  for (const Part *part = a->parts; part < a->parts + a->count; part++) {
    Smt is_in = sym_contains(s, b, part->key);
    sym_push(
        s, (Part){part->key, NULL, smt_and(s->smts, part->guard, wanted ? is_in : smt_not(is_in))});
  }
  return sym_pop(s, SYM_SET, 0, base);
}

static bool is_range(const Sym *lazy) { return lazy && lazy->word == KIND_RANGE; }

static Smt is_range_within(Syms *s, const Sym *range, const Sym *b) {
  if (!sym_as_lazy(s, b)) {
    const Sym *shared = sym_size(s, keep_members(s, b, range, true));
    return sym_equal(s, shared, lazy_size(s, range));
  }
  Smt has_first = sym_contains(s, b, sym_part(range, 0));
  Smt has_ends = smt_and(s->smts, has_first, sym_contains(s, b, sym_part(range, 1)));
  return smt_or(s->smts, has_ends, sym_less(s, sym_part(range, 1), sym_part(range, 0)));
}

Smt sym_is_subset(Syms *s, const Sym *a, const Sym *b) {
  if (sym_is_known(a) && sym_is_known(b)) return set_is_subset(s->values, a->word, b->word);
  if (sym_is_known(a) && !sym_as_lazy(s, b) && set_count(s->values, a->word) > b->count)
    return SMT_FALSE;
  if (is_range(sym_as_lazy(s, a))) return is_range_within(s, sym_as_lazy(s, a), b);
  a = sym_listed(s, a);
  Smt within = SMT_TRUE;
  for (const Part *part = a->parts; part < a->parts + a->count && within != SMT_FALSE; part++)
    within =
        smt_and(s->smts, within, smt_implies(s->smts, part->guard, sym_contains(s, b, part->key)));
  return within;
}

const Sym *sym_distinct(Syms *s, const Sym *set) {
  set = sym_listed(s, set);
  if (set->known == set->count) return set;
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < set->count; i++) {
    Part part = set->parts[i];
    for (uint32_t j = 0; j < i && i >= set->known; j++) {
      Smt repeats =
          smt_and(s->smts, set->parts[j].guard, sym_equal(s, set->parts[j].key, part.key));
      part.guard = smt_and(s->smts, part.guard, smt_not(repeats));
    }
    sym_push(s, part);
  }
  return sym_open(s, sym_pop(s, SYM_SET, 0, base));
}

const Sym *sym_size(Syms *s, const Sym *set) {
  if (sym_is_known(set) && sym_is_finite(s, set))
    return sym_value(s, set_size(s->values, set->word));
  if (sym_as_lazy(s, set)) return lazy_size(s, sym_as_lazy(s, set));
  set = sym_distinct(s, set);
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < set->count; i++) sym_push(s, set->parts[i]);
  return sym_pop_count(s, base);
}

static void push_members(Syms *s, Smt guard, const Sym *set) {
  set = sym_listed(s, set);
  for (const Part *part = set->parts; part < set->parts + set->count; part++)
    sym_push(s, (Part){part->key, NULL, smt_and(s->smts, guard, part->guard)});
}

const Sym *sym_union(Syms *s, const Sym *a, const Sym *b) {
  uint32_t base = s->stack.count;
  push_members(s, SMT_TRUE, a);
  push_members(s, SMT_TRUE, b);
  return sym_pop(s, SYM_SET, 0, base);
}

const Sym *sym_intersect(Syms *s, const Sym *a, const Sym *b) {
  const Sym *x = sym_as_lazy(s, a);
  const Sym *y = sym_as_lazy(s, b);
  if (is_range(x) && is_range(y)) {
    const Sym *from =
        sym_merge(s, sym_less(s, sym_part(x, 0), sym_part(y, 0)), sym_part(y, 0), sym_part(x, 0));
    const Sym *to =
        sym_merge(s, sym_less(s, sym_part(x, 1), sym_part(y, 1)), sym_part(x, 1), sym_part(y, 1));
    return sym_range(s, from, to);
  }
  bool walks_b = x && (!y || !sym_is_finite(s, a));
  return keep_members(s, walks_b ? b : a, walks_b ? a : b, true);
}

const Sym *sym_exclude(Syms *s, const Sym *a, const Sym *b) { return keep_members(s, a, b, false); }

const Sym *sym_flatten(Syms *s, const Sym *sets) {
  sets = sym_listed(s, sets);
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < sets->count; i++)
    push_members(s, sets->parts[i].guard, sets->parts[i].key);
  return sym_pop(s, SYM_SET, 0, base);
}

const Sym *sym_extreme(Syms *s, const Sym *set, bool is_greatest) {
  const Sym *lazy = sym_as_lazy(s, set);
  if (is_range(lazy)) {
    sym_fail(s, sym_less(s, sym_part(lazy, 1), sym_part(lazy, 0)));
    return sym_part(lazy, is_greatest);
  }
  set = sym_listed(s, set);
  const Sym *best = NULL;
  Smt has_any = SMT_FALSE;
  // The known members from the worst on, and then the others.
  for (uint32_t i = 0; i < set->count; i++) {
    Part part = set->parts[i < set->known && !is_greatest ? set->known - 1 - i : i];
    Smt is_better = SMT_TRUE;
    if (best && i >= set->known)
      is_better = is_greatest ? sym_less(s, best, part.key) : sym_less(s, part.key, best);
    Smt replaces = smt_and(s->smts, part.guard, smt_implies(s->smts, has_any, is_better));
    best = best ? sym_merge(s, replaces, part.key, best) : part.key;
    has_any = smt_or(s->smts, has_any, part.guard);
  }
  sym_fail(s, smt_not(has_any));
  return best;
}
