// The values of a JSON spec, and how a model holds them.
//
// A field of integers, of Booleans or of strings has that type. Any other has the spec's one sum
// type, whose tags are the kinds below.
#pragma once

#include "base/json_reader.h"

// In the order of their tags.
typedef enum {
  SCALAR_BOOLEAN,
  SCALAR_FRACTION,
  SCALAR_INTEGER,
  SCALAR_NULL,
  SCALAR_TEXT,
  SCALAR_NONE, // an array, an object, or a number beyond the doubles
} ScalarKind;

#define SCALAR_BIT(kind) ((uint8_t)(1U << (kind)))

// Values of one kind are equal if their texts are. A Boolean's is "0" or "1".
typedef struct {
  ScalarKind kind;
  const char *text;
} Scalar;

// A whole double is the integer that it equals.
Scalar scalar_read(Arena *arena, const Json *json);
// The equal value among these kinds, given that true is 1 and false is 0; or SCALAR_NONE.
Scalar scalar_among(Scalar scalar, uint8_t kinds);
// Whether a field of these kinds has the sum type.
bool scalars_are_tagged(uint8_t kinds);
const char *scalar_tag(ScalarKind kind);
// Whether a JSON value is a number with neither a point nor an exponent.
bool is_written_as_integer(const Json *json);
