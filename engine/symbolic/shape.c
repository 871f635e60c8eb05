// Makes symbolic values of a given shape, and tests that a value fits one.
#include "symbolic/shape.h"

#include "value/set.h"

enum { MOST_OTHERS = 3, LONGEST_LIST = 12, MOST_KNOWN = 2000 };

Shape *shape_new(Arena *arena, const Type *type) {
  Shape *shape = NEW(arena, Shape);
  *shape =
      (Shape){.type = type, .limit = ANY_INTEGER, .parts = NEW_ARRAY(arena, Shape *, type->count)};
  if (type->kind == TYPE_LIST) shape->limit.least = 0;
  return shape;
}

Shape *shape_part(Arena *arena, Shape *shape, uint32_t index) {
  if (!shape->parts[index]) shape->parts[index] = shape_new(arena, type_part(shape->type, index));
  return shape->parts[index];
}

// The open value's known keys; with `certain`, those that it surely has.
static Value keys_of(Syms *s, const Sym *value, bool certain) {
  uint32_t base = s->values->stack.count;
  for (uint32_t i = 0; i < value->known; i++) {
    if (!certain || value->parts[i].guard == SMT_TRUE)
      value_push(s->values, value->parts[i].key->word);
  }
  return value_pop(s->values, KIND_SET, NO_VALUE, base);
}

static void admit_keys(Syms *s, Shape *shape, const Sym *value) {
  Value keys = keys_of(s, value, false);
  if (shape->is_seen) keys = set_union(s->values, shape->known, keys);
  if (!shape->is_seen || set_count(s->values, keys) <= MOST_KNOWN) shape->known = keys;
  shape->others = MAX(shape->others, MIN(value->count - value->known, MOST_OTHERS));
  if (value->kind != SYM_MAP) return;
  Value certain = keys_of(s, value, true);
  shape->always = shape->is_seen ? set_intersect(s->values, shape->always, certain) : certain;
}

// An end that moves once the values are no longer listed will not stop by itself.
static void admit_integer(Syms *s, Shape *shape, const Sym *value) {
  Interval range = sym_interval(s, value);
  if (shape->is_seen && !shape->known) {
    if (range.least < shape->range.least) shape->range.least = range.least >= 0 ? 0 : -UNBOUNDED;
    if (range.most > shape->range.most) shape->range.most = UNBOUNDED;
    return;
  }
  shape->range = shape->is_seen ? interval_join(shape->range, range) : range;
  if (value->kind != SYM_INT) admit_keys(s, shape, sym_open(s, value));
  if (value->kind == SYM_INT || set_count(s->values, shape->known) > MOST_INT_CASES)
    shape->known = NO_VALUE;
}

static void admit_itself(Syms *s, Shape *shape, const Sym *value) {
  switch (shape->type->kind) {
  case TYPE_OPAQUE:
  case TYPE_INT: admit_integer(s, shape, value); break;
  case TYPE_BOOL: admit_keys(s, shape, sym_cases(s, value)); break;
  case TYPE_SET: admit_keys(s, shape, sym_listed(s, value)); break;
  case TYPE_LIST: {
    Interval lengths = sym_interval(s, sym_open(s, value)->length);
    lengths.least = MAX(lengths.least, 0);
    lengths.most = MIN(lengths.most, shape->is_seen ? LONGEST_LIST : sym_open(s, value)->count);
    shape->range = shape->is_seen ? interval_join(shape->range, lengths) : lengths;
    break;
  }
  case TYPE_TUPLE:
  case TYPE_RECORD: shape->known = sym_open(s, value)->word; break;
  default: admit_keys(s, shape, sym_open(s, value));
  }
}

// Which of the shape's parts describes the value of the open value's part.
static uint32_t part_index(const Syms *s, const Shape *shape, const Sym *value, uint32_t i) {
  const Sym *tag = value->kind == SYM_VARIANT ? value->parts[i].key : NULL;
  if (tag) return type_find(shape->type, string_of(s->values, tag->word));
  return value->kind == SYM_LIST ? 0 : value->kind == SYM_MAP ? 1 : i;
}

