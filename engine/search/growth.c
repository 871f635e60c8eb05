// Guesses which variables have no bound.
//
// Rising with the depth is not enough, since a counter does that until it meets its guard. So a
// random run goes on from the last state. The variable must rise to the end of that run, and the
// spec must have no number so large that it could be a bound beyond the run's reach.
#include "search/growth.h"

#include <string.h>

// The first stages are thirds of the search's depth, and the others halves of the run.
enum {
  SEARCH_STAGES = 3,
  STAGES = 5,
  SAMPLE = 1024,
  MOST_WORK = 2 * 1000 * 1000,
  RUN_WORK = 400 * 1000
};

typedef struct {
  Levels *levels;
  double *largest; // by stage and variable
  Value *state, *next;
  Random random;
  uint64_t steps; // of the run
  bool has_ended;
  double greatest_number;
  Table visited; // functions
} Growth;

// A measure that rises with a number's distance from zero and with a collection's content.
static double magnitude(const Values *values, Value value) {
  if (is_small(value)) return small_int(value) < 0 ? -(double)small_int(value) : small_int(value);
  Kind kind = kind_of(values, value);
  if (kind == KIND_BOOL || kind == KIND_STRING) return 0;
  const Object *object = object_of(values, value);
  if (kind == KIND_INT)
    return 4294967296.0 * (object->count - 1) + object->items[object->count - 1];
  double sum = kind == KIND_MAP ? magnitude(values, object->shape) : 0;
  values->cx->work += object->count / WORDS_PER_TICK;
  context_tick(values->cx);
  for (uint32_t i = 0; i < object->count; i++) {
    sum += magnitude(values, object->items[i]) + (kind == KIND_LIST || kind == KIND_SET);
  }
  return sum;
}

static double *largest_in(const Growth *g, uint32_t stage) {
  return g->largest + (size_t)stage * g->levels->model->variables.count;
}

static void measure(const Growth *g, uint32_t stage, const Value *state) {
  double *largest = largest_in(g, stage);
  for (uint32_t v = 0; v < g->levels->model->variables.count; v++) {
    double size = magnitude(g->levels->plain->values, state[v]);
    largest[v] = MAX(largest[v], size);
  }
}

static bool rises(const Growth *g, uint32_t variable, uint32_t stages) {
  for (uint32_t stage = 1; stage < stages; stage++) {
    if (largest_in(g, stage - 1)[variable] >= largest_in(g, stage)[variable]) return false;
  }
  return true;
}

// A bounded value may well set a slightly higher record in the second half of the run.
static bool keeps_pace(const Growth *g, uint32_t variable) {
  double middle = largest_in(g, SEARCH_STAGES)[variable];
  return 4 * (largest_in(g, STAGES - 1)[variable] - middle) >
         middle - largest_in(g, SEARCH_STAGES - 1)[variable];
}

static void measure_search(void *data) {
  Growth *g = data;
  Levels *levels = g->levels;
  uint64_t count = level_count(levels);
  for (uint32_t stage = 0; stage < SEARCH_STAGES; stage++) {
    StateId start = level_start(levels, (uint32_t)(count * stage / SEARCH_STAGES));
    StateId end = level_start(levels, (uint32_t)(count * (stage + 1) / SEARCH_STAGES));
    uint64_t samples = MIN(end - start, SAMPLE);
    for (uint64_t i = 0; i < samples; i++)
      measure(g, stage, levels_decode(levels, end - 1 - (StateId)(i * (end - start) / samples)));
  }
}

static bool take_successor(void *data, const Value *state) {
  Growth *g = data;
  memcpy(g->next, state, g->levels->model->variables.count * sizeof *state);
  g->has_ended = false;
  return true;
}

// Each word of a value that it makes counts too, since memory may be what ran out.
static uint64_t effort(const Levels *levels) {
  const Values *values = levels->plain->values;
  return levels->cx->work + values->made_before + values->made;
}

