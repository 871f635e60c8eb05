// Schoolbook arithmetic on limbs, and printing in decimal.
#include "base/bigint.h"

#include <inttypes.h>
#include <string.h>

static uint32_t trimmed(const uint32_t *limbs, uint32_t length) {
  while (length > 0 && limbs[length - 1] == 0) length--;
  return length;
}

static uint32_t limb(Natural a, uint32_t i) { return i < a.length ? a.limbs[i] : 0; }

int natural_compare(Natural a, Natural b) {
  if (a.length != b.length) return a.length < b.length ? -1 : 1;
  for (uint32_t i = a.length; i-- > 0;) {
    if (a.limbs[i] != b.limbs[i]) return a.limbs[i] < b.limbs[i] ? -1 : 1;
  }
  return 0;
}

uint32_t natural_add(uint32_t *sum, Natural a, Natural b) {
  uint32_t length = MAX(a.length, b.length) + 1;
  uint64_t carry = 0;
  for (uint32_t i = 0; i < length; i++) {
    carry += (uint64_t)limb(a, i) + limb(b, i);
    sum[i] = (uint32_t)carry;
    carry >>= 32;
  }
  return trimmed(sum, length);
}

uint32_t natural_subtract(uint32_t *difference, Natural a, Natural b) {
  uint64_t borrow = 0;
  for (uint32_t i = 0; i < a.length; i++) {
    uint64_t wide = (uint64_t)a.limbs[i] - limb(b, i) - borrow;
    difference[i] = (uint32_t)wide;
    borrow = wide >> 63;
  }
  return trimmed(difference, a.length);
}

uint32_t natural_multiply(uint32_t *product, Natural a, Natural b) {
  memset(product, 0, ((size_t)a.length + b.length) * sizeof *product);
  for (uint32_t i = 0; i < a.length; i++) {
    uint64_t carry = 0;
    for (uint32_t j = 0; j < b.length; j++) {
      carry += (uint64_t)a.limbs[i] * b.limbs[j] + product[i + j];
      product[i + j] = (uint32_t)carry;
      carry >>= 32;
    }
    product[i + b.length] = (uint32_t)carry;
  }
  return trimmed(product, a.length + b.length);
}

uint32_t natural_scale(uint32_t *limbs, uint32_t length, uint32_t factor, uint32_t addend) {
  uint64_t carry = addend;
  for (uint32_t i = 0; i < length; i++) {
    carry += (uint64_t)limbs[i] * factor;
    limbs[i] = (uint32_t)carry;
    carry >>= 32;
  }
  limbs[length] = (uint32_t)carry;
  return trimmed(limbs, length + 1);
}

// Divides in place by one limb, and returns the remainder.
static uint32_t divide_short(uint32_t *limbs, uint32_t length, uint32_t divisor) {
  uint64_t rest = 0;
  for (uint32_t i = length; i-- > 0;) {
    rest = rest << 32 | limbs[i];
    limbs[i] = (uint32_t)(rest / divisor);
    rest %= divisor;
  }
  return (uint32_t)rest;
}

// Takes the largest multiple of `divisor` out of the n + 1 limbs of `window`, and returns the
// factor. The divisor's top bit is set, so the first guess is at most 2 too large (Knuth's D).
static uint32_t divide_step(uint32_t *window, const uint32_t *divisor, uint32_t n) {
  uint64_t guess = MIN(((uint64_t)window[n] << 32 | window[n - 1]) / divisor[n - 1], UINT32_MAX);
  uint64_t borrow = 0;
  for (uint32_t i = 0; i < n; i++) {
    uint64_t taken = guess * divisor[i] + borrow;
    borrow = (taken >> 32) + (window[i] < (uint32_t)taken);
    window[i] -= (uint32_t)taken;
  }
  int64_t top = (int64_t)window[n] - (int64_t)borrow;
  for (; top < 0; guess--) {
    uint64_t carry = 0;
    for (uint32_t i = 0; i < n; i++) {
      carry += (uint64_t)window[i] + divisor[i];
      window[i] = (uint32_t)carry;
      carry >>= 32;
    }
    top += (int64_t)carry;
  }
  window[n] = (uint32_t)top;
  return (uint32_t)guess;
}

void natural_divide(uint32_t *scratch, Natural a, Natural b, Natural *quotient,
                    Natural *remainder) {
  if (natural_compare(a, b) < 0) {
    *quotient = (Natural){scratch, 0};
    *remainder = a;
    return;
  }
  uint32_t *rest = scratch;
  uint32_t *divisor = rest + a.length + 1;
  uint32_t *digits = divisor + b.length + 1;
  uint32_t scale = 1U << __builtin_clz(b.limbs[b.length - 1]);
  memcpy(rest, a.limbs, a.length * sizeof *rest);
  memcpy(divisor, b.limbs, b.length * sizeof *divisor);
  natural_scale(rest, a.length, scale, 0);
  natural_scale(divisor, b.length, scale, 0);
  uint32_t count = a.length - b.length + 1;
  for (uint32_t i = count; i-- > 0;) digits[i] = divide_step(rest + i, divisor, b.length);
  divide_short(rest, b.length, scale);
  *quotient = (Natural){digits, trimmed(digits, count)};
  *remainder = (Natural){rest, trimmed(rest, b.length)};
}

void natural_print(Text *out, Natural a) {
  uint32_t *rest = memory_new(out->cx, 3 * (size_t)a.length + 1, sizeof *rest);
  uint32_t *groups = rest + a.length;
  if (a.length > 0) memcpy(rest, a.limbs, a.length * sizeof *rest);
  uint32_t count = 0;
  do {
    groups[count++] = divide_short(rest, a.length, 1000000000);
    a.length = trimmed(rest, a.length);
  } while (a.length > 0);
  text_format(out, "%" PRIu32, groups[--count]);
  while (count > 0) text_format(out, "%09" PRIu32, groups[--count]);
  memory_free(out->cx, rest);
}
