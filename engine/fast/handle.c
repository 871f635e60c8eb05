// Operations on handles, and the tracking of what they read.
#include "fast/state.h"

#include <string.h>

enum { MOST_SCRATCH_WORDS = 1 << 27 };

// The caller fills in the items.
static Value new_handle(FastState *m, uint32_t kind, Value shape, uint32_t count, Value **items) {
  uint32_t at = m->scratch.count;
  if (at > MOST_SCRATCH_WORDS) context_raise(m->rt->cx, FAULT_MEMORY, NO_SPAN, "ran out of memory");
  VEC_RESERVE(m->rt->cx, m->scratch, (size_t)at + OBJECT_HEADER_WORDS + count);
  m->scratch.count += OBJECT_HEADER_WORDS + count;
  Object *object = (Object *)(m->scratch.items + at);
  object->kind = kind;
  object->count = count;
  object->shape = shape;
  *items = object->items;
  return at << HANDLE_BITS | TAG_HANDLE;
}

static Value set_handle(FastState *m, uint32_t part, Value added, Value removed) {
  Value *items = NULL;
  Value handle = new_handle(m, HANDLE_SET, part, 2, &items);
  items[0] = added;
  items[1] = removed;
  return handle;
}

void fast_make_handles(FastState *m) {
  Part *parts = m->layout.parts.items;
  Value *items = NULL;
  m->scratch.count = 0;
  // A part comes before its own parts, so these are made first.
  for (uint32_t i = m->layout.parts.count; i-- > 0;) {
    Part *part = &parts[i];
    if (part->form == PART_LEAF) part->handle = part->slot << HANDLE_BITS | TAG_LEAF;
    if (part->form == PART_SET)
      part->handle = set_handle(m, i, m->values->empty_set, m->values->empty_set);
    if (part->form == PART_COMPOUND) {
      part->handle = new_handle(m, part->kind, part->shape, part->count, &items);
      for (uint32_t j = 0; j < part->count; j++) items[j] = parts[part->first + j].handle;
    }
    if (i < m->rt->model->variables.count) m->variables[i] = part->handle;
  }
  m->permanent = m->pinned = m->scratch.count;
}

void fast_log(FastState *m, uint32_t word) { VEC_PUSH(m->rt->cx, m->log, word); }

static uint32_t stamp_of(const FastState *m, uint32_t slot) {
  return slot < m->stamps.count ? m->stamps.items[slot] : 0;
}

static void give_stamp(FastState *m, uint32_t slot) {
  while (m->stamps.count <= slot) VEC_PUSH(m->rt->cx, m->stamps, 0);
  VEC_PUSH(m->rt->cx, m->stamped, slot);
  m->stamps.items[slot] = m->reads;
}

void fast_stamp(FastState *m, uint32_t slot) {
  if (!stamp_of(m, slot)) {
    m->reads++;
    give_stamp(m, slot);
    fast_log(m, EVENT_READ);
    fast_log(m, slot);
  }
  m->latest = MAX(m->latest, m->stamps.items[slot]);
}

// Once all of a set has been read, no question about it is a new read.
static bool is_known(FastState *m, const Part *set) {
  uint32_t stamp = stamp_of(m, set->slot + SET_WHOLE);
  m->latest = MAX(m->latest, stamp);
  return stamp > 0;
}

uint32_t handle_view(FastState *m, const Part *set) {
  if (!m->recording || is_known(m, set)) return 0;
  m->latest = ++m->reads;
  fast_log(m, EVENT_VIEW);
  fast_log(m, part_index(&m->layout, set));
  fast_log(m, set->present.count);
  for (uint32_t i = 0; i < set->present.count; i++) fast_log(m, 0);
  return m->log.count - set->present.count;
}

uint32_t handle_set_slot(FastState *m, const Part *set, uint32_t which) {
  if (m->recording && !is_known(m, set)) fast_stamp(m, set->slot + which);
  return m->layout.codes.items[set->slot + which];
}

static Value force_set(FastState *m, Value handle) {
  const Object *object = handle_object(m, handle);
  Part *set = &m->layout.parts.items[object->shape];
  if (handle_view(m, set)) give_stamp(m, set->slot + SET_WHOLE);
  Value kept = set_exclude(m->values, layout_value(&m->layout, set), object->items[1]);
  return set_union(m->values, kept, object->items[0]);
}

Value handle_force(FastState *m, Value handle) {
  const Object *object = handle_object(m, handle);
  if (object->kind == HANDLE_SET) return force_set(m, handle);
  uint32_t base = m->values->stack.count;
  for (uint32_t i = 0; i < object->count; i++) value_push(m->values, force(m, object->items[i]));
  return value_pop(m->values, (Kind)object->kind, object->shape, base);
}

