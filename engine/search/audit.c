// Compares a sample of a finished search with the plain evaluator.
#include "search/audit.h"

#include "base/hash.h"
#include "symmetry/symmetry.h"

enum {
  WHOLE_SPACE_STATES = 1000,
  LEAST_SAMPLE = 32,
  BASE_WORK = 1000 * 1000, // in evaluation steps
  AUDIT_WORK_PER_STATE = 1,
  STRIDE = 2147483647, // a prime above any state count, so the sample never repeats a state
};

// Of one state by the plain evaluator.
typedef struct {
  Audit *audit;
  Levels *levels;
  StateId source;
  uint32_t *encoded;
  Words derived; // ids of the plain evaluator's successors, less the source itself
  bool has_successor;
} Derivation;

_Noreturn static void fail_audit(const Levels *levels, const char *what) {
  context_raise(levels->cx, FAULT_INTERNAL, NO_SPAN, "the audit of a finished search failed: %s",
                what);
}

static StateId find_state(const Derivation *d, const Value *state) {
  Levels *levels = d->levels;
  bool is_known = levels->space->encode(levels->space, state, d->encoded);
  StateId id = is_known ? store_find(&levels->store, d->encoded) : NO_STATE;
  if (id == NO_STATE) fail_audit(levels, "a reachable state was never visited");
  return id;
}

static bool on_initial(void *data, const Value *state) {
  Derivation *d = data;
  if (find_state(d, state) >= level_end(d->levels, 0))
    fail_audit(d->levels, "an initial state was missed");
  return d->levels->store.count > WHOLE_SPACE_STATES && d->levels->cx->work > d->audit->work_end;
}

static bool on_successor(void *data, const Value *state) {
  Derivation *d = data;
  StateId id = find_state(d, state);
  d->has_successor = true;
  if (id != d->source) VEC_PUSH(d->levels->cx, d->derived, id);
  return false;
}

// Both evaluators take every path through the step, so their successors agree with repeats too.
typedef struct {
  Levels *levels;
  StateId source;
  uint64_t count, sum;
} Tally;

static void tally_id(Tally *tally, StateId id) {
  tally->count++;
  tally->sum += (id + 1ULL) * (id + 0x9E3779B97F4A7C15ULL);
}

static void tally_batch(Batch *batch) {
  Tally *tally = batch->owner;
  for (uint32_t i = 0; i < batch->count; i++) {
    StateId id = store_find(&tally->levels->store, batch_state(batch, i));
    if (id != tally->source) tally_id(tally, id);
  }
  batch->count = 0;
}

static void refuse_widening(Batch *batch) {
  fail_audit(((Tally *)batch->owner)->levels, "a step gave a new value");
}

static void audit_successors(Derivation *d, const Value *state) {
  Levels *levels = d->levels;
  Tally derived = {0};
  d->derived.count = 0;
  d->has_successor = false;
  plain_successors(levels->plain, &levels->model->step, state,
                   &(ActionHooks){.data = d, .successor = on_successor});
  for (uint32_t i = 0; i < d->derived.count; i++) tally_id(&derived, d->derived.items[i]);

  // The search is over, so its batch is free for this.
  Tally searched = {.levels = levels, .source = d->source};
  Batch batch = levels->batch;
  batch_redirect(&levels->batch, (Receiver){tally_batch, &searched});
  levels->batch.widen = refuse_widening;
  uint64_t work = levels->cx->work;
  bool has_successor = levels->space->expand(levels->space, store_get(&levels->store, d->source));
  tally_batch(&levels->batch);
  levels->batch = batch;
  // What that took depends on what this thread has cached, and the sample must not.
  d->audit->work_end += levels->cx->work - work;
  if (has_successor != d->has_successor || searched.count != derived.count ||
      searched.sum != derived.sum) {
    fail_audit(levels, "the two evaluators give a state different successors");
  }
}

// Any renaming of a state must behave as the state does, so that claim is audited too.
static void rename_somehow(const Levels *levels, Value *state, uint32_t seed) {
  const Symmetry *symmetry = levels->symmetry;
  Renamer renamer = renamer_new(symmetry, levels->plain->values);
  Renaming shuffled = renaming_swap(0, 0);
  for (uint32_t i = 0; i < symmetry->count; i++) {
    uint32_t j = i + hash_finish(hash_step(seed, i + 1ULL)) % (symmetry->set_ends[i] - i);
    uint8_t swapped = shuffled.to[i];
    shuffled.to[i] = shuffled.to[j];
    shuffled.to[j] = swapped;
  }
  rename_state(&renamer, &shuffled, state);
}

static void audit_tests(const Derivation *d, const Value *state) {
  Levels *levels = d->levels;
  bool is_out_of_bounds = false;
  for (uint32_t i = 0; i < levels->tests.count; i++) {
    Test test = levels->tests.items[i];
    const Probe *probe = &levels->probes.items[i];
    if (test.kind == TEST_INITIAL_STATE) {
      if (d->source >= level_end(levels, 0)) continue;
      test.kind = TEST_STATE;
    }
    if (!is_due(d->audit->evidence, test, is_out_of_bounds) ||
        plain_value(levels->plain, probe->entry->function, state) != bool_value(probe->wanted))
      continue;
    if (test.kind > TEST_BOUND)
      fail_audit(levels, "a state that settles a property was passed over");
    is_out_of_bounds = true;
  }
  if (is_out_of_bounds != is_excluded(levels, d->source))
    fail_audit(levels, "the two evaluators disagree on a constraint");
}

static void audit_state(Derivation *d) {
  Levels *levels = d->levels;
  const Value *state = levels_decode(levels, d->source);
  if (levels->symmetry && !symmetry_breaker(levels->symmetry, levels->plain->rt))
    rename_somehow(levels, levels->variables, d->audit->count);
  audit_tests(d, state);
  if (is_excluded(levels, d->source)) return;
  audit_successors(d, state);
  if (!d->has_successor && seeks_deadlock(d->audit->evidence))
    fail_audit(levels, "a deadlock was passed over");
}

static bool is_over(const Audit *audit) {
  const Levels *levels = audit->evidence->levels;
  uint32_t states = levels->store.count;
  if (audit->count == states) return true;
  return states > WHOLE_SPACE_STATES && audit->count >= LEAST_SAMPLE &&
         levels->cx->work > audit->work_end;
}

bool audit_run(Audit *audit) {
  enum { AUDITS_PER_CALL = 16 };
  Levels *levels = audit->evidence->levels;
  Context *cx = levels->cx;
  Derivation d = {.audit = audit,
                  .levels = levels,
                  .encoded = memory_new(cx, levels->store.width, sizeof(uint32_t))};
  if (audit->count == 0) {
    uint64_t budget = BASE_WORK + (uint64_t)levels->store.count * AUDIT_WORK_PER_STATE;
    audit->work_end = cx->work + budget / 4;
    plain_successors(levels->plain, &levels->model->init, NULL,
                     &(ActionHooks){.data = &d, .successor = on_initial});
    audit->work_end = cx->work + budget;
  }
  for (uint32_t i = 0; i < AUDITS_PER_CALL && !is_over(audit); i++) {
    d.source = (StateId)((uint64_t)audit->count++ * STRIDE % levels->store.count);
    audit_state(&d);
  }
  audit->evidence->result->audited = audit->count;
  VEC_FREE(cx, d.derived);
  memory_free(cx, d.encoded);
  return is_over(audit);
}