// Until its work is spent, unless it ends before.
static void run_on(void *data) {
  Growth *g = data;
  Plain *plain = g->levels->plain;
  const Model *model = g->levels->model;
  for (uint64_t start = effort(g->levels), spent = 0; spent < RUN_WORK; g->steps++) {
    g->has_ended = true;
    plain_successors(plain, &model->step, g->state,
                     &(ActionHooks){.data = g, .successor = take_successor, .random = &g->random});
    for (uint32_t i = 0; i < model->constraints.count && !g->has_ended; i++)
      g->has_ended =
          plain_value(plain, model->constraints.items[i].function, g->next) != VALUE_TRUE;
    for (uint32_t i = 0; i < model->state_bounds.count && !g->has_ended; i++)
      g->has_ended =
          plain_value(plain, model->state_bounds.items[i].function, g->next) != VALUE_TRUE;
    if (g->has_ended) return;
    memcpy(g->state, g->next, model->variables.count * sizeof(Value));
    spent = effort(g->levels) - start;
    measure(g, SEARCH_STAGES + (spent > RUN_WORK / 2), g->state);
  }
}

// Whether it needs neither a state nor a frame of locals.
static bool is_closed(const Expr *expr) {
  for (uint32_t i = 0; i < expr->count; i++) {
    if (!is_closed(expr->operands[i])) return false;
  }
  return expr->op != OP_LOCAL && expr->op != OP_LET && expr->op != OP_LAMBDA &&
         expr->op != OP_RECUR && !(expr->flags & EXPR_READS);
}

static void find_numbers(Growth *g, const Expr *expr) {
  Plain *plain = g->levels->plain;
  context_tick(plain->rt->cx);
  if (expr->type->kind == TYPE_INT && is_closed(expr)) {
    double size = magnitude(plain->values, plain_eval(plain, expr, 0));
    g->greatest_number = MAX(g->greatest_number, size);
    return;
  }
  for (uint32_t i = 0; i < expr->count; i++) find_numbers(g, expr->operands[i]);
  if (expr->op != OP_CALL || table_get(&g->visited, expr->function, NULL)) return;
  table_put(g->levels->model->arena, &g->visited, expr->function, NULL, g);
  find_numbers(g, expr->function->body);
}

static void find_all_numbers(void *data) {
  Growth *g = data;
  find_numbers(g, g->levels->model->init.function->body);
  find_numbers(g, g->levels->model->step.function->body);
}

static bool run_outlasts_numbers(Growth *g) {
  enum { STEPS_PER_UNIT = 8 };
  Levels *levels = g->levels;
  size_t bytes = levels->model->variables.count * sizeof(Value);
  memcpy(g->state, levels_decode(levels, level_start(levels, level_count(levels)) - 1), bytes);
  if (!plain_try_within(levels->plain, MOST_WORK, find_all_numbers, g) ||
      g->greatest_number * STEPS_PER_UNIT > RUN_WORK)
    return false;
  return plain_try_within(levels->plain, MOST_WORK, run_on, g) && !g->has_ended &&
         g->greatest_number * STEPS_PER_UNIT < (double)g->steps;
}

Strings growing_variables(Levels *levels) {
  Strings names = {0};
  uint32_t count = levels->model->variables.count;
  if (level_count(levels) < SEARCH_STAGES) return names;
  Growth g = {.levels = levels,
              .largest = memory_new(levels->cx, (size_t)STAGES * count, sizeof(double)),
              .state = memory_new(levels->cx, 2 * (size_t)count, sizeof(Value))};
  g.next = g.state + count;
  bool is_measured = plain_try_within(levels->plain, MOST_WORK, measure_search, &g);
  bool any_rises = false;
  for (uint32_t v = 0; v < count && is_measured; v++) any_rises |= rises(&g, v, SEARCH_STAGES);
  bool is_unbounded = any_rises && run_outlasts_numbers(&g);
  for (uint32_t v = 0; v < count && is_unbounded; v++) {
    if (!levels->model->variables.items[v].is_outside_view &&
        !levels->model->variables.items[v].is_hidden && rises(&g, v, STAGES) && keeps_pace(&g, v))
      ARENA_PUSH(levels->model->arena, names, levels->model->variables.items[v].short_name);
  }
  memory_free(levels->cx, g.largest);
  memory_free(levels->cx, g.state);
  return names;
}
