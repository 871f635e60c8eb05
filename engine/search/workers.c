// Plans each round, runs it on the threads, and then keeps or undoes what they did.
#include "search/workers.h"

#include "eval/outside.h"
#include "search/worker.h"

#include <stdatomic.h>

enum {
  MOST_WORKERS = 256,
  LEAST_WORKER_BYTES = 8 << 20,
  RESERVED_SHARE = 16, // of memory: with less than that left, one thread goes on
  LEAST_CHUNKS = 2,    // in a round, for each worker
  USUAL_CHUNKS = 32,
  LEAST_SLOTS = 4, // in a chunk, for each state
};

struct Workers {
  Evidence *evidence;
  Levels *levels;
  Worker *members[MOST_WORKERS];
  uint32_t count;
  size_t bytes;           // the workers' own, which count as the search's too
  bool is_retired;        // for the rest of the search
  uint64_t resumes, rest; // on the work clock: one thread goes on until then, and next for so long
  uint32_t chunks_each, slots_each;

  // The round:
  Phase phase;
  uint64_t *fired; // by definition
  StateId first, end;
  uint32_t tasks, chunks, chunk_states;
  atomic_uint next_chunk;
  atomic_int outcome;   // the worst ChunkOutcome
  atomic_bool is_unfit; // a worker cannot go on
};

static size_t spare_bytes(const Context *cx) {
  return cx->bytes_limit - MIN(cx->bytes_used, cx->bytes_limit);
}

static uint32_t most_workers(const Levels *levels) {
  const Context *cx = levels->cx;
  if (!cx->run_tasks || !levels->space->follow) return 1;
  if (levels->model->outside && levels->model->outside->needs_one_thread) return 1;
  size_t wanted = levels->options->workers ? levels->options->workers : cx->processors;
  return (uint32_t)MIN(MIN(wanted, MOST_WORKERS), cx->bytes_limit / 2 / LEAST_WORKER_BYTES);
}

void workers_dismiss(Workers *workers) {
  Levels *levels = workers->levels;
  Context *cx = levels->cx;
  for (; workers->count > 0; workers->count--) {
    Worker *worker = workers->members[workers->count - 1];
    if (worker->cx == cx) {
      VEC_FREE(cx, worker->marks);
      VEC_FREE(cx, worker->deferred);
      VEC_FREE(cx, worker->chunks);
    } else {
      cx->first_child = worker->cx->next_sibling;
      memory_free_all(worker->cx);
    }
    memory_free(cx, worker);
  }
  cx->bytes_used -= workers->bytes;
  workers->bytes = 0;
  store_free_claims(&levels->store);
}

static void worsen(Workers *workers, ChunkOutcome outcome) {
  int seen = workers->outcome;
  while (seen < (int)outcome && !atomic_compare_exchange_weak(&workers->outcome, &seen, outcome)) {
  }
}

static bool may_go_on(Workers *workers, const Context *cx) {
  return workers->outcome == CHUNK_DONE &&
         (workers->next_chunk < workers->tasks || cx->now(cx->host) < workers->levels->until);
}

static void end_chunk(Worker *worker) {
  if (is_claiming(worker->levels, worker->phase) && worker->chunks.count > 0)
    store_end_chunk(&worker->levels->store, worker->chunks.items[worker->chunks.count - 1],
                    worker->slots);
}

typedef struct {
  Workers *workers;
  Worker *worker;
} Task;

// Chunks are taken in order, so wherever the round stops, those before are all done.
static void take_chunks(void *data) {
  Workers *workers = ((Task *)data)->workers;
  Worker *worker = ((Task *)data)->worker;
  Levels *levels = workers->levels;
  worker_prepare(worker);
  VEC_RESERVE(worker->cx, worker->chunks, workers->chunks);
  for (uint32_t chunk;
       may_go_on(workers, worker->cx) && (chunk = workers->next_chunk++) < workers->chunks;) {
    StateId first = workers->first + chunk * workers->chunk_states;
    worker->chunks.items[worker->chunks.count++] = chunk;
    if (is_claiming(levels, workers->phase)) worker->slots = store_chunk(&levels->store, chunk);
    worsen(workers,
           worker_run(worker, first, first + MIN(workers->chunk_states, workers->end - first)));
    end_chunk(worker);
  }
}

static void run_task(void *data, unsigned index) {
  Workers *workers = data;
  Worker *worker = workers->members[index];
  uint32_t stack = worker->rt ? worker->rt->values.stack.count : 0;
  if (context_try(worker->cx, take_chunks, &(Task){workers, worker})) return;
  end_chunk(worker);
  if (worker->rt) worker->rt->values.stack.count = stack;
  if (!fault_is_repeatable(worker->cx->fault.kind)) workers->is_unfit = true;
  worsen(workers, CHUNK_FAILED);
}

static void commit_chunks(void *data, unsigned index) {
  Workers *workers = data;
  const Words *chunks = &workers->members[index]->chunks;
  for (uint32_t i = 0; i < chunks->count; i++)
    store_commit_chunk(&workers->levels->store, chunks->items[i]);
}

