// Follows the operators that make sets, as the hash tries of Immutable.js would order the members.
#include "eval/written_order.h"

#include "base/edition.h"
#include "base/limits.h"
#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_UNHASHED = 8, BITS_PER_LEVEL = 5, LEVELS = 7 };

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

static Value bare_value(WrittenOrder *order, Value value) {
  Values *values = order->values;
  if (!is_object(value) || is_lazy(value)) return value;
  const Object *object = object_of(values, value);
  if (object->kind <= KIND_STRING || (object->kind == KIND_SET && !object->shape)) return value;
  Value bare = word_table_get(&order->bare, value, 0);
  if (bare) return bare;
  Value shape = object->kind == KIND_SET ? NO_VALUE : object->shape;
  if (object->kind == KIND_MAP) shape = bare_value(order, shape);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < object->count; i++)
    value_push(values,
               object->kind == KIND_SET ? object->items[i] : bare_value(order, object->items[i]));
  bare = value_pop(values, (Kind)object->kind, shape, base);
  return *word_table_entry(values->cx, &order->bare, value, 0) = bare;
}

Value written_order_bare(WrittenOrder *order, Value value) {
  enum { MOST_KEPT = 1 << 18 };
  full_edition_only();
  if (order->bare.count > MOST_KEPT) word_table_free(order->values->cx, &order->bare);
  return bare_value(order, value);
}

// Gives a bare set the order of the values on the stack from `base` up, and pops them. They have
// each of its members, of which the first counts, and may have others.
static Value with_order(WrittenOrder *order, Value set, uint32_t base) {
  Values *values = order->values;
  const Object *members = object_of(values, set);
  uint32_t end = base;
  if (!is_lazy(set) && members->count > 0) {
    bool *is_placed = memory_new(values->cx, members->count, sizeof *is_placed);
    for (uint32_t i = base; i < values->stack.count; i++) {
      Value member = value_settle(values, values->stack.items[i]);
      uint32_t at = set_find(values, members, written_order_bare(order, member));
      if (at == NOT_FOUND || is_placed[at]) continue;
      is_placed[at] = true;
      values->stack.items[end++] = member;
    }
    memory_free(values->cx, is_placed);
    assert(end - base == members->count);
  }
  values->stack.count = base;
  if (end == base) return set;
  Value *ordered = values->stack.items + base;
  if (members->count > MOST_UNHASHED) sort_by_hash(values, ordered, members->count);
  if (memcmp(ordered, members->items, members->count * sizeof *ordered) == 0) return set;
  values->stack.count = end;
  Value list = value_pop(values, KIND_LIST, NO_VALUE, base);
  return value_make(values, KIND_SET, list, members->items, members->count);
}

// A lazy set must be small enough to list.
static const Object *in_order(WrittenOrder *order, Value set) {
  Values *values = order->values;
  const Object *members = object_of(values, set_listed(values, set));
  if (members->shape) return object_of(values, members->shape);
  if (members->count <= MOST_UNHASHED) return members;
  uint32_t base = values->stack.count;
  value_push_all(values, members->items, members->count);
  sort_by_hash(values, values->stack.items + base, members->count);
  return object_of(values, value_pop(values, KIND_LIST, NO_VALUE, base));
}

Walk written_order_walk(WrittenOrder *order, Op op, Walk walk) {
  full_edition_only();
  bool has_order = !is_lazy(walk.set) && object_of(order->values, walk.set)->shape;
  // A quantifier needs only the orders inside the members.
  bool is_quantifier = op == OP_EXISTS || op == OP_FORALL;
  if (op == OP_MAP_BY || (is_quantifier && !has_order) || walk.count > LIMIT_LISTED ||
      is_lazy(value_settle(order->values, walk.set)))
    return walk;
  walk.items = in_order(order, walk.set)->items;
  return walk;
}

