// Runs a script on all its ways at once, and merges those that meet. So its cost grows with the
// states that it passes through, and its stack does not grow with its steps.
#include "eval/script.h"

#include "value/integer.h"
#include "value/notation.h"
#include "value/set.h"

// How far one way has come. Its parts are interned, and so is it.
typedef struct {
  const Value *state;
  const Value *pending; // what the step in progress has assigned, or NULL
  const Cell *lets;     // a let keeps the value of its first use, which differs between ways
} Point;

typedef struct {
  VEC(const Point *) all;
  Table known;
} Points;

typedef struct {
  Frame frame;
  const Local *locals;
} Site;

typedef struct {
  Plain *plain;
  Arena *arena;
  Pool pool;
  Random *random;
  const ActionHooks *caller;
  bool has_guessed; // so that a step may only seem to be disabled
  Words lets;       // the cells of those that are in scope
  Value *merged;    // room for one state
  Cell *cells;      // room for the lets
  uint32_t cell_capacity;
} Script;

// Adds the points that `expr` leads to from `from`. Returns whether it is sure to be enabled,
// whichever way its earlier steps go.
static bool advance(Script *s, const Expr *expr, Site site, const Point *from, Points *to);

static void add(Script *s, Points *points, Point point) {
  const Point *kept = pool_intern(&s->pool, &point, sizeof point);
  if (table_get(&points->known, kept, NULL)) return;
  table_put(s->arena, &points->known, kept, NULL, points);
  ARENA_PUSH(s->arena, points->all, kept);
}

// With the lets as the evaluator has them.
static Point point_here(Script *s, const Value *state, const Value *pending) {
  if (s->lets.count == 0) return (Point){state, pending, NULL};
  while (s->cell_capacity < s->lets.count)
    s->cells = arena_grow(s->arena, s->cells, &s->cell_capacity, sizeof(Cell));
  for (uint32_t i = 0; i < s->lets.count; i++)
    s->cells[i] = s->plain->cells.items[s->lets.items[i]];
  return (Point){state, pending, pool_intern(&s->pool, s->cells, s->lets.count * sizeof(Cell))};
}

static void enter(const Script *s, const Point *point) {
  s->plain->state = point->state;
  for (uint32_t i = 0; i < s->lets.count && point->lets; i++)
    s->plain->cells.items[s->lets.items[i]] = point->lets[i];
}

// With nothing assigned, the state stays as it is.
static Points committed(Script *s, const Points *points) {
  Points next = {0};
  for (uint32_t i = 0; i < points->all.count; i++) {
    const Point *point = points->all.items[i];
    add(s, &next, (Point){point->pending ? point->pending : point->state, NULL, point->lets});
  }
  return next;
}

static bool advance_each(Script *s, const Expr *expr, Site site, const Points *from, Points *to) {
  bool is_sure = true;
  for (uint32_t i = 0; i < from->all.count; i++)
    is_sure &= advance(s, expr, site, from->all.items[i], to);
  return is_sure;
}

static void add_all(Script *s, Points *to, const Points *points) {
  for (uint32_t i = 0; i < points->all.count; i++) add(s, to, *points->all.items[i]);
}

static void require(const Script *s, bool holds, const Expr *where, Problem problem) {
  if (!holds && !s->has_guessed)
    problem_raise(s->plain->values, FAULT_RUN_TIME, where->span, problem);
}

typedef struct {
  Script *script;
  const Point *from;
  Points *to;
  bool is_enabled;
} SingleStep;

static bool on_successor(void *data, const Value *state) {
  SingleStep *step = data;
  Script *s = step->script;
  const Value *earlier = step->from->pending;
  uint32_t count = s->plain->rt->model->variables.count;
  for (uint32_t i = 0; i < count; i++)
    s->merged[i] = state[i] == NO_VALUE && earlier ? earlier[i] : state[i];
  const Value *pending = pool_intern(&s->pool, s->merged, count * sizeof(Value));
  add(s, step->to, point_here(s, step->from->state, pending));
  step->is_enabled = true;
  return s->random != NULL;
}

