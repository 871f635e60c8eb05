// Takes a line's action without holding it to the line's state, and keeps the nearest result.
#include "check/log_miss.h"

#include "base/edition.h"
#include "value/set.h"

enum {
  MOST_TICKS = 1000 * 1000, // for one state
  MOST_QUOTED = 60,
  // Distances. Below the first, it is the number of variables that differ.
  DISTANCE_BLOCKED = 1 << 20, // less the choices that were made before the guard
  DISTANCE_WRONG_CHOICE = 1 << 21,
  DISTANCE_BEFORE_ACTION = 1 << 22,
  DISTANCE_NONE = 1 << 23,
};

typedef struct {
  const LogLine *line;
  const Value *from;
  Miss *miss; // NULL if only the distances are wanted
  uint32_t to_nearest, to_blocked;
  uint32_t guard_offset; // in the source, of the guard that gave the second
  Value pinned;          // for the latest pick
  const char *pinned_name;
} Attempts;

static const Model *model_of(const Attempts *a) { return a->line->plain->rt->model; }

static const Entry *action_of(const Attempts *a) {
  return a->from ? &model_of(a)->step : &model_of(a)->init;
}

static uint32_t count_differences(const Attempts *a, const Value *state) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < model_of(a)->variables.count; i++)
    count += a->line->step->state[i] && line_variable(a->line, i, state[i]) != state[i];
  return count;
}

static const char *describe_wrong_choice(const Attempts *a, const Json *json) {
  Span span = {json->key ? json->key_span.start : json->span.start, json->span.end};
  return arena_format(model_of(a)->arena, "That does not fit the log's %s.",
                      sources_excerpt(model_of(a)->sources, span, MOST_QUOTED));
}

static bool on_successor(void *data, const Value *state) {
  Attempts *a = data;
  CallMatch call = line_match_call(a->line);
  if (!call.is_entered) return false;
  const Json *wrong = call.wrong ? call.wrong : line_wrong_pick(a->line);
  uint32_t distance = wrong ? DISTANCE_WRONG_CHOICE : count_differences(a, state);
  if (distance >= a->to_nearest) return false;
  a->to_nearest = distance;
  if (!a->miss) return false;
  a->miss->nearest = step_describe(a->line->plain, action_of(a), state);
  a->miss->wrong_choice = wrong ? describe_wrong_choice(a, wrong) : NULL;
  return false;
}

static const char *describe_outside_set(const Attempts *a, const Expr *pick) {
  return arena_format(model_of(a)->arena, "The log makes `%s` %s, which is not in `%s`.",
                      a->pinned_name, value_brief(a->line->plain->values, a->pinned).text,
                      sources_excerpt(model_of(a)->sources, pick->operands[0]->span, MOST_QUOTED));
}

static void on_blocked(void *data, const Expr *guard, Frame frame) {
  (void)frame;
  Attempts *a = data;
  Plain *plain = a->line->plain;
  CallMatch call = line_match_call(a->line);
  if (call.is_entered ? call.wrong != NULL : !a->line->step->routes->is_narrowed) return;
  uint32_t distance = (call.is_entered ? DISTANCE_BLOCKED : DISTANCE_BEFORE_ACTION) -
                      MIN(plain->choices.count, DISTANCE_BLOCKED / 2);
  // Of two guards in one action, the later one was reached by the better attempt.
  bool is_further =
      distance == a->to_blocked && a->line->label && guard->span.start > a->guard_offset;
  if (distance >= a->to_blocked && !is_further) return;
  a->to_blocked = distance;
  a->guard_offset = guard->span.start;
  if (!a->miss) return;
  a->miss->attempt = step_describe(plain, action_of(a), NULL);
  a->miss->guard = guard;
  bool is_pinned = guard->op == OP_PICK && guard->flags & EXPR_ASSIGNS && a->pinned;
  a->miss->outside_set = is_pinned ? describe_outside_set(a, guard) : NULL;
}

static bool opens(void *data, const Expr *any, const Expr *branch) {
  return routes_open(((Attempts *)data)->line->step->routes, any, branch);
}

static Value pinned(void *data, const Expr *pick, const Local *picked) {
  Attempts *a = data;
  a->pinned_name = picked->name;
  return a->pinned = line_pinned(a->line, pick, picked);
}

static void on_guess(void *data, const Local *picked) {
  const Attempts *a = data;
  line_suggest(a->line, picked);
  replay_push_guesses(a->line->plain, a->from, a->line->step->state, picked);
}

static void try_action(void *data) {
  Attempts *a = data;
  ActionHooks hooks = {.data = a,
                       .successor = on_successor,
                       .blocked = on_blocked,
                       .guess = on_guess,
                       .opens = opens,
                       .pinned = pinned};
  plain_successors(a->line->plain, action_of(a), a->from, &hooks);
}

// What was found before a run-time error, or before the work ran out, is still true.
static Attempts attempt(const LogLine *line, const Value *state, Miss *miss) {
  full_edition_only();
  Attempts a = {line, state, miss, DISTANCE_NONE, DISTANCE_NONE, 0, NO_VALUE, NULL};
  plain_try_within(line->plain, MOST_TICKS, try_action, &a);
  return a;
}

