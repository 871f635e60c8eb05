// Finds the trace in a JSON file, and matches the keys of its states to the spec's variables.
#include "check/trace_steps.h"

#include "base/edition.h"
#include "value/set.h"

#include <stdlib.h>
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
      "give an ITF file, the JSON result of a check that found a trace, or a log with --partial";
  report_stop(sources);
}

static const Json *given(const Json *step, const char *key) {
  const Json *json = json_get(step, key);
  return json && json->kind != JSON_NULL ? json : NULL;
}

static bool has_tail(const char *name, const char *tail) {
  size_t length = strlen(name);
  size_t tail_length = strlen(tail);
  return length > tail_length && name[length - tail_length - 1] == ':' &&
         strcmp(name + length - tail_length, tail) == 0;
}

// Tools differ in how fully they qualify an instance's names.
static bool differ_in_qualifiers(const char *a, const char *b) {
  return has_tail(a, b) || has_tail(b, a);
}

static bool is_variable(const Model *model, const char *name) {
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (strcmp(model->variables.items[i].name, name) == 0) return true;
  }
  return false;
}

static bool is_apalache_helper(const char *key) { return strncmp(key, "__", 2) == 0; }

bool trace_names_variable(const Model *model, const char *key, uint32_t variable) {
  const char *name = model->variables.items[variable].name;
  if (model->variables.items[variable].is_hidden) return false;
  if (strcmp(name, key) == 0) return true;
  return differ_in_qualifiers(name, key) && !is_apalache_helper(key) && !is_variable(model, key);
}

// The position of the member that holds the variable, or else the number of members.
static uint32_t find_variable(const Model *model, const Json *state, uint32_t variable) {
  uint32_t found = state->members.count;
  for (uint32_t i = 0; i < state->members.count; i++) {
    const char *key = state->members.items[i]->key;
    if (!trace_names_variable(model, key, variable)) continue;
    if (strcmp(key, model->variables.items[variable].name) == 0) return i;
    found = MIN(found, i);
  }
  return found;
}

static bool have_same_keys(const Json *a, const Json *b) {
  if (!a || a->members.count != b->members.count) return false;
  for (uint32_t i = 0; i < a->members.count; i++) {
    if (strcmp(a->members.items[i]->key, b->members.items[i]->key) != 0) return false;
  }
  return true;
}

// Most states have the keys of the one before, and so its positions.
static void find_variables(const Model *model, FileSteps steps) {
  uint32_t count = model->variables.count;
  uint32_t *positions = NEW_ARRAY(model->arena, uint32_t, count);
  const Json **none = NEW_ARRAY(model->arena, const Json *, count);
  const Json *latest = NULL;
  for (FileStep *step = steps.items; step < steps.items + steps.count; step++) {
    context_tick(model->arena->cx);
    const Json *state = step->state;
    step->variables = none;
    if (!state || state->kind != JSON_OBJECT) continue;
    step->variables = NEW_ARRAY(model->arena, const Json *, count);
    step->has_new_keys = !have_same_keys(latest, state);
    latest = state;
    for (uint32_t i = 0; i < count; i++) {
      if (step->has_new_keys) positions[i] = find_variable(model, state, i);
      if (positions[i] < state->members.count)
        step->variables[i] = state->members.items[positions[i]];
    }
  }
}

// Apalache has no `loop`, but a variable that turns true on the step out of the loop's first state.
static uint32_t find_loop(const Model *model, FileSteps steps) {
  const Json *loop = given(steps.itf, "loop");
  for (uint32_t i = 1; !loop && i < steps.count; i++) {
    const Json *is_in_loop = json_get(steps.items[i].state, "__InLoop");
    if (is_in_loop && is_in_loop->kind == JSON_TRUE) return i - 1;
  }
  if (!loop) return NO_LOOP;
  bool is_index = loop->kind == JSON_NUMBER && !loop->text[strspn(loop->text, "0123456789")];
  unsigned long start = is_index ? strtoul(loop->text, NULL, 10) : steps.count;
  if (start < steps.count) return (uint32_t)start;
  report_error(model->sources, "TRACE", loop->span, "\"loop\" is not the index of a state")->hint =
      "states count from 0";
  report_stop(model->sources);
}

static bool is_step(const Json *json) { return json_get(json, "label") || json_get(json, "state"); }

FileSteps trace_steps_read(const Model *model, const Source *source) {
  Json *lines = json_read_several(model->sources, source);
  lines->span = (Span){source->base, source->base};
  const Json *root = lines->members.count == 1 ? lines->members.items[0] : lines;
  const Json *list = is_step(root) ? lines : find_steps(model, root);
  if (list->kind != JSON_ARRAY || list->members.count == 0)
    trace_refuse(model->sources, list->span, "this holds no trace");
  bool is_itf = list == json_get(root, "states");
  ModelValueNames *names = model->is_untyped ? NEW(model->arena, ModelValueNames) : NULL;
  // Other tools write a model value as a string. A file that spells one as we do means what it
  // says.
  if (names && !(strstr(source->text, "\"tag\"") && strstr(source->text, "\"#tup\"")))
    *names = untyped_model_value_names(model);
  FileSteps steps = {NEW_ARRAY(model->arena, FileStep, list->members.count), list->members.count,
                     is_itf ? root : NULL, NO_LOOP};
  for (uint32_t i = 0; i < steps.count; i++) {
    const Json *json = list->members.items[i];
    FileStep step = {
        .whole = json, .mbt_picks = given(json, "mbt::nondetPicks"), .model_values = names};
    step.state = is_itf ? json : given(json, "state");
    step.label = given(json, is_itf ? "mbt::actionTaken" : "label");
    step.args = is_itf ? NULL : given(json, "args");
    step.picks = is_itf ? NULL : given(json, "picks");
    steps.items[i] = step;
  }
  find_variables(model, steps);
  if (is_itf) steps.loop = find_loop(model, steps);
  return steps;
}

