// Unbounded integers. Each has one form, so equality stays `==`.
#pragma once

#include "base/text.h"
#include "value/value.h"

Value integer_from(Values *values, int64_t n);
// `digits` is decimal, with an optional minus sign, or hexadecimal after 0x.
Value integer_parse(Values *values, const char *digits);
void integer_print(const Values *values, Text *out, Value a);
bool integer_is_negative(const Values *values, Value a);
// The integer if it is between 0 and UINT32_MAX - 1, and else UINT32_MAX.
uint32_t integer_index(const Values *values, Value a);

Value integer_add(Values *values, Value a, Value b);
Value integer_subtract(Values *values, Value a, Value b);
Value integer_multiply(Values *values, Value a, Value b);
// These round towards zero, as Quint's evaluator does.
Value integer_divide(Values *values, Value a, Value b);
Value integer_remainder(Values *values, Value a, Value b);
Value integer_power(Values *values, Value base, Value exponent);

#define ZERO ((Value)1)
#define ONE ((Value)3)