// The other workers may have half of the memory between them, and half of what is left.
static void share_memory(Workers *workers) {
  Context *cx = workers->levels->cx;
  size_t more = spare_bytes(cx) / 2 / workers->tasks;
  for (uint32_t i = 1; i < workers->tasks; i++) {
    Context *own = workers->members[i]->cx;
    own->bytes_limit =
        MIN(own->bytes_used + more, cx->bytes_limit / 2 / most_workers(workers->levels));
    own->deadline = cx->deadline;
  }
}

static void count_memory(Workers *workers) {
  Context *cx = workers->levels->cx;
  cx->bytes_used -= workers->bytes;
  workers->bytes = 0;
  for (uint32_t i = 1; i < workers->count; i++)
    workers->bytes += workers->members[i]->cx->bytes_used;
  cx->bytes_used += workers->bytes;
}

// The first worker's space is no longer frozen, and gives the new values their codes.
static void finish_deferred(void *data) {
  Workers *workers = data;
  Levels *levels = workers->levels;
  Batch *batch = &levels->batch;
  for (uint32_t i = 0; i < workers->tasks; i++) {
    const Worker *worker = workers->members[i];
    for (uint32_t j = 0; j < worker->deferred.count; j++) {
      Deferred later = worker->deferred.items[j];
      levels->space->expand(levels->space, store_get(&levels->store, later.state));
      uint32_t count = batch->count;
      batch->count = 0;
      if (count > later.slots.end - later.slots.next ||
          !store_claim(&levels->store, &later.slots, batch->words, count))
        worsen(workers, CHUNK_FAILED);
    }
  }
  if (workers->outcome == CHUNK_DONE && !store_number_claims(&levels->store, workers->chunks))
    worsen(workers, CHUNK_FAILED);
}

// Chunks get room for twice what the fullest needed.
static void fit_chunks(Workers *workers) {
  uint32_t fullest = 0;
  for (uint32_t chunk = 0; chunk < workers->chunks; chunk++)
    fullest = MAX(fullest, workers->levels->store.claims->used[chunk]);
  uint32_t needed = 2 * (fullest / workers->chunk_states + 1);
  if (workers->outcome == CHUNK_FULL) needed = workers->slots_each * 4;
  workers->slots_each =
      MAX(MAX(needed, LEAST_SLOTS), workers->slots_each - workers->slots_each / 8);
}

static void finish_claims(Workers *workers) {
  Levels *levels = workers->levels;
  Context *cx = levels->cx;
  // The firings of the states that were deferred have been counted already.
  uint64_t *fired = workers->fired;
  levels->space->take_firings(levels->space, fired);
  if (workers->outcome == CHUNK_DONE && !plain_try(levels->plain, finish_deferred, workers))
    worsen(workers, CHUNK_FAILED);
  levels->space->take_firings(levels->space, NULL);
  for (uint32_t i = 0; i <= levels->model->definitions.count; i++) {
    workers->evidence->result->fired[i] += workers->outcome == CHUNK_DONE ? fired[i] : 0;
    fired[i] = 0;
  }
  for (uint32_t i = 0; i < workers->tasks; i++)
    levels->counters.states_put_off += workers->members[i]->deferred.count;
  fit_chunks(workers);
  if (workers->outcome != CHUNK_DONE) {
    store_withdraw_claims(&levels->store, workers->chunks);
    return;
  }
  cx->run_tasks(cx->host, workers->tasks, commit_chunks, workers);
  store_count_claims(&levels->store, workers->chunks);
}

static void run_round(Workers *workers) {
  Levels *levels = workers->levels;
  Batch *batch = &levels->batch;
  for (uint32_t i = 0; i < workers->tasks; i++) {
    Worker *worker = workers->members[i];
    worker->phase = workers->phase;
    worker->marks.count = worker->deferred.count = worker->chunks.count = 0;
    worker->batch->count = worker->batch->withheld = 0;
  }
  workers->next_chunk = 0;
  workers->outcome = CHUNK_DONE;
  workers->is_unfit = false;
  share_memory(workers);
  Receiver before = batch_redirect(batch, (Receiver){levels_grow_batch, levels});
  batch->is_frozen = true;
  uint32_t width = batch->width;
  levels->cx->run_tasks(levels->cx->host, workers->tasks, run_task, workers);
  assert(batch->width == width);
  batch->is_frozen = false;
  batch->count = batch->withheld = 0;
  count_memory(workers);
  workers->chunks = MIN(workers->chunks, workers->next_chunk);
  workers->end =
      workers->first + MIN(workers->chunks * workers->chunk_states, workers->end - workers->first);
  if (is_claiming(levels, workers->phase)) finish_claims(workers);
  batch->count = 0;
  batch_redirect(batch, before);
}

