// Shares a search's passes among threads, a round of states at a time.
//
// A round leaves the search exactly as one thread would, down to the order of the states. So the
// threads do only what is usual. After a fault or a limit the round is undone, and the search's
// own thread meets that again. No value gets a code during a round: a state that leads to a new
// one is put off until its end.
#include "search/worker.h"

#include <stdatomic.h>

enum {
  MOST_WORKERS = 256,
  LEAST_WORKER_BYTES = 8 << 20,
  RESERVED_SHARE = 16, // of memory: with less than that left, one thread goes on
  LEAST_LANES = 2,     // in a round, for each worker
  USUAL_LANES = 32,
  LEAST_SLOTS = 4, // in a lane, for each state
};

struct Crew {
  Search *search;
  Worker *workers[MOST_WORKERS];
  uint32_t count;
  size_t bytes; // the workers' own, which count as the search's too
  bool has_left;
  uint64_t resumes, rest; // on the work clock: one thread goes on until then, and next for so long
  uint32_t lanes_each, slots_each;

  // The round:
  StateId first, end;
  uint32_t tasks, lanes, lane_states;
  atomic_uint next_lane;
  atomic_int outcome;   // the worst LaneOutcome
  atomic_bool is_unfit; // a worker cannot go on
};

static size_t spare_bytes(const Context *cx) {
  return cx->bytes_limit - MIN(cx->bytes_used, cx->bytes_limit);
}

static uint32_t most_workers(const Search *search) {
  const Context *cx = search->cx;
  if (!cx->run_tasks || !search->space->follow) return 1;
  size_t wanted = search->options.workers ? search->options.workers : cx->processors;
  return (uint32_t)MIN(MIN(wanted, MOST_WORKERS), cx->bytes_limit / 2 / LEAST_WORKER_BYTES);
}

void crew_dismiss(Search *search) {
  Crew *crew = search->crew;
  if (!crew) return;
  Context *cx = search->cx;
  for (; crew->count > 0; crew->count--) {
    Worker *worker = crew->workers[crew->count - 1];
    if (worker->cx == cx) {
      VEC_FREE(cx, worker->marks);
      VEC_FREE(cx, worker->put_off);
      VEC_FREE(cx, worker->lanes);
    } else {
      cx->first_child = worker->cx->next_sibling;
      memory_free_all(worker->cx);
    }
    memory_free(cx, worker);
  }
  cx->bytes_used -= crew->bytes;
  crew->bytes = 0;
  store_close_lanes(&search->store);
}

void crew_grow_batch(Batch *batch) {
  if ((uint64_t)batch->count + batch->withheld > most_fan_out(batch->owner))
    context_raise(batch->cx, FAULT_TOO_LARGE, NO_SPAN,
                  "a state has too many successors for a thread");
  batch_grow(batch);
}

static void worsen(Crew *crew, LaneOutcome outcome) {
  int seen = crew->outcome;
  while (seen < (int)outcome && !atomic_compare_exchange_weak(&crew->outcome, &seen, outcome)) {
  }
}

static bool may_go_on(Crew *crew, const Context *cx) {
  return crew->outcome == LANE_DONE &&
         (crew->next_lane < crew->tasks || cx->now(cx->host) < crew->search->until);
}

static void end_lane(Worker *worker) {
  if (is_claiming(worker->search) && worker->lanes.count > 0)
    store_end_lane(&worker->search->store, worker->lanes.items[worker->lanes.count - 1],
                   worker->slots);
}

// Lanes are taken in order, so wherever the round stops, those before are all done.
static void take_lanes(void *data) {
  Worker *worker = data;
  Search *search = worker->search;
  Crew *crew = search->crew;
  worker_prepare(worker);
  VEC_RESERVE(worker->cx, worker->lanes, crew->lanes);
  for (uint32_t lane; may_go_on(crew, worker->cx) && (lane = crew->next_lane++) < crew->lanes;) {
    StateId first = crew->first + lane * crew->lane_states;
    worker->lanes.items[worker->lanes.count++] = lane;
    if (is_claiming(search)) worker->slots = store_lane(&search->store, lane);
    worsen(crew, worker_run(worker, first, first + MIN(crew->lane_states, crew->end - first)));
    end_lane(worker);
  }
}

static void run_task(void *data, unsigned index) {
  Crew *crew = data;
  Worker *worker = crew->workers[index];
  uint32_t stack = worker->rt ? worker->rt->values.stack.count : 0;
  if (context_try(worker->cx, take_lanes, worker)) return;
  end_lane(worker);
  if (worker->rt) worker->rt->values.stack.count = stack;
  if (!fault_is_repeatable(worker->cx->fault.kind)) crew->is_unfit = true;
  worsen(crew, LANE_FAILED);
}

