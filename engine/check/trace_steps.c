// Finds the trace in a JSON file, and matches the keys of its states to the spec's variables.
#include "check/trace_steps.h"

#include <string.h>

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
  for (uint32_t i = 0; i < model->safety.count; i++) {
    const Json *trace =
        member_trace(json_get(json_get(root, "temporal"), model->safety.items[i].name));
    if (trace) return trace;
  }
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

void trace_refuse(Sources *sources, Span span, const char *message) {
  report_error(sources, "TRACE", span, "%s", message)->hint =
      "give an ITF file, or the JSON result of a check that found a trace";
  report_stop(sources);
}

static const Json *given(const Json *step, const char *key) {
  const Json *json = json_get(step, key);
  return json && json->kind != JSON_NULL ? json : NULL;
}

FileSteps trace_steps_read(const Model *model, const Source *source) {
  const Json *root = json_read(model->sources, source);
  const Json *list = find_steps(model, root);
  if (list->kind != JSON_ARRAY || list->members.count == 0)
    trace_refuse(model->sources, list->span, "this holds no trace");
  bool is_itf = list == json_get(root, "states");
  ModelValueNames *names = model->is_untyped ? NEW(model->arena, ModelValueNames) : NULL;
  if (names) names->pool = model->types.pool;
  // Other tools write a model value as a string. A file that spells one as we do means what it
  // says.
  if (names && !strstr(source->text, "\"tag\"")) *names = itf_model_value_names(model);
  FileSteps steps = {0};
  for (uint32_t i = 0; i < list->members.count; i++) {
    const Json *json = list->members.items[i];
    FileStep step = {
        .whole = json, .mbt_picks = given(json, "mbt::nondetPicks"), .model_values = names};
    step.state = is_itf ? json : given(json, "state");
    step.label = given(json, is_itf ? "mbt::actionTaken" : "label");
    step.args = is_itf ? NULL : given(json, "args");
    step.picks = is_itf ? NULL : given(json, "picks");
    ARENA_PUSH(model->arena, steps, step);
  }
  return steps;
}

static bool has_tail(const char *name, const char *tail) {
  size_t length = strlen(name);
  size_t tail_length = strlen(tail);
  return length > tail_length && name[length - tail_length - 1] == ':' &&
         strcmp(name + length - tail_length, tail) == 0;
}

static bool differ_in_qualifiers(const char *a, const char *b) {
  return has_tail(a, b) || has_tail(b, a);
}

static bool is_variable(const Model *model, const char *name) {
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (strcmp(model->variables.items[i].name, name) == 0) return true;
  }
  return false;
}

// Tools differ in how fully they qualify an instance's variables.
const Json *trace_variable(const Model *model, const Json *state, uint32_t variable) {
  if (model->variables.items[variable].is_hidden) return NULL;
  const char *name = model->variables.items[variable].name;
  const Json *found = json_get(state, name);
  for (uint32_t i = 0; state && i < state->members.count && !found; i++) {
    const char *key = state->members.items[i]->key;
    if (key && differ_in_qualifiers(name, key) && !is_variable(model, key))
      found = state->members.items[i];
  }
  return found;
}

bool trace_is_stranger(const Model *model, const Json *state, const Json *member) {
  if (*member->key == '#' || strncmp(member->key, "mbt::", strlen("mbt::")) == 0) return false;
  if (is_variable(model, member->key)) return false;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (trace_variable(model, state, i) == member) return false;
  }
  return true;
}

void trace_warn_of_stranger(const Model *model, const Json *member) {
  report_warning(model->sources, "TRACE", member->span,
                 "the trace's `%s` is not part of the spec's state, and was not checked",
                 member->key);
}

bool trace_value_is_withheld(const Json *json) { return json_get(json, "#unserializable") != NULL; }

Value trace_read_value(Values *values, const FileStep *step, const Json *json, const Type *type) {
  return step->model_values ? itf_read_untyped(values, json, step->model_values)
                            : itf_read_value(values, json, type);
}

const char *trace_read_state(Plain *plain, const FileStep *step, Value *state, bool may_lack) {
  const Model *model = plain->rt->model;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    const Variable *variable = &model->variables.items[i];
    const Json *value = trace_variable(model, step->state, i);
    state[i] = model->notation->read && value && value->kind < JSON_ARRAY
                   ? model->notation->read(model->notation, plain->values, i, value)
                   : trace_read_value(plain->values, step, value, variable->type);
    if (variable->is_hidden) continue;
    if (state[i] != NO_VALUE || (may_lack && (!value || trace_value_is_withheld(value)))) continue;
    if (!value) return arena_format(model->arena, "it has no value for `%s`", variable->name);
    return arena_format(model->arena, "its value for `%s` is not %s", variable->name,
                        model->is_untyped ? "one that ITF can hold" : "of that variable's type");
  }
  return NULL;
}

typedef struct {
  Values *values;
  const FileStep *step;
} Hints;

static Value hinted_value(void *data, const char *name, const Type *type) {
  const Hints *hints = data;
  const FileStep *step = hints->step;
  const Json *sources[] = {json_get(step->picks, name), json_get(step->args, name),
                           json_get(json_get(step->mbt_picks, name), "value")};
  Value value = NO_VALUE;
  for (size_t i = 0; i < COUNT_OF(sources) && value == NO_VALUE; i++)
    value = trace_read_value(hints->values, step, sources[i], type);
  return value;
}

StepHint trace_step_hint(Plain *plain, const FileStep *step) {
  Hints *hints = NEW(plain->rt->model->arena, Hints);
  *hints = (Hints){plain->values, step};
  const Json *label = step->label;
  return (StepHint){hints, label && label->kind == JSON_STRING ? label->text : NULL, hinted_value};
}
