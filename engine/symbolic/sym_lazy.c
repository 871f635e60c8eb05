// Ranges, powersets, products, and sets of maps and lists: what they answer unlisted, and listing.
#include "symbolic/sym.h"

#include "value/set.h"

const Sym *sym_as_lazy(Syms *s, const Sym *set) {
  return set->kind == SYM_LAZY || (sym_is_known(set) && is_lazy(set->word)) ? sym_open(s, set)
                                                                            : NULL;
}

const Sym *sym_range(Syms *s, const Sym *from, const Sym *to) {
  sym_push(s, (Part){NULL, from, SMT_TRUE});
  sym_push(s, (Part){NULL, to, SMT_TRUE});
  return sym_pop(s, SYM_LAZY, KIND_RANGE, s->stack.count - 2);
}

bool sym_is_finite(Syms *s, const Sym *set) {
  if (sym_is_known(set)) return set_count(s->values, set->word) != SET_INFINITE;
  if (set->kind != SYM_LAZY || set->word == KIND_RANGE) return true;
  for (uint32_t i = 0; i < (set->word == KIND_LISTS_UP_TO ? 1 : set->count); i++) {
    if (set->word == KIND_LISTS || !sym_is_finite(s, sym_part(set, i)))
      sym_refuse(s, "a set that is infinite or not, depending on the state");
  }
  return true;
}

static Smt at_most(Syms *s, const Sym *a, const Sym *b) { return smt_not(sym_less(s, b, a)); }

// Whether the values of the open collection are each in the next operand from `first`, or in that
// one.
static Smt all_in(Syms *s, const Sym *collection, const Sym *lazy, uint32_t first) {
  Smt all = SMT_TRUE;
  for (uint32_t i = 0; i < collection->count; i++) {
    Smt is_there = collection->length ? sym_reaches(s, collection, i) : collection->parts[i].guard;
    const Sym *set = sym_part(lazy, lazy->word == KIND_PRODUCT ? i : first);
    all = smt_and(s->smts, all,
                  smt_implies(s->smts, is_there, sym_contains(s, set, sym_part(collection, i))));
  }
  return all;
}

// A negative bound on the length counts as 0.
static const Sym *longest_of(Syms *s, const Sym *lists) {
  const Sym *zero = sym_small(s, 0);
  return sym_merge(s, sym_less(s, sym_part(lists, 1), zero), zero, sym_part(lists, 1));
}

Smt lazy_contains(Syms *s, const Sym *lazy, const Sym *member) {
  Smt first = SMT_TRUE;
  switch (lazy->word) {
  case KIND_RANGE:
    first = at_most(s, sym_part(lazy, 0), member);
    return smt_and(s->smts, first, at_most(s, member, sym_part(lazy, 1)));
  case KIND_NATS: return at_most(s, sym_small(s, 0), member);
  case KIND_INTS: return SMT_TRUE;
  case KIND_POWERSET: return sym_is_subset(s, member, sym_part(lazy, 0));
  case KIND_MAPS: first = sym_equal(s, sym_keys(s, member), sym_part(lazy, 0)); break;
  case KIND_LISTS_UP_TO:
    first = at_most(s, sym_open(s, member)->length, longest_of(s, lazy));
    break;
  default: break;
  }
  return smt_and(s->smts, first, all_in(s, sym_open(s, member), lazy, lazy->word == KIND_MAPS));
}

const Sym *lazy_size(Syms *s, const Sym *lazy) {
  const Sym *zero = sym_small(s, 0);
  const Sym *one = sym_small(s, 1);
  if (lazy->word == KIND_RANGE) {
    const Sym *size = sym_add(s, sym_subtract(s, sym_part(lazy, 1), sym_part(lazy, 0)), one);
    return sym_merge(s, sym_less(s, size, zero), zero, size);
  }
  if (lazy->word == KIND_NATS || lazy->word == KIND_INTS)
    sym_refuse(s, "the size of an infinite set");
  if (lazy->word == KIND_POWERSET)
    return sym_power(s, sym_small(s, 2), sym_size(s, sym_part(lazy, 0)));
  if (lazy->word != KIND_PRODUCT) return sym_size(s, sym_listed(s, lazy));
  const Sym *size = one;
  for (uint32_t i = 0; i < lazy->count; i++)
    size = sym_multiply(s, size, sym_size(s, sym_part(lazy, i)));
  return size;
}

static void require_few(Syms *s, uint64_t count) {
  if (count > MOST_PARTS)
    sym_refuse(s, "going through a set with more than 100,000 possible members");
}

static void push_range(Syms *s, const Sym *range) {
  const Sym *from = sym_part(range, 0);
  const Sym *to = sym_part(range, 1);
  Interval whole = {sym_interval(s, from).least, sym_interval(s, to).most};
  int64_t longest = sym_interval(s, lazy_size(s, range)).most;
  // Known members are better, unless the range is short and may lie almost anywhere.
  bool slides = interval_size(whole) > MOST_INT_CASES * longest;
  int64_t count = slides ? longest : interval_size(whole);
  if (count >= UNBOUNDED) sym_refuse(s, "going through a range whose length has no known bound");
  require_few(s, (uint64_t)MAX(count, 0));
  for (int64_t i = 0; i < count; i++) {
    const Sym *member = slides ? sym_add(s, from, sym_small(s, i)) : sym_small(s, whole.least + i);
    sym_push_member(s, lazy_contains(s, range, member), member);
  }
}

