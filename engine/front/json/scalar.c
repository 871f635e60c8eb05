// Reads JSON scalars, and equates those that are written in different ways.
#include "front/json/scalar.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool is_written_as_integer(const Json *json) {
  return json->kind == JSON_NUMBER && !strpbrk(json->text, ".eE");
}

static Scalar integer(const char *digits) {
  return (Scalar){SCALAR_INTEGER, strcmp(digits, "-0") == 0 ? "0" : digits};
}

static Scalar read_double(Arena *arena, const char *text) {
  static const double ALL_WHOLE = 1 / DBL_EPSILON;
  double number = strtod(text, NULL);
  if (isinf(number)) return (Scalar){SCALAR_NONE, ""};
  if (number >= ALL_WHOLE || number <= -ALL_WHOLE || number == (double)(int64_t)number)
    return integer(arena_format(arena, "%.0f", number));
  char shortest[32];
  for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
    snprintf(shortest, sizeof shortest, "%.*g", digits, number);
    if (strtod(shortest, NULL) == number) break;
  }
  return (Scalar){SCALAR_FRACTION, arena_string(arena, shortest, strlen(shortest))};
}

Scalar scalar_read(Arena *arena, const Json *json) {
  switch (json->kind) {
  case JSON_NULL: return (Scalar){SCALAR_NULL, ""};
  case JSON_FALSE: return (Scalar){SCALAR_BOOLEAN, "0"};
  case JSON_TRUE: return (Scalar){SCALAR_BOOLEAN, "1"};
  case JSON_STRING: return (Scalar){SCALAR_TEXT, json->text};
  case JSON_NUMBER:
    return is_written_as_integer(json) ? integer(json->text) : read_double(arena, json->text);
  default: return (Scalar){SCALAR_NONE, ""};
  }
}

Scalar scalar_among(Scalar scalar, uint8_t kinds) {
  bool is_bit = (scalar.kind == SCALAR_BOOLEAN || scalar.kind == SCALAR_INTEGER) &&
                (strcmp(scalar.text, "0") == 0 || strcmp(scalar.text, "1") == 0);
  if (is_bit) scalar.kind = kinds & SCALAR_BIT(SCALAR_INTEGER) ? SCALAR_INTEGER : SCALAR_BOOLEAN;
  if (!(kinds & SCALAR_BIT(scalar.kind))) scalar.kind = SCALAR_NONE;
  return scalar;
}

bool scalars_are_tagged(uint8_t kinds) {
  return kinds != SCALAR_BIT(SCALAR_BOOLEAN) && kinds != SCALAR_BIT(SCALAR_INTEGER) &&
         kinds != SCALAR_BIT(SCALAR_TEXT);
}

const char *scalar_tag(ScalarKind kind) {
  static const char *const TAGS[] = {"Boolean", "Fraction", "Integer", "Null", "Text", ""};
  return TAGS[kind];
}
