// Checks of kind, strings as sequences, and the other strict operators that only an untyped model
// has.
#include "eval/untyped.h"

#include "base/edition.h"
#include "value/function.h"
#include "value/integer.h"
#include "value/set.h"

#include <string.h>

Value sort_require(const Values *values, Value value, Sort sort) {
  static const char *const NAMES[] = {
      [SORT_BOOL] = "a Boolean",     [SORT_INT] = "an integer",  [SORT_STRING] = "a string",
      [SORT_SET] = "a set",          [SORT_LIST] = "a sequence", [SORT_SEQUENCE] = "a sequence",
      [SORT_FUNCTION] = "a function"};
  if (sort_admits(sort, kind_of(values, value))) return value;
  VALUE_FAIL(values, PROBLEM_WRONG_SORT, NAMES[sort], value_brief(values, value).text);
}

void require_comparable(const Values *values, Value a, Value b) {
  if (kinds_compare(kind_of(values, a), kind_of(values, b))) return;
  VALUE_FAIL(values, PROBLEM_INCOMPARABLE, value_brief(values, a).text,
             value_brief(values, b).text);
}

uint32_t untyped_index(Values *values, Value function, Value key) {
  const Object *object = object_of(values, sort_require(values, function, SORT_FUNCTION));
  uint32_t index = function_find(values, object, key);
  if (index != NOT_FOUND) return index;
  VALUE_FAIL(values, PROBLEM_NOT_IN_DOMAIN, value_brief(values, key).text,
             value_brief(values, function_domain(values, object)).text);
}

uint32_t sequence_length(const Values *values, Value sequence) {
  const Object *object = object_of(values, sequence);
  if (object->kind != KIND_STRING) return object->count;
  values->cx->work += object->count / WORDS_PER_TICK;
  return (uint32_t)utf8_length(string_of(values, sequence), object->shape);
}

static const char *skip_characters(const char *text, uint32_t count) {
  for (; count > 0 && *text; count--) {
    for (text++; (*text & 0xC0) == 0x80;) text++;
  }
  return text;
}

// The string of two runs of bytes.
static Value string_from(Values *values, const char *a, size_t a_length, const char *b,
                         size_t b_length) {
  uint32_t base = values->stack.count;
  size_t length = a_length + b_length;
  for (size_t i = 0; i <= length / sizeof(Value); i++) value_push(values, 0);
  char *bytes = (char *)(values->stack.items + base);
  memcpy(bytes, a, a_length);
  memcpy(bytes + a_length, b, b_length);
  return value_pop(values, KIND_STRING, (Value)length, base);
}

Value sequence_part(Values *values, Value sequence, uint32_t start, uint32_t end) {
  const Object *object = object_of(values, sequence);
  if (object->kind == KIND_LIST)
    return value_make(values, KIND_LIST, NO_VALUE, object->items + start, end - start);
  const char *from = skip_characters(string_of(values, sequence), start);
  return string_from(values, from, (size_t)(skip_characters(from, end - start) - from), "", 0);
}

Value string_join(Values *values, Value a, Value b) {
  full_edition_only();
  sort_require(values, b, kind_of(values, a) == KIND_STRING ? SORT_STRING : SORT_LIST);
  return string_from(values, string_of(values, a), object_of(values, a)->shape,
                     string_of(values, b), object_of(values, b)->shape);
}

Value sequence_slice(Values *values, Value sequence, Value first, Value last) {
  full_edition_only();
  uint32_t length = sequence_length(values, sort_require(values, sequence, SORT_SEQUENCE));
  uint32_t start = integer_index(values, sort_require(values, first, SORT_INT));
  uint32_t end = integer_index(values, sort_require(values, last, SORT_INT));
  if (value_compare(values, first, last) > 0) return sequence_part(values, sequence, 0, 0);
  if (start >= 1 && start <= end && end <= length)
    return sequence_part(values, sequence, start - 1, end);
  VALUE_FAIL(values, PROBLEM_BAD_SLICE, value_brief(values, first).text,
             value_brief(values, last).text, value_brief(values, small_value(length)).text);
}

Value floor_divide(Values *values, Op op, Value a, Value b) {
  full_edition_only();
  if (op == OP_FLOOR_MOD && value_compare(values, b, ZERO) <= 0)
    VALUE_FAIL(values, PROBLEM_BAD_MODULUS, value_brief(values, b).text);
  Value rest = integer_remainder(values, a, b);
  bool was_rounded_up =
      rest != ZERO && integer_is_negative(values, rest) != integer_is_negative(values, b);
  if (op == OP_FLOOR_MOD) return was_rounded_up ? integer_add(values, rest, b) : rest;
  return integer_subtract(values, integer_divide(values, a, b), small_value(was_rounded_up));
}

enum { KEPT_MESSAGE, KEPT_PROBLEM, KEPT_START, KEPT_END, KEPT_PARTS };

Value error_keep(Values *values) {
  const Fault *fault = &values->cx->fault;
  if (fault->kind != FAULT_RUN_TIME) context_reraise(values->cx);
  Value parts[KEPT_PARTS] = {[KEPT_PROBLEM] = small_value(fault->problem)};
  parts[KEPT_MESSAGE] = value_string(values, fault->message);
  parts[KEPT_START] = integer_from(values, fault->span.start);
  parts[KEPT_END] = integer_from(values, fault->span.end);
  return value_make(values, KIND_TUPLE, NO_VALUE, parts, KEPT_PARTS);
}

Value error_release(const Values *values, Value value) {
  if (kind_of(values, value) != KIND_TUPLE) return value;
  const Value *parts = object_of(values, value)->items;
  Wording wording = values->notation->word((Problem)small_int(parts[KEPT_PROBLEM]));
  Span span = {integer_index(values, parts[KEPT_START]), integer_index(values, parts[KEPT_END])};
  const Object *message = object_of(values, parts[KEPT_MESSAGE]);
  values->cx->fault = (Fault){.kind = FAULT_RUN_TIME,
                              .span = span,
                              .problem = small_int(parts[KEPT_PROBLEM]),
                              .code = wording.code,
                              .hint = wording.hint};
  memcpy(values->cx->fault.message, message->items, message->shape);
  context_reraise(values->cx);
}

void untyped_raise(const Values *values, const Expr *raise, const Value *operands) {
  full_edition_only();
  Brief briefs[3] = {0};
  if (raise->index == PROBLEM_REFUSED && raise->count > 0 &&
      kind_of(values, operands[0]) == KIND_STRING)
    problem_raise(values, FAULT_UNSUPPORTED, raise->span, PROBLEM_REFUSED,
                  string_of(values, operands[0]));
  for (uint32_t i = 0; i < MIN(raise->count, COUNT_OF(briefs)); i++)
    briefs[i] = value_brief(values, operands[i]);
  VALUE_FAIL(values, (int)raise->index, briefs[0].text, briefs[1].text, briefs[2].text);
}
