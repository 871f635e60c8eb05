// Takes the steps of a trace file one by one with the plain evaluator, until one does not follow.
#include "check/trace_file.h"

#include "eval/script.h"

static void warn_of_strangers(const Model *model, FileSteps steps) {
  const Json *state = steps.items[0].state;
  for (uint32_t i = 0; i < state->members.count; i++) {
    if (trace_is_stranger(model, steps, steps.items, state->members.items[i]))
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

static void require_state(const Model *model, const FileStep *step, uint32_t index) {
  if (step->state && step->state->kind == JSON_OBJECT) return;
  report_error(model->sources, "TRACE", step->whole->span, "step %u of this trace has no state",
               (unsigned)index)
      ->hint = "if it is a log that leaves things out, give it to `replay --partial`";
  report_stop(model->sources);
}

static bool withholds_a_value(const Model *model, const FileStep *step) {
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (step->variables[i] && trace_value_is_withheld(step->variables[i])) return true;
  }
  return false;
}

static bool is_initial(Plain *plain, const FileStep *step, Value *state) {
  return !trace_read_state(plain, step, state, false) &&
         replay_step(plain, NULL, state, NULL, &(Step){0}) == REPLAY_VALID;
}

FileSteps trace_skip_script(Plain *plain, FileSteps steps) {
  const Model *model = plain->rt->model;
  if (!steps.itf || !is_script(model->init.function->body)) return steps;
  Value *state = NEW_ARRAY(model->arena, Value, model->variables.count);
  uint32_t first = 0;
  while (first < MIN(steps.count, steps.loop) && !is_initial(plain, &steps.items[first], state))
    first++;
  if (first == 0 || first == steps.count || !is_initial(plain, &steps.items[first], state))
    return steps;
  report_warning(model->sources, "TRACE", steps.items[first].whole->span,
                 "states count from this one, in which `%s` ends; the %u before it were taken to "
                 "lie inside that, and were not checked",
                 model->init.name, (unsigned)first);
  steps.items += first;
  steps.count -= first;
  steps.items[0].has_new_keys = true;
  steps.items[0].label = steps.items[0].mbt_picks = NULL;
  if (steps.loop != NO_LOOP) steps.loop -= first;
  return steps;
}

Replayed trace_file_replay(Plain *plain, const Source *source) {
  return trace_steps_replay(plain,
                            trace_skip_script(plain, trace_steps_read(plain->rt->model, source)));
}

Replayed trace_steps_replay(Plain *plain, FileSteps steps) {
  const Model *model = plain->rt->model;
  Replayed replayed = {.outcome = REPLAY_VALID};
  Value *state = NEW_ARRAY(model->arena, Value, model->variables.count);
  for (uint32_t i = 0; i < steps.count && replayed.outcome == REPLAY_VALID; i++) {
    const FileStep *step = &steps.items[i];
    require_state(model, step, i);
    if (i == 0) warn_of_strangers(model, steps);
    plain->values->site = step->state->span;
    replayed.place = step->whole->span;
    replayed.hint = trace_step_hint(plain, step);
    replayed.reason = trace_read_state(plain, step, state, false);
    if (replayed.reason && withholds_a_value(model, step)) {
      replayed.outcome = REPLAY_UNKNOWN;
      replayed.reason = "a value in it is `#unserializable`: --partial leaves such a variable open";
    } else {
      take_step(plain, &replayed, state);
    }
  }
  if (replayed.outcome == REPLAY_UNKNOWN && !replayed.reason)
    replayed.reason =
        "it needs a pick from a set too large to list, and none of the values tried leads to it";
  if (replayed.outcome == REPLAY_INVALID && !replayed.reason) {
    replayed.reason = replayed.trace.count > 0 ? "no step leads to it from the state before"
                                               : "it is not an initial state";
  }
  return replayed;
}
