// Splits variables into parts, and gives their values codes and bits as they appear.
#include "fast/layout.h"

#include "value/set.h"

#include <string.h>

static uint32_t add_slots(Layout *layout, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    VEC_RESERVE(layout->cx, layout->dictionaries, layout->codes.count + 1);
    VEC_PUSH(layout->cx, layout->members, 0);
    VEC_PUSH(layout->cx, layout->codes, 0);
  }
  layout->counters->slots = layout->codes.count;
  return layout->codes.count - count;
}

static uint32_t family_of(Layout *layout, uint32_t parent, uint32_t position) {
  uint32_t *family = word_table_entry(layout->cx, &layout->families, parent, position);
  if (!*family) *family = layout->families.count;
  return *family;
}

static PartForm form_for(const Layout *layout, Value value, uint32_t family) {
  Kind kind = kind_of(layout->values, value);
  if (word_table_get(&layout->whole_families, family, 0)) return PART_LEAF;
  if (kind == KIND_SET) return PART_SET;
  if (kind < KIND_TUPLE || kind > KIND_MAP) return PART_LEAF;
  uint32_t count = object_of(layout->values, value)->count;
  bool fits = count <= layout->tuning->most_items &&
              layout->parts.count + count <= layout->tuning->most_slots;
  return count > 0 && fits ? PART_COMPOUND : PART_LEAF;
}

static bool are_alike(const Values *values, Value a, Value b) {
  Kind kind = kind_of(values, a);
  if (kind != kind_of(values, b)) return false;
  return !kind_is_function(kind) || (object_of(values, a)->count == object_of(values, b)->count &&
                                     object_of(values, a)->shape == object_of(values, b)->shape);
}

// Whether its items are likely to change shape together. Without types, a list may be a tuple and a
// record may be a map, so their first items have to tell.
static bool is_uniform(const Values *values, const Object *compound) {
  if (!values->is_untyped) return compound->kind == KIND_MAP || compound->kind == KIND_LIST;
  if (compound->kind == KIND_MAP) return true;
  for (uint32_t i = 1; i < compound->count; i++) {
    if (!are_alike(values, compound->items[0], compound->items[i])) return false;
  }
  return compound->kind == KIND_LIST || kind_is_function(kind_of(values, compound->items[0]));
}

static void split(Layout *layout, uint32_t index, Value value, uint32_t family) {
  Part part = {.form = form_for(layout, value, family),
               .family = family,
               .is_outside_view = layout->parts.items[index].is_outside_view};
  if (part.form != PART_COMPOUND) {
    part.slot = add_slots(layout, part.form == PART_SET ? SET_SLOTS : 1);
    layout->parts.items[index] = part;
    return;
  }
  const Object *object = object_of(layout->values, value);
  part.kind = (Kind)object->kind;
  part.shape = object->shape;
  part.first = layout->parts.count;
  part.count = object->count;
  layout->parts.items[index] = part;
  bool shares = is_uniform(layout->values, object);
  for (uint32_t i = 0; i < part.count; i++)
    VEC_PUSH(layout->cx, layout->parts, (Part){.is_outside_view = part.is_outside_view});
  for (uint32_t i = 0; i < part.count; i++)
    split(layout, part.first + i, object->items[i], family_of(layout, family, shares ? 0 : i));
}

void layout_build(Layout *layout, const Value *variables, uint32_t count) {
  assert(layout->parts.count == 0 && layout->bits.count == 0);
  VEC_PUSH(layout->cx, layout->current, 0);
  VEC_PUSH(layout->cx, layout->next, 0);
  VEC_PUSH(layout->cx, layout->outside_view, 0);
  for (uint32_t i = 0; i < count; i++)
    VEC_PUSH(layout->cx, layout->parts,
             (Part){.is_outside_view = layout->variables[i].is_outside_view});
  for (uint32_t i = 0; i < count; i++) split(layout, i, variables[i], family_of(layout, 0, i));
  layout->version++;
}

void layout_clear(Layout *layout) {
  for (uint32_t i = 0; i < layout->parts.count; i++) {
    Part *part = &layout->parts.items[i];
    VEC_FREE(layout->cx, part->values);
    VEC_FREE(layout->cx, part->bits);
    VEC_FREE(layout->cx, part->order);
    VEC_FREE(layout->cx, part->ranks);
    VEC_FREE(layout->cx, part->present);
    VEC_FREE(layout->cx, part->ranked);
  }
  word_table_free(layout->cx, &layout->lookup);
  layout->parts.count = layout->bits.count = layout->codes.count = layout->members.count = 0;
  layout->current.count = layout->next.count = layout->outside_view.count = 0;
}

void layout_give_up(Layout *layout, const Part *part) {
  *word_table_entry(layout->cx, &layout->whole_families, part->family, 0) = 1;
  ++*(part->form == PART_SET ? &layout->counters->sparse_restarts
                             : &layout->counters->shape_restarts);
  context_raise(layout->cx, FAULT_RELAYOUT, NO_SPAN, "a variable must be laid out again");
}