static bool is_parameter(FileSteps steps, const char *key) {
  const Json *names = json_get(steps.itf, "params");
  for (uint32_t i = 0; names && i < names->members.count; i++) {
    const Json *name = names->members.items[i];
    if (name->kind == JSON_STRING && strcmp(name->text, key) == 0) return true;
  }
  return false;
}

bool trace_is_stranger(const Model *model, FileSteps steps, const FileStep *step,
                       const Json *member) {
  const char *key = member->key;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (step->variables[i] == member) return false;
  }
  if (*key == '#' || strncmp(key, "mbt::", strlen("mbt::")) == 0) return false;
  if (is_apalache_helper(key) && json_get(step->state, "__InLoop")) return false;
  return !is_variable(model, key) && !is_parameter(steps, key);
}

void trace_warn_of_stranger(const Model *model, const Json *member) {
  report_warning(model->sources, "TRACE", member->span,
                 "the trace's `%s` is not part of the spec's state, and was not checked",
                 member->key);
}

static void compare_constant(Plain *plain, const FileStep *step, const Json *member) {
  const Model *model = plain->rt->model;
  for (uint32_t i = 0; i < model->constants.count; i++) {
    const Entry *constant = &model->constants.items[i];
    if (strcmp(constant->name, member->key) != 0 &&
        !differ_in_qualifiers(constant->name, member->key))
      continue;
    Value own = plain_try_value(plain, constant->function, NULL);
    Value other = trace_read_value(plain->values, step, member, constant->function->body->type);
    if (!own || !other) break;
    if (values_equal(plain->values, own, other)) return;
    report_warning(model->sources, "TRACE", member->span,
                   "the trace was made with `%s` as %s, and the spec has %s", member->key,
                   value_brief(plain->values, other).text, value_brief(plain->values, own).text)
        ->hint = "give the trace's value with --const";
    return;
  }
  trace_warn_of_stranger(model, member);
}

void trace_compare_constants(Plain *plain, FileSteps steps) {
  const Json *state = steps.items[0].state;
  if (!IS_FULL_EDITION || !state || state->kind != JSON_OBJECT) return;
  for (uint32_t i = 0; i < state->members.count; i++) {
    if (is_parameter(steps, state->members.items[i]->key))
      compare_constant(plain, steps.items, state->members.items[i]);
  }
}

bool trace_value_is_withheld(const Json *json) {
  for (uint32_t i = 0; i < json->members.count; i++) {
    if (trace_value_is_withheld(json->members.items[i])) return true;
  }
  return json_get(json, "#unserializable") != NULL;
}

Value trace_read_value(Values *values, const FileStep *step, const Json *json, const Type *type) {
  return step->model_values ? untyped_read_value(values, json, step->model_values, NO_VALUE)
                            : itf_read_value(values, json, type, NULL);
}

static const char *describe_misfit(Plain *plain, const Variable *variable, const Json *json) {
  enum { MOST_QUOTED = 60 };
  const Model *model = plain->rt->model;
  if (model->is_untyped)
    return arena_format(model->arena,
                        "its value for `%s` is not one that the spec can have: it holds null, a "
                        "fraction, a repeated key or an unknown mark of ITF",
                        variable->name);
  Misfit misfit = {0};
  itf_read_value(plain->values, json, variable->type, &misfit);
  const char *what = arena_format(model->arena, "its value for `%s` is not of that variable's type",
                                  variable->name);
  if (!misfit.json || model->notation->read) return what;
  return arena_format(model->arena, "%s: %s is not %s", what,
                      sources_excerpt(model->sources, misfit.json->span, MOST_QUOTED),
                      itf_describe_type(model->arena, misfit.type));
}

const char *trace_read_state(Plain *plain, const FileStep *step, Value *state, bool may_lack) {
  const Model *model = plain->rt->model;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    const Variable *variable = &model->variables.items[i];
    const Json *value = step->variables[i];
    state[i] = model->notation->read && value && value->kind < JSON_ARRAY
                   ? model->notation->read(model->notation, plain->values, i, value)
                   : trace_read_value(plain->values, step, value, variable->type);
    if (variable->is_hidden || state[i] != NO_VALUE) continue;
    if (may_lack && (!value || trace_value_is_withheld(value))) continue;
    if (value) return describe_misfit(plain, variable, value);
    return arena_format(model->arena, "it has no value for `%s`", variable->name);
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
