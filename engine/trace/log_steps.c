// Takes one step of a log with the plain evaluator, trying only the ways that can fit it.
#include "trace/log_steps.h"

#include "base/edition.h"
#include "value/collector.h"
#include "value/set.h"

#include <string.h>

enum { LEAST_COLLECTED_WORDS = 1 << 20 };

typedef struct {
  Stepper *stepper;
  uint32_t index;
  const Value *from;
  const LogStep *step; // NULL for the one that closes a loop
  PositionVisitor *visit;
  void *data;
} Expansion;

static const Model *model_of(const Stepper *s) { return s->plain->rt->model; }

static VariableSet *find_needs(Arena *arena, const Model *model, const Log *log) {
  VariableSet *needs = NEW_ARRAY(arena, VariableSet, log->count);
  for (uint32_t i = log->count - 1; i > 0; i--) {
    VariableSet wanted = 0;
    for (uint32_t v = 0; v < model->variables.count; v++)
      wanted |= (VariableSet)(log->steps[i].state[v] || needs[i] >> v & 1) << v;
    needs[i - 1] = routes_needs(log->steps[i].routes, wanted);
  }
  return needs;
}

Stepper *stepper_new(Arena *arena, Plain *plain, Log *log, bool merges) {
  const Model *model = plain->rt->model;
  bool has_loop = log->loop.start < log->count - 1;
  size_t width = (size_t)model->variables.count * (1 + has_loop);
  Stepper *s = NEW(arena, Stepper);
  *s = (Stepper){.plain = plain,
                 .log = log,
                 .length = log->count + has_loop,
                 .size = width * sizeof(Value),
                 .position = NEW_ARRAY(arena, Value, width + 1),
                 .key = NEW_ARRAY(arena, Value, width + 1)};
  if (IS_FULL_EDITION && merges && !has_loop && !model->bound.holds && !model->effect &&
      model->variables.count <= MOST_IN_VARIABLE_SET)
    s->needs = find_needs(arena, model, log);
  return s;
}

static const Value *loop_state(const Expansion *e) {
  return e->from + model_of(e->stepper)->variables.count;
}

static bool on_successor(void *data, const Value *successor) {
  const Expansion *e = data;
  Stepper *s = e->stepper;
  Log *log = s->log;
  uint32_t count = model_of(s)->variables.count;
  if (e->step && !log->admits(log->data, e->index, successor)) return false;
  memcpy(s->position, successor, count * sizeof(Value));
  for (uint32_t v = 0; v < count && s->length > log->count; v++)
    s->position[count + v] = e->index < log->loop.start    ? NO_VALUE
                             : e->index == log->loop.start ? successor[v]
                                                           : loop_state(e)[v];
  if (!state_is_within_bound(s->plain, s->position)) {
    s->is_beyond_bound = true;
    return false;
  }
  for (uint32_t v = 0; v < count && s->needs; v++)
    s->key[v] = s->needs[e->index] >> v & 1 ? successor[v] : NO_VALUE;
  if (!s->ignored) log->fitted = MAX(log->fitted, e->index + 1);
  return e->visit(e->data, s->position, s->needs ? s->key : s->position);
}

static bool opens(void *data, const Expr *any, const Expr *branch) {
  const Expansion *e = data;
  return !e->step || routes_open(e->step->routes, any, branch);
}

static bool skips(void *data, const Expr *expr) {
  const Expansion *e = data;
  return routes_go_beyond(e->step->routes, expr, ~e->stepper->ignored);
}

static Value pinned(void *data, const Expr *pick, const Local *picked) {
  const Expansion *e = data;
  const Log *log = e->stepper->log;
  return e->step ? log->pinned(log->data, e->index, pick, picked) : NO_VALUE;
}

static void on_guess(void *data, const Local *picked) {
  const Expansion *e = data;
  Stepper *s = e->stepper;
  s->has_guessed = true;
  if (e->step) s->log->suggest(s->log->data, e->index, picked);
  replay_push_guesses(s->plain, e->from, e->step ? e->step->state : loop_state(e), picked);
}

static const Entry *action_of(const Expansion *e) {
  return e->from ? &model_of(e->stepper)->step : &model_of(e->stepper)->init;
}

static void expand(Expansion *e) {
  const Stepper *s = e->stepper;
  if (!e->step && s->log->loop.may_repeat && memcmp(e->from, loop_state(e), s->size / 2) == 0) {
    on_successor(e, e->from);
    return;
  }
  ActionHooks hooks = {.data = e,
                       .successor = on_successor,
                       .guess = on_guess,
                       .opens = opens,
                       .skips = s->ignored ? skips : NULL,
                       .allows_unassigned = s->ignored != 0,
                       .pinned = pinned,
                       .target = e->step ? e->step->target : loop_state(e)};
  plain_successors(s->plain, action_of(e), e->from, &hooks);
}

typedef struct {
  Expansion expansion;
  Words keys;
} Gathering;

static bool gather(void *data, const Value *position, const Value *key) {
  Gathering *g = data;
  const Stepper *s = g->expansion.stepper;
  Values *values = s->plain->values;
  uint32_t base = values->stack.count;
  for (size_t i = 0; i < s->size / sizeof(Value); i++) {
    if (key[i] != NO_VALUE) value_push(values, position[i]);
  }
  VEC_PUSH(values->cx, g->keys, value_pop(values, KIND_TUPLE, NO_VALUE, base));
  return false;
}

static Value set_of_keys(void *data) {
  Gathering *g = data;
  Values *values = g->expansion.stepper->plain->values;
  g->keys.count = 0;
  expand(&g->expansion);
  uint32_t base = values->stack.count;
  value_push_all(values, g->keys.items, g->keys.count);
  return set_pop(values, base);
}

static void check_and_expand(void *data) {
  Expansion *e = data;
  Plain *plain = e->stepper->plain;
  if (e->stepper->checks_order && plain_seeks_order(plain, action_of(e)->function->body)) {
    Gathering g = {{e->stepper, e->index, e->from, e->step, gather, &g}, {0}};
    plain_in_every_order(plain, set_of_keys, &g);
    VEC_FREE(plain->rt->cx, g.keys);
  }
  expand(e);
}

void stepper_expand(Stepper *stepper, uint32_t index, const Value *from, PositionVisitor *visit,
                    void *data) {
  Context *cx = stepper->plain->rt->cx;
  const LogStep *step = index < stepper->log->count ? &stepper->log->steps[index] : NULL;
  context_tick(cx);
  values_collect(stepper->plain->values, LEAST_COLLECTED_WORDS);
  stepper->expansions++;
  if (plain_try(stepper->plain, check_and_expand,
                &(Expansion){stepper, index, from, step, visit, data}))
    return;
  if (!fault_is_repeatable(cx->fault.kind)) context_reraise(cx);
  if (!stepper->has_fault) stepper->fault = cx->fault;
  stepper->has_fault = true;
}

uint64_t stepper_distance(const Stepper *stepper, uint32_t length, const Value *position) {
  const Log *log = stepper->log;
  return length < log->count ? log->distance(log->data, length, position) : 0;
}
