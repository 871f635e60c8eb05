// The tests that a step of a log makes of states, calls and picks.
#include "check/log_line.h"

#include "value/set.h"

#include <string.h>

// Without types, plain JSON has a meaning only beside the value that it is compared with.
static bool is_ambiguous(const LogLine *line, const Json *json) {
  return line->file->model_values && !line->is_itf && json->kind >= JSON_STRING &&
         !json_get(json, "#bigint");
}

static Value read_like(const LogLine *line, const Json *json, const Type *type, Value actual) {
  Values *values = line->plain->values;
  return is_ambiguous(line, json)
             ? untyped_read_value(values, json, line->file->model_values, actual)
             : trace_read_value(values, line->file, json, type);
}

const char *line_read_state(const LogLine *line, LogStep *step) {
  const Model *model = line->plain->rt->model;
  uint32_t count = model->variables.count;
  Value *state = NEW_ARRAY(model->arena, Value, count);
  line->plain->values->site = line->file->whole->span;
  const char *misfit = trace_read_state(line->plain, line->file, state, true);
  Value *target = model->is_untyped ? arena_copy(model->arena, state, count, sizeof *state) : state;
  for (uint32_t i = 0; i < count; i++) {
    if (state[i] && is_ambiguous(line, line->file->variables[i])) target[i] = NO_VALUE;
  }
  step->state = state;
  step->target = target;
  return misfit;
}

Value line_variable(const LogLine *line, uint32_t variable, Value actual) {
  Value logged = line->step->state[variable];
  if (logged == actual || line->step->target[variable]) return logged;
  Value like = read_like(line, line->file->variables[variable], NULL, actual);
  return like ? like : logged;
}

static bool holds_value(const LogLine *line, const Json *json, const Choice *choice,
                        uint32_t local) {
  Plain *plain = line->plain;
  Value actual = plain->cells.items[choice->cells + local].value;
  Value logged = read_like(line, json, choice->locals[local].type, actual);
  return logged ? values_equal(plain->values, logged, actual) : trace_value_is_withheld(json);
}

// `call` is NULL for a step that enters no named action.
static const Json *wrong_argument(const LogLine *line, const Choice *call) {
  const Json *args = line->file->args;
  if (!args || args->members.count == 0) return NULL;
  uint32_t count = call ? call->expr->count - (call->expr->op == OP_APPLY) : 0;
  if (args->kind == JSON_ARRAY && args->members.count != count) return args;
  for (uint32_t i = 0; i < args->members.count; i++) {
    const Json *arg = args->members.items[i];
    uint32_t at = arg->key ? 0 : i;
    while (arg->key && at < count && strcmp(call->locals[at].name, arg->key) != 0) at++;
    if (at == count || !holds_value(line, arg, call, at)) return arg;
  }
  return NULL;
}

// Returns whether the call, which may be NULL as above, is a full match.
static bool consider_call(const LogLine *line, const Choice *call, CallMatch *match) {
  const Json *wrong = wrong_argument(line, call);
  if (!match->is_entered || !wrong) *match = (CallMatch){true, wrong};
  return !wrong;
}

// A log may name the action that labels the step in our traces, or any action around that one.
// Quint's own rule for ITF can give any action that the step enters.
CallMatch line_match_call(const LogLine *line) {
  const Plain *plain = line->plain;
  const Model *model = plain->rt->model;
  const Choice *choices = plain->choices.items;
  CallMatch match = {0};
  for (uint32_t at = step_naming_choice(plain); at != NO_CHOICE; at = choices[at].parent) {
    const Expr *call = choices[at].expr;
    bool is_named = line->label ? call_is_named(call, line->label) : call->definition != NULL;
    if (is_named && consider_call(line, &choices[at], &match)) return match;
  }
  for (uint32_t i = 0; line->is_itf && line->label && i < plain->choices.count; i++)
    match.is_entered |= call_is_named(choices[i].expr, line->label);
  const Entry *entry = plain->state ? &model->step : &model->init;
  if (!line->label || strcmp(line->label, entry->name) == 0) consider_call(line, NULL, &match);
  return match;
}

