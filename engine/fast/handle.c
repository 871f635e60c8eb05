// Operations on handles, and the tracking of what they read.
#include "fast/state.h"

#include "base/limits.h"

#include <string.h>

enum { MOST_SCRATCH_WORDS = 1 << 27 };

// The caller fills in the items.
static Value new_handle(FastState *f, uint32_t kind, Value shape, uint32_t count, Value **items) {
  uint32_t at = f->scratch.count;
  if (at > MOST_SCRATCH_WORDS) context_raise(f->rt->cx, FAULT_MEMORY, NO_SPAN, "ran out of memory");
  VEC_RESERVE(f->rt->cx, f->scratch, (size_t)at + OBJECT_HEADER_WORDS + count);
  f->scratch.count += OBJECT_HEADER_WORDS + count;
  Object *object = (Object *)(f->scratch.items + at);
  object->kind = kind;
  object->count = count;
  object->shape = shape;
  *items = object->items;
  return at << HANDLE_BITS | TAG_HANDLE;
}

static Value set_handle(FastState *f, uint32_t part, Value added, Value removed) {
  Value *items = NULL;
  Value handle = new_handle(f, HANDLE_SET, part, 2, &items);
  items[0] = added;
  items[1] = removed;
  return handle;
}

void fast_make_handles(FastState *f) {
  Part *parts = f->layout.parts.items;
  Value *items = NULL;
  f->scratch.count = 0;
  // A part comes before its own parts, so these are made first.
  for (uint32_t i = f->layout.parts.count; i-- > 0;) {
    Part *part = &parts[i];
    if (part->form == PART_LEAF) part->handle = part->slot << HANDLE_BITS | TAG_LEAF;
    if (part->form == PART_SET)
      part->handle = set_handle(f, i, f->values->empty_set, f->values->empty_set);
    if (part->form == PART_COMPOUND) {
      part->handle = new_handle(f, part->kind, part->shape, part->count, &items);
      for (uint32_t j = 0; j < part->count; j++) items[j] = parts[part->first + j].handle;
    }
    if (i < f->rt->model->variables.count) f->variables[i] = part->handle;
  }
  f->permanent = f->pinned = f->scratch.count;
}

void fast_log(FastState *f, uint32_t word) { VEC_PUSH(f->rt->cx, f->log, word); }

static uint32_t stamp_of(const FastState *f, uint32_t slot) {
  return slot < f->stamps.count ? f->stamps.items[slot] : 0;
}

static void give_stamp(FastState *f, uint32_t slot) {
  while (f->stamps.count <= slot) VEC_PUSH(f->rt->cx, f->stamps, 0);
  VEC_PUSH(f->rt->cx, f->stamped, slot);
  f->stamps.items[slot] = f->reads;
}

void fast_stamp(FastState *f, uint32_t slot) {
  if (!stamp_of(f, slot)) {
    f->reads++;
    give_stamp(f, slot);
    fast_log(f, EVENT_READ);
    fast_log(f, slot);
  }
  f->latest = MAX(f->latest, f->stamps.items[slot]);
}

// Once all of a set has been read, no question about it is a new read.
static bool is_known(FastState *f, const Part *set) {
  uint32_t stamp = stamp_of(f, set->slot + SET_WHOLE);
  f->latest = MAX(f->latest, stamp);
  return stamp > 0;
}

uint32_t handle_view(FastState *f, const Part *set) {
  if (!f->recording || is_known(f, set)) return 0;
  f->latest = ++f->reads;
  fast_log(f, EVENT_VIEW);
  fast_log(f, part_index(&f->layout, set));
  fast_log(f, set->present.count);
  for (uint32_t i = 0; i < set->present.count; i++) fast_log(f, 0);
  return f->log.count - set->present.count;
}

uint32_t handle_set_slot(FastState *f, const Part *set, uint32_t which) {
  if (f->recording && !is_known(f, set)) fast_stamp(f, set->slot + which);
  return f->layout.codes.items[set->slot + which];
}

static Value force_set(FastState *f, Value handle) {
  const Object *object = handle_object(f, handle);
  Part *set = &f->layout.parts.items[object->shape];
  if (handle_view(f, set)) give_stamp(f, set->slot + SET_WHOLE);
  Value kept = set_exclude(f->values, layout_value(&f->layout, set), object->items[1]);
  return set_union(f->values, kept, object->items[0]);
}

// With no type to limit them, handles may nest to any depth, and share their parts.
static inline uint32_t deepen(FastState *f, uint32_t depth) {
  enum { SHALLOW = 4 };
  if (UNLIKELY(depth > SHALLOW)) {
    context_tick(f->rt->cx);
    if (depth > LIMIT_DEPTH) value_too_deep(f->values);
  }
  return depth + 1;
}

static Value force_parts(FastState *f, Value handle, uint32_t depth) {
  const Object *object = handle_object(f, handle);
  if (object->kind == HANDLE_SET) return force_set(f, handle);
  uint32_t base = f->values->stack.count;
  for (uint32_t i = 0; i < object->count; i++) {
    Value item = resolve(f, object->items[i]);
    value_push(f->values, is_handle(item) ? force_parts(f, item, deepen(f, depth)) : item);
  }
  return value_pop(f->values, (Kind)object->kind, object->shape, base);
}

Value handle_force(FastState *f, Value handle) { return force_parts(f, handle, 0); }