// Takes all memory before it changes anything, so that running out leaves the layout whole.
static void add_bit(Layout *layout, Part *part, Bit bit) {
  uint32_t position = layout->bits.count;
  VEC_RESERVE(layout->cx, layout->bits, position + 1);
  VEC_RESERVE(layout->cx, part->bits, part->bits.count + 1);
  if (position == layout->current.count * 32) {
    VEC_RESERVE(layout->cx, layout->current, layout->current.count + 1);
    VEC_RESERVE(layout->cx, layout->next, layout->next.count + 1);
    VEC_PUSH(layout->cx, layout->outside_view, 0);
    layout->batch->widen(layout->batch);
    layout->current.items[layout->current.count++] = 0;
    layout->next.items[layout->next.count++] = 0;
    layout->counters->widenings++;
  }
  assert(layout->current.count == layout->batch->width && position / 32 < layout->current.count);
  layout->bits.items[layout->bits.count++] = bit;
  part->bits.items[part->bits.count++] = position;
  if (part->is_outside_view) layout->outside_view.items[position / 32] |= 1U << position % 32;
  layout->counters->state_bits = layout->bits.count;
  layout->version++;
}

static void add_leaf_bit(Layout *layout, Part *leaf) {
  add_bit(layout, leaf,
          (Bit){leaf->slot, 1U << leaf->bits.count, part_index(layout, leaf), NO_MEMBER});
}

static uint32_t add_code(Layout *layout, Part *leaf, Value value) {
  assert(leaf->form == PART_LEAF && leaf->values.count >> leaf->bits.count == 0);
  VEC_RESERVE(layout->cx, leaf->values, leaf->values.count + 1);
  layout->dictionaries.items[leaf->slot] = leaf->values.items;
  *word_table_entry(layout->cx, &layout->lookup, part_index(layout, leaf), value) =
      leaf->values.count + 1;
  leaf->values.items[leaf->values.count] = value;
  return leaf->values.count++;
}

uint32_t layout_member_slot(Layout *layout, Part *set, Value member) {
  uint32_t known = word_table_get(&layout->lookup, part_index(layout, set), member);
  if (known) return known - 1;
  uint32_t slot = add_slots(layout, 1);
  *word_table_entry(layout->cx, &layout->lookup, part_index(layout, set), member) = slot + 1;
  return slot;
}

// A bit for each member ever seen is wasteful when few of them are there at a time.
static bool is_sparse(const Layout *layout, Part *set) {
  const Tuning *tuning = layout->tuning;
  uint32_t seen = set->values.count;
  set->largest = MAX(set->largest, layout->codes.items[set->slot + SET_SIZE] + 1);
  return seen >= tuning->most_members ||
         (seen >= tuning->sparse_members && seen / tuning->sparse_ratio >= set->largest);
}

static uint32_t add_member(Layout *layout, Part *set, Value member) {
  uint32_t slot = layout_member_slot(layout, set, member);
  uint32_t index = set->values.count;
  VEC_RESERVE(layout->cx, set->values, index + 1);
  VEC_RESERVE(layout->cx, set->order, index + 1);
  VEC_RESERVE(layout->cx, set->ranks, index + 1);
  if (index / 32 == set->ranked.count) VEC_PUSH(layout->cx, set->ranked, 0);
  if (index / 32 == set->present.count) VEC_PUSH(layout->cx, set->present, 0);
  add_bit(layout, set, (Bit){slot, 1, part_index(layout, set), index});
  uint32_t at = set->order.count++;
  for (; at > 0 &&
         value_compare(layout->values, set->values.items[set->order.items[at - 1]], member) > 0;
       at--) {
    set->order.items[at] = set->order.items[at - 1];
    set->ranks.items[set->order.items[at]] = at;
  }
  set->order.items[at] = index;
  set->ranks.items[set->ranks.count++] = at;
  memset(set->ranked.items, 0, set->ranked.count * sizeof(uint32_t));
  for (uint32_t rank = 0; rank <= index; rank++)
    set->ranked.items[rank / 32] |= (uint32_t)has_member(set, set->order.items[rank]) << rank % 32;
  set->values.items[set->values.count++] = member;
  ASSERT_IN_TESTS(set->bits.count == index + 1 && set->order.count == index + 1);
  layout->members.items[slot] = index + 1;
  return index;
}

static void put_bit(Layout *layout, uint32_t position, uint32_t on) {
  uint32_t *word = &layout->next.items[position / 32];
  *word = (*word & ~(1U << position % 32)) | on << position % 32;
}

static void put_code(Layout *layout, const Part *part, uint32_t code) {
  for (uint32_t i = 0; i < part->bits.count; i++, code >>= 1)
    put_bit(layout, part->bits.items[i], code & 1);
}

