// Compares the variables, actions and picks that a log names with those of the model.
#include "check/log_names.h"

#include <string.h>

#define STEP_SHAPE "a step is an object with any of \"label\", \"args\", \"picks\" and \"state\""

static const char *const STEP_KEYS[] = {"label", "args", "picks", "state"};

const char *log_label(const FileStep *step) {
  return step->label && *step->label->text ? step->label->text : NULL;
}

// Considers the spec's actions as spellings of the label, and returns whether one is right.
static bool find_action(const Model *model, const char *label, Spelling *spelling) {
  if (strcmp(label, model->init.name) == 0 || strcmp(label, model->step.name) == 0) return true;
  const char *colon = strrchr(label, ':');
  for (uint32_t i = 0; i < model->definitions.count; i++) {
    const Definition *definition = model->definitions.items[i];
    if (!definition->is_action) continue;
    if (strcmp(definition->name, label) == 0) return true;
    if (colon && !model->is_flat && strcmp(definition->name, colon + 1) == 0) return true;
    spelling_consider(spelling, definition->name);
  }
  return false;
}

const char *log_label_problem(const Model *model, const FileStep *step) {
  Spelling spelling = {.word = log_label(step)};
  if (!spelling.word || find_action(model, spelling.word, &spelling)) return NULL;
  return arena_format(model->arena, "no step of the spec has an action `%s`%s%s", spelling.word,
                      spelling.best ? "; " : "", report_spelling(model->sources, &spelling, ""));
}

static void require_kind(const Model *model, const Json *json, JsonKind kind) {
  if (!json || json->kind == kind) return;
  const char *what = json->key ? arena_format(model->arena, "\"%s\"", json->key) : "a step";
  report_error(model->sources, "TRACE", json->span, "%s must be %s", what,
               kind == JSON_STRING ? "a string" : "an object")
      ->hint = STEP_SHAPE;
  report_stop(model->sources);
}

// Other keys, such as a time, are the logger's own business, unless they look meant for us.
static void check_key(const Model *model, const Json *step, const Json *member) {
  Spelling spelling = {.word = member->key};
  for (size_t i = 0; i < COUNT_OF(STEP_KEYS); i++) {
    if (strcmp(member->key, STEP_KEYS[i]) == 0) return;
    if (!json_get(step, STEP_KEYS[i])) spelling_consider(&spelling, STEP_KEYS[i]);
  }
  bool is_variable = *member->key != '#' && !strstr(member->key, "mbt::") &&
                     !json_get(step, "state") && !trace_is_stranger(model, step, member);
  if (!is_variable && !(spelling.best && spelling.distance <= 1)) return;
  report_error(model->sources, "TRACE", member->key_span, "a step has no key \"%s\"", member->key)
      ->hint = is_variable ? "variables go inside \"state\""
                           : report_spelling(model->sources, &spelling, STEP_SHAPE);
  report_stop(model->sources);
}

static void check_shape(const Model *model, const FileStep *step) {
  const Json *objects[] = {step->whole, step->state, step->args, step->picks, step->mbt_picks};
  for (size_t i = 0; i < COUNT_OF(objects); i++) require_kind(model, objects[i], JSON_OBJECT);
  require_kind(model, step->label, JSON_STRING);
  for (uint32_t i = 0; step->whole != step->state && i < step->whole->members.count; i++)
    check_key(model, step->whole, step->whole->members.items[i]);
}

// One that is close to a variable that its state lacks was meant to be that variable.
static void check_stranger(const Model *model, const Json *state, const Json *member,
                           Table *warned) {
  Spelling spelling = {.word = member->key};
  const char *key = pool_string(model->types.pool, member->key);
  if (table_get(warned, key, NULL)) return;
  table_put(model->arena, warned, key, NULL, warned);
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (!trace_variable(model, state, i) && !model->variables.items[i].is_hidden)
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

static bool names_something(const Model *model, const FileStep *step) {
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (trace_variable(model, step->state, i)) return true;
  }
  Spelling spelling = {.word = log_label(step)};
  return spelling.word && find_action(model, spelling.word, &spelling);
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
  for (uint32_t i = 0; i < steps.count; i++) {
    context_tick(model->arena->cx);
    const Json *state = steps.items[i].state;
    check_shape(model, &steps.items[i]);
    is_of_spec = is_of_spec || names_something(model, &steps.items[i]);
    for (uint32_t j = 0; state && j < state->members.count; j++) {
      if (trace_is_stranger(model, state, state->members.items[j]))
        check_stranger(model, state, state->members.items[j], &warned);
    }
  }
  report_stop_on_errors(model->sources);
  if (!is_of_spec) refuse_foreign_log(model, steps);
}
