// Takes the steps of a trace file one by one with the plain evaluator, until one does not follow.
#include "check/trace_file.h"

#include "check/trace_steps.h"

static void warn_of_strangers(const Model *model, const Json *state) {
  for (uint32_t i = 0; i < state->members.count; i++) {
    if (trace_is_stranger(model, state, state->members.items[i]))
      trace_warn_of_stranger(model, state->members.items[i]);
  }
}

static void take_step(Plain *plain, Replayed *replayed, const Value *state) {
  Step step;
  replayed->outcome = replayed->reason ? REPLAY_INVALID
                                       : replay_step(plain, last_state(replayed->trace), state,
                                                     &replayed->hint, &step);
  if (replayed->outcome != REPLAY_VALID) return;
  if (state_is_within_bound(plain, step.state)) {
    ARENA_PUSH(plain->rt->model->arena, replayed->trace, step);
    return;
  }
  replayed->outcome = REPLAY_INVALID;
  replayed->reason = "it has an integer beyond the bound: raise --int-bound";
}

Replayed trace_file_replay(Plain *plain, const Source *source) {
  const Model *model = plain->rt->model;
  FileSteps steps = trace_steps_read(model, source);
  Replayed replayed = {.outcome = REPLAY_VALID};
  Value *state = NEW_ARRAY(model->arena, Value, model->variables.count);
  for (uint32_t i = 0; i < steps.count && replayed.outcome == REPLAY_VALID; i++) {
    const Json *json = steps.items[i].state;
    if (!json || json->kind != JSON_OBJECT)
      trace_refuse(model->sources, steps.items[i].whole->span,
                   arena_format(model->arena, "step %u of this trace has no state", (unsigned)i));
    if (i == 0) warn_of_strangers(model, json);
    plain->values->site = json->span;
    replayed.hint = trace_step_hint(plain, &steps.items[i]);
    replayed.reason = trace_read_state(plain, &steps.items[i], state, false);
    take_step(plain, &replayed, state);
  }
  if (replayed.outcome == REPLAY_UNKNOWN)
    replayed.reason =
        "it needs a pick from a set too large to list, and none of the values tried leads to it";
  if (replayed.outcome == REPLAY_INVALID && !replayed.reason) {
    replayed.reason = replayed.trace.count > 0 ? "no step leads to it from the state before"
                                               : "it is not an initial state";
  }
  return replayed;
}
