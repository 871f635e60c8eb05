// Collects a translation's errors, and keeps it within its budget.
#include "front/pluscal/translator.h"

#include <string.h>

static _Noreturn void stop(Translator *t) {
  context_raise(t->arena.cx, FAULT_REPORTED, NO_SPAN, "the algorithm has errors");
}

PRINTF_LIKE(4, 0)
static void add_error(Translator *t, Span span, const char *hint, const char *format,
                      va_list arguments) {
  Arena *lasting = t->sources->arena;
  Diagnostic error = {"PLUSCAL", arena_vformat(lasting, format, arguments), .span = span};
  if (hint) error.hint = arena_string(lasting, hint, strlen(hint));
  ARENA_PUSH(lasting, t->errors, error);
}

void pcal_error(Translator *t, Span span, const char *hint, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_error(t, span, hint, format, arguments);
  va_end(arguments);
  if (t->errors.count >= LIMIT_ERRORS) stop(t);
}

void pcal_fail(Translator *t, Span span, const char *hint, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_error(t, span, hint, format, arguments);
  va_end(arguments);
  stop(t);
}

void pcal_stop_on_errors(Translator *t) {
  if (t->errors.count > 0) stop(t);
}

void pcal_spend(Translator *t, size_t work) {
  context_tick(t->arena.cx);
  t->work += work;
  if (t->work > LIMIT_FRONT_END_WORK)
    pcal_fail(t, t->header, "turn large macros into procedures, or into operators under `define`",
              "translating this algorithm takes more than the limit of %d tokens",
              LIMIT_FRONT_END_WORK);
}

const char *pcal_spelling(Translator *t, const Spelling *spelling, const char *otherwise) {
  return report_spelling(t->sources, spelling, otherwise);
}