// The parts from `base` up are members under construction. Pushes each with one more choice made.
typedef const Sym *(*Extend)(Syms *s, const Sym *member, const Part *place, const Sym *choice);

// Where `place` is absent, each member stays as it is; with `is_optional`, also where it is there.
static void extend_all(Syms *s, uint32_t base, Extend extend, Part place, const Sym *choices,
                       bool is_optional) {
  uint32_t top = s->stack.count;
  require_few(s, (uint64_t)(top - base) * (choices->count + 1));
  for (uint32_t i = base; i < top; i++) {
    Part member = s->stack.items[i];
    Smt has_place = smt_and(s->smts, member.guard, place.guard);
    for (const Part *choice = choices->parts; choice < choices->parts + choices->count; choice++) {
      const Sym *longer = extend(s, member.key, &place, choice->key);
      sym_push(s, (Part){longer, NULL, smt_and(s->smts, has_place, choice->guard)});
    }
    if (!is_optional)
      s->stack.items[i].guard = smt_and(s->smts, member.guard, smt_not(place.guard));
  }
  uint32_t kept = base;
  for (uint32_t i = base; i < s->stack.count; i++) {
    if (s->stack.items[i].guard != SMT_FALSE) s->stack.items[kept++] = s->stack.items[i];
  }
  s->stack.count = kept;
}

static const Sym *with_member(Syms *s, const Sym *set, const Part *place, const Sym *member) {
  (void)place;
  sym_push(s, (Part){member, NULL, SMT_TRUE});
  return sym_union(s, set, sym_pop(s, SYM_SET, 0, s->stack.count - 1));
}

static const Sym *with_entry(Syms *s, const Sym *map, const Part *place, const Sym *value) {
  return sym_put(s, SMT_TRUE, map, place->key, value, true);
}

static const Sym *with_item(Syms *s, const Sym *list, const Part *place, const Sym *item) {
  (void)place;
  return sym_append(s, SMT_TRUE, list, item);
}

static void push_tuples(Syms *s, const Sym *product) {
  uint32_t base = s->stack.count;
  sym_push(s, (Part){sym_empty(s, SYM_LIST), NULL, SMT_TRUE});
  for (uint32_t i = 0; i < product->count; i++)
    extend_all(s, base, with_item, (Part){.guard = SMT_TRUE}, sym_listed(s, sym_part(product, i)),
               false);
  for (uint32_t i = base, top = s->stack.count; i < top; i++) {
    const Sym *items = sym_open(s, s->stack.items[i].key);
    for (uint32_t j = 0; j < items->count; j++) sym_push(s, items->parts[j]);
    const Sym *tuple = sym_pop(s, SYM_TUPLE, 0, top);
    s->stack.items[i].key = tuple;
  }
}

static void push_lists(Syms *s, const Sym *lists) {
  const Sym *longest = longest_of(s, lists);
  const Sym *items = sym_listed(s, sym_part(lists, 0));
  const Sym *layer = sym_empty(s, SYM_LIST);
  require_few(s, (uint64_t)sym_interval(s, longest).most);
  for (int64_t length = 0; length <= sym_interval(s, longest).most; length++) {
    uint32_t base = s->stack.count;
    sym_push(s, (Part){layer, NULL, at_most(s, sym_small(s, length), longest)});
    for (int64_t i = 0; i < length; i++)
      extend_all(s, base, with_item, (Part){.guard = SMT_TRUE}, items, false);
  }
}

static void push_subsets_or_maps(Syms *s, const Sym *lazy) {
  uint32_t base = s->stack.count;
  bool are_maps = lazy->word == KIND_MAPS;
  const Sym *keys = sym_distinct(s, sym_part(lazy, 0));
  sym_push(s, (Part){sym_empty(s, are_maps ? SYM_MAP : SYM_SET), NULL, SMT_TRUE});
  for (const Part *key = keys->parts; key < keys->parts + keys->count; key++) {
    const Sym *choices =
        are_maps ? sym_part(lazy, 1) : with_member(s, sym_empty(s, SYM_SET), NULL, key->key);
    extend_all(s, base, are_maps ? with_entry : with_member, *key, sym_listed(s, choices),
               !are_maps);
  }
}

const Sym *sym_listed(Syms *s, const Sym *set) {
  if (!sym_as_lazy(s, set)) return sym_open(s, set);
  if (!sym_is_finite(s, set)) sym_refuse(s, "going through an infinite set");
  if (sym_is_known(set)) {
    require_few(s, set_count(s->values, set->word));
    return sym_open(s, sym_settle(s, set));
  }
  const Sym *listed = table_get(&s->listed, set, NULL);
  if (listed) return listed;
  uint32_t base = s->stack.count;
  switch (set->word) {
  case KIND_RANGE: push_range(s, set); break;
  case KIND_PRODUCT: push_tuples(s, set); break;
  case KIND_LISTS_UP_TO: push_lists(s, set); break;
  default: push_subsets_or_maps(s, set);
  }
  listed = sym_open(s, sym_pop(s, SYM_SET, 0, base));
  table_put(s->arena, &s->listed, set, NULL, (void *)listed);
  return listed;
}
