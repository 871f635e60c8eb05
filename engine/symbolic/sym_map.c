// Maps. Of the entries whose guards hold, no two have equal keys.
#include "symbolic/sym.h"

const Sym *sym_keys(Syms *s, const Sym *map) {
  map = sym_open(s, map);
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < map->count; i++)
    sym_push(s, (Part){map->parts[i].key, NULL, map->parts[i].guard});
  return sym_pop(s, SYM_SET, 0, base);
}

static Smt has_key(Syms *s, const Sym *map, const Sym *key) {
  return sym_contains(s, sym_keys(s, map), key);
}

const Sym *sym_get(Syms *s, const Sym *map, const Sym *key) {
  key = sym_settle(s, key);
  const Sym *value = NULL;
  Smt is_there = SMT_FALSE;
  uint32_t base = s->stack.count;
  for (sym_push_matches(s, sym_open(s, map), key); s->stack.count > base;) {
    Part match = s->stack.items[--s->stack.count];
    value = value ? sym_merge(s, match.guard, match.value, value) : match.value;
    is_there = smt_or(s->smts, is_there, match.guard);
  }
  sym_fail(s, smt_not(sym_is_known(key) || is_there == SMT_TRUE ? is_there : has_key(s, map, key)));
  return value;
}

const Sym *sym_put(Syms *s, Smt guard, const Sym *map, const Sym *key, const Sym *value,
                   bool adds) {
  key = sym_settle(s, key);
  value = sym_settle(s, value);
  const Sym *keys = sym_keys(s, map);
  if (!adds) sym_fail(s, smt_not(sym_contains(s, keys, key)));
  map = sym_open(s, map);
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < map->count; i++) {
    Part part = map->parts[i];
    part.value =
        sym_merge(s, smt_and(s->smts, guard, sym_equal(s, part.key, key)), value, part.value);
    sym_push(s, part);
  }
  uint32_t first_new = s->stack.count;
  if (adds) sym_push_member(s, guard, key);
  for (uint32_t i = first_new; i < s->stack.count; i++) {
    Part part = s->stack.items[i];
    part.guard = smt_and(s->smts, part.guard, smt_not(sym_contains(s, keys, part.key)));
    s->stack.items[i] = (Part){part.key, value, part.guard};
  }
  return sym_pop(s, SYM_MAP, 0, base);
}

const Sym *sym_set_to_map(Syms *s, const Sym *pairs) {
  pairs = sym_distinct(s, pairs);
  const Sym *map = sym_empty(s, SYM_MAP);
  for (const Part *part = pairs->parts; part < pairs->parts + pairs->count; part++) {
    const Sym *pair = sym_open(s, part->key);
    sym_fail(s, smt_and(s->smts, part->guard, has_key(s, map, sym_part(pair, 0))));
    map = sym_put(s, part->guard, map, sym_part(pair, 0), sym_part(pair, 1), true);
  }
  return map;
}
