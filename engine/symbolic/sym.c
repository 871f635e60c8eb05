// Building symbolic values, and taking known ones apart.
#include "symbolic/sym.h"

#include "value/set.h"

#include <string.h>

Syms *syms_new(Arena *arena, Values *values, bool splits_cases) {
  Syms *s = NEW(arena, Syms);
  *s = (Syms){.arena = arena,
              .values = values,
              .smts = NEW(arena, Smts),
              .pool = {.arena = arena},
              .most_int_cases = splits_cases ? MOST_INT_CASES : 1,
              .most_alternatives = splits_cases ? MOST_ALTERNATIVES : 2};
  smts_init(s->smts, arena, values);
  return s;
}

void sym_refuse(const Syms *s, const char *what) {
  context_raise(s->arena->cx, FAULT_UNSUPPORTED, s->values->site,
                "the symbolic engine cannot encode %s", what);
}

void sym_tick(const Syms *s) {
  context_tick(s->arena->cx);
  if (s->most_work && s->arena->cx->work > s->most_work)
    value_too_large(s->values, "the formula grows too large here");
}

void sym_fail(Syms *s, Smt condition) { s->failure = smt_or(s->smts, s->failure, condition); }

void sym_push(Syms *s, Part part) {
  sym_tick(s);
  VEC_PUSH(s->arena->cx, s->stack, part);
}

// Pops the parts from `base` up. Field by field, because padding is compared too.
static const Sym *intern(Syms *s, SymKind kind, uint32_t word, const Sym *length, uint32_t base) {
  uint32_t count = s->stack.count - base;
  if (count > MOST_PARTS) sym_refuse(s, "a collection of more than 100,000 possible members");
  size_t size = sizeof(Sym) + count * sizeof(Part);
  VEC_RESERVE(s->arena->cx, s->scratch, size);
  Sym *sym = memset(s->scratch.items, 0, size);
  sym->kind = kind;
  sym->word = word;
  sym->count = count;
  sym->length = length;
  for (uint32_t i = 0; i < count; i++) {
    const Part *part = &s->stack.items[base + i];
    sym->parts[i].key = part->key;
    sym->parts[i].value = part->value;
    sym->parts[i].guard = part->guard;
    sym->known += part->key && sym_is_known(part->key);
  }
  s->stack.count = base;
  return pool_intern(&s->pool, sym, size);
}

const Sym *sym_value(Syms *s, Value value) {
  return intern(s, SYM_VALUE, value, NULL, s->stack.count);
}

const Sym *sym_small(Syms *s, int64_t n) { return sym_value(s, small_value(n)); }

const Sym *sym_bool(Syms *s, Smt truth) {
  if (truth <= SMT_TRUE) return sym_value(s, bool_value(truth));
  return intern(s, SYM_BOOL, truth, NULL, s->stack.count);
}

const Sym *sym_int(Syms *s, Smt term) {
  Value number = smt_number_of(s->smts, term);
  return number ? sym_value(s, number) : intern(s, SYM_INT, term, NULL, s->stack.count);
}

const Sym *sym_single_case(Syms *s, const Sym *known) {
  sym_push(s, (Part){known, NULL, SMT_TRUE});
  return intern(s, SYM_CASES, 0, NULL, s->stack.count - 1);
}

static const Sym *open_value(Syms *s, const Sym *sym) {
  static const SymKind KINDS[] = {
      [KIND_TUPLE] = SYM_TUPLE, [KIND_LIST] = SYM_LIST,       [KIND_RECORD] = SYM_RECORD,
      [KIND_MAP] = SYM_MAP,     [KIND_VARIANT] = SYM_VARIANT, [KIND_SET] = SYM_SET};
  uint32_t base = s->stack.count;
  Kind kind = kind_of(s->values, sym->word);
  if (kind <= KIND_STRING) return sym_single_case(s, sym);
  const Object *object = object_of(s->values, sym->word);
  for (uint32_t i = 0; i < object->count && i <= MOST_PARTS; i++) {
    Part part = {NULL, sym_value(s, object->items[i]), SMT_TRUE};
    if (kind == KIND_SET) part = (Part){part.value, NULL, SMT_TRUE};
    if (kind == KIND_MAP) part.key = sym_value(s, object_of(s->values, object->shape)->items[i]);
    if (kind == KIND_VARIANT) part.key = sym_value(s, object->shape);
    sym_push(s, part);
  }
  if (kind > KIND_SET) return intern(s, SYM_LAZY, kind, NULL, base);
  return intern(s, KINDS[kind], kind == KIND_RECORD ? object->shape : 0,
                kind == KIND_LIST ? sym_small(s, object->count) : NULL, base);
}

const Sym *sym_open(Syms *s, const Sym *sym) {
  sym_tick(s);
  if (!sym_is_known(sym)) return sym;
  const Sym *opened = table_get(&s->opened, sym, NULL);
  if (opened) return opened;
  opened = open_value(s, sym);
  table_put(s->arena, &s->opened, sym, NULL, (void *)opened);
  return opened;
}

static bool comes_before(const Syms *s, const Part *a, const Part *b) {
  if (!sym_is_known(a->key) || !sym_is_known(b->key)) return sym_is_known(a->key);
  return value_compare(s->values, a->key->word, b->key->word) < 0;
}