static void on_guess(void *data, const Local *picked) {
  Script *s = ((SingleStep *)data)->script;
  s->has_guessed = true;
  s->caller->guess(s->caller->data, picked);
}

static bool advance_once(Script *s, const Expr *action, Site site, const Point *from, Points *to) {
  SingleStep step = {s, from, to, false};
  ActionHooks hooks = {.data = &step,
                       .successor = on_successor,
                       .guess = s->caller->guess ? on_guess : NULL,
                       .random = s->random,
                       .allows_unassigned = true};
  plain_run(s->plain, &(Entry){.span = action->span}, action, site.frame, site.locals, &hooks);
  return step.is_enabled;
}

static bool advance_then(Script *s, const Expr *then, Site site, const Point *from, Points *to) {
  const Expr *first = then->operands[0];
  Points reached = {0};
  require(s, advance(s, first, site, from, &reached),
          first->op == OP_THEN ? expr_last(first) : first, PROBLEM_TEST_BEFORE_THEN);
  reached = committed(s, &reached);
  return advance_each(s, then->operands[1], site, &reached, to);
}

static bool advance_reps(Script *s, const Expr *reps, Site site, const Point *from, Points *to) {
  Values *values = s->plain->values;
  const Expr *lambda = expr_last(reps);
  Value rounds = plain_eval(s->plain, reps->operands[0], site.frame);
  Points reached = {0};
  add(s, &reached, point_here(s, from->state, from->pending));
  for (Value i = ZERO; value_compare(values, i, rounds) < 0; i = integer_add(values, i, ONE)) {
    context_tick(values->cx);
    Points before = i == ZERO ? reached : committed(s, &reached);
    reached = (Points){0};
    plain_bind(s->plain, site.frame + lambda->index, i, NULL, NO_VALUE);
    require(s, advance_each(s, lambda_body(lambda), site, &before, &reached), lambda,
            PROBLEM_TEST_IN_REPS);
  }
  add_all(s, to, &reached);
  return true;
}

static bool advance_expect(Script *s, const Expr *expect, Site site, const Point *from,
                           Points *to) {
  Points reached = {0};
  require(s, advance(s, expect->operands[0], site, from, &reached), expect->operands[0],
          PROBLEM_TEST_BEFORE_EXPECT);
  for (uint32_t i = 0; i < reached.all.count; i++) {
    const Point *point = reached.all.items[i];
    enter(s, point);
    if (point->pending) s->plain->state = point->pending;
    bool holds = plain_eval(s->plain, expect->operands[1], site.frame) == VALUE_TRUE;
    require(s, holds, expect->operands[1], PROBLEM_TEST_UNEXPECTED);
    if (holds) add(s, to, point_here(s, point->state, point->pending));
  }
  return true;
}

static bool advance_fail(Script *s, const Expr *fail, Site site, const Point *from, Points *to) {
  Points reached = {0};
  if (!advance(s, fail->operands[0], site, from, &reached)) add(s, to, *from);
  return reached.all.count == 0;
}

static bool advance_all(Script *s, const Expr *all, Site site, const Point *from, Points *to) {
  Points reached = {0};
  add(s, &reached, *from);
  bool is_sure = true;
  for (uint32_t i = 0; i < all->count; i++) {
    Points before = reached;
    reached = (Points){0};
    is_sure &= advance_each(s, all->operands[i], site, &before, &reached);
  }
  add_all(s, to, &reached);
  return is_sure;
}

