// Values are 32-bit words, and equal values are the same word.
//
//   ...xx1  an integer of 31 bits
//   ...010  false or true
//   ...000  an interned object: a larger integer, a string, a collection, a variant
//   ...100  an interned lazy set, such as a range or a powerset (set.h)
//   ...110  not a value, but a handle of the fast evaluator
//
// Members of a set and keys of a map are kept in the order of `value_compare`, which depends on
// nothing but the values. So the order of interning can never show.
#pragma once

#include "base/arena.h"

typedef uint32_t Value;

enum { NO_VALUE = 0, VALUE_FALSE = 2, VALUE_TRUE = 10, TAG_LAZY = 4, TAG_HANDLE = 6 };

typedef enum {
  KIND_BOOL,
  KIND_INT,    // shape: 1 if negative; items: limbs
  KIND_STRING, // shape: length; items: bytes, ending with a zero
  KIND_TUPLE,
  KIND_LIST,
  KIND_RECORD,  // shape: the set of field names; items: in that set's order
  KIND_MAP,     // shape: the set of keys; items: in that set's order
  KIND_VARIANT, // shape: the tag, a string; items: the payload
  KIND_SET,
  // Lazy sets. Items are the operands of the operator that makes each.
  KIND_RANGE,
  KIND_NATS,
  KIND_INTS,
  KIND_POWERSET,
  KIND_PRODUCT, // shape: the set of field names, if its members are records
  KIND_MAPS,
  KIND_LISTS_UP_TO,
  KIND_LISTS,
} Kind;

// Objects never move.
typedef struct {
  uint32_t kind : 5, count : 27;
  Value shape;
  Value items[];
} Object;

enum {
  OBJECT_HEADER_WORDS = sizeof(Object) / sizeof(uint32_t),
  VALUE_CHUNK_BITS = 14,
  VALUE_CHUNKS = 1 << (29 - VALUE_CHUNK_BITS),
  LOOP_WORDS = 1 << 21,
};

typedef struct {
  uint32_t hash;
  Value value;
} Interned;

typedef struct Notation Notation;

typedef struct {
  Context *cx;
  const Notation *notation;
  Span site;         // what a run-time error points at
  uint32_t **chunks; // of 2^VALUE_CHUNK_BITS words
  uint32_t chunk_count;
  uint32_t next, end;                // the free words that are being filled
  uint32_t small_holes, large_holes; // lists of the others: each holds its end, and the next hole
  uint64_t made, due;   // words since the last collection, and before the next pays (collector.h)
  uint32_t loop_words;  // that a loop makes before its temporaries are collected
  uint64_t made_before; // words before the last collection
  Interned *table;
  uint32_t count, mask;
  Words stack; // items of collections being built
  Value unit, empty_set;
  // Collections may mix kinds, and each function has the one form that function.h gives. No type
  // then limits how deeply values nest, so a word after each object holds its depth.
  bool is_untyped;
} Values;

void values_init(Values *values, Context *cx, const Notation *notation, bool is_untyped);
// `items` must be settled (set.h), and for a set in order.
Value value_make(Values *values, Kind kind, Value shape, const Value *items, uint32_t count);
// Takes the items from the stack, from `base` up.
Value value_pop(Values *values, Kind kind, Value shape, uint32_t base);
Value value_string(Values *values, const char *text);
// A copy of a tuple, list, record or map with one item changed.
Value value_replace(Values *values, Value whole, uint32_t index, Value item);
// The same value, among other values. It only reads `from`.
Value value_import(Values *values, const Values *from, Value value);
// For the collector: these words are free.
void values_add_hole(Values *values, uint32_t start, uint32_t end);
int integer_order(const Values *values, Value a, Value b);
// By kind first. Collections then go by size, and records by their fields in name order.
int value_order(const Values *values, Value a, Value b);

_Noreturn void value_too_large(const Values *values, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void value_too_deep(const Values *values);

static inline bool is_small(Value value) { return value & 1; }
static inline bool is_object(Value value) { return (value & 3) == 0; }
static inline bool is_lazy(Value value) { return (value & 7) == TAG_LAZY; }
static inline bool fits_small(int64_t n) { return n >= -(1 << 30) && n < 1 << 30; }
static inline Value small_value(int64_t n) { return (Value)n << 1 | 1; }
static inline int32_t small_int(Value value) { return (int32_t)value >> 1; }
static inline Value bool_value(bool truth) {
  return VALUE_FALSE + (VALUE_TRUE - VALUE_FALSE) * (Value)truth;
}

static inline const Object *object_of(const Values *values, Value value) {
  uint32_t word = value >> 3;
  return (const Object *)(values->chunks[word >> VALUE_CHUNK_BITS] +
                          (word & ((1 << VALUE_CHUNK_BITS) - 1)));
}

static inline Kind kind_of(const Values *values, Value value) {
  if (is_object(value)) return (Kind)object_of(values, value)->kind;
  return is_small(value) ? KIND_INT : KIND_BOOL;
}

static inline bool kind_is_set(Kind kind) { return kind >= KIND_SET; }
static inline bool kind_is_function(Kind kind) { return kind >= KIND_LIST && kind <= KIND_MAP; }

static inline uint32_t object_words(const Values *values, uint32_t count) {
  return OBJECT_HEADER_WORDS + count + values->is_untyped;
}

static inline const char *string_of(const Values *values, Value string) {
  return (const char *)object_of(values, string)->items;
}

static inline int value_compare(const Values *values, Value a, Value b) {
  if (a & b & 1) return ((int32_t)a > (int32_t)b) - ((int32_t)a < (int32_t)b);
  return a == b ? 0 : value_order(values, a, b);
}

static inline void value_push(Values *values, Value item) {
  VEC_PUSH(values->cx, values->stack, item);
}
void value_push_all(Values *values, const Value *items, uint32_t count);
