// Follows the operators that make sets, as the hash tries of Immutable.js would order the members.
#include "eval/written_order.h"

#include "base/edition.h"
#include "base/limits.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_UNHASHED = 8, BITS_PER_LEVEL = 5, LEVELS = 7 };

WrittenOrder *written_order_new(Arena *arena, Values *values) {
  WrittenOrder *order = NEW(arena, WrittenOrder);
  order->values = values;
  return order;
}

void written_order_forget(WrittenOrder *order) {
  word_table_free(order->values->cx, &order->lists);
}

static uint32_t narrowed(uint32_t hash) { return (hash >> 1 & 0x40000000) | (hash & 0xbfffffff); }

// Of its UTF-16 units, as in Java.
static uint32_t hash_of_string(const char *text) {
  uint32_t hash = 0;
  for (size_t left = strlen(text); left > 0;) {
    uint32_t code = 0;
    size_t length = utf8_decode(text, left, &code);
    if (code > 0xffff) hash = 31 * hash + 0xd7c0 + (code >> 10);
    hash = 31 * hash + (code > 0xffff ? 0xdc00 | (code & 0x3ff) : code);
    text += MAX(length, 1);
    left -= MAX(length, 1);
  }
  return narrowed(hash);
}

typedef struct {
  uint64_t path; // from the root of the trie
  uint32_t position;
  Value member;
} Leaf;

static int compare_leaves(const void *first, const void *second) {
  const Leaf *a = first;
  const Leaf *b = second;
  if (a->path != b->path) return a->path < b->path ? -1 : 1;
  return (a->position > b->position) - (a->position < b->position);
}

// Members that are neither small integers nor strings stay as they are.
static void sort_by_hash(Values *values, Value *members, uint32_t count) {
  Leaf *leaves = memory_new(values->cx, count, sizeof *leaves);
  for (uint32_t i = 0; i < count; i++) {
    Value member = members[i];
    uint32_t hash = is_small(member) ? (uint32_t)small_int(member) : 0;
    if (kind_of(values, member) == KIND_STRING) hash = hash_of_string(string_of(values, member));
    hash = narrowed(hash);
    leaves[i] = (Leaf){0, i, member};
    for (uint32_t level = 0; level < LEVELS; level++, hash >>= BITS_PER_LEVEL)
      leaves[i].path = leaves[i].path << BITS_PER_LEVEL | (hash & ((1 << BITS_PER_LEVEL) - 1));
  }
  qsort(leaves, count, sizeof *leaves, compare_leaves);
  for (uint32_t i = 0; i < count; i++) members[i] = leaves[i].member;
  memory_free(values->cx, leaves);
}

static bool needs_order(const WrittenOrder *order, Value set) {
  return !is_lazy(set) && object_of(order->values, set)->count > 1 &&
         !word_table_get(&order->lists, set, 0);
}

// Pops the members of a set that needs an order. Of those that repeat, the first counts.
static void record(WrittenOrder *order, Value set, uint32_t base) {
  Values *values = order->values;
  const Object *members = object_of(values, set);
  bool *is_placed = memory_new(values->cx, members->count, sizeof *is_placed);
  uint32_t end = base;
  for (uint32_t i = base; i < values->stack.count; i++) {
    uint32_t at = set_find(values, members, values->stack.items[i]);
    if (at == NOT_FOUND || is_placed[at]) continue;
    is_placed[at] = true;
    values->stack.items[end++] = values->stack.items[i];
  }
  memory_free(values->cx, is_placed);
  values->stack.count = end;
  assert(end - base == members->count);
  if (members->count > MOST_UNHASHED) sort_by_hash(values, values->stack.items + base, end - base);
  Value list = value_pop(values, KIND_LIST, NO_VALUE, base);
  *word_table_entry(values->cx, &order->lists, set, 0) = list;
}

