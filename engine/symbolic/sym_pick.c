// Any member of a set: where the solver's variables come from.
#include "symbolic/sym.h"

enum { MOST_WAYS = 256, MOST_LISTED_RANGE = 16, LONGEST_PICKED_LIST = 100 };

// Returns false if there would be too many ways.
static bool odometer_choose(Context *cx, Odometer *odometer, Smt *cases, uint32_t count) {
  if (odometer->ways * count > MOST_WAYS) return false;
  odometer->ways *= count;
  if (odometer->at == odometer->digits.count) {
    VEC_PUSH(cx, odometer->digits, 0);
    VEC_PUSH(cx, odometer->radices, count);
  }
  for (uint32_t i = 0; i < count; i++) cases[i] = i == odometer->digits.items[odometer->at];
  odometer->at++;
  return true;
}

bool odometer_advance(Odometer *odometer) {
  Words *digits = &odometer->digits;
  while (digits->count > 0 &&
         ++digits->items[digits->count - 1] == odometer->radices.items[digits->count - 1])
    odometer->radices.count = --digits->count;
  odometer->at = 0;
  odometer->ways = 1;
  return digits->count > 0;
}

void sym_choose(Syms *s, const char *label, Smt *cases, uint32_t count) {
  if (count > MOST_GROUP_CASES) {
    Smt is_low = sym_choose_bool(s, label);
    sym_choose(s, label, cases, count / 2);
    sym_choose(s, label, cases + count / 2, count - count / 2);
    for (uint32_t i = 0; i < count; i++)
      cases[i] = smt_and(s->smts, cases[i], i < count / 2 ? is_low : smt_not(is_low));
    return;
  }
  cases[count - 1] = SMT_TRUE;
  if (count == 1 || (s->odometer && odometer_choose(s->arena->cx, s->odometer, cases, count)))
    return;
  for (uint32_t i = 0; i + 1 < count; i++)
    cases[i] = smt_variable(s->smts, SMT_BOOL_VARIABLE, label, ANY_INTEGER);
  smt_group(s->smts, cases, count);
}

Smt sym_choose_bool(Syms *s, const char *label) {
  Smt cases[2];
  if (s->odometer && odometer_choose(s->arena->cx, s->odometer, cases, 2)) return cases[0];
  return smt_variable(s->smts, SMT_BOOL_VARIABLE, label, ANY_INTEGER);
}

// One of the parts, as `cases` select, or with NULL by new choices. Halving keeps the cost of
// merging near linear.
static Part select_part(Syms *s, const char *label, const Part *parts, const Smt *cases,
                        uint32_t count) {
  Smt chosen[MOST_GROUP_CASES];
  if (count == 1) return parts[0];
  if (!cases && count <= MOST_GROUP_CASES) {
    sym_choose(s, label, chosen, count);
    cases = chosen;
  }
  uint32_t half = count / 2;
  Smt is_low = cases ? SMT_FALSE : sym_choose_bool(s, label);
  for (uint32_t i = 0; cases && i < half; i++) is_low = smt_or(s->smts, is_low, cases[i]);
  if (is_low == SMT_TRUE) return select_part(s, label, parts, cases, half);
  Part high = select_part(s, label, parts + half, cases ? cases + half : NULL, count - half);
  if (is_low == SMT_FALSE) return high;
  Part low = select_part(s, label, parts, cases, half);
  const Sym *member = sym_merge(s, is_low, low.key, high.key);
  return (Part){member, NULL, smt_choose_bool(s->smts, is_low, low.guard, high.guard)};
}

