// Lists: an item for each place that one may have, and a length that says how many count.
#include "symbolic/sym.h"

const Sym *sym_empty(Syms *s, SymKind kind) {
  uint32_t base = s->stack.count;
  return kind == SYM_LIST ? sym_pop_list(s, sym_small(s, 0), base) : sym_pop(s, kind, 0, base);
}

Smt sym_reaches(Syms *s, const Sym *list, uint32_t index) {
  return sym_less(s, sym_small(s, index), list->length);
}

static void push_item(Syms *s, const Sym *item) { sym_push(s, (Part){NULL, item, SMT_TRUE}); }

// The item at `index`; anything if there is none, and NULL if there is certainly none.
static const Sym *item_at(Syms *s, const Sym *list, const Sym *index) {
  const Sym *item = NULL;
  Interval indices = sym_interval(s, index);
  for (int64_t i = MAX(indices.least, 0); i <= indices.most && i < list->count; i++) {
    Smt is_it = sym_equal(s, index, sym_small(s, i));
    if (is_it != SMT_FALSE)
      item = item ? sym_merge(s, is_it, sym_part(list, (uint32_t)i), item)
                  : sym_part(list, (uint32_t)i);
  }
  return item;
}

const Sym *sym_concat(Syms *s, const Sym *a, const Sym *b) {
  a = sym_open(s, a);
  b = sym_open(s, b);
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < a->count + b->count; i++) {
    Smt is_first = i < a->count ? sym_reaches(s, a, i) : SMT_FALSE;
    const Sym *later =
        is_first == SMT_TRUE ? NULL : item_at(s, b, sym_subtract(s, sym_small(s, i), a->length));
    if (i >= a->count && !later)
      later = sym_part(b, 0); // no length that `a` may have puts one here
    push_item(s, i < a->count && later ? sym_merge(s, is_first, sym_part(a, i), later)
                 : later               ? later
                                       : sym_part(a, i));
  }
  return sym_pop_list(s, sym_add(s, a->length, b->length), base);
}

const Sym *sym_append(Syms *s, Smt guard, const Sym *list, const Sym *item) {
  item = sym_settle(s, item);
  list = sym_open(s, list);
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < list->count; i++)
    push_item(s, sym_merge(s, sym_reaches(s, list, i), sym_part(list, i), item));
  push_item(s, item);
  return sym_pop_list(
      s, sym_merge(s, guard, sym_add(s, list->length, sym_small(s, 1)), list->length), base);
}

static void require_index(Syms *s, const Sym *list, const Sym *index) {
  sym_fail(s, sym_less(s, index, sym_small(s, 0)));
  sym_fail(s, smt_not(sym_less(s, index, list->length)));
}

const Sym *sym_nth(Syms *s, const Sym *list, const Sym *index) {
  list = sym_open(s, list);
  require_index(s, list, index);
  return item_at(s, list, index);
}

const Sym *sym_replace_at(Syms *s, const Sym *list, const Sym *index, const Sym *item) {
  item = sym_settle(s, item);
  list = sym_open(s, list);
  require_index(s, list, index);
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < list->count; i++)
    push_item(s, sym_merge(s, sym_equal(s, index, sym_small(s, i)), item, sym_part(list, i)));
  return sym_pop_list(s, list->length, base);
}

const Sym *sym_slice(Syms *s, const Sym *list, const Sym *from, const Sym *to) {
  list = sym_open(s, list);
  sym_fail(s, sym_less(s, from, sym_small(s, 0)));
  sym_fail(s, sym_less(s, to, from));
  sym_fail(s, sym_less(s, list->length, to));
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < list->count; i++) {
    const Sym *item = item_at(s, list, sym_add(s, from, sym_small(s, i)));
    if (item) push_item(s, item);
  }
  return sym_pop_list(s, sym_subtract(s, to, from), base);
}

const Sym *sym_range_list(Syms *s, const Sym *from, const Sym *to) {
  sym_fail(s, sym_less(s, to, from));
  const Sym *length = sym_subtract(s, to, from);
  int64_t longest = sym_interval(s, length).most;
  if (longest > MOST_PARTS) sym_refuse(s, "a `range` that may have more than 100,000 items");
  uint32_t base = s->stack.count;
  for (int64_t i = 0; i < longest; i++) push_item(s, sym_add(s, from, sym_small(s, i)));
  return sym_pop_list(s, length, base);
}