static void commit_lanes(void *data, unsigned index) {
  Crew *crew = data;
  const Words *lanes = &crew->workers[index]->lanes;
  for (uint32_t i = 0; i < lanes->count; i++)
    store_commit_lane(&crew->search->store, lanes->items[i]);
}

// The other workers may have half of the memory between them, and half of what is left.
static void share_memory(Crew *crew) {
  Context *cx = crew->search->cx;
  size_t more = spare_bytes(cx) / 2 / crew->tasks;
  for (uint32_t i = 1; i < crew->tasks; i++) {
    Context *own = crew->workers[i]->cx;
    own->bytes_limit =
        MIN(own->bytes_used + more, cx->bytes_limit / 2 / most_workers(crew->search));
    own->deadline = cx->deadline;
  }
}

static void count_memory(Crew *crew) {
  Context *cx = crew->search->cx;
  cx->bytes_used -= crew->bytes;
  crew->bytes = 0;
  for (uint32_t i = 1; i < crew->count; i++) crew->bytes += crew->workers[i]->cx->bytes_used;
  cx->bytes_used += crew->bytes;
}

// The first worker's space is no longer frozen, and gives the new values their codes.
static void finish_put_off(void *data) {
  Crew *crew = data;
  Search *search = crew->search;
  Batch *batch = &search->batch;
  for (uint32_t i = 0; i < crew->tasks; i++) {
    const Worker *worker = crew->workers[i];
    for (uint32_t j = 0; j < worker->put_off.count; j++) {
      PutOff later = worker->put_off.items[j];
      search->space->expand(search->space, store_get(&search->store, later.state));
      uint32_t count = batch->count;
      batch->count = 0;
      if (count > later.slots.end - later.slots.next ||
          !store_claim(&search->store, &later.slots, batch->words, count))
        worsen(crew, LANE_FAILED);
    }
  }
  if (crew->outcome == LANE_DONE && !store_number_claims(&search->store, crew->lanes))
    worsen(crew, LANE_FAILED);
}

// Lanes get room for twice what the fullest needed.
static void fit_lanes(Crew *crew) {
  uint32_t fullest = 0;
  for (uint32_t lane = 0; lane < crew->lanes; lane++)
    fullest = MAX(fullest, crew->search->store.claims->used[lane]);
  uint32_t needed = 2 * (fullest / crew->lane_states + 1);
  if (crew->outcome == LANE_FULL) needed = crew->slots_each * 4;
  crew->slots_each = MAX(MAX(needed, LEAST_SLOTS), crew->slots_each - crew->slots_each / 8);
}

static void finish_claims(Crew *crew) {
  Search *search = crew->search;
  Context *cx = search->cx;
  // The firings of the states that were put off have been counted already.
  uint64_t *fired = search->round_firings;
  search->space->take_firings(search->space, fired);
  if (crew->outcome == LANE_DONE && !plain_try(search->plain, finish_put_off, crew))
    worsen(crew, LANE_FAILED);
  search->space->take_firings(search->space, NULL);
  for (uint32_t i = 0; i < search->model->definitions.count; i++) {
    search->result.fired[i] += crew->outcome == LANE_DONE ? fired[i] : 0;
    fired[i] = 0;
  }
  for (uint32_t i = 0; i < crew->tasks; i++)
    search->counters.states_put_off += crew->workers[i]->put_off.count;
  fit_lanes(crew);
  if (crew->outcome != LANE_DONE) {
    store_withdraw_claims(&search->store, crew->lanes);
    return;
  }
  cx->run_tasks(cx->host, crew->tasks, commit_lanes, crew);
  store_count_claims(&search->store, crew->lanes);
}

static void run_round(Crew *crew) {
  Search *search = crew->search;
  Batch *batch = &search->batch;
  void (*flush)(Batch * batch) = batch->flush;
  for (uint32_t i = 0; i < crew->tasks; i++) {
    Worker *worker = crew->workers[i];
    worker->marks.count = worker->put_off.count = worker->lanes.count = 0;
    worker->batch->count = worker->batch->withheld = 0;
  }
  crew->next_lane = 0;
  crew->outcome = LANE_DONE;
  crew->is_unfit = false;
  share_memory(crew);
  batch->flush = crew_grow_batch;
  batch->is_frozen = true;
  search->cx->run_tasks(search->cx->host, crew->tasks, run_task, crew);
  batch->is_frozen = false;
  batch->count = batch->withheld = 0;
  count_memory(crew);
  crew->lanes = MIN(crew->lanes, crew->next_lane);
  crew->end = crew->first + MIN(crew->lanes * crew->lane_states, crew->end - crew->first);
  if (is_claiming(search)) finish_claims(crew);
  batch->count = 0;
  batch->flush = flush;
}