Value written_order_pop(WrittenOrder *order, uint32_t base) {
  full_edition_only();
  Values *values = order->values;
  uint32_t top = values->stack.count;
  for (uint32_t i = base; i < top; i++)
    value_push(values, written_order_bare(order, values->stack.items[i]));
  return with_order(order, set_pop(values, top), base);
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
    if (set_contains(values, part, written_order_bare(order, members->items[i]))) continue;
    uint32_t at = base;
    while (values->stack.items[at] != members->items[i]) at++;
    values->stack.items[at] = values->stack.items[--values->stack.count];
  }
}

static Value order_set(WrittenOrder *order, Op op, const Object *operands, Value set) {
  Values *values = order->values;
  uint32_t base = values->stack.count;
  if (is_lazy(set)) return set;
  if (op == OP_SET_OF) {
    value_push_all(values, operands->items, operands->count);
  } else if (op == OP_INTERSECT || op == OP_EXCLUDE) {
    push_remainder(order, operands->items[0], set);
  } else {
    const Object *sets = op == OP_FLATTEN ? in_order(order, operands->items[0]) : operands;
    for (uint32_t i = 0; i < sets->count; i++) push_members(order, sets->items[i]);
  }
  return with_order(order, set, base);
}

// A bare map gets back the orders in the pairs that it was made from.
static Value order_map(WrittenOrder *order, const Object *pairs, Value bare) {
  Values *values = order->values;
  const Object *map = object_of(values, bare);
  uint32_t base = values->stack.count;
  value_push_all(values, map->items, map->count);
  for (uint32_t i = 0; i < pairs->count; i++) {
    const Value *pair = object_of(values, pairs->items[i])->items;
    uint32_t at = builtin_key_index(values, map->shape, written_order_bare(order, pair[0]));
    values->stack.items[base + at] = pair[1];
    value_push(values, pair[0]);
  }
  return value_pop(values, KIND_MAP, with_order(order, map->shape, base + map->count), base);
}

static Value order_new_key(WrittenOrder *order, const Object *operands, Value made) {
  Values *values = order->values;
  const Object *before = object_of(values, operands->items[0]);
  const Object *map = object_of(values, made);
  if (map->count == before->count) return made;
  uint32_t base = values->stack.count;
  push_members(order, before->shape);
  value_push(values, operands->items[1]);
  Value keys = with_order(order, written_order_bare(order, map->shape), base);
  return value_make(values, KIND_MAP, keys, map->items, map->count);
}

// Whether the operator compares this operand, or parts of it, with other values.
static bool compares(Op op, uint32_t operand) {
  if (op == OP_GET || op == OP_SET || op == OP_PUT) return operand == 1;
  return op != OP_KEYS &&
         (op_is(op, CLASS_EQUALITY) || op_is(op, CLASS_SET) || op_is(op, CLASS_MAP));
}

static bool gives_order(Op op) {
  return op == OP_SET_OF || op == OP_UNION || op == OP_INTERSECT || op == OP_EXCLUDE ||
         op == OP_FLATTEN || op == OP_MAP_OF || op == OP_SET_TO_MAP || op == OP_PUT ||
         op == OP_ONLY_ELEMENT;
}

Value written_order_apply(WrittenOrder *order, const Expr *expr, uint32_t base) {
  full_edition_only();
  Values *values = order->values;
  Op op = expr->op;
  Value kept =
      gives_order(op) && expr->count > 0
          ? value_make(values, KIND_TUPLE, NO_VALUE, values->stack.items + base, expr->count)
          : NO_VALUE;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (!compares(op, i)) continue;
    Value bare = written_order_bare(order, values->stack.items[base + i]);
    values->stack.items[base + i] = bare;
  }
  Value made = builtin_apply(order->rt, expr, base);
  if (!kept) return made;
  const Object *operands = object_of(values, kept);
  switch (op) {
  case OP_ONLY_ELEMENT:
    return is_lazy(operands->items[0]) ? made : in_order(order, operands->items[0])->items[0];
  case OP_MAP_OF: return order_map(order, operands, made);
  case OP_SET_TO_MAP: return order_map(order, in_order(order, operands->items[0]), made);
  case OP_PUT: return order_new_key(order, operands, made);
  default: return order_set(order, op, operands, made);
  }
}