// A lazy set must be small enough to list.
static const Object *in_order(WrittenOrder *order, Value set) {
  Values *values = order->values;
  Value listed = set_listed(values, set);
  // A range goes upwards, in whatever way an equal set was made.
  if (is_lazy(set) && object_of(values, listed)->count <= MOST_UNHASHED)
    return object_of(values, listed);
  if (needs_order(order, listed)) {
    uint32_t base = values->stack.count;
    value_push_all(values, object_of(values, listed)->items, object_of(values, listed)->count);
    record(order, listed, base);
  }
  Value list = word_table_get(&order->lists, listed, 0);
  return object_of(values, list ? list : listed);
}

Walk written_order_walk(WrittenOrder *order, Walk walk) {
  full_edition_only();
  if (walk.count <= LIMIT_LISTED && !is_lazy(value_settle(order->values, walk.set)))
    walk.items = in_order(order, walk.set)->items;
  return walk;
}

Value written_order_pop(WrittenOrder *order, uint32_t base) {
  full_edition_only();
  Values *values = order->values;
  const Object *made = object_of(values, value_pop(values, KIND_LIST, NO_VALUE, base));
  value_push_all(values, made->items, made->count);
  Value set = set_pop(values, base);
  if (!needs_order(order, set)) return set;
  value_push_all(values, made->items, made->count);
  record(order, set, base);
  return set;
}

Value written_order_operands(const WrittenOrder *order, Op op, uint32_t base) {
  full_edition_only();
  bool makes_set = op == OP_SET_OF || op == OP_UNION || op == OP_INTERSECT || op == OP_EXCLUDE ||
                   op == OP_FLATTEN || op == OP_MAP_OF || op == OP_PUT || op == OP_SET_TO_MAP;
  Words stack = order->values->stack;
  if (!makes_set || stack.count == base) return NO_VALUE;
  return value_make(order->values, KIND_TUPLE, NO_VALUE, stack.items + base, stack.count - base);
}

static void push_members(WrittenOrder *order, Value set) {
  const Object *members = in_order(order, set);
  value_push_all(order->values, members->items, members->count);
}

// In a small set, the last member takes the place of one that is removed.
static void push_remainder(WrittenOrder *order, Value whole, Value part) {
  Values *values = order->values;
  if (set_count(values, whole) > MOST_UNHASHED) {
    push_members(order, is_lazy(whole) ? part : whole);
    return;
  }
  const Object *members = in_order(order, whole);
  uint32_t base = values->stack.count;
  value_push_all(values, members->items, members->count);
  for (uint32_t i = 0; i < members->count; i++) {
    if (set_contains(values, part, members->items[i])) continue;
    uint32_t at = base;
    while (values->stack.items[at] != members->items[i]) at++;
    values->stack.items[at] = values->stack.items[--values->stack.count];
  }
}

void written_order_note(WrittenOrder *order, Op op, Value operands, Value made) {
  full_edition_only();
  Values *values = order->values;
  Value set = op_is(op, CLASS_MAP) ? object_of(values, made)->shape : made;
  if (!needs_order(order, set)) return;
  uint32_t base = values->stack.count;
  const Object *parts = object_of(values, operands);
  if (op == OP_FLATTEN || op == OP_SET_TO_MAP) parts = in_order(order, parts->items[0]);
  if (op == OP_INTERSECT || op == OP_EXCLUDE) {
    push_remainder(order, parts->items[0], set);
  } else if (op == OP_PUT) {
    push_members(order, object_of(values, parts->items[0])->shape);
    value_push(values, value_settle(values, parts->items[1]));
  } else {
    for (uint32_t i = 0; i < parts->count; i++) {
      Value part = parts->items[i];
      if (op == OP_UNION || op == OP_FLATTEN) {
        push_members(order, part);
      } else {
        value_push(values, op == OP_SET_OF ? value_settle(values, part)
                                           : object_of(values, part)->items[0]);
      }
    }
  }
  record(order, set, base);
}