Value handle_pop(FastState *f, Kind kind, Value shape, uint32_t base) {
  Words *stack = &f->values->stack;
  bool has_handle = false;
  for (uint32_t i = base; i < stack->count; i++) has_handle |= is_handle(stack->items[i]);
  if (!has_handle) return value_pop(f->values, kind, shape, base);
  Value *items = NULL;
  Value handle = new_handle(f, kind, shape, stack->count - base, &items);
  for (uint32_t i = base; i < stack->count; i++) items[i - base] = stack->items[i];
  stack->count = base;
  return handle;
}

Value handle_replace(FastState *f, Value whole, uint32_t index, Value item) {
  if (!is_handle(whole) && !is_handle(item)) return value_replace(f->values, whole, index, item);
  const Object *object = object_or_handle(f, whole);
  Value *items = NULL;
  Value copy = new_handle(f, object->kind, object->shape, object->count, &items);
  object = object_or_handle(f, whole);
  memcpy(items, object->items, object->count * sizeof *items);
  items[index] = item;
  return copy;
}

bool handle_contains(FastState *f, Value set, Value member) {
  const Object *object = handle_object(f, set);
  Part *part = &f->layout.parts.items[object->shape];
  if (part->handle != set && set_contains(f->values, object->items[0], member)) return true;
  if (part->handle != set && set_contains(f->values, object->items[1], member)) return false;
  if (f->recording && !is_known(f, part))
    return read_slot(f, layout_member_slot(&f->layout, part, member));
  uint32_t slot = word_table_get(&f->layout.lookup, object->shape, member);
  return slot && f->layout.codes.items[slot - 1];
}

Value handle_edit(FastState *f, Value set, Value members, bool adds) {
  const Object *object = handle_object(f, set);
  Value grown = set_union(f->values, object->items[!adds], members);
  Value shrunk = object->items[adds];
  if (shrunk != f->values->empty_set) shrunk = set_exclude(f->values, shrunk, members);
  return set_handle(f, object->shape, adds ? grown : shrunk, adds ? shrunk : grown);
}

static bool set_part_equals(FastState *f, const Part *set, Value other) {
  if (other == f->values->empty_set) return !handle_set_slot(f, set, SET_HAS_ANY);
  if (handle_set_slot(f, set, SET_SIZE) != set_count(f->values, other)) return false;
  const Object *members = object_of(f->values, set_listed(f->values, other));
  for (uint32_t i = 0; i < members->count; i++) {
    if (!handle_contains(f, set->handle, members->items[i])) return false;
  }
  return true;
}

static bool are_equal(FastState *f, Value a, Value b, uint32_t depth) {
  if (a == b) return true;
  a = resolve(f, a);
  b = resolve(f, b);
  if (!is_handle(a) && !is_handle(b)) return values_equal(f->values, a, b);
  if (!(is_handle(a) || is_object(a)) || !(is_handle(b) || is_object(b))) return false;
  const Object *x = object_or_handle(f, a);
  const Object *y = object_or_handle(f, b);
  if (x->kind >= KIND_SET && y->kind >= KIND_SET) {
    if (as_set_part(f, a)) return set_part_equals(f, as_set_part(f, a), force(f, b));
    if (as_set_part(f, b)) return set_part_equals(f, as_set_part(f, b), force(f, a));
    Value first = force(f, a);
    return values_equal(f->values, first, force(f, b));
  }
  if (x->kind != y->kind || x->count != y->count || x->shape != y->shape) return false;
  depth = deepen(f, depth);
  for (uint32_t i = 0; i < x->count; i++) {
    if (!are_equal(f, x->items[i], y->items[i], depth)) return false;
  }
  return true;
}

bool handle_equal(FastState *f, Value a, Value b) { return are_equal(f, a, b, 0); }

static void add_write(FastState *f, const Part *part, WriteKind kind, Value value) {
  VEC_RESERVE(f->rt->cx, f->writes, f->writes.count + 2);
  f->writes.items[f->writes.count++] = part_index(&f->layout, part) * WRITE_KINDS + kind;
  f->writes.items[f->writes.count++] = value;
}

static void write_members(FastState *f, const Part *set, WriteKind kind, Value members) {
  const Object *listed = object_of(f->values, members);
  for (uint32_t i = 0; i < listed->count; i++) add_write(f, set, kind, listed->items[i]);
}

static void write_set(FastState *f, const Part *set, Value value) {
  const Object *edit = is_handle(value) ? handle_object(f, value) : NULL;
  if (edit && edit->kind == HANDLE_SET && edit->shape == part_index(&f->layout, set)) {
    write_members(f, set, WRITE_ADD, edit->items[0]);
    write_members(f, set, WRITE_REMOVE, edit->items[1]);
    return;
  }
  value = force(f, value);
  if (kind_of(f->values, value) != KIND_SET) layout_give_up(&f->layout, set);
  add_write(f, set, WRITE_CLEAR, object_of(f->values, value)->count);
  write_members(f, set, WRITE_ADD, value);
}

void handle_write(FastState *f, Part *part, Value value) {
  if (value == part->handle) return;
  value = resolve(f, value);
  if (part->form == PART_LEAF) {
    add_write(f, part, WRITE_LEAF, force(f, value));
  } else if (part->form == PART_SET) {
    write_set(f, part, value);
  } else {
    if (kind_of_resolved(f, value) != part->kind) layout_give_up(&f->layout, part);
    const Object *object = object_or_handle(f, value);
    if (object->count != part->count || object->shape != part->shape)
      layout_give_up(&f->layout, part);
    for (uint32_t i = 0; i < part->count; i++)
      handle_write(f, &f->layout.parts.items[part->first + i], object->items[i]);
  }
}