static bool write_leaf(Layout *layout, Part *leaf, Value value) {
  uint32_t known = word_table_get(&layout->lookup, part_index(layout, leaf), value);
  if (!known && layout->batch->is_frozen) return false;
  if (!known && leaf->values.count >> leaf->bits.count) add_leaf_bit(layout, leaf);
  put_code(layout, leaf, known ? known - 1 : add_code(layout, leaf, value));
  return true;
}

static bool write_member(Layout *layout, Part *set, Value member, bool on) {
  uint32_t slot = word_table_get(&layout->lookup, part_index(layout, set), member);
  uint32_t known = slot ? layout->members.items[slot - 1] : 0;
  if (!known && (!on || layout->batch->is_frozen)) return !on;
  if (!known && is_sparse(layout, set)) layout_give_up(layout, set);
  uint32_t index = known ? known - 1 : add_member(layout, set, member);
  put_bit(layout, set->bits.items[index], on);
  return true;
}

bool layout_write(Layout *layout, const uint32_t *writes, uint32_t words) {
  bool is_written = true;
  for (uint32_t i = 0; i < words && is_written; i += 2) {
    Part *part = &layout->parts.items[writes[i] / WRITE_KINDS];
    Value value = writes[i + 1];
    switch (writes[i] % WRITE_KINDS) {
    case WRITE_LEAF: is_written = write_leaf(layout, part, value); break;
    case WRITE_CLEAR: // `value` is how many members are about to be added
      part->largest = MAX(part->largest, value);
      put_code(layout, part, 0);
      break;
    default: is_written = write_member(layout, part, value, writes[i] % WRITE_KINDS == WRITE_ADD);
    }
  }
  return is_written;
}

// The leader's thread goes on changing what depends on its current state, so that is not read.
static void copy_parts(Layout *layout, const Layout *leader) {
  VEC_PUSH(layout->cx, layout->current, 0);
  VEC_PUSH(layout->cx, layout->next, 0);
  for (uint32_t i = 0; i < leader->parts.count; i++) {
    const Part *model = &leader->parts.items[i];
    Part part = {.form = model->form,
                 .family = model->family,
                 .kind = model->kind,
                 .shape = value_import(layout->values, leader->values, model->shape),
                 .first = model->first,
                 .count = model->count};
    if (part.form != PART_COMPOUND)
      part.slot = add_slots(layout, part.form == PART_SET ? SET_SLOTS : 1);
    VEC_PUSH(layout->cx, layout->parts, part);
  }
  layout->version++;
}

void layout_follow(Layout *layout, const Layout *leader) {
  if (layout->current.count == 0) copy_parts(layout, leader);
  while (layout->bits.count < leader->bits.count) {
    Bit bit = leader->bits.items[layout->bits.count];
    Part *part = &layout->parts.items[bit.part];
    if (bit.member == NO_MEMBER) {
      add_leaf_bit(layout, part);
    } else {
      Value member = leader->parts.items[bit.part].values.items[bit.member];
      add_member(layout, part, value_import(layout->values, leader->values, member));
    }
  }
  for (uint32_t i = 0; i < layout->parts.count; i++) {
    Part *leaf = &layout->parts.items[i];
    const Words *known = &leader->parts.items[i].values;
    while (leaf->values.count < known->count)
      add_code(layout, leaf,
               value_import(layout->values, leader->values, known->items[leaf->values.count]));
  }
  assert(layout->bits.count == leader->bits.count && layout->parts.count == leader->parts.count);
}

void layout_list_members(const Layout *layout, const Part *set, Words *indices) {
  VEC_RESERVE(layout->cx, *indices, (size_t)indices->count + set->order.count);
  for (uint32_t word = 0; word < set->present.count; word++) {
    for (uint32_t bits = set->ranked.items[word]; bits; bits &= bits - 1)
      indices->items[indices->count++] =
          set->order.items[word * 32 + (uint32_t)__builtin_ctz(bits)];
  }
}

Value layout_value(Layout *layout, Part *part) {
  Values *values = layout->values;
  if (part->form == PART_LEAF) return part->values.items[layout->codes.items[part->slot]];
  if (part->whole) return part->whole;
  uint32_t base = values->stack.count;
  if (part->form == PART_COMPOUND) {
    for (uint32_t i = 0; i < part->count; i++)
      value_push(values, layout_value(layout, &layout->parts.items[part->first + i]));
    return value_pop(values, part->kind, part->shape, base);
  }
  layout_list_members(layout, part, &values->stack);
  ASSERT_IN_TESTS(values->stack.count - base == layout->codes.items[part->slot + SET_SIZE]);
  for (uint32_t i = base; i < values->stack.count; i++)
    values->stack.items[i] = part->values.items[values->stack.items[i]];
  return part->whole = value_pop(values, KIND_SET, NO_VALUE, base);
}
