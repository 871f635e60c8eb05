#include "search/worker.h"

#include "value/collector.h"

#include <string.h>

Worker *worker_new(Search *search, bool is_first) {
  Context *cx = search->cx;
  Worker *worker = memory_new_as(cx, MEMORY_OPAQUE, 1, sizeof *worker);
  worker->search = search;
  if (is_first) {
    worker->cx = cx;
    worker->rt = search->plain->rt;
    worker->space = search->space;
    worker->batch = &search->batch;
    worker->counters = &search->counters;
    return worker;
  }
  worker->own.cx = (Context){.host = cx->host,
                             .now = cx->now,
                             .interrupted = cx->interrupted,
                             .next_sibling = cx->first_child};
  worker->cx = cx->first_child = worker->own.arena.cx = &worker->own.cx;
  worker->own.model = *search->model;
  worker->own.model.arena = &worker->own.arena;
  worker->batch = &worker->own.batch;
  worker->counters = &worker->own.counters;
  return worker;
}

void worker_prepare(Worker *worker) {
  const Search *search = worker->search;
  if (worker->space == search->space) return;
  if (!worker->space) {
    worker->rt = runtime_new(&worker->own.model);
    worker->rt->origin = search->plain->values;
    worker->own.batch = batch_new(worker->cx, MEMORY_OPAQUE);
    worker->own.batch.is_frozen = true;
    worker->own.batch.owner = worker->search;
    worker->own.batch.flush = crew_grow_batch;
    worker->space = search_new_space(search, worker->rt, worker->batch, worker->counters);
  }
  worker->space->follow(worker->space, search->space);
}

static void mark(Worker *worker, StateId state, uint32_t what) {
  VEC_PUSH(worker->cx, worker->marks, (Mark){state, what});
}

static void check_state(Worker *worker, StateId id) {
  const Search *search = worker->search;
  const uint32_t *state = store_get(&search->store, id);
  for (uint32_t probe = 0; probe < probe_count(search->model); probe++) {
    if (is_settled(search, probe) || !worker->space->finds(worker->space, state, probe)) continue;
    mark(worker, id, probe);
    if (probe < search->model->constraints.count) return;
  }
}

static bool claim_batch(Worker *worker) {
  uint32_t count = worker->batch->count;
  worker->batch->count = 0;
  return store_claim(&worker->search->store, &worker->slots, worker->batch->words, count);
}

static LaneOutcome expand_state(Worker *worker, StateId id) {
  Store *store = &worker->search->store;
  Batch *batch = worker->batch;
  uint32_t before = batch->count;
  if (!worker->space->expand(worker->space, store_get(store, id))) mark(worker, id, 0);
  if (!is_claiming(worker->search)) batch->count = batch->withheld = 0;
  if (!batch->withheld)
    return batch->count < BATCH_STATES * 3 / 4 || claim_batch(worker) ? LANE_DONE : LANE_FULL;
  PutOff later = {.state = id};
  uint32_t successors = batch->count - before + batch->withheld;
  batch->count = before;
  batch->withheld = 0;
  if (!claim_batch(worker) || !store_set_aside(store, &worker->slots, successors, &later.slots))
    return LANE_FULL;
  VEC_PUSH(worker->cx, worker->put_off, later);
  return LANE_DONE;
}

// A withheld successor has a value that no stored state has, so it is none of the findings.
static void scan_state(Worker *worker, StateId id) {
  const Search *search = worker->search;
  worker->space->expand(worker->space, store_get(&search->store, id));
  for (uint32_t i = 0; i < worker->batch->count; i++) {
    uint32_t finding = backtrack_match(search, worker->batch, i);
    if (finding != NO_FINDING) mark(worker, id, finding);
  }
  worker->batch->count = worker->batch->withheld = 0;
}

LaneOutcome worker_run(Worker *worker, StateId first, StateId end) {
  const Search *search = worker->search;
  LaneOutcome outcome = LANE_DONE;
  for (StateId id = first; id < end && outcome == LANE_DONE; id++) {
    worker->cx->work += WORK_PER_STATE;
    worker->counters->collections +=
        values_collect(&worker->rt->values, search->options.tuning->collect_words);
    if (search->phase == PHASE_CHECK) {
      check_state(worker, id);
    } else if (is_excluded(search, id)) {
      continue;
    } else if (search->phase == PHASE_EXPAND) {
      outcome = expand_state(worker, id);
    } else {
      scan_state(worker, id);
    }
  }
  return outcome == LANE_DONE && !claim_batch(worker) ? LANE_FULL : outcome;
}

void worker_report(Worker *worker, bool is_kept) {
  Search *search = worker->search;
  if (!worker->space) return;
  worker->space->take_firings(worker->space, is_kept ? search->result.fired : NULL);
  if (worker->space == search->space) return;
  search->cx->work += worker->cx->work;
  worker->cx->work = worker->cx->next_poll = 0;
#define X(name) search->counters.name += worker->counters->name;
  WORK_COUNTERS(X)
#undef X
  Cost *costs = worker->counters->costs;
  *worker->counters = (FastCounters){.costs = costs};
  for (uint32_t i = 0; costs && i < search->result.cost_owners.count; i++) {
    search->counters.costs[i].visits += costs[i].visits;
    search->counters.costs[i].misses += costs[i].misses;
    search->counters.costs[i].milliseconds += costs[i].milliseconds;
    costs[i] = (Cost){0};
  }
  search->plain->rt->order_may_show |= worker->rt->order_may_show;
  for (uint32_t i = 0; i < worker->rt->noted.count && is_kept; i++) {
    const Expr *expr = worker->rt->noted.items[i];
    runtime_note(search->plain->rt, expr, worker->rt->notes[expr->id]);
  }
}
