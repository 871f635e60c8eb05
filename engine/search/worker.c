// Checks, expands or scans the states of a chunk, on one thread.
#include "search/worker.h"

#include "value/collector.h"

Worker *worker_new(const Evidence *evidence, bool is_first) {
  Levels *levels = evidence->levels;
  Context *cx = levels->cx;
  Worker *worker = memory_new_as(cx, MEMORY_OPAQUE, 1, sizeof *worker);
  worker->evidence = evidence;
  worker->levels = levels;
  if (is_first) {
    worker->cx = cx;
    worker->rt = levels->plain->rt;
    worker->space = levels->space;
    worker->batch = &levels->batch;
    worker->counters = &levels->counters;
    return worker;
  }
  worker->own.cx = (Context){.host = cx->host,
                             .now = cx->now,
                             .interrupted = cx->interrupted,
                             .next_sibling = cx->first_child};
  worker->cx = cx->first_child = worker->own.arena.cx = &worker->own.cx;
  worker->own.model = *levels->model;
  worker->own.model.arena = &worker->own.arena;
  worker->batch = &worker->own.batch;
  worker->counters = &worker->own.counters;
  return worker;
}

void worker_prepare(Worker *worker) {
  const Levels *levels = worker->levels;
  if (worker->space == levels->space) return;
  if (!worker->space) {
    worker->rt = runtime_new(&worker->own.model);
    worker->rt->origin = levels->plain->values;
    worker->own.batch = batch_new(worker->cx, MEMORY_OPAQUE);
    worker->own.batch.is_frozen = true;
    batch_redirect(worker->batch, (Receiver){levels_grow_batch, worker->levels});
    worker->space = levels_new_space(levels, worker->rt, worker->batch, worker->counters);
  }
  assert(worker->batch->is_frozen && levels->batch.is_frozen);
  worker->space->follow(worker->space, levels->space);
}

static void mark(Worker *worker, StateId state, uint32_t what) {
  VEC_PUSH(worker->cx, worker->marks, (Mark){state, what});
}

static void check_state(Worker *worker, StateId id) {
  const Levels *levels = worker->levels;
  const uint32_t *state = store_get(&levels->store, id);
  bool is_out_of_bounds = false;
  for (uint32_t probe = 0; probe < levels->tests.count; probe++) {
    Test test = levels->tests.items[probe];
    if (!is_due(worker->evidence, test, is_out_of_bounds) ||
        !worker->space->finds(worker->space, state, probe))
      continue;
    mark(worker, id, probe);
    if (test.kind == TEST_CONSTRAINT) return;
    is_out_of_bounds |= test.kind == TEST_BOUND;
  }
}

static bool claim_batch(Worker *worker) {
  uint32_t count = worker->batch->count;
  worker->batch->count = 0;
  return store_claim(&worker->levels->store, &worker->slots, worker->batch->words, count);
}

static ChunkOutcome expand_state(Worker *worker, StateId id) {
  Store *store = &worker->levels->store;
  Batch *batch = worker->batch;
  uint32_t before = batch->count;
  if (!worker->space->expand(worker->space, store_get(store, id))) mark(worker, id, 0);
  if (!is_claiming(worker->levels, worker->phase)) batch->count = batch->withheld = 0;
  if (!batch->withheld)
    return batch->count < BATCH_STATES * 3 / 4 || claim_batch(worker) ? CHUNK_DONE : CHUNK_FULL;
  Deferred later = {.state = id};
  uint32_t successors = batch->count - before + batch->withheld;
  batch->count = before;
  batch->withheld = 0;
  if (!claim_batch(worker) || !store_set_aside(store, &worker->slots, successors, &later.slots))
    return CHUNK_FULL;
  VEC_PUSH(worker->cx, worker->deferred, later);
  return CHUNK_DONE;
}

// A withheld successor has a value that no stored state has, so it is none of the findings.
static void scan_state(Worker *worker, StateId id) {
  const Levels *levels = worker->levels;
  worker->space->expand(worker->space, store_get(&levels->store, id));
  for (uint32_t i = 0; i < worker->batch->count; i++) {
    uint32_t finding = evidence_match(worker->evidence, worker->batch, i);
    if (finding != NO_FINDING) mark(worker, id, finding);
  }
  worker->batch->count = worker->batch->withheld = 0;
}

ChunkOutcome worker_run(Worker *worker, StateId first, StateId end) {
  const Levels *levels = worker->levels;
  ChunkOutcome outcome = CHUNK_DONE;
  for (StateId id = first; id < end && outcome == CHUNK_DONE; id++) {
    worker->cx->work += WORK_PER_STATE;
    worker->counters->collections +=
        values_collect(&worker->rt->values, levels->options->tuning->collect_words);
    if (worker->phase == PHASE_CHECK) {
      check_state(worker, id);
    } else if (is_excluded(levels, id)) {
      continue;
    } else if (worker->phase == PHASE_EXPAND) {
      outcome = expand_state(worker, id);
    } else {
      scan_state(worker, id);
    }
  }
  return outcome == CHUNK_DONE && !claim_batch(worker) ? CHUNK_FULL : outcome;
}

void worker_report(Worker *worker, bool is_kept) {
  Levels *levels = worker->levels;
  if (!worker->space) return;
  worker->space->take_firings(worker->space, is_kept ? worker->evidence->result->fired : NULL);
  if (worker->space == levels->space) return;
  levels->cx->work += worker->cx->work;
  worker->cx->work = worker->cx->next_poll = 0;
#define X(name) levels->counters.name += worker->counters->name;
  WORK_COUNTERS(X)
#undef X
  Cost *costs = worker->counters->costs;
  *worker->counters = (FastCounters){.costs = costs};
  for (uint32_t i = 0; costs && i < cost_owner_count(levels); i++) {
    levels->counters.costs[i].visits += costs[i].visits;
    levels->counters.costs[i].misses += costs[i].misses;
    levels->counters.costs[i].milliseconds += costs[i].milliseconds;
    costs[i] = (Cost){0};
  }
  levels->plain->rt->order_may_show |= worker->rt->order_may_show;
  for (uint32_t i = 0; i < worker->rt->noted.count && is_kept; i++) {
    const Expr *expr = worker->rt->noted.items[i];
    runtime_note(levels->plain->rt, expr, worker->rt->notes[expr->id]);
  }
}
