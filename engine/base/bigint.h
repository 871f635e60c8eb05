// Arithmetic on natural numbers of any size, as little-endian 32-bit limbs with no leading zero.
// Callers own all buffers and keep the signs. Each function returns its result's length.
#pragma once

#include "base/text.h"

typedef struct {
  const uint32_t *limbs;
  uint32_t length;
} Natural;

int natural_compare(Natural a, Natural b);
// `sum` has room for one limb more than the longer operand.
uint32_t natural_add(uint32_t *sum, Natural a, Natural b);
// Needs a >= b.
uint32_t natural_subtract(uint32_t *difference, Natural a, Natural b);
// `product` has room for both operands' limbs.
uint32_t natural_multiply(uint32_t *product, Natural a, Natural b);
// In place: limbs = limbs * factor + addend. Needs room for one more limb.
uint32_t natural_scale(uint32_t *limbs, uint32_t length, uint32_t factor, uint32_t addend);
// Needs b > 0, and 2 * a.length + b.length + 2 words of `scratch`, which the results point into.
void natural_divide(uint32_t *scratch, Natural a, Natural b, Natural *quotient, Natural *remainder);
void natural_print(Text *out, Natural a);