bool shape_admit(Syms *s, Shape *shape, const Sym *value) {
  Shape before = *shape;
  if (!shape->is_given) admit_itself(s, shape, value);
  shape->is_seen = true;
  bool has_changed = !before.is_seen || shape->known != before.known ||
                     shape->always != before.always || shape->others != before.others ||
                     shape->range.least != before.range.least ||
                     shape->range.most != before.range.most;
  if (shape->type->kind < TYPE_SET) return has_changed;
  value = sym_listed(s, value);
  for (uint32_t i = 0; i < value->count; i++) {
    Part part = value->parts[i];
    if (part.key && i >= value->known)
      has_changed |= shape_admit(s, shape_part(s->arena, shape, 0), part.key);
    if (part.value)
      has_changed |=
          shape_admit(s, shape_part(s->arena, shape, part_index(s, shape, value, i)), part.value);
  }
  return has_changed;
}

void shape_loosen(Encoder *e, Shape *shape) {
  Syms *s = e->syms;
  const Type *type = shape->type;
  if (!shape->is_given && type->kind == TYPE_INT) {
    shape->known = NO_VALUE;
    shape->range = shape->limit;
  }
  for (Smt truth = 0; truth < 2 && type->kind == TYPE_BOOL; truth++)
    shape_admit(s, shape, sym_bool(s, truth));
  for (uint32_t i = 0; i < type->count; i++) {
    if (type->kind == TYPE_SUM && !shape->is_given && !shape_part(s->arena, shape, i)->is_seen) {
      const Sym *payload = encoder_placeholder(e, type_part(type, i));
      sym_push(
          s, (Part){sym_value(s, value_string(s->values, type->parts[i].name)), payload, SMT_TRUE});
      shape_admit(s, shape, sym_pop(s, SYM_VARIANT, 0, s->stack.count - 1));
    }
    if (shape->parts[i] && shape->parts[i]->is_seen) shape_loosen(e, shape->parts[i]);
  }
}

static const Sym *any_integer(Syms *s, Interval range, const char *label) {
  Smt is_member = SMT_TRUE;
  if (interval_size(range) == UNBOUNDED)
    return sym_int(s, smt_variable(s->smts, SMT_INT_VARIABLE, label, range));
  return sym_pick(s, label, sym_range(s, sym_small(s, range.least), sym_small(s, range.most)),
                  &is_member);
}

static bool has_part(const Shape *shape, uint32_t index) {
  return shape->parts[index] && shape->parts[index]->is_seen;
}

static const Sym *any_collection(Syms *s, const Shape *shape, const char *label) {
  bool is_map = shape->type->kind == TYPE_MAP;
  // The hypothesis may give a map its keys before any step has given it a value.
  if (is_map && !has_part(shape, 1)) return sym_empty(s, SYM_MAP);
  const Sym *known = sym_open(s, sym_value(s, shape->known));
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < known->count + shape->others; i++) {
    const Sym *key = i < known->count ? known->parts[i].key : shape_any(s, shape->parts[0], label);
    bool is_certain =
        is_map && i < known->count && set_contains(s->values, shape->always, key->word);
    Smt guard = is_certain ? SMT_TRUE : sym_choose_bool(s, label);
    for (uint32_t j = base; j < s->stack.count && is_map && i >= known->count; j++) {
      Part other = s->stack.items[j];
      guard = smt_and(s->smts, guard,
                      smt_not(smt_and(s->smts, other.guard, sym_equal(s, other.key, key))));
    }
    sym_push(s, (Part){key, is_map ? shape_any(s, shape->parts[1], label) : NULL, guard});
  }
  return sym_pop(s, is_map ? SYM_MAP : SYM_SET, 0, base);
}

