#include "job/trace_file.h"

#include "explore/json_values.h"
#include "report/itf.h"

#include <string.h>

typedef struct {
  Values *values;
  const Json *picks, *args, *mbt_picks;
} Hints;

static const Json *member_trace(const Json *property) {
  const Json *trace = json_get(property, "counterexample");
  return trace && trace->kind != JSON_NULL ? trace : json_get(property, "trace");
}

static const Json *first_trace(const Json *properties) {
  for (uint32_t i = 0; properties && i < properties->members.count; i++) {
    if (member_trace(properties->members.items[i]))
      return member_trace(properties->members.items[i]);
  }
  return NULL;
}

static const Json *find_steps(const Model *model, const Json *root) {
  const Json *invariants = json_get(root, "invariants");
  for (uint32_t i = 0; i < model->temporal.count; i++) {
    const Json *trace =
        member_trace(json_get(json_get(root, "temporal"), model->temporal.items[i].name));
    if (trace) return trace;
  }
  for (uint32_t i = 0; i < model->invariants.count; i++) {
    const Json *trace = member_trace(json_get(invariants, model->invariants.items[i].name));
    if (trace) return trace;
  }
  const Json *candidates[] = {json_get(root, "states"),
                              first_trace(invariants),
                              first_trace(json_get(root, "temporal")),
                              member_trace(json_get(root, "liveness")),
                              member_trace(json_get(root, "deadlock")),
                              member_trace(root),
                              first_trace(json_get(root, "observations"))};
  for (size_t i = 0; i < COUNT_OF(candidates); i++) {
    if (candidates[i]) return candidates[i];
  }
  return root;
}

static bool has_tail(const char *name, const char *tail) {
  size_t length = strlen(name);
  size_t tail_length = strlen(tail);
  return length > tail_length && name[length - tail_length - 1] == ':' &&
         strcmp(name + length - tail_length, tail) == 0;
}

// Tools differ in how fully they qualify an instance's variables.
static const Json *find_variable(const Json *state, const char *name) {
  const Json *found = json_get(state, name);
  for (uint32_t i = 0; i < state->members.count && !found; i++) {
    const Json *member = state->members.items[i];
    if (member->key && (has_tail(name, member->key) || has_tail(member->key, name))) found = member;
  }
  return found;
}

static void warn_of_strangers(const Model *model, const Json *state) {
  for (uint32_t i = 0; i < state->members.count; i++) {
    const Json *member = state->members.items[i];
    bool is_known = *member->key == '#' || strncmp(member->key, "mbt::", strlen("mbt::")) == 0;
    for (uint32_t v = 0; v < model->variables.count && !is_known; v++)
      is_known = find_variable(state, model->variables.items[v].name) == member;
    if (!is_known)
      report_warning(model->sources, "TRACE", member->span,
                     "the trace's `%s` is not part of the spec's state, and was not checked",
                     member->key);
  }
}

// Returns what is wrong with the state, or NULL.
static const char *read_state(Plain *plain, const Json *json, Value *state, bool is_partial) {
  const Model *model = plain->rt->model;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    const Variable *variable = &model->variables.items[i];
    const Json *value = find_variable(json, variable->name);
    state[i] = model->json && value && value->kind < JSON_ARRAY
                   ? json_value_read(plain->rt, i, value)
                   : itf_read_value(plain->values, value, variable->type);
    if (state[i] != NO_VALUE || is_partial) continue;
    if (!value) return arena_format(model->arena, "it has no value for `%s`", variable->name);
    return arena_format(model->arena, "its value for `%s` is not of that variable's type",
                        variable->name);
  }
  return NULL;
}

static Value hinted_value(void *data, const char *name, const Type *type) {
  const Hints *hints = data;
  const Json *sources[] = {json_get(hints->picks, name), json_get(hints->args, name),
                           json_get(json_get(hints->mbt_picks, name), "value")};
  Value value = NO_VALUE;
  for (size_t i = 0; i < COUNT_OF(sources) && value == NO_VALUE; i++)
    value = itf_read_value(hints->values, sources[i], type);
  return value;
}

static StepHint read_hint(Plain *plain, const Json *step, bool is_itf) {
  Hints *hints = NEW(plain->rt->model->arena, Hints);
  const Json *label = json_get(step, is_itf ? "mbt::actionTaken" : "label");
  *hints = (Hints){plain->values, is_itf ? NULL : json_get(step, "picks"),
                   is_itf ? NULL : json_get(step, "args"), json_get(step, "mbt::nondetPicks")};
  return (StepHint){hints, label && label->kind == JSON_STRING ? label->text : NULL, hinted_value};
}

_Noreturn static void refuse(Sources *sources, Span span, const char *message) {
  report_error(sources, "TRACE", span, "%s", message)->hint =
      "give an ITF file, or the JSON result of a check that found a trace";
  report_stop(sources);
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

Replayed trace_file_replay(Plain *plain, const Source *source, bool is_partial) {
  const Model *model = plain->rt->model;
  const Json *root = json_read(model->sources, source);
  const Json *steps = find_steps(model, root);
  bool is_itf = steps == json_get(root, "states");
  if (steps->kind != JSON_ARRAY || steps->members.count == 0)
    refuse(model->sources, steps->span, "this holds no trace");

  Replayed replayed = {.outcome = REPLAY_VALID};
  Value *state = NEW_ARRAY(model->arena, Value, model->variables.count);
  for (uint32_t i = 0; i < steps->members.count && replayed.outcome == REPLAY_VALID; i++) {
    const Json *json =
        is_itf ? steps->members.items[i] : json_get(steps->members.items[i], "state");
    if (!json || json->kind != JSON_OBJECT)
      refuse(model->sources, steps->span,
             arena_format(model->arena, "step %u of this trace has no state", (unsigned)i));
    if (i == 0) warn_of_strangers(model, json);
    plain->values->site = json->span;
    replayed.hint = read_hint(plain, steps->members.items[i], is_itf);
    replayed.reason = read_state(plain, json, state, is_partial);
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