// A stable merge sort of the stack's parts from `from` to `to`, with room above the stack's top.
static void sort_parts(Syms *s, uint32_t from, uint32_t to) {
  if (to - from < 2) return;
  uint32_t middle = from + (to - from) / 2;
  sort_parts(s, from, middle);
  sort_parts(s, middle, to);
  Part *parts = s->stack.items;
  if (!comes_before(s, &parts[middle], &parts[middle - 1])) return;
  Part *left = memcpy(parts + s->stack.count, parts + from, (middle - from) * sizeof *parts);
  const Part *left_end = left + (middle - from);
  for (uint32_t right = middle; left < left_end; from++)
    parts[from] = right < to && comes_before(s, &parts[right], left) ? parts[right++] : *left++;
}

// Leaves each key once, and none that is certainly absent.
static void gather_keys(Syms *s, uint32_t base) {
  VEC_RESERVE(s->arena->cx, s->stack, 2 * (size_t)s->stack.count - base);
  sort_parts(s, base, s->stack.count);
  uint32_t kept = base;
  for (uint32_t i = base; i < s->stack.count; i++) {
    Part part = s->stack.items[i];
    if (part.guard == SMT_FALSE) continue;
    uint32_t at = kept;
    while (at > base && s->stack.items[at - 1].key != part.key &&
           !sym_is_known(s->stack.items[at - 1].key))
      at--;
    if (at > base && s->stack.items[at - 1].key == part.key) {
      Part same = s->stack.items[--at];
      if (part.value) part.value = sym_merge(s, part.guard, part.value, same.value);
      part.guard = smt_or(s->smts, same.guard, part.guard);
    } else {
      at = kept++;
    }
    s->stack.items[at] = part;
  }
  s->stack.count = kept;
}

static bool are_known(const Syms *s, uint32_t base) {
  for (uint32_t i = base; i < s->stack.count; i++) {
    const Part *part = &s->stack.items[i];
    if (part->guard != SMT_TRUE || (part->key && !sym_is_known(part->key)) ||
        (part->value && !sym_is_known(part->value)))
      return false;
  }
  return true;
}

static Value pack(Syms *s, Kind kind, Value shape, uint32_t base, bool of_keys) {
  uint32_t first = s->values->stack.count;
  for (uint32_t i = base; i < s->stack.count; i++)
    value_push(s->values, (of_keys ? s->stack.items[i].key : s->stack.items[i].value)->word);
  if (kind <= KIND_SET) return value_pop(s->values, kind, shape, first);
  s->values->stack.count = first;
  return set_lazy(s->values, kind, s->values->stack.items + first, s->stack.count - base);
}

static Value known_value(Syms *s, SymKind kind, uint32_t word, uint32_t base) {
  switch (kind) {
  case SYM_CASES: return s->stack.items[base].key->word;
  case SYM_VARIANT: return pack(s, KIND_VARIANT, s->stack.items[base].key->word, base, false);
  case SYM_SET: return pack(s, KIND_SET, NO_VALUE, base, true);
  case SYM_MAP: return pack(s, KIND_MAP, pack(s, KIND_SET, NO_VALUE, base, true), base, false);
  case SYM_LIST: return pack(s, KIND_LIST, NO_VALUE, base, false);
  case SYM_TUPLE: return pack(s, KIND_TUPLE, NO_VALUE, base, false);
  case SYM_RECORD: return pack(s, KIND_RECORD, word, base, false);
  default: return pack(s, (Kind)word, NO_VALUE, base, false);
  }
}

static const Sym *finish(Syms *s, SymKind kind, uint32_t word, const Sym *length, uint32_t base) {
  if (!are_known(s, base) || (length && !sym_is_known(length)))
    return intern(s, kind, word, length, base);
  Value value = known_value(s, kind, word, base);
  s->stack.count = base;
  return sym_value(s, value);
}

const Sym *sym_pop(Syms *s, SymKind kind, uint32_t word, uint32_t base) {
  if (kind <= SYM_MAP) gather_keys(s, base);
  // With no case left the context cannot hold, and the first will do.
  if (kind <= SYM_VARIANT && s->stack.count <= base + 1) {
    s->stack.count = base + 1;
    s->stack.items[base].guard = SMT_TRUE;
  }
  return finish(s, kind, word, NULL, base);
}

const Sym *sym_pop_list(Syms *s, const Sym *length, uint32_t base) {
  Interval lengths = sym_interval(s, length);
  uint32_t count = (uint32_t)MIN(MAX(lengths.most, 0), s->stack.count - base);
  s->stack.count = base + count;
  if (count == 0 || lengths.least >= count) length = sym_small(s, count);
  return finish(s, SYM_LIST, 0, length, base);
}

const Sym *sym_settle(Syms *s, const Sym *sym) {
  if (sym_is_known(sym))
    return is_lazy(sym->word) ? sym_value(s, set_settle(s->values, sym->word)) : sym;
  if (sym->kind != SYM_LAZY) return sym;
  return sym_union(s, sym, sym_empty(s, SYM_SET));
}
