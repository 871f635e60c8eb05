// Puts a search together from its parts, and reports what it knows so far.
#include "search/search.h"

#include "search/growth.h"
#include "search/phases.h"
#include "search/recovery.h"
#include "search/reservations.h"
#include "symmetry/symmetry.h"

static Progress search_progress(const Engine *engine) {
  const Search *search = (const Search *)engine;
  const Levels *levels = &search->levels;
  bool has_next = level_count(levels) > 0 && levels_have_next(levels);
  return (Progress){COUNTS_STATES, levels->store.count - levels->excluded_count,
                    has_next ? level_count(levels) : search->result.depth};
}

static void find_growing(Search *search) {
  Result *result = &search->result;
  bool hit_limit = result->stop == STOP_PAUSED ||
                   (result->stop >= STOP_MAX_STEPS && result->stop <= STOP_CANCELLED);
  bool is_due = search->phase == PHASE_DONE ? search->grown_states != UINT64_MAX
                                            : result->states >= 2 * search->grown_states;
  if (!hit_limit || result->audited > 0) {
    result->growing = (Strings){0};
  } else if (is_due) {
    result->growing = growing_variables(&search->levels);
    search->grown_states = search->phase == PHASE_DONE ? UINT64_MAX : result->states;
  }
}

static uint64_t count_included(const Levels *levels, StateId first, StateId end) {
  uint64_t count = end - first;
  for (StateId id = first; id < end && levels->excluded_count > 0; id++)
    count -= is_excluded(levels, id);
  return count;
}

static void count_work(Search *search) {
  const Levels *levels = &search->levels;
  Result *result = &search->result;
  result->generated = search->initial_found + result->fired[levels->model->definitions.count];
  result->initial_states =
      level_count(levels) > 0 ? count_included(levels, 0, level_end(levels, 0)) : 0;
  result->queued =
      count_included(levels, MIN(search->expanded, levels->store.count), levels->store.count);
}

static void warn_of_breaker(const Levels *levels) {
  const Expr *breaker = symmetry_breaker(levels->symmetry, levels->plain->rt);
  report_warning(levels->model->sources, "SYMMETRY_CHOICE", breaker->span,
                 "this may tell apart the model values that the symmetry renames")
      ->hint = "for a proof, check without the symmetry, or leave it only one candidate";
}

static Result *search_result(Engine *engine) {
  Search *search = (Search *)engine;
  const Levels *levels = &search->levels;
  Result *result = &search->result;
  Progress progress = search_progress(engine);
  result->states = progress.count;
  if (search->phase == PHASE_DONE) result->depth = progress.depth;
  if (search->phase != PHASE_TRACE && !search->is_exhausted)
    levels->space->take_firings(levels->space, result->fired);
  count_work(search);
  if (result->reservations & STOP_BIT(STOP_SYMMETRY) && levels->symmetry &&
      result_verdict(result) == VERDICT_UNDETERMINED && !result->needs_every_state)
    warn_of_breaker(levels);
  result->level_sizes.count = 0;
  for (uint32_t i = 0; i < MIN(level_count(levels), MOST_LEVEL_SIZES); i++)
    VEC_PUSH(levels->cx, result->level_sizes, level_end(levels, i) - level_start(levels, i));
  find_growing(search);
  if (search->options.suggests_symmetry && !result->symmetric_sets) {
    search->symmetric_sets = symmetry_suggest(levels->model);
    result->symmetric_sets = &search->symmetric_sets;
  }
  return result;
}

static Strings name_cost_owners(const Levels *levels) {
  const Model *model = levels->model;
  Strings names = {0};
  for (uint32_t i = 0; i < model->definitions.count; i++)
    ARENA_PUSH(model->arena, names, model->definitions.items[i]->name);
  ARENA_PUSH(model->arena, names, model->step.name);
  for (uint32_t i = 0; i < levels->probes.count; i++)
    ARENA_PUSH(model->arena, names, levels->probes.items[i].entry->name);
  assert(names.count == cost_owner_count(levels));
  return names;
}

void search_release(Engine *engine) {
  Search *search = (Search *)engine;
  Context *cx = search->levels.cx;
  Behaviours *graph = &search->labelling.graph;
  workers_dismiss(search->workers);
  store_free(&search->levels.store);
  search->levels.space->reset(search->levels.space);
  VEC_FREE(cx, graph->state_labels);
  VEC_FREE(cx, graph->first_edge);
  VEC_FREE(cx, graph->targets);
  VEC_FREE(cx, graph->edge_labels);
}

Engine *search_start(Plain *plain, const EngineOptions *options) {
  const Model *model = plain->rt->model;
  Search *search = NEW(model->arena, Search);
  Levels *levels = &search->levels;
  *search =
      (Search){.engine = {.run = search_run, .result = search_result, .progress = search_progress},
               .options = *options,
               .result = {.doubts = &plain->rt->doubts,
                          .fired = NEW_ARRAY(model->arena, uint64_t, model->definitions.count + 1),
                          .counters = &levels->counters},
               .deadline = plain->rt->cx->deadline};
  if (model->effect) search->options.tuning = NULL;
  result_add_properties(&search->result, model, options->deadlock);
  search->result.needs_no_property = model->is_untyped && !result_has_selected(&search->result);
  levels_init(levels, plain, &search->options, &search->result);
  levels->view_may_mislead = levels->has_view && view_may_mislead(model);
  if (!model->is_untyped) search->result.symmetries = model->symmetries;
  if (model->is_untyped && levels->symmetry) search->result.symmetries = levels->symmetry->sources;
  if (options->temporal) search->labelling = labelling_new(levels);
  levels_open(levels);
  if (options->measures) search->result.cost_owners = name_cost_owners(levels);
  search->evidence = evidence_new(levels, &search->result);
  search->workers = workers_new(&search->evidence);
  search->backtrack = (Backtrack){.evidence = &search->evidence, .workers = search->workers};
  search_start_over(search);
  return &search->engine;
}