static const Sym *any_variant(Syms *s, const Shape *shape, const char *label) {
  const Sym *tags = sym_open(s, sym_value(s, shape->known));
  Smt *cases = NEW_ARRAY(s->arena, Smt, tags->count);
  sym_choose(s, label, cases, tags->count);
  uint32_t base = s->stack.count;
  for (uint32_t i = 0; i < tags->count; i++) {
    const Sym *tag = tags->parts[i].key;
    const Shape *payload = shape->parts[type_find(shape->type, string_of(s->values, tag->word))];
    sym_push(s, (Part){tag, shape_any(s, payload, label), cases[i]});
  }
  return sym_pop(s, SYM_VARIANT, 0, base);
}

// A list whose items have no shape can only be empty.
static Interval lengths_of(const Shape *list) {
  return has_part(list, 0) ? list->range : (Interval){0, 0};
}

const Sym *shape_any(Syms *s, const Shape *shape, const char *label) {
  uint32_t base = s->stack.count;
  Smt is_member = SMT_TRUE;
  switch (shape->type->kind) {
  case TYPE_SET:
  case TYPE_MAP: return any_collection(s, shape, label);
  case TYPE_SUM: return any_variant(s, shape, label);
  case TYPE_LIST:
    for (int64_t i = 0; i < lengths_of(shape).most; i++)
      sym_push(s, (Part){NULL, shape_any(s, shape->parts[0], label), SMT_TRUE});
    return sym_pop_list(s, any_integer(s, lengths_of(shape), label), base);
  case TYPE_TUPLE:
  case TYPE_RECORD:
    for (uint32_t i = 0; i < shape->type->count; i++)
      sym_push(s, (Part){NULL, shape_any(s, shape->parts[i], label), SMT_TRUE});
    return sym_pop(s, shape->type->kind == TYPE_TUPLE ? SYM_TUPLE : SYM_RECORD, shape->known, base);
  default:
    if (!shape->known) return any_integer(s, shape->range, label);
    return sym_pick(s, label, sym_value(s, shape->known), &is_member);
  }
}

static Smt is_within(Syms *s, Interval range, const Sym *integer) {
  Smt is_below =
      range.least == -UNBOUNDED ? SMT_FALSE : sym_less(s, integer, sym_small(s, range.least));
  Smt is_above =
      range.most == UNBOUNDED ? SMT_FALSE : sym_less(s, sym_small(s, range.most), integer);
  return smt_not(smt_or(s->smts, is_below, is_above));
}

static Smt part_fits(Syms *s, const Shape *shape, uint32_t index, const Sym *value) {
  return has_part(shape, index) ? shape_fits(s, shape->parts[index], value) : SMT_FALSE;
}

static Smt keys_fit(Syms *s, const Shape *shape, const Sym *keys) {
  const Sym *others = sym_listed(s, sym_exclude(s, keys, sym_value(s, shape->known)));
  Smt fits = shape->always ? sym_is_subset(s, sym_value(s, shape->always), keys) : SMT_TRUE;
  for (const Part *part = others->parts; part < others->parts + others->count; part++) {
    Smt has_place = shape->others > 0 ? part_fits(s, shape, 0, part->key) : SMT_FALSE;
    fits = smt_and(s->smts, fits, smt_implies(s->smts, part->guard, has_place));
  }
  if (shape->others == 0) return fits;
  return smt_and(s->smts, fits, is_within(s, (Interval){0, shape->others}, sym_size(s, others)));
}

Smt shape_fits(Syms *s, const Shape *shape, const Sym *value) {
  if (shape->type->kind < TYPE_SET)
    return shape->known ? sym_contains(s, sym_value(s, shape->known), value)
                        : is_within(s, shape->range, value);
  value = sym_listed(s, value);
  Smt fits = value->length ? is_within(s, lengths_of(shape), value->length) : SMT_TRUE;
  if (value->kind <= SYM_MAP) fits = keys_fit(s, shape, sym_keys(s, value));
  for (uint32_t i = 0; i < value->count && value->kind != SYM_SET; i++) {
    Smt is_there = value->length ? sym_reaches(s, value, i) : value->parts[i].guard;
    Smt item_fits = part_fits(s, shape, part_index(s, shape, value, i), sym_part(value, i));
    fits = smt_and(s->smts, fits, smt_implies(s->smts, is_there, item_fits));
  }
  return fits;
}
