// Searches a copy of the model in the other order, and adds the outcome to the first result.
#include "check/other_order.h"

#include "base/edition.h"
#include "search/search.h"
#include "temporal/formula.h"

typedef struct {
  Engine engine;
  Runtime *rt; // the first search's
  Result *first;
  Stop first_stop;
  Model model;
  Plain *plain;
  EngineOptions options;
  Engine *search;
} OtherOrder;

// The first in the model, since the evaluators meet them in different orders.
static const Expr *open_choice(const Runtime *rt) {
  const Expr *first = NULL;
  for (uint32_t i = 0; i < rt->noted.count; i++) {
    const Expr *expr = rt->noted.items[i];
    if (rt->notes[expr->id] & NOTE_CHOICE_OPEN && (!first || expr->id < first->id)) first = expr;
  }
  return first;
}

bool other_order_is_due(const Runtime *rt, const Result *first) {
  bool has_ended = first->stop == STOP_EXHAUSTED || first->stop == STOP_CONSTRAINT;
  return has_ended && first->counters && !first->other_order && !rt->model->effect &&
         rt->model->order == ORDER_OPEN && result_verdict(first) != VERDICT_REFUTED &&
         open_choice(rt);
}

static void conclude(OtherOrder *self, Result *second) {
  Result *first = self->first;
  first->stop = self->first_stop;
  first->other_order = second;
  first->other_plain = self->plain;
  bool has_failed = result_fails_in_other_order(first);
  bool is_cut = second->stop != STOP_EXHAUSTED && second->stop != STOP_CONSTRAINT;
  if (has_failed || is_cut) {
    self->rt->doubts.order = open_choice(self->rt);
    self->rt->doubts.is_order_unsure = !has_failed;
  }
  if (result_verdict(second) == VERDICT_UNDETERMINED)
    first->reservations |= result_stops(second) & ~STOP_BIT(STOP_EXHAUSTED);
}

static bool run(Engine *engine, double until) {
  OtherOrder *self = (OtherOrder *)engine;
  Context *cx = self->rt->cx;
  if (!self->search->run(self->search, until)) return false;
  size_t limit = cx->bytes_limit;
  cx->uninterruptible = true;
  cx->bytes_limit = SIZE_MAX;
  Result *second = self->search->result(self->search);
  cx->uninterruptible = false;
  cx->bytes_limit = limit;
  if (!second->needs_every_state) {
    conclude(self, second);
    return true;
  }
  search_release(self->search);
  self->options.ignores_symmetry = true;
  self->search = search_start(self->plain, &self->options);
  return false;
}

static Result *result_of(Engine *engine) { return ((OtherOrder *)engine)->first; }

static Progress progress(const Engine *engine) {
  const Engine *search = ((const OtherOrder *)engine)->search;
  return search->progress(search);
}

Engine *other_order_start(Plain *plain, const EngineOptions *options, Result *first) {
  full_edition_only();
  OtherOrder *self = NEW(plain->rt->model->arena, OtherOrder);
  *self = (OtherOrder){.engine = {.run = run, .result = result_of, .progress = progress},
                       .rt = plain->rt,
                       .first = first,
                       .first_stop = first->stop,
                       .model = *plain->rt->model,
                       .options = *options};
  self->model.order = ORDER_GREATEST;
  self->model.postconditions = (Entries){0};
  self->options.exhaustive = self->options.settle_all = false;
  self->options.measures = self->options.suggests_symmetry = false;
  Runtime *rt = runtime_new(&self->model);
  if (options->temporal) self->options.temporal = temporal_translate(&self->model, rt);
  self->plain = plain_new(rt);
  self->search = search_start(self->plain, &self->options);
  first->stop = STOP_PAUSED;
  return &self->engine;
}