// A key has a prime for each earlier pick of that name in the step. ITF has no primes, and so may
// mean any of them.
static bool makes_pick(const LogLine *line, const char *key, const Json *value, bool is_any) {
  const Plain *plain = line->plain;
  size_t length = strcspn(key, "'");
  size_t earlier = 0;
  for (uint32_t i = 0; i < plain->choices.count; i++) {
    const Choice *choice = &plain->choices.items[i];
    if (choice->expr->op != OP_PICK) continue;
    if (strncmp(choice->locals->name, key, length) != 0 || choice->locals->name[length]) continue;
    if ((is_any || earlier == strlen(key + length)) && holds_value(line, value, choice, 0))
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

const Json *line_wrong_pick(const LogLine *line) {
  const FileStep *file = line->file;
  for (uint32_t i = 0; file->picks && i < file->picks->members.count; i++) {
    const Json *pick = file->picks->members.items[i];
    if (!makes_pick(line, pick->key, pick, false)) return pick;
  }
  for (uint32_t i = 0; file->mbt_picks && i < file->mbt_picks->members.count; i++) {
    const Json *option = file->mbt_picks->members.items[i];
    const Json *pick = payload_of_some(option);
    if (pick && !makes_pick(line, option->key, pick, true)) return option;
  }
  return NULL;
}

bool line_admits(const LogLine *line, const Value *successor) {
  CallMatch call = line_match_call(line);
  if (!call.is_entered || call.wrong || line_wrong_pick(line)) return false;
  for (uint32_t i = 0; i < line->plain->rt->model->variables.count; i++) {
    if (line->step->state[i] && successor[i] &&
        line_variable(line, i, successor[i]) != successor[i])
      return false;
  }
  return true;
}

// What the line's own picks give for the one that the step is about to make, or NULL.
static const Json *next_pick(const LogLine *line, const char *name) {
  const Plain *plain = line->plain;
  const Json *picks = line->file->picks;
  size_t length = strlen(name);
  size_t earlier = 0;
  for (uint32_t i = 0; picks && i < plain->choices.count; i++) {
    const Choice *choice = &plain->choices.items[i];
    earlier += choice->expr->op == OP_PICK && strcmp(choice->locals->name, name) == 0;
  }
  for (uint32_t i = 0; picks && i < picks->members.count; i++) {
    const char *key = picks->members.items[i]->key;
    if (strncmp(key, name, length) == 0 && strspn(key + length, "'") == earlier &&
        !key[length + earlier])
      return picks->members.items[i];
  }
  return NULL;
}

static const Json *argument_for(const LogLine *line, const Expr *pick) {
  const Json *args = line->file->args;
  const Parameter *parameter = args ? routes_parameter(line->step->routes, pick) : NULL;
  if (!parameter) return NULL;
  if (args->kind == JSON_OBJECT) return json_get(args, parameter->name);
  return parameter->position < args->members.count ? args->members.items[parameter->position]
                                                   : NULL;
}

Value line_pinned(const LogLine *line, const Expr *pick, const Local *picked) {
  const Json *json = next_pick(line, picked->name);
  if (!json) json = argument_for(line, pick);
  if (!json || is_ambiguous(line, json)) return NO_VALUE;
  return trace_read_value(line->plain->values, line->file, json, picked->type);
}

static void push_if_typed(const LogLine *line, const Json *json, const Type *type) {
  Value value = trace_read_value(line->plain->values, line->file, json, type);
  if (value != NO_VALUE) value_push(line->plain->values, value);
}

void line_suggest(const LogLine *line, const Local *picked) {
  const FileStep *file = line->file;
  push_if_typed(line, next_pick(line, picked->name), picked->type);
  push_if_typed(line, payload_of_some(json_get(file->mbt_picks, picked->name)), picked->type);
  for (uint32_t i = 0; file->args && i < file->args->members.count; i++)
    push_if_typed(line, file->args->members.items[i], picked->type);
}

static void add_source(const Sources *sources, const Json *json, Text *out) {
  if (json)
    text_bytes(out, sources_text(sources, json->span.start), json->span.end - json->span.start);
  text_char(out, ',');
}

void line_describe(const LogLine *line, VariableSet ignored, Text *out) {
  const Model *model = line->plain->rt->model;
  const FileStep *file = line->file;
  const Json *parts[] = {file->label, file->args, file->picks, file->mbt_picks};
  for (size_t i = 0; i < COUNT_OF(parts); i++) add_source(model->sources, parts[i], out);
  for (uint32_t i = 0; i < model->variables.count; i++, ignored >>= 1)
    add_source(model->sources, ignored & 1 ? NULL : file->variables[i], out);
}
