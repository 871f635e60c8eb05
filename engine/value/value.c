// Interns values in chunks that never move, and orders them.
#include "value/value.h"

#include "base/bigint.h"
#include "base/hash.h"
#include "base/limits.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_TABLE_SIZE = 1024, SMALL_WORDS = 32, LARGE_HOLE_WORDS = 256, HOLE_END = 0, HOLE_NEXT };

void values_init(Values *values, Context *cx, const Notation *notation, bool is_untyped) {
  *values = (Values){.cx = cx,
                     .notation = notation,
                     .mask = FIRST_TABLE_SIZE - 1,
                     .loop_words = LOOP_WORDS,
                     .is_untyped = is_untyped};
  values->chunks = memory_new_as(cx, MEMORY_OPAQUE, VALUE_CHUNKS, sizeof *values->chunks);
  values->table = memory_new_as(cx, MEMORY_OPAQUE, FIRST_TABLE_SIZE, sizeof(Interned));
  VEC_RESERVE(cx, values->stack, 64);
  values->unit = value_make(values, KIND_TUPLE, NO_VALUE, NULL, 0);
  values->empty_set = value_make(values, KIND_SET, NO_VALUE, NULL, 0);
}

static uint32_t *hole_at(const Values *values, uint32_t word) {
  return values->chunks[word >> VALUE_CHUNK_BITS] + (word & ((1 << VALUE_CHUNK_BITS) - 1));
}

void values_add_hole(Values *values, uint32_t start, uint32_t end) {
  if (end - start <= OBJECT_HEADER_WORDS) return;
  uint32_t *list = end - start < LARGE_HOLE_WORDS ? &values->small_holes : &values->large_holes;
  hole_at(values, start)[HOLE_END] = end;
  hole_at(values, start)[HOLE_NEXT] = *list;
  *list = start;
}

static void add_chunks(Values *values, uint32_t words) {
  uint32_t first = values->chunk_count;
  uint32_t count = (words >> VALUE_CHUNK_BITS) + 1;
  if (first + count > VALUE_CHUNKS)
    context_raise(values->cx, FAULT_MEMORY, NO_SPAN, "ran out of room for values");
  uint32_t *block =
      memory_new_as(values->cx, MEMORY_OPAQUE, (size_t)count << VALUE_CHUNK_BITS, sizeof *block);
  for (uint32_t i = 0; i < count; i++)
    values->chunks[first + i] = block + ((size_t)i << VALUE_CHUNK_BITS);
  values->chunk_count += count;
  // Word 0 would be NO_VALUE.
  values_add_hole(values, MAX(first << VALUE_CHUNK_BITS, 1), (first + count) << VALUE_CHUNK_BITS);
}

static void take_hole(Values *values, uint32_t *link) {
  values->next = *link;
  values->end = hole_at(values, *link)[HOLE_END];
  *link = hole_at(values, *link)[HOLE_NEXT];
}

// Holes that are too small are passed over, until the next collection. Small objects use up the
// small ones first.
static void find_room(Values *values, uint32_t words) {
  while (values->end - values->next < words) {
    bool takes_small = words <= SMALL_WORDS && values->small_holes;
    if (!takes_small && !values->large_holes) add_chunks(values, words);
    take_hole(values, takes_small ? &values->small_holes : &values->large_holes);
  }
}

// Returns the index of the first of `words` free words in a row.
static uint32_t allocate(Values *values, uint32_t words) {
  if (UNLIKELY(values->end - values->next < words)) find_room(values, words);
  values->made += words;
  values->next += words;
  return values->next - words;
}

static void grow_table(Values *values) {
  uint32_t mask = values->mask * 2 + 1;
  Interned *table = memory_new_as(values->cx, MEMORY_OPAQUE, (size_t)mask + 1, sizeof *table);
  for (uint32_t i = 0; i <= values->mask; i++) {
    if (!values->table[i].value) continue;
    uint32_t at = values->table[i].hash & mask;
    while (table[at].value) at = (at + 1) & mask;
    table[at] = values->table[i];
  }
  memory_free(values->cx, values->table);
  values->table = table;
  values->mask = mask;
}

static bool has_items(const Object *object, const Value *items, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (object->items[i] != items[i]) return false;
  }
  return true;
}

// Equality is `==` only because each value has one form. A tuple is not judged, since engines also
// intern their own words as tuples.
static bool is_canonical(const Values *values, Kind kind, Value shape, const Value *items,
                         uint32_t count) {
  if (kind == KIND_INT || kind == KIND_STRING || kind == KIND_TUPLE || kind > KIND_SET) return true;
  for (uint32_t i = 0; i < count; i++) {
    if ((items[i] & 7) == TAG_HANDLE) return false;
    if (kind == KIND_SET && i > 0 && value_compare(values, items[i - 1], items[i]) >= 0)
      return false;
  }
  return (kind != KIND_RECORD && kind != KIND_MAP) || object_of(values, shape)->count == count;
}

static uint32_t depth_of(const Values *values, Value value) {
  if (value == NO_VALUE || !is_object(value)) return 0;
  const Object *object = object_of(values, value);
  return object->items[object->count];
}

static uint32_t depth_around(const Values *values, Kind kind, Value shape, const Value *items,
                             uint32_t count) {
  if (kind <= KIND_TUPLE) return 0;
  uint32_t depth = depth_of(values, shape);
  for (uint32_t i = 0; i < count; i++) depth = MAX(depth, depth_of(values, items[i]));
  if (depth >= LIMIT_DEPTH) value_too_deep(values);
  return depth + 1;
}