// Where new values keep coming, shorter rounds defer fewer states. If that is not enough, one
// thread does better.
static void adapt(Workers *workers, uint64_t work) {
  enum { LONGEST_REST = 64 };
  uint64_t deferred = 0;
  for (uint32_t i = 0; i < workers->tasks; i++) deferred += workers->members[i]->deferred.count;
  uint32_t states = workers->end - workers->first;
  bool is_futile = workers->outcome == CHUNK_FAILED ||
                   (deferred > states / 3 && workers->chunks_each == LEAST_CHUNKS);
  if (deferred > states / 8) workers->chunks_each = MAX(workers->chunks_each / 2, LEAST_CHUNKS);
  if (deferred < states / 32) workers->chunks_each = MIN(workers->chunks_each * 2, USUAL_CHUNKS);
  if (is_futile) workers->resumes = workers->levels->cx->work + workers->rest * work;
  workers->rest = is_futile ? MIN(workers->rest * 2, LONGEST_REST) : MAX(workers->rest / 2, 1);
}

// Returns false if the round's states are not worth a round.
static bool plan_round(Workers *workers) {
  Levels *levels = workers->levels;
  const Tuning *tuning = levels->options->tuning;
  uint32_t states = workers->end - workers->first;
  uint64_t work_each = MAX(levels->cx->work / levels->store.count / 2, WORK_PER_STATE);
  uint32_t tasks =
      (uint32_t)MIN(MIN(most_workers(levels), states), states * work_each / tuning->task_work);
  if (tasks < 2) return false;
  uint64_t chunk_states =
      MIN(states / tasks / 8, (uint64_t)tuning->lane_states * WORK_PER_STATE / work_each);
  workers->chunk_states = (uint32_t)MAX(chunk_states, 1);
  workers->chunks = MIN((states - 1) / workers->chunk_states + 1, tasks * workers->chunks_each);
  if (is_claiming(levels, workers->phase)) {
    enum { SPARE_SLOTS = 16 };
    uint64_t slots = (uint64_t)workers->chunk_states * workers->slots_each + SPARE_SLOTS;
    levels->store.tasks = tasks;
    store_grow_table(&levels->store, BATCH_STATES);
    workers->chunks =
        store_open_chunks(&levels->store, workers->chunks, (uint32_t)MIN(slots, UINT32_MAX));
  }
  workers->tasks = MIN(tasks, workers->chunks);
  for (; workers->count < workers->tasks; workers->count++)
    workers->members[workers->count] = worker_new(workers->evidence, workers->count == 0);
  if (workers->tasks < 2)
    workers->slots_each = MAX(workers->slots_each - workers->slots_each / 8, LEAST_SLOTS);
  return workers->tasks >= 2;
}

Workers *workers_new(Evidence *evidence) {
  Levels *levels = evidence->levels;
  // The collector must not read it while other threads write.
  Workers *workers = memory_new_as(levels->cx, MEMORY_OPAQUE, 1, sizeof *workers);
  workers->evidence = evidence;
  workers->levels = levels;
  workers->fired = NEW_ARRAY(levels->model->arena, uint64_t, levels->model->definitions.count + 1);
  workers->rest = 1;
  workers->chunks_each = LEAST_CHUNKS;
  workers->slots_each = 4 * LEAST_SLOTS;
  return workers;
}

static bool are_available(Workers *workers) {
  const Levels *levels = workers->levels;
  const Context *cx = levels->cx;
  if (most_workers(levels) < 2 || cx->work < levels->options->tuning->crew_work) return false;
  // The states need the memory more.
  size_t needed = MAX(2 * workers->bytes, cx->bytes_limit / RESERVED_SHARE);
  workers->is_retired |= needed > spare_bytes(cx) || levels->cut != STOP_PAUSED;
  if (workers->is_retired) workers_dismiss(workers);
  return !workers->is_retired && cx->work >= workers->resumes;
}

static void hand_over_marks(Workers *workers) {
  for (uint32_t i = 0; i < workers->tasks; i++) {
    const Worker *worker = workers->members[i];
    for (uint32_t j = 0; j < worker->marks.count; j++) {
      Mark mark = worker->marks.items[j];
      assert(mark.state >= workers->first && mark.state < workers->end);
      evidence_note(workers->evidence, workers->phase, mark.state, mark.what);
    }
  }
}

bool workers_advance(Workers *workers, Phase phase, StateId *cursor, StateId end) {
  if (!are_available(workers)) return false;
  Levels *levels = workers->levels;
  levels->fan_out = 0;
  if (levels->batch.count > 0) levels->batch.flush(&levels->batch);
  workers->phase = phase;
  workers->first = *cursor;
  workers->end = end;
  if (is_full(levels, workers->evidence) || !plan_round(workers)) return false;

  uint64_t *fired = phase == PHASE_TRACE ? NULL : workers->evidence->result->fired;
  levels->space->take_firings(levels->space, fired);
  uint64_t work = levels->cx->work;
  StateId stored = levels->store.count;
  run_round(workers);
  bool is_done = workers->outcome == CHUNK_DONE;
  assert(levels->store.count == stored || (is_done && phase == PHASE_EXPAND));
  for (uint32_t i = 0; i < workers->tasks; i++)
    worker_report(workers->members[i], is_done && fired);
  ++*(is_done ? &levels->counters.rounds : &levels->counters.rounds_undone);
  adapt(workers, levels->cx->work - work);
  if (is_done) {
    hand_over_marks(workers);
    *cursor = workers->end;
  }
  if (workers->is_unfit) workers_dismiss(workers);
  return is_done;
}
