// Takes random steps with compiled actions.
//
// A random walk meets few states twice, so its variables are whole values and nothing is cached.
#include "fast/fast_walker.h"

#include "eval/script.h"
#include "fast/compile.h"

#include <string.h>

typedef struct {
  Walker walker;
  FastState fast;
  Act *init, *step;
  Walker *starter; // in place of `init`, for a script
  Node **predicates;
  Value *next;
  Random *random;
  Words *trail;
} FastWalker;

static bool attempt(FastWalker *self, Act *act) {
  FastState *f = &self->fast;
  act = act_advance(f, act);
  if (!act) return false;
  if (act->kind > ACT_PICK) {
    for (uint32_t i = 0; i < f->assignments.count; i++) {
      Assignment assignment = f->assignments.items[i];
      if (assignment.variable < f->rt->model->variables.count)
        self->next[assignment.variable] = assignment.value;
    }
    return true;
  }
  Walk walk = {.count = act->count};
  if (act->kind == ACT_PICK)
    walk = set_walk_choices(f->values, set_sample(f->values, evaluate(act->node, f), self->random));
  Shuffle order = shuffle_new(self->random, walk.count);
  uint32_t assignments = f->assignments.count;
  uint32_t trail = self->trail->count;
  for (uint32_t i = 0; i < walk.count; i++) {
    uint32_t taken = shuffle_at(order, i);
    if (act->kind == ACT_PICK) taken = *act->local = walk_at(f->values, &walk, taken);
    VEC_PUSH(f->rt->cx, *self->trail, act->choice);
    VEC_PUSH(f->rt->cx, *self->trail, taken);
    if (attempt(self, act->kind == ACT_PICK ? act->next : act->branches[taken])) return true;
    f->assignments.count = assignments;
    self->trail->count = trail;
  }
  return false;
}

static void enter(FastWalker *self, const Value *state) {
  FastState *f = &self->fast;
  if (state) memcpy(f->variables, state, f->rt->model->variables.count * sizeof *state);
  fast_reset(f);
}

static bool step(Walker *walker, const Value *state, Value *next, Random *random, Words *trail) {
  FastWalker *self = (FastWalker *)walker;
  if (!state && self->starter) return self->starter->step(self->starter, NULL, next, random, trail);
  enter(self, state);
  if (state) memcpy(next, state, self->fast.rt->model->variables.count * sizeof *state);
  self->next = next;
  self->random = random;
  self->trail = trail;
  return attempt(self, state ? self->step : self->init);
}

static bool holds(Walker *walker, const Value *state, uint32_t predicate) {
  FastWalker *self = (FastWalker *)walker;
  enter(self, state);
  return is_true(self->predicates[predicate], &self->fast);
}

Walker *fast_walker_new(Runtime *rt, Entries predicates, const Tuning *tuning,
                        FastCounters *counters) {
  Arena *arena = rt->model->arena;
  FastWalker *self = NEW(arena, FastWalker);
  self->walker = (Walker){step, holds};
  fast_init(&self->fast, rt, tuning, counters);
  Compiler compiler = {.f = &self->fast, .arena = arena, .samples = true};
  compiler_begin(&compiler, true);
  if (is_script(rt->model->init.function->body)) {
    self->starter = plain_walker_new(plain_new(rt), (Entries){0});
  } else {
    self->init = compile_entry(&compiler, &rt->model->init);
  }
  compiler_begin(&compiler, false);
  self->step = compile_entry(&compiler, &rt->model->step);
  self->predicates = NEW_ARRAY(arena, Node *, predicates.count);
  for (uint32_t i = 0; i < predicates.count; i++) {
    const Function *function = predicates.items[i].function;
    self->predicates[i] = compile_expr(&compiler, function->body, scope_new(&compiler, function));
  }
  return compiler.gave_up ? NULL : &self->walker;
}