uint64_t log_miss_distance(const LogLine *line, const Value *state) {
  Attempts a = attempt(line, state, NULL);
  return (uint64_t)MIN(a.to_nearest, a.to_blocked) << 32 | (UINT32_MAX - a.guard_offset);
}

// Goes down to the first part that differs, for as long as the two have the same keys.
static void narrow_to_part(Values *values, Text *path, Value *logged, Value *actual) {
  while (is_object(*logged) && is_object(*actual)) {
    const Object *a = object_of(values, *logged);
    const Object *b = object_of(values, *actual);
    if (a->kind < KIND_TUPLE || a->kind > KIND_MAP || a->kind != b->kind || a->shape != b->shape ||
        a->count != b->count)
      return;
    uint32_t at = 0;
    while (a->items[at] == b->items[at]) at++;
    Value key = a->shape ? object_of(values, a->shape)->items[at] : small_value(at);
    values->notation->print_key(values, path, (Kind)a->kind, key);
    *logged = a->items[at];
    *actual = b->items[at];
  }
}

static void add_member_difference(Values *values, Text *text, const char *noun, Value logged,
                                  Value actual) {
  const Object *extra = object_of(values, set_exclude(values, logged, actual));
  const Object *missing = object_of(values, set_exclude(values, actual, logged));
  text_format(text, " would %s %s%s, which the log %s.", extra->count > 0 ? "lack" : "have", noun,
              value_brief(values, (extra->count > 0 ? extra : missing)->items[0]).text,
              extra->count > 0 ? "has" : "lacks");
}

static const char *describe_difference(const Attempts *a, Difference difference) {
  Values *values = a->line->plain->values;
  Value logged = difference.logged;
  Value actual = difference.actual;
  Text text = {.cx = values->cx};
  text_add(&text, model_of(a)->variables.items[difference.variable].short_name);
  narrow_to_part(values, &text, &logged, &actual);
  Kind kind =
      kind_of(values, logged) == kind_of(values, actual) ? kind_of(values, logged) : KIND_BOOL;
  if (kind == KIND_SET) {
    add_member_difference(values, &text, "", logged, actual);
  } else if (kind == KIND_MAP || kind == KIND_RECORD) {
    add_member_difference(values, &text, "the key ", object_of(values, logged)->shape,
                          object_of(values, actual)->shape);
  } else if (kind == KIND_LIST) {
    text_add(&text, " would have ");
    text_count(&text, object_of(values, actual)->count, "item");
    text_format(&text, ", and the log has %u.", (unsigned)object_of(values, logged)->count);
  } else {
    text_format(&text, " would be %s, and the log has %s.", value_brief(values, actual).text,
                value_brief(values, logged).text);
  }
  return text_keep(&text, model_of(a)->arena);
}

static void list_differences(const Attempts *a) {
  const Value *state = a->miss->nearest.state;
  for (uint32_t i = 0; i < model_of(a)->variables.count; i++) {
    if (!a->line->step->state[i]) continue;
    Difference difference = {i, line_variable(a->line, i, state[i]), state[i], NULL};
    if (difference.logged == difference.actual) continue;
    difference.sentence = describe_difference(a, difference);
    ARENA_PUSH(model_of(a)->arena, a->miss->differences, difference);
  }
}

static bool keep_if_state_fits(void *data, const Value *state) {
  const Attempts *a = data;
  if (count_differences(a, state) > 0) return false;
  a->miss->other = step_describe(a->line->plain, action_of(a), state);
  return true;
}

static void try_other_actions(void *data) {
  Attempts *a = data;
  ActionHooks hooks = {.data = a,
                       .successor = keep_if_state_fits,
                       .guess = on_guess,
                       .target = a->line->step->target};
  plain_successors(a->line->plain, action_of(a), a->from, &hooks);
}

// Only then does a step that leads to the line's state tell the user something.
static bool logs_a_change(const Attempts *a) {
  return a->from && count_differences(a, a->from) > 0;
}

const Miss *log_miss_explain(const LogLine *line, const Value *state) {
  Miss *miss = NEW(line->plain->rt->model->arena, Miss);
  Attempts a = attempt(line, state, miss);
  bool is_enabled = a.to_nearest < DISTANCE_WRONG_CHOICE;
  bool leaves_call_open = line->label && !(line->file->args && line->file->args->members.count > 0);
  if (is_enabled && !(leaves_call_open && a.to_blocked <= DISTANCE_BLOCKED)) miss->guard = NULL;
  if (is_enabled) list_differences(&a);
  if (!is_enabled && (a.to_blocked <= DISTANCE_BLOCKED || (miss->guard && miss->outside_set))) {
    miss->nearest = (Step){0};
  } else if (miss->nearest.label && !is_enabled) {
    miss->guard = NULL;
  }
  if (logs_a_change(&a)) plain_try_within(line->plain, MOST_TICKS, try_other_actions, &a);
  return miss;
}
