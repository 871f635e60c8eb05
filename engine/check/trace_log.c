// Turns each step of a log into tests on states, calls and picks, for the search that fits it.
#include "check/trace_log.h"

#include "check/log_names.h"
#include "trace/fitting.h"
#include "value/set.h"

#include <string.h>

typedef struct {
  Plain *plain;
  FileSteps steps;
} Logged;

static bool holds_value(Plain *plain, const FileStep *step, const Json *json, const Choice *choice,
                        uint32_t local) {
  if (trace_value_is_withheld(json)) return true;
  Value logged = trace_read_value(plain->values, step, json, choice->locals[local].type);
  return logged != NO_VALUE &&
         values_equal(plain->values, logged, plain->cells.items[choice->cells + local].value);
}

// `call` is NULL for a step that enters no named action.
static bool has_arguments(Plain *plain, const Choice *call, const FileStep *step) {
  const Json *args = step->args;
  uint32_t count = call ? call->expr->count - (call->expr->op == OP_APPLY) : 0;
  for (uint32_t i = 0; args && i < args->members.count; i++) {
    const Json *arg = args->members.items[i];
    uint32_t at = 0;
    while (at < count && strcmp(call->locals[at].name, arg->key) != 0) at++;
    if (at == count || !holds_value(plain, step, arg, call, at)) return false;
  }
  return true;
}

// A log may name the action that labels the step in our traces, or any action around that one.
static bool makes_call(Plain *plain, const FileStep *step) {
  const Model *model = plain->rt->model;
  const char *label = log_label(step);
  for (uint32_t at = step_naming_choice(plain); at != NO_CHOICE;
       at = plain->choices.items[at].parent) {
    const Choice *choice = &plain->choices.items[at];
    const Expr *call = choice->expr;
    if (!call->definition) continue;
    bool is_named = !label || strcmp(label, call->definition->name) == 0 ||
                    (call->op == OP_CALL && call->text && strcmp(label, call->text) == 0);
    if (is_named && has_arguments(plain, choice, step)) return true;
  }
  const Entry *entry = plain->state ? &model->step : &model->init;
  return (!label || strcmp(label, entry->name) == 0) && has_arguments(plain, NULL, step);
}

// A key has a prime for each earlier pick of that name in the step. ITF has no primes, and so may
// mean any of them.
static bool makes_pick(Plain *plain, const FileStep *step, const char *key, const Json *value,
                       bool is_any) {
  size_t length = strcspn(key, "'");
  size_t earlier = 0;
  for (uint32_t i = 0; i < plain->choices.count; i++) {
    const Choice *choice = &plain->choices.items[i];
    if (choice->expr->op != OP_PICK) continue;
    if (strncmp(choice->locals->name, key, length) != 0 || choice->locals->name[length]) continue;
    if ((is_any || earlier == strlen(key + length)) && holds_value(plain, step, value, choice, 0))
      return true;
    earlier++;
  }
  return false;
}

static const Json *payload_of_some(const Json *option) {
  const Json *tag = json_get(option, "tag");
  bool is_some = tag && tag->kind == JSON_STRING && strcmp(tag->text, "Some") == 0;
  return is_some ? json_get(option, "value") : NULL;
}

static bool admits(void *data, uint32_t index) {
  const Logged *logged = data;
  const FileStep *step = &logged->steps.items[index];
  if (!makes_call(logged->plain, step)) return false;
  for (uint32_t i = 0; step->picks && i < step->picks->members.count; i++) {
    const Json *pick = step->picks->members.items[i];
    if (!makes_pick(logged->plain, step, pick->key, pick, false)) return false;
  }
  for (uint32_t i = 0; step->mbt_picks && i < step->mbt_picks->members.count; i++) {
    const Json *option = step->mbt_picks->members.items[i];
    const Json *pick = payload_of_some(option);
    if (pick && !makes_pick(logged->plain, step, option->key, pick, true)) return false;
  }
  return true;
}

static bool push_if_typed(Values *values, const FileStep *step, const Json *json,
                          const Type *type) {
  Value value = trace_read_value(values, step, json, type);
  if (value != NO_VALUE) value_push(values, value);
  return value != NO_VALUE;
}

static const char *key_of_next_pick(Plain *plain, const char *name) {
  const char *key = name;
  for (uint32_t i = 0; i < plain->choices.count; i++) {
    const Choice *choice = &plain->choices.items[i];
    if (choice->expr->op == OP_PICK && strcmp(choice->locals->name, name) == 0)
      key = arena_format(plain->rt->model->arena, "%s'", key);
  }
  return key;
}

static bool suggest(void *data, uint32_t index, const Local *picked) {
  const Logged *logged = data;
  const FileStep *step = &logged->steps.items[index];
  Values *values = logged->plain->values;
  const char *key = key_of_next_pick(logged->plain, picked->name);
  if (push_if_typed(values, step, json_get(step->picks, key), picked->type)) return true;
  push_if_typed(values, step, payload_of_some(json_get(step->mbt_picks, picked->name)),
                picked->type);
  for (uint32_t i = 0; step->args && i < step->args->members.count; i++)
    push_if_typed(values, step, step->args->members.items[i], picked->type);
  return false;
}

static const char *reason_for(const Model *model, const Fit *fit, FileSteps steps) {
  if (fit->is_beyond_bound)
    return "no execution within the bound on integers fits it: raise --int-bound";
  if (fit->outcome == REPLAY_UNKNOWN)
    return "the spec picks from a set too large to list, and none of the values tried leads to it";
  if (fit->trace.count == steps.count) return "no step was found that closes the loop";
  const char *stranger = log_label_problem(model, &steps.items[fit->trace.count]);
  if (stranger) return stranger;
  return fit->trace.count > 0 ? "no execution that fits the steps before it goes on as it says"
                              : "no initial state fits it";
}

Replayed trace_log_fit(Plain *plain, const Source *source, uint32_t loop) {
  const Model *model = plain->rt->model;
  Logged logged = {plain, trace_steps_read(model, source)};
  FileSteps steps = logged.steps;
  log_check_names(model, steps);

  // No execution goes on to a state that has a value of the wrong type, so the search ends there.
  const Value **states = NEW_ARRAY(model->arena, const Value *, steps.count);
  Log log = {&logged, 0, states, admits, suggest, loop};
  const char *misfit = NULL;
  while (log.count < steps.count && !misfit) {
    Value *state = NEW_ARRAY(model->arena, Value, model->variables.count);
    plain->values->site = steps.items[log.count].whole->span;
    misfit = trace_read_state(plain, &steps.items[log.count], state, true);
    if (!misfit) states[log.count++] = state;
  }
  if (misfit) log.loop = UINT32_MAX;

  Fit fit = log.count > 0 ? fit_log(plain, &log) : (Fit){.outcome = REPLAY_VALID};
  Replayed replayed = {.outcome = fit.outcome, .trace = fit.trace};
  if (fit.outcome != REPLAY_VALID) {
    replayed.reason = reason_for(model, &fit, steps);
  } else if (misfit) {
    replayed.outcome = REPLAY_INVALID;
    replayed.reason = misfit;
  }
  if (fit.trace.count < steps.count)
    replayed.hint = trace_step_hint(plain, &steps.items[fit.trace.count]);
  return replayed;
}
