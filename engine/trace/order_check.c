// Takes steps again, in every order that the spec leaves open.
#include "trace/order_check.h"

#include "value/set.h"

typedef struct {
  Plain *plain;
  const Value *before;
  const Step *step; // the one to take, or NULL for all
  Words found;
} Stepping;

static const Entry *action_after(const Plain *plain, const Value *state) {
  return state ? &plain->rt->model->step : &plain->rt->model->init;
}

static bool keep_successor(void *data, const Value *state) {
  Stepping *s = data;
  Runtime *rt = s->plain->rt;
  VEC_PUSH(rt->cx, s->found,
           value_make(&rt->values, KIND_TUPLE, NO_VALUE, state, rt->model->variables.count));
  return s->step != NULL;
}

// As a set.
static Value successors(void *data) {
  Stepping *s = data;
  Values *values = s->plain->values;
  ActionHooks hooks = {.data = s, .successor = keep_successor};
  if (s->step) hooks.target = s->step->state;
  if (s->step) hooks.trail = &s->step->trail;
  s->found.count = 0;
  plain_successors(s->plain, action_after(s->plain, s->before), s->before, &hooks);
  uint32_t base = values->stack.count;
  value_push_all(values, s->found.items, s->found.count);
  return set_pop(values, base);
}

void order_check_step(Plain *plain, const Value *before, const Step *step) {
  if (!plain_seeks_order(plain, action_after(plain, before)->function->body)) return;
  Stepping s = {plain, before, step, {0}};
  plain_in_every_order(plain, successors, &s);
  VEC_FREE(plain->rt->cx, s.found);
}

void order_check_trace(Plain *plain, const Property *property) {
  Trace trace = property->trace;
  for (uint32_t i = 0; i < trace.count; i++)
    order_check_step(plain, i > 0 ? trace.items[i - 1].state : NULL, &trace.items[i]);
  if (property->kind <= PROPERTY_OBSERVATION &&
      plain_seeks_order(plain, property->entry->function->body))
    plain_value_in_every_order(plain, property->entry->function, last_state(trace));
}
