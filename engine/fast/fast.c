// Joins the compiler, the layout and the cache into a space.
#include "fast/fast.h"

#include "eval/script.h"
#include "fast/cache.h"
#include "fast/facts.h"
#include "fast/nodes.h"

#include <string.h>

typedef struct {
  Space space;
  FastState fast;
  Compiler compiler;
  Cache cache; // of the step, and then of each probe
  Act *init;
  Plain *plain; // in its place, for a script
  Facts *facts; // once a state has been represented
} FastSpace;

static bool add_script_end(void *fast, const Value *state) {
  fast_add_initial(fast, state);
  return false;
}

static void initial(Space *space) {
  FastSpace *self = (FastSpace *)space;
  FastState *f = &self->fast;
  if (!self->plain) {
    act_start(f, self->init, NULL, 0, false);
    return;
  }
  const Entry *init = &f->rt->model->init;
  fast_reset(f);
  if (init->function->body->flags & EXPR_ORDERED) f->rt->order_may_show = true;
  plain_successors(self->plain, init, NULL, &(ActionHooks){.data = f, .successor = add_script_end});
}

static inline bool run_program(FastSpace *self, const uint32_t *state, uint32_t program) {
  FastState *f = &self->fast;
  if (UNLIKELY(f->tries_orders) && f->rt->order_may_show) {
    f->tries_orders = false;
    cache_clear(&self->cache);
  }
  layout_enter(&f->layout, state);
  return cache_run(&self->cache, program);
}

static bool expand(Space *space, const uint32_t *state) {
  return run_program((FastSpace *)space, state, 0);
}

static bool finds(Space *space, const uint32_t *state, uint32_t probe) {
  return run_program((FastSpace *)space, state, probe + 1);
}

static bool expand_probe(Space *space, const uint32_t *state, uint32_t probe) {
  if (!((FastSpace *)space)->cache.programs[probe + 1]) return false;
  finds(space, state, probe);
  return true;
}

static void decode(Space *space, const uint32_t *state, Value *variables) {
  FastState *f = &((FastSpace *)space)->fast;
  layout_enter(&f->layout, state);
  for (uint32_t i = 0; i < f->rt->model->variables.count; i++)
    variables[i] = layout_value(&f->layout, &f->layout.parts.items[i]);
}

static bool encode(Space *space, const Value *variables, uint32_t *state) {
  FastState *f = &((FastSpace *)space)->fast;
  uint32_t version = f->layout.version;
  fast_encode(f, variables);
  if (f->layout.version != version) return false;
  memcpy(state, f->layout.next.items, f->layout.next.count * sizeof *state);
  return true;
}

static bool was_entered_before(const FastState *f, const Label *label) {
  for (uint32_t outer = label->parent; outer; outer = f->labels.items[outer].parent) {
    if (f->labels.items[outer].definition == label->definition) return true;
  }
  return false;
}

static void take_firings(Space *space, uint64_t *fired) {
  FastSpace *self = (FastSpace *)space;
  FastState *f = &self->fast;
  // A label comes after its parent, so counts flow towards the root in one pass.
  for (uint32_t i = f->labels.count; i-- > 1;) {
    Label *label = &f->labels.items[i];
    if (fired && !was_entered_before(f, label)) fired[label->definition] += label->fired;
    f->labels.items[label->parent].fired += label->fired;
    label->fired = 0;
  }
  if (fired) fired[f->rt->model->definitions.count] += f->labels.items[0].fired;
  f->labels.items[0].fired = 0;
  cache_count_visits(&self->cache);
}

static void reset(Space *space) {
  FastSpace *self = (FastSpace *)space;
  facts_free(self->facts);
  self->facts = NULL;
  layout_clear(&self->fast.layout);
  cache_clear(&self->cache);
  take_firings(space, NULL);
}

static void follow(Space *space, const Space *leader) {
  FastState *f = &((FastSpace *)space)->fast;
  bool is_new = f->layout.current.count == 0;
  layout_follow(&f->layout, &((const FastSpace *)leader)->fast.layout);
  if (is_new) fast_make_handles(f);
}

static bool represent(Space *space, const Renamer *renamer, uint32_t index) {
  FastSpace *self = (FastSpace *)space;
  Layout *layout = &self->fast.layout;
  if (self->facts && facts_are_many(self->facts)) {
    facts_free(self->facts);
    self->facts = NULL;
  }
  if (!self->facts) self->facts = facts_new(layout, renamer);
  layout_enter(layout, batch_state(space->batch, index));
  if (!facts_represent(self->facts)) return false;
  memcpy(batch_state(space->batch, index), layout->next.items,
         layout->next.count * sizeof(uint32_t));
  return true;
}

Space *fast_space_new(Runtime *rt, const Probe *probes, uint32_t probe_count, Batch *batch,
                      const Tuning *tuning, FastCounters *counters) {
  Arena *arena = rt->model->arena;
  FastSpace *self = NEW(arena, FastSpace);
  self->space =
      (Space){batch,  initial,      expand, finds,  expand_probe, decode,
              encode, take_firings, reset,  follow, represent,    &self->fast.layout.outside_view};
  FastState *f = &self->fast;
  fast_init(f, rt, tuning, counters);
  f->layout.batch = batch;
  f->layout.variables = rt->model->variables.items;
  if (rt->model->order == ORDER_OPEN) fast_try_orders(f);
  rt->values.loop_words = tuning->loop_words;

  Compiler *compiler = &self->compiler;
  *compiler = (Compiler){.f = f, .arena = arena};
  compiler_begin(compiler, true);
  if (is_script(rt->model->init.function->body)) {
    self->plain = plain_new(rt);
  } else {
    self->init = compile_entry(compiler, &rt->model->init);
  }
  compiler_begin(compiler, false);
  Act **programs = NEW_ARRAY(arena, Act *, probe_count + 1);
  uint32_t *cost_owners = NEW_ARRAY(arena, uint32_t, probe_count + 1);
  for (uint32_t i = 0; i <= probe_count; i++) {
    const Entry *entry = i == 0 ? &rt->model->step : probes[i - 1].entry;
    compiler->cost_owner = cost_owners[i] =
        cost_owner_of(entry->function->body, rt->model->definitions.count + i);
    programs[i] = i == 0 ? compile_entry(compiler, entry) : compile_probe(compiler, &probes[i - 1]);
  }
  if (compiler->gave_up) return NULL;

  cache_init(&self->cache, compiler, programs, cost_owners, probe_count + 1);
  return &self->space;
}
