// What natives share for their errors, their doubts and their results.
#include "eval/native_call.h"

#include "eval/outside.h"
#include "value/function.h"

void call_reject(const Call *call, const char *name, const char *need, Value given) {
  VALUE_FAIL(call->values, PROBLEM_BAD_ARGUMENT, name, need, value_brief(call->values, given).text);
}

void call_refuse(const Call *call, const char *format, ...) {
  Fault fault = {0};
  va_list arguments;
  va_start(arguments, format);
  fault_set_message(&fault, format, arguments);
  va_end(arguments);
  problem_raise(call->values, FAULT_UNSUPPORTED, call->expr->span, PROBLEM_REFUSED, fault.message);
}

bool call_is_in_search(const Call *call) {
  return call->rt->model->outside->searcher && !call->rt->statistics.is_known;
}

void call_doubt(const Call *call) {
  if (call->rt->doubts.effect) return;
  call->rt->doubts.effect = call->expr;
  report_warning(call->rt->model->sources, "SIDE_EFFECT", call->expr->span,
                 "this depends on more than the state, so no search can be a proof")
      ->hint = "accept that with --allow-undetermined=side-effects; --seed changes what is drawn";
}

Value call_take_text(const Call *call, Text *text) {
  Value string = value_string(call->values, text_string(text));
  text_free(text);
  return string;
}

Value call_pop_pairs(const Call *call, uint32_t base) {
  Values *values = call->values;
  uint32_t top = values->stack.count;
  for (uint32_t i = base; i < top; i += 2) value_push(values, values->stack.items[i]);
  Value domain = set_pop(values, top);
  const Object *keys = object_of(values, domain);
  value_push_all(values, keys->items, keys->count);
  Value *stack = values->stack.items;
  for (uint32_t i = base; i < top; i += 2)
    stack[top + set_search(values, keys, stack[i])] = stack[i + 1];
  Value function = function_pop(values, domain, top);
  values->stack.count = base;
  return function;
}