static bool advance_choice(Script *s, const Expr *choice, Site site, const Point *from,
                           Points *to) {
  Values *values = s->plain->values;
  bool picks = choice->op == OP_PICK;
  Walk walk = {.count = choice->count};
  if (picks) {
    Value set = plain_eval(s->plain, choice->operands[0], site.frame);
    values->site = choice->operands[0]->span;
    walk = set_walk_choices(values, s->random ? set_sample(values, set, s->random) : set);
  }
  Point start = point_here(s, from->state, from->pending);
  Shuffle order = shuffle_new(s->random, walk.count);
  bool is_sure = false;
  for (uint32_t i = 0; i < walk.count && !(is_sure && s->random); i++) {
    uint32_t taken = shuffle_at(order, i);
    if (picks)
      plain_bind(s->plain, site.frame + expr_last(choice)->index, walk_at(values, &walk, taken),
                 NULL, NO_VALUE);
    is_sure |= advance(s, picks ? lambda_body(expr_last(choice)) : choice->operands[taken], site,
                       &start, to);
  }
  return is_sure;
}

static bool advance_nested(Script *s, const Expr *expr, Site site, const Point *from, Points *to) {
  Plain *plain = s->plain;
  uint32_t cells = plain->cells.count;
  const Expr *inner = plain_descend(plain, expr, &site.frame);
  if (!inner) builtin_refuse(plain->rt, expr);
  if (expr->op == OP_CALL) site.locals = expr->function->locals.items;
  if (expr->op == OP_LET) ARENA_PUSH(s->arena, s->lets, site.frame + expr->index);
  Point start = point_here(s, from->state, from->pending);
  Points reached = {0};
  bool is_sure = advance(s, inner, site, &start, &reached);
  s->lets.count -= expr->op == OP_LET;
  for (uint32_t i = 0; i < reached.all.count; i++) {
    const Point *point = reached.all.items[i];
    enter(s, point);
    add(s, to, point_here(s, point->state, point->pending));
  }
  plain->cells.count = cells;
  return is_sure;
}

static bool advance(Script *s, const Expr *expr, Site site, const Point *from, Points *to) {
  context_tick(s->plain->rt->cx);
  enter(s, from);
  if (!(expr->flags & EXPR_ASSIGNS)) {
    bool holds = plain_eval(s->plain, expr, site.frame) == VALUE_TRUE;
    if (holds) add(s, to, point_here(s, from->state, from->pending));
    return holds;
  }
  if (!is_script(expr)) return advance_once(s, expr, site, from, to);
  switch (expr->op) {
  case OP_THEN: return advance_then(s, expr, site, from, to);
  case OP_REPS: return advance_reps(s, expr, site, from, to);
  case OP_EXPECT: return advance_expect(s, expr, site, from, to);
  case OP_FAIL: return advance_fail(s, expr, site, from, to);
  case OP_ALL: return advance_all(s, expr, site, from, to);
  case OP_ANY:
  case OP_PICK: return advance_choice(s, expr, site, from, to);
  default: return advance_nested(s, expr, site, from, to);
  }
}

ScriptEnds script_run(Plain *plain, Arena *arena, const Expr *script, Frame frame,
                      const Local *locals, Random *random) {
  uint32_t count = plain->rt->model->variables.count;
  Script s = {.plain = plain,
              .arena = arena,
              .pool = {.arena = arena},
              .random = random,
              .caller = plain->hooks,
              .merged = NEW_ARRAY(arena, Value, count)};
  Point start = {plain->state, NULL, NULL};
  const Observer *observer = plain->observer;
  plain->observer = NULL; // it follows single steps
  Points reached = {0};
  advance(&s, script, (Site){frame, locals}, &start, &reached);
  plain->observer = observer;
  plain->state = start.state;

  ScriptEnds ends = {0};
  Table known = {0};
  const Value *nothing = NEW_ARRAY(arena, Value, count);
  for (uint32_t i = 0; i < reached.all.count; i++) {
    const Point *point = reached.all.items[i];
    // A script that ends by assigning nothing stays where its earlier steps have led.
    const Value *end = point->pending ? point->pending : point->state ? point->state : nothing;
    if (table_get(&known, end, NULL)) continue;
    table_put(arena, &known, end, NULL, &s);
    ARENA_PUSH(arena, ends, end);
  }
  return ends;
}