static const Sym *pick_integer(Syms *s, const char *label, const Sym *lazy, Smt *is_member) {
  Interval interval = {lazy->word == KIND_NATS ? 0 : -UNBOUNDED, UNBOUNDED};
  if (lazy->word == KIND_RANGE)
    interval = (Interval){sym_interval(s, sym_part(lazy, 0)).least,
                          sym_interval(s, sym_part(lazy, 1)).most};
  if (interval.least > interval.most) return NULL;
  const Sym *picked = NULL;
  if (interval_size(interval) <= MIN(MOST_LISTED_RANGE, s->most_int_cases)) {
    Part parts[MOST_LISTED_RANGE];
    for (int64_t n = interval.least; n <= interval.most; n++)
      parts[n - interval.least] = (Part){sym_small(s, n), NULL, SMT_TRUE};
    picked = select_part(s, label, parts, NULL, (uint32_t)interval_size(interval)).key;
  } else {
    picked = sym_int(s, smt_variable(s->smts, SMT_INT_VARIABLE, label, interval));
  }
  *is_member = lazy_contains(s, lazy, picked);
  return picked;
}

// Pushes `part` with a value picked from `set`, which is needed only where `is_needed`.
static bool push_picked(Syms *s, const char *label, Part part, const Sym *set, Smt is_needed,
                        Smt *is_member) {
  Smt is_in = SMT_FALSE;
  part.value = sym_pick(s, label, set, &is_in);
  *is_member = smt_and(s->smts, *is_member, smt_implies(s->smts, is_needed, is_in));
  if (part.value) sym_push(s, part);
  return part.value != NULL;
}

static const Sym *pick_list(Syms *s, const char *label, const Sym *lazy, Smt *is_member) {
  if (lazy->word == KIND_LISTS || sym_interval(s, sym_part(lazy, 1)).most > LONGEST_PICKED_LIST)
    sym_refuse(s, "picking a list that may have more than 100 items");
  int64_t longest = MAX(sym_interval(s, sym_part(lazy, 1)).most, 0);
  const Sym *length =
      sym_pick(s, label, sym_range(s, sym_small(s, 0), sym_small(s, longest)), is_member);
  uint32_t base = s->stack.count;
  for (int64_t i = 0; i < longest; i++) {
    push_picked(s, label, (Part){.guard = SMT_TRUE}, sym_part(lazy, 0),
                sym_less(s, sym_small(s, i), length), is_member);
  }
  const Sym *list = sym_pop_list(s, length, base);
  *is_member = smt_and(s->smts, *is_member, lazy_contains(s, lazy, list));
  return list;
}

static const Sym *pick_collection(Syms *s, const char *label, const Sym *lazy, Smt *is_member) {
  uint32_t base = s->stack.count;
  if (lazy->word == KIND_PRODUCT) {
    for (uint32_t i = 0; i < lazy->count; i++) {
      if (push_picked(s, label, (Part){.guard = SMT_TRUE}, sym_part(lazy, i), SMT_TRUE, is_member))
        continue;
      s->stack.count = base;
      return NULL;
    }
    return sym_pop(s, SYM_TUPLE, 0, base);
  }
  bool is_map = lazy->word == KIND_MAPS;
  const Sym *keys = (is_map ? sym_distinct : sym_listed)(s, sym_part(lazy, 0));
  for (const Part *key = keys->parts; key < keys->parts + keys->count; key++) {
    if (is_map) {
      push_picked(s, label, *key, sym_part(lazy, 1), key->guard, is_member);
    } else {
      sym_push(s, (Part){key->key, NULL, smt_and(s->smts, key->guard, sym_choose_bool(s, label))});
    }
  }
  return sym_pop(s, is_map ? SYM_MAP : SYM_SET, 0, base);
}

const Sym *sym_pick(Syms *s, const char *label, const Sym *set, Smt *is_member) {
  const Sym *lazy = sym_as_lazy(s, set);
  const Sym *picked = NULL;
  *is_member = SMT_TRUE;
  if (!lazy) {
    set = sym_open(s, set);
    Part part = set->count > 0 ? select_part(s, label, set->parts, NULL, set->count) : (Part){0};
    picked = part.key;
    *is_member = part.guard;
  } else if (lazy->word <= KIND_INTS) {
    picked = pick_integer(s, label, lazy, is_member);
  } else {
    picked =
        (lazy->word >= KIND_LISTS_UP_TO ? pick_list : pick_collection)(s, label, lazy, is_member);
  }
  if (!picked) *is_member = SMT_FALSE;
  return picked;
}
