// Says which part of a property a run breaks, and finds the step that breaks one about steps.
#include "trace/safety.h"

#include "base/edition.h"
#include "trace/replay.h"

Value step_value(Plain *plain, const Function *function, const Value *from, const Value *to) {
  const Value *outer = plain->next_state;
  plain->next_state = to;
  Value value = plain_value(plain, function, from);
  plain->next_state = outer;
  return value;
}

static bool is_false(Plain *plain, const Function *part, const Value *state) {
  return part && plain_value(plain, part, state) != VALUE_TRUE;
}

SafetyPart safety_broken_at(Plain *plain, const Safety *safety, const Value *before,
                            const Value *state) {
  full_edition_only();
  if (is_false(plain, safety->always, state)) return SAFETY_ALWAYS;
  if (!before) return is_false(plain, safety->initially, state) ? SAFETY_INITIALLY : SAFETY_NONE;
  bool is_bad =
      safety->each_step && step_value(plain, safety->each_step, before, state) != VALUE_TRUE;
  return is_bad ? SAFETY_EACH_STEP : SAFETY_NONE;
}

Entry safety_entry(const Safety *safety, SafetyPart part) {
  const Function *const parts[] = {NULL, safety->initially, safety->always, safety->each_step};
  return (Entry){safety->name, parts[part], safety->span, true};
}

bool safety_take_trace(Plain *plain, Property *property, Trace trace) {
  full_edition_only();
  const Value *before = trace.count > 1 ? trace.items[trace.count - 2].state : NULL;
  property->broken = safety_broken_at(plain, property->safety, before, last_state(trace));
  if (property->broken) property->trace = trace;
  return property->broken != SAFETY_NONE;
}

typedef struct {
  Plain *plain;
  const Safety *safety;
  const Value *state;
  const Value *found;
} Seeking;

static bool on_successor(void *data, const Value *successor) {
  Seeking *s = data;
  const Model *model = s->plain->rt->model;
  if (step_value(s->plain, s->safety->each_step, s->state, successor) == VALUE_TRUE) return false;
  s->found = arena_copy(model->arena, successor, model->variables.count, sizeof *successor);
  return true;
}

bool safety_complete_trace(Plain *plain, Property *property, Trace trace) {
  full_edition_only();
  const Model *model = plain->rt->model;
  if (safety_take_trace(plain, property, trace)) return true;
  Seeking s = {plain, property->safety, last_state(trace), NULL};
  if (s.safety->each_step)
    plain_successors(plain, &model->step, s.state,
                     &(ActionHooks){.data = &s, .successor = on_successor});
  Step step;
  if (!s.found || replay_step(plain, s.state, s.found, NULL, &step) != REPLAY_VALID) return false;
  trace.capacity = trace.count; // so that it is copied, since other properties may share it
  ARENA_PUSH(model->arena, trace, step);
  property->broken = SAFETY_EACH_STEP;
  property->trace = trace;
  return true;
}
