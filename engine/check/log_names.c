// Compares the variables, actions and picks that a log names with those of the model.
#include "check/log_names.h"

#include <string.h>

#define STEP_SHAPE "a step is an object with any of \"label\", \"args\", \"picks\" and \"state\""

static const char *const STEP_KEYS[] = {"label", "args", "picks", "state"};

const char *log_label(const FileStep *step) {
  return step->label && *step->label->text ? step->label->text : NULL;
}

// Returns whether the label is an action's. `spelling`, unless it is NULL, considers each.
static bool find_action(const Model *model, const char *label, Spelling *spelling) {
  if (strcmp(label, model->init.name) == 0 || strcmp(label, model->step.name) == 0) return true;
  const char *colon = strrchr(label, ':');
  for (uint32_t i = 0; i < model->definitions.count; i++) {
    const Definition *definition = model->definitions.items[i];
    if (!definition->is_action) continue;
    if (strcmp(definition->name, label) == 0) return true;
    if (colon && !model->is_flat && strcmp(definition->name, colon + 1) == 0) return true;
    if (spelling) spelling_consider(spelling, definition->name);
  }
  return false;
}

bool log_names_action(const Model *model, const char *label) {
  return find_action(model, label, NULL);
}

const char *log_label_problem(const Model *model, const FileStep *step) {
  Spelling spelling = {.word = log_label(step)};
  if (!spelling.word || find_action(model, spelling.word, &spelling)) return NULL;
  return arena_format(model->arena, "no step of the spec has an action `%s`%s%s", spelling.word,
                      spelling.best ? "; " : "", report_spelling(model->sources, &spelling, ""));
}

static void require_kind(const Model *model, const Json *json, JsonKind kind, const char *noun) {
  if (!json || json->kind == kind) return;
  const char *what = json->key ? arena_format(model->arena, "\"%s\"", json->key) : "a step";
  report_error(model->sources, "TRACE", json->span, "%s must be %s", what, noun)->hint = STEP_SHAPE;
  report_stop(model->sources);
}

// Only one of the two would be checked.
_Noreturn static void refuse_repeat(const Model *model, const Json *member) {
  report_error(model->sources, "TRACE", member->key_span, "\"%s\" is given twice", member->key)
      ->hint = "keep one of them";
  report_stop(model->sources);
}

static bool names_a_variable(const Model *model, const char *key) {
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (trace_names_variable(model, key, i)) return true;
  }
  return false;
}

static bool is_first_time(const Model *model, Table *warned, const char *key, const char *topic) {
  key = pool_string(model->types.pool, key);
  if (table_get(warned, key, topic)) return false;
  table_put(model->arena, warned, key, topic, warned);
  return true;
}

// Other keys, such as a time, are the logger's own business, unless they look meant for us.
static void check_key(const Model *model, const Json *step, const Json *member, Table *warned) {
  Spelling spelling = {.word = member->key};
  for (size_t i = 0; i < COUNT_OF(STEP_KEYS); i++) {
    if (strcmp(member->key, STEP_KEYS[i]) != 0) continue;
    if (json_get(step, member->key) != member) refuse_repeat(model, member);
    return;
  }
  for (size_t i = 0; i < COUNT_OF(STEP_KEYS); i++) {
    if (!json_get(step, STEP_KEYS[i])) spelling_consider(&spelling, STEP_KEYS[i]);
  }
  bool is_variable = !json_get(step, "state") && names_a_variable(model, member->key);
  if (is_variable || (spelling.best && spelling.distance <= 1)) {
    report_error(model->sources, "TRACE", member->key_span, "a step has no key \"%s\"", member->key)
        ->hint = is_variable ? "variables go inside \"state\""
                             : report_spelling(model->sources, &spelling, STEP_SHAPE);
    report_stop(model->sources);
  }
  if (member->kind == JSON_STRING && !json_get(step, "label") &&
      log_names_action(model, member->text) && is_first_time(model, warned, member->key, "label"))
    report_warning(model->sources, "TRACE", member->key_span,
                   "\"%s\" names an action, and was not checked", member->key)
        ->hint = "a step's action goes under \"label\"";
}

