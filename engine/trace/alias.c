// Evaluates a model's alias along traces.
#include "trace/alias.h"

#include "base/edition.h"
#include "eval/extra.h"
#include "trace/safety.h"

typedef struct {
  Plain *plain;
  Trace trace;
  const Value *after;
} Aliasing;

static void evaluate_aliases(void *data) {
  const Aliasing *a = data;
  const Entry *alias = &a->plain->rt->model->alias;
  Values *values = a->plain->values;
  for (uint32_t i = 0; i < a->trace.count; i++) {
    Step *step = &a->trace.items[i];
    const Value *next = i + 1 < a->trace.count ? step[1].state : a->after;
    step->alias = step_value(a->plain, alias->function, step->state, next);
    if (kind_of(values, step->alias) != KIND_RECORD)
      context_raise(values->cx, FAULT_RUN_TIME, alias->span, "it gives %s, which is no record",
                    value_brief(values, step->alias).text);
  }
}

void alias_apply(Plain *plain, Trace trace, const Value *after) {
  if (!IS_FULL_EDITION) return;
  const Model *model = plain->rt->model;
  if (!model->alias.function || trace.count == 0) return;
  Aliasing aliasing = {plain, trace, after ? after : last_state(trace)};
  if (extra_try(plain, "the alias", evaluate_aliases, &aliasing)) return;
  for (uint32_t i = 0; i < trace.count; i++) trace.items[i].alias = NO_VALUE;
  const Fault *fault = &plain->rt->cx->fault;
  if (fault_is_repeatable(fault->kind))
    report_warning(model->sources, "ALIAS_FAILED", fault->span,
                   "the trace shows its states in place of the alias `%s`: %s", model->alias.name,
                   fault->message);
}

void alias_apply_to_result(Plain *plain, const Result *result) {
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    alias_apply(plain, property->trace,
                property->closing_step ? property->closing_step->state : NULL);
  }
  alias_apply(plain, result->fault_trace, NULL);
}