Value handle_pop(FastState *m, Kind kind, Value shape, uint32_t base) {
  Words *stack = &m->values->stack;
  bool has_handle = false;
  for (uint32_t i = base; i < stack->count; i++) has_handle |= is_handle(stack->items[i]);
  if (!has_handle) return value_pop(m->values, kind, shape, base);
  Value *items = NULL;
  Value handle = new_handle(m, kind, shape, stack->count - base, &items);
  for (uint32_t i = base; i < stack->count; i++) items[i - base] = stack->items[i];
  stack->count = base;
  return handle;
}

Value handle_replace(FastState *m, Value whole, uint32_t index, Value item) {
  if (!is_handle(whole) && !is_handle(item)) return value_replace(m->values, whole, index, item);
  const Object *object = object_or_handle(m, whole);
  Value *items = NULL;
  Value copy = new_handle(m, object->kind, object->shape, object->count, &items);
  object = object_or_handle(m, whole);
  memcpy(items, object->items, object->count * sizeof *items);
  items[index] = item;
  return copy;
}

bool handle_contains(FastState *m, Value set, Value member) {
  const Object *object = handle_object(m, set);
  Part *part = &m->layout.parts.items[object->shape];
  if (part->handle != set && set_contains(m->values, object->items[0], member)) return true;
  if (part->handle != set && set_contains(m->values, object->items[1], member)) return false;
  if (m->recording && !is_known(m, part))
    return read_slot(m, layout_member_slot(&m->layout, part, member));
  uint32_t slot = word_table_get(&m->layout.lookup, object->shape, member);
  return slot && m->layout.codes.items[slot - 1];
}

Value handle_edit(FastState *m, Value set, Value members, bool adds) {
  const Object *object = handle_object(m, set);
  Value grown = set_union(m->values, object->items[!adds], members);
  Value shrunk = object->items[adds];
  if (shrunk != m->values->empty_set) shrunk = set_exclude(m->values, shrunk, members);
  return set_handle(m, object->shape, adds ? grown : shrunk, adds ? shrunk : grown);
}

static bool set_part_equals(FastState *m, const Part *set, Value other) {
  if (other == m->values->empty_set) return !handle_set_slot(m, set, SET_HAS_ANY);
  if (handle_set_slot(m, set, SET_SIZE) != set_count(m->values, other)) return false;
  const Object *members = object_of(m->values, set_listed(m->values, other));
  for (uint32_t i = 0; i < members->count; i++) {
    if (!handle_contains(m, set->handle, members->items[i])) return false;
  }
  return true;
}

bool handle_equal(FastState *m, Value a, Value b) {
  if (a == b) return true;
  a = resolve(m, a);
  b = resolve(m, b);
  if (!is_handle(a) && !is_handle(b)) return values_equal(m->values, a, b);
  const Object *x = object_or_handle(m, a);
  const Object *y = object_or_handle(m, b);
  if (x->kind >= KIND_SET) {
    if (as_set_part(m, a)) return set_part_equals(m, as_set_part(m, a), force(m, b));
    if (as_set_part(m, b)) return set_part_equals(m, as_set_part(m, b), force(m, a));
    Value first = force(m, a);
    return values_equal(m->values, first, force(m, b));
  }
  if (x->count != y->count || x->shape != y->shape) return false;
  for (uint32_t i = 0; i < x->count; i++) {
    if (!handle_equal(m, x->items[i], y->items[i])) return false;
  }
  return true;
}

static void add_write(FastState *m, const Part *part, WriteKind kind, Value value) {
  VEC_RESERVE(m->rt->cx, m->writes, m->writes.count + 2);
  m->writes.items[m->writes.count++] = part_index(&m->layout, part) * WRITE_KINDS + kind;
  m->writes.items[m->writes.count++] = value;
}

static void write_members(FastState *m, const Part *set, WriteKind kind, Value members) {
  const Object *listed = object_of(m->values, members);
  for (uint32_t i = 0; i < listed->count; i++) add_write(m, set, kind, listed->items[i]);
}

static void write_set(FastState *m, const Part *set, Value value) {
  const Object *edit = is_handle(value) ? handle_object(m, value) : NULL;
  if (edit && edit->shape == part_index(&m->layout, set)) {
    write_members(m, set, WRITE_ADD, edit->items[0]);
    write_members(m, set, WRITE_REMOVE, edit->items[1]);
    return;
  }
  value = force(m, value);
  if (is_lazy(value)) layout_give_up(&m->layout, set);
  add_write(m, set, WRITE_CLEAR, object_of(m->values, value)->count);
  write_members(m, set, WRITE_ADD, value);
}

void handle_write(FastState *m, Part *part, Value value) {
  if (value == part->handle) return;
  value = resolve(m, value);
  if (part->form == PART_LEAF) {
    add_write(m, part, WRITE_LEAF, force(m, value));
  } else if (part->form == PART_SET) {
    write_set(m, part, value);
  } else {
    const Object *object = object_or_handle(m, value);
    if (object->count != part->count || object->shape != part->shape)
      layout_give_up(&m->layout, part);
    for (uint32_t i = 0; i < part->count; i++)
      handle_write(m, &m->layout.parts.items[part->first + i], object->items[i]);
  }
}
