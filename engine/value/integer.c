// Signed arithmetic, on small integers directly and on the others by their limbs.
#include "value/integer.h"

#include "base/bigint.h"
#include "base/limits.h"
#include "value/notation.h"

#include <ctype.h>
#include <string.h>

typedef struct {
  Natural size;
  bool negative;
  uint32_t limb; // holds the size of a small integer
} Signed;

static void unpack(const Values *values, Value value, Signed *out) {
  if (is_small(value)) {
    int32_t n = small_int(value);
    *out = (Signed){{&out->limb, n != 0}, n < 0, (uint32_t)(n < 0 ? -n : n)};
    return;
  }
  const Object *object = object_of(values, value);
  *out = (Signed){{object->items, object->count}, object->shape != 0, 0};
}

_Noreturn static void too_large(const Values *values) {
  value_too_large(values, "this integer has more than %d bits", LIMIT_INTEGER_LIMBS * 32);
}

static Value pack(Values *values, Natural size, bool negative) {
  if (size.length > LIMIT_INTEGER_LIMBS) too_large(values);
  int64_t low = size.length > 0 ? size.limbs[0] : 0;
  if (negative) low = -low;
  if (size.length <= 1 && fits_small(low)) return small_value(low);
  return value_make(values, KIND_INT, negative, size.limbs, size.length);
}

// Room above the stack's top, good until something is pushed.
static uint32_t *scratch(Values *values, size_t words) {
  VEC_RESERVE(values->cx, values->stack, values->stack.count + words);
  return values->stack.items + values->stack.count;
}

Value integer_from(Values *values, int64_t n) {
  if (fits_small(n)) return small_value(n);
  uint64_t size = n < 0 ? 0 - (uint64_t)n : (uint64_t)n;
  uint32_t limbs[] = {(uint32_t)size, (uint32_t)(size >> 32)};
  return pack(values, (Natural){limbs, limbs[1] ? 2 : 1}, n < 0);
}

Value integer_parse(Values *values, const char *digits) {
  bool negative = *digits == '-';
  uint32_t radix = strncmp(digits, "0x", 2) == 0 ? 16 : 10;
  uint32_t *limbs = scratch(values, MIN(strlen(digits) / 8, LIMIT_INTEGER_LIMBS) + 2);
  uint32_t length = 0;
  for (const char *at = digits + (radix == 16 ? 2 : negative); *at; at++) {
    int digit = isdigit((unsigned char)*at) ? *at - '0' : tolower((unsigned char)*at) - 'a' + 10;
    length = natural_scale(limbs, length, radix, (uint32_t)digit);
    if (length > LIMIT_INTEGER_LIMBS) too_large(values);
  }
  return pack(values, (Natural){limbs, length}, negative);
}

void integer_print(const Values *values, Text *out, Value a) {
  if (is_small(a)) {
    text_format(out, "%d", (int)small_int(a));
    return;
  }
  Signed x;
  unpack(values, a, &x);
  if (x.negative) text_char(out, '-');
  natural_print(out, x.size);
}

bool integer_is_negative(const Values *values, Value a) {
  return value_compare(values, a, ZERO) < 0;
}

uint32_t integer_index(const Values *values, Value a) {
  Signed x;
  unpack(values, a, &x);
  if (x.negative || x.size.length > 1) return UINT32_MAX;
  return x.size.length > 0 ? x.size.limbs[0] : 0;
}

static Value add_signed(Values *values, Value a, Value b, bool subtract) {
  if (a & b & 1)
    return integer_from(values, (int64_t)small_int(a) + (subtract ? -small_int(b) : small_int(b)));
  Signed x;
  Signed y;
  unpack(values, a, &x);
  unpack(values, b, &y);
  y.negative ^= subtract;
  uint32_t *limbs = scratch(values, (size_t)MAX(x.size.length, y.size.length) + 1);
  if (x.negative == y.negative)
    return pack(values, (Natural){limbs, natural_add(limbs, x.size, y.size)}, x.negative);
  const Signed *larger = natural_compare(x.size, y.size) >= 0 ? &x : &y;
  const Signed *smaller = larger == &x ? &y : &x;
  return pack(values, (Natural){limbs, natural_subtract(limbs, larger->size, smaller->size)},
              larger->negative);
}

Value integer_add(Values *values, Value a, Value b) { return add_signed(values, a, b, false); }

Value integer_subtract(Values *values, Value a, Value b) { return add_signed(values, a, b, true); }

Value integer_multiply(Values *values, Value a, Value b) {
  if (a & b & 1) return integer_from(values, (int64_t)small_int(a) * small_int(b));
  Signed x;
  Signed y;
  unpack(values, a, &x);
  unpack(values, b, &y);
  uint32_t *limbs = scratch(values, (size_t)x.size.length + y.size.length);
  if (x.size.length + y.size.length > 64) context_poll(values->cx); // one tick would not cover it
  return pack(values, (Natural){limbs, natural_multiply(limbs, x.size, y.size)},
              x.negative != y.negative);
}

static Value divide(Values *values, Value a, Value b, bool wants_remainder) {
  if (b == ZERO) VALUE_FAIL(values, PROBLEM_DIVISION_BY_ZERO);
  if (a & b & 1)
    return integer_from(values, wants_remainder ? small_int(a) % small_int(b)
                                                : small_int(a) / small_int(b));
  Signed x;
  Signed y;
  unpack(values, a, &x);
  unpack(values, b, &y);
  Natural quotient;
  Natural remainder;
  if (x.size.length > 64) context_poll(values->cx);
  natural_divide(scratch(values, 2 * (size_t)x.size.length + y.size.length + 2), x.size, y.size,
                 &quotient, &remainder);
  return wants_remainder ? pack(values, remainder, x.negative)
                         : pack(values, quotient, x.negative != y.negative);
}

Value integer_divide(Values *values, Value a, Value b) { return divide(values, a, b, false); }

Value integer_remainder(Values *values, Value a, Value b) { return divide(values, a, b, true); }

Value integer_power(Values *values, Value base, Value exponent) {
  Signed e;
  unpack(values, exponent, &e);
  if (e.negative) VALUE_FAIL(values, PROBLEM_NEGATIVE_EXPONENT);
  if (base == ZERO && exponent == ZERO) VALUE_FAIL(values, PROBLEM_ZERO_TO_ZERO);
  if (exponent == ZERO) return ONE;
  if (base == ZERO || base == ONE) return base;
  if (base == small_value(-1)) return e.size.limbs[0] & 1 ? base : ONE;
  uint32_t bits = integer_index(values, exponent);
  if (bits > LIMIT_INTEGER_LIMBS * 32) too_large(values);
  Value result = ONE;
  for (int bit = 31 - __builtin_clz(bits); bit >= 0; bit--) {
    result = integer_multiply(values, result, result);
    if (bits >> bit & 1) result = integer_multiply(values, result, base);
  }
  return result;
}
