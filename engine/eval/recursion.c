// Measures recursive lambdas, limits their depth, and keeps what they remember.
#include "eval/recursion.h"

// In levels of evaluation, which each take a frame or two of the stack. A browser's worker has less
// than a megabyte of that, and a native thread has eight.
#ifdef __EMSCRIPTEN__
enum { MOST_NESTING = 4200 };
#else
enum { MOST_NESTING = MEMORY_IS_GUARDED ? 4200 : 16000 };
#endif

typedef struct {
  Runtime *rt;
  FixPlan *recursion;
  uint32_t end;   // of the locals
  WordTable lets; // by local: the result of `measure` for its value
} Survey;

static void note_locals(Survey *s, uint32_t first, uint32_t count) {
  s->recursion->first = MIN(s->recursion->first, first);
  s->end = MAX(s->end, first + count);
}

// The levels from `expr` down to its deepest RECUR, counting both; 0 if it has none.
static uint32_t measure(Survey *s, const Expr *expr) {
  Runtime *rt = s->rt;
  context_tick(rt->cx);
  uint32_t deepest = expr->op == OP_LOCAL ? word_table_get(&s->lets, expr->index, 0) : 0;
  uint32_t first = 0;
  if (expr->op == OP_LAMBDA) note_locals(s, expr->index, MAX(expr->arity, 1));
  if (expr->op == OP_LET) { // its value is evaluated where it is used
    note_locals(s, expr->index, 1);
    uint32_t levels = measure(s, expr->operands[first++]);
    if (levels) *word_table_entry(rt->cx, &s->lets, expr->index, 0) = levels;
  }
  for (uint32_t i = first; i < expr->count; i++) {
    uint32_t levels = measure(s, expr->operands[i]);
    deepest = MAX(deepest, levels);
  }
  if (expr->op == OP_RECUR && expr->index == expr_last(s->recursion->fix)->index) {
    table_put(rt->model->arena, &rt->recursions, expr, NULL, s->recursion);
    return deepest + 1;
  }
  return deepest + (deepest > 0);
}

const FixPlan *recursion_of(Runtime *rt, const Expr *expr) {
  FixPlan *recursion = table_get(&rt->recursions, expr, NULL);
  if (recursion) return recursion;
  assert(expr->op == OP_FIX);
  const Expr *lambda = expr_last(expr);
  recursion = NEW(rt->model->arena, FixPlan);
  *recursion = (FixPlan){.fix = expr, .first = lambda->index};
  Survey survey = {.rt = rt, .recursion = recursion};
  recursion->nesting = measure(&survey, lambda) - 1;
  // What follows an action runs inside it.
  if (lambda->flags & EXPR_ASSIGNS) recursion->nesting += lambda->depth;
  recursion->count = survey.end - recursion->first;
  word_table_free(rt->cx, &survey.lets);
  table_put(rt->model->arena, &rt->recursions, expr, NULL, recursion);
  return recursion;
}

uint32_t recursion_deepen(Runtime *rt, const FixPlan *recursion, const Expr *recur,
                          uint32_t nesting) {
  context_tick(rt->cx);
  if (nesting + recursion->nesting <= MOST_NESTING) return nesting + recursion->nesting;
  context_raise_coded(rt->cx, FAULT_TOO_LARGE, recur->span, NULL,
                      "check that every call comes nearer to a base case; if so, use a fold",
                      "this recursion goes too deep");
}

void memories_open(Context *cx, Memories *memories, const FixPlan *recursion) {
  VEC_PUSH(cx, *memories, (Remembered){.recursion = recursion});
}

void memories_close(Context *cx, Memories *memories, uint32_t count) {
  while (memories->count > count) word_table_free(cx, &memories->items[--memories->count].results);
}

WordTable *memories_of(const Memories *memories, const FixPlan *recursion) {
  Remembered *latest = &memories->items[memories->count - 1];
  while (latest->recursion != recursion) latest--;
  return &latest->results;
}

Value memories_key(Values *values, uint32_t base) {
  uint32_t count = values->stack.count - base;
  return count == 1 ? values->stack.items[base]
                    : value_make(values, KIND_TUPLE, NO_VALUE, values->stack.items + base, count);
}