// Where new values keep coming, shorter rounds put fewer states off. If that is not enough, one
// thread does better.
static void adapt(Crew *crew, uint64_t work) {
  enum { LONGEST_REST = 64 };
  uint64_t put_off = 0;
  for (uint32_t i = 0; i < crew->tasks; i++) put_off += crew->workers[i]->put_off.count;
  uint32_t states = crew->end - crew->first;
  bool is_futile =
      crew->outcome == LANE_FAILED || (put_off > states / 3 && crew->lanes_each == LEAST_LANES);
  if (put_off > states / 8) crew->lanes_each = MAX(crew->lanes_each / 2, LEAST_LANES);
  if (put_off < states / 32) crew->lanes_each = MIN(crew->lanes_each * 2, USUAL_LANES);
  if (is_futile) crew->resumes = crew->search->cx->work + crew->rest * work;
  crew->rest = is_futile ? MIN(crew->rest * 2, LONGEST_REST) : MAX(crew->rest / 2, 1);
}

// Returns false if the states up to `end` are not worth a round.
static bool plan_round(Crew *crew, StateId end) {
  Search *search = crew->search;
  const Tuning *tuning = search->options.tuning;
  uint32_t states = end - search->cursor;
  uint64_t work_each = MAX(search->cx->work / search->store.count / 2, WORK_PER_STATE);
  uint32_t tasks =
      (uint32_t)MIN(MIN(most_workers(search), states), states * work_each / tuning->task_work);
  if (tasks < 2) return false;
  uint64_t lane_states =
      MIN(states / tasks / 8, (uint64_t)tuning->lane_states * WORK_PER_STATE / work_each);
  crew->lane_states = (uint32_t)MAX(lane_states, 1);
  crew->lanes = MIN((states - 1) / crew->lane_states + 1, tasks * crew->lanes_each);
  if (is_claiming(search)) {
    enum { SPARE_SLOTS = 16 };
    uint64_t slots = (uint64_t)crew->lane_states * crew->slots_each + SPARE_SLOTS;
    search->store.tasks = tasks;
    store_make_room(&search->store);
    crew->lanes = store_open_lanes(&search->store, crew->lanes, (uint32_t)MIN(slots, UINT32_MAX));
  }
  crew->tasks = MIN(tasks, crew->lanes);
  crew->first = search->cursor;
  crew->end = end;
  for (; crew->count < crew->tasks; crew->count++)
    crew->workers[crew->count] = worker_new(search, crew->count == 0);
  if (crew->tasks < 2) crew->slots_each = MAX(crew->slots_each - crew->slots_each / 8, LEAST_SLOTS);
  return crew->tasks >= 2;
}

static Crew *crew_for(Search *search) {
  if (!search->crew) {
    search->round_firings =
        NEW_ARRAY(search->model->arena, uint64_t, search->model->definitions.count);
    Crew *crew = search->crew = memory_new_as(search->cx, MEMORY_OPAQUE, 1, sizeof(Crew));
    crew->search = search;
    crew->rest = 1;
    crew->lanes_each = LEAST_LANES;
    crew->slots_each = 4 * LEAST_SLOTS;
  }
  Crew *crew = search->crew;
  // The states need the memory more.
  size_t needed = MAX(2 * crew->bytes, search->cx->bytes_limit / RESERVED_SHARE);
  crew->has_left |= needed > spare_bytes(search->cx) || search->cut != STOP_PAUSED;
  if (crew->has_left) crew_dismiss(search);
  return crew->has_left || search->cx->work < crew->resumes ? NULL : crew;
}

static void tell_search(Crew *crew) {
  Search *search = crew->search;
  for (uint32_t i = 0; i < crew->tasks; i++) {
    const Worker *worker = crew->workers[i];
    for (uint32_t j = 0; j < worker->marks.count; j++)
      search_take_mark(search, worker->marks.items[j].state, worker->marks.items[j].what);
  }
  search->cursor = crew->end;
}

bool crew_advance(Search *search, StateId end) {
  if (most_workers(search) < 2 || search->cx->work < search->options.tuning->crew_work ||
      search->probe > 0)
    return false;
  Crew *crew = crew_for(search);
  if (!crew) return false;
  search->fan_out = 0;
  if (search->batch.count > 0) search->batch.flush(&search->batch);
  if (is_full(search) || !plan_round(crew, end)) return false;

  bool counts_firings = search->phase != PHASE_TRACE;
  search->space->take_firings(search->space, counts_firings ? search->result.fired : NULL);
  uint64_t work = search->cx->work;
  run_round(crew);
  bool is_done = crew->outcome == LANE_DONE;
  for (uint32_t i = 0; i < crew->tasks; i++)
    worker_report(crew->workers[i], is_done && counts_firings);
  ++*(is_done ? &search->counters.rounds : &search->counters.rounds_undone);
  adapt(crew, search->cx->work - work);
  if (is_done) tell_search(crew);
  if (crew->is_unfit) crew_dismiss(search);
  return is_done;
}