// A logger may put other messages among the steps.
static void warn_of_silent_step(const Model *model, const Json *step, Table *warned) {
  for (size_t i = 0; i < COUNT_OF(STEP_KEYS); i++) {
    if (json_get(step, STEP_KEYS[i])) return;
  }
  if (step->members.count > 0 && is_first_time(model, warned, "", "silent"))
    report_warning(model->sources, "TRACE", step->span,
                   "this says nothing of the spec, so it and any like it may be any one step")
        ->hint = "if it stands for no step, leave it out of the log";
}

static void check_shape(const Model *model, const FileStep *step, bool is_first, Table *warned) {
  const Json *objects[] = {step->whole, step->state, step->picks, step->mbt_picks};
  for (size_t i = 0; i < COUNT_OF(objects); i++)
    require_kind(model, objects[i], JSON_OBJECT, "an object");
  if (step->args && step->args->kind != JSON_ARRAY)
    require_kind(model, step->args, JSON_OBJECT, "an object or an array");
  require_kind(model, step->label, JSON_STRING, "a string");
  if (step->whole == step->state) return;
  for (uint32_t i = 0; i < step->whole->members.count; i++)
    check_key(model, step->whole, step->whole->members.items[i], warned);
  if (!is_first) warn_of_silent_step(model, step->whole, warned);
}

// One that is close to a variable that its state lacks was meant to be that variable.
static void check_stranger(const Model *model, const FileStep *step, const Json *member,
                           Table *warned) {
  Spelling spelling = {.word = member->key};
  if (!is_first_time(model, warned, member->key, NULL)) return;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (!step->variables[i] && !model->variables.items[i].is_hidden)
      spelling_consider(&spelling, model->variables.items[i].short_name);
  }
  if (!spelling.best) {
    trace_warn_of_stranger(model, member);
    return;
  }
  report_error(model->sources, "TRACE", member->key_span, "the spec's state has no `%s`",
               member->key)
      ->hint = report_spelling(model->sources, &spelling, NULL);
}

// A key must hold one variable, and a variable must have one key.
static void check_variable(const Model *model, const FileStep *step, const Json *member) {
  const char *held = NULL;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    const Json *holder = step->variables[i];
    if (!holder || strcmp(holder->key, member->key) != 0) continue;
    if (holder != member) refuse_repeat(model, member);
    if (held) {
      report_error(model->sources, "TRACE", member->key_span, "`%s` may be `%s` or `%s`",
                   member->key, held, model->variables.items[i].name)
          ->hint = "write the name in full";
      report_stop(model->sources);
    }
    held = model->variables.items[i].name;
  }
}

static bool names_something(const Model *model, const FileStep *step) {
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (step->variables[i]) return true;
  }
  return log_label(step) && log_names_action(model, log_label(step));
}

_Noreturn static void refuse_foreign_log(const Model *model, FileSteps steps) {
  const FileStep *step = steps.items;
  while (step < steps.items + steps.count - 1 && !log_label(step)) step++;
  const char *hint = log_label_problem(model, step);
  report_error(model->sources, "TRACE", hint ? step->label->span : steps.items[0].whole->span,
               "this log names no variable and no action of the spec")
      ->hint = hint ? hint : STEP_SHAPE ", which use the spec's names";
  report_stop(model->sources);
}

void log_check_names(const Model *model, FileSteps steps) {
  Table warned = {0};
  bool is_of_spec = false;
  for (const FileStep *step = steps.items; step < steps.items + steps.count; step++) {
    context_tick(model->arena->cx);
    check_shape(model, step, step == steps.items, &warned);
    is_of_spec = is_of_spec || names_something(model, step);
    for (uint32_t i = 0; step->has_new_keys && i < step->state->members.count; i++) {
      const Json *member = step->state->members.items[i];
      check_variable(model, step, member);
      if (trace_is_stranger(model, steps, step, member))
        check_stranger(model, step, member, &warned);
    }
  }
  report_stop_on_errors(model->sources);
  if (!is_of_spec) refuse_foreign_log(model, steps);
}