Value value_make(Values *values, Kind kind, Value shape, const Value *items, uint32_t count) {
  if (count > LIMIT_LISTED)
    value_too_large(values, "this collection has more than %d members", LIMIT_LISTED);
  if (values->count >= values->mask / 8 * 5) grow_table(values);
  values->cx->work += count / WORDS_PER_TICK;
  uint32_t hash = hash_words(((uint64_t)shape << 32 | count << 5 | kind), items, count);
  uint32_t at = hash & values->mask;
  for (; values->table[at].value; at = (at + 1) & values->mask) {
    if (values->table[at].hash != hash) continue;
    const Object *known = object_of(values, values->table[at].value);
    if (known->kind == kind && known->count == count && known->shape == shape &&
        has_items(known, items, count)) {
      return values->table[at].value;
    }
  }
  ASSERT_IN_TESTS(is_canonical(values, kind, shape, items, count));
  uint32_t depth = values->is_untyped ? depth_around(values, kind, shape, items, count) : 0;
  Value value =
      allocate(values, object_words(values, count)) << 3 | (kind > KIND_SET ? TAG_LAZY : 0);
  Object *object = (Object *)object_of(values, value);
  if (values->is_untyped) object->items[count] = depth;
  object->kind = kind;
  object->count = count;
  object->shape = shape;
  if (count > 0) memcpy(object->items, items, count * sizeof *items);
  values->table[at] = (Interned){hash, value};
  values->count++;
  return value;
}

Value value_pop(Values *values, Kind kind, Value shape, uint32_t base) {
  uint32_t count = values->stack.count - base;
  values->stack.count = base;
  return value_make(values, kind, shape, values->stack.items + base, count);
}

void value_push_all(Values *values, const Value *items, uint32_t count) {
  VEC_RESERVE(values->cx, values->stack, (size_t)values->stack.count + count);
  Value *top = values->stack.items + values->stack.count;
  for (uint32_t i = 0; i < count; i++) top[i] = items[i];
  values->stack.count += count;
}

Value value_string(Values *values, const char *text) {
  uint32_t base = values->stack.count;
  uint32_t length = (uint32_t)strlen(text);
  for (uint32_t i = 0; i <= length / sizeof(Value); i++) value_push(values, 0);
  memcpy(values->stack.items + base, text, length + 1);
  return value_pop(values, KIND_STRING, length, base);
}

Value value_replace(Values *values, Value whole, uint32_t index, Value item) {
  const Object *object = object_of(values, whole);
  if (object->items[index] == item) return whole;
  uint32_t base = values->stack.count;
  value_push_all(values, object->items, object->count);
  values->stack.items[base + index] = item;
  return value_pop(values, (Kind)object->kind, object->shape, base);
}

Value value_import(Values *values, const Values *from, Value value) {
  if (value == NO_VALUE || !is_object(value)) return value;
  const Object *object = object_of(from, value);
  if (object->kind <= KIND_STRING)
    return value_make(values, (Kind)object->kind, object->shape, object->items, object->count);
  Value shape = value_import(values, from, object->shape);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < object->count; i++)
    value_push(values, value_import(values, from, object->items[i]));
  return value_pop(values, (Kind)object->kind, shape, base);
}

int integer_order(const Values *values, Value a, Value b) {
  if (is_small(a & b)) return value_compare(values, a, b);
  // One that is not small lies beyond all that are.
  if (is_small(a)) return object_of(values, b)->shape ? 1 : -1;
  if (is_small(b)) return object_of(values, a)->shape ? -1 : 1;
  const Object *x = object_of(values, a);
  const Object *y = object_of(values, b);
  int order = x->shape == y->shape
                  ? natural_compare((Natural){x->items, x->count}, (Natural){y->items, y->count})
                  : 1;
  return x->shape ? -order : order;
}

int value_order(const Values *values, Value a, Value b) {
  Kind kind = kind_of(values, a);
  if (kind != kind_of(values, b)) return kind < kind_of(values, b) ? -1 : 1;
  if (kind == KIND_BOOL) return (a > b) - (a < b);
  if (kind == KIND_INT) return integer_order(values, a, b);
  const Object *x = object_of(values, a);
  const Object *y = object_of(values, b);
  if (kind == KIND_STRING) return strcmp(string_of(values, a), string_of(values, b));
  if (x->count != y->count) return x->count < y->count ? -1 : 1;
  if (x->shape != y->shape) // a product may have none
    return x->shape && y->shape ? value_order(values, x->shape, y->shape) : x->shape ? 1 : -1;
  values->cx->work += x->count / WORDS_PER_TICK;
  for (uint32_t i = 0; i < x->count; i++) {
    if (x->items[i] != y->items[i]) return value_compare(values, x->items[i], y->items[i]);
  }
  return 0;
}

void value_too_deep(const Values *values) {
  context_raise_coded(values->cx, FAULT_TOO_LARGE, values->site, NULL,
                      "keep a sequence in place of a chain, or bound it with a constraint",
                      "this value nests more than %d levels deep", LIMIT_DEPTH);
}

void value_too_large(const Values *values, const char *format, ...) {
  Fault fault = {.kind = FAULT_TOO_LARGE, .span = values->site};
  va_list arguments;
  va_start(arguments, format);
  fault_set_message(&fault, format, arguments);
  va_end(arguments);
  values->cx->fault = fault;
  context_reraise(values->cx);
}
