// Replay guards a REFUTED, but a lost successor would give a false PROVED. So before a search
// counts as complete, the plain evaluator derives a sample of it again: every state of a small
// space, and of a large one as many as fit a budget that is the same on every host.
#include "base/hash.h"
#include "search/search_state.h"
#include "trace/replay.h"

enum {
  WHOLE_SPACE_STATES = 1000,
  LEAST_SAMPLE = 32,
  BASE_WORK = 1000 * 1000, // in evaluation steps
  AUDIT_WORK_PER_STATE = 1,
  STRIDE = 2147483647, // a prime above any state count, so the sample never repeats a state
};

typedef struct {
  Search *search;
  StateId source;
  uint32_t *encoded;
  Words derived; // ids of the plain evaluator's successors, less the source itself
  bool has_successor;
} Audit;

_Noreturn static void fail_audit(const Search *search, const char *what) {
  context_raise(search->cx, FAULT_INTERNAL, NO_SPAN, "the audit of a finished search failed: %s",
                what);
}

static StateId find_state(const Audit *audit, const Value *state) {
  Search *search = audit->search;
  bool is_known = search->space->encode(search->space, state, audit->encoded);
  StateId id = is_known ? store_find(&search->store, audit->encoded) : NO_STATE;
  if (id == NO_STATE) fail_audit(search, "a reachable state was never visited");
  return id;
}

static bool on_initial(void *data, const Value *state) {
  Audit *audit = data;
  if (find_state(audit, state) >= level_end(audit->search, 0))
    fail_audit(audit->search, "an initial state was missed");
  return audit->search->store.count > WHOLE_SPACE_STATES &&
         audit->search->cx->work > audit->search->audit_end;
}

static bool on_successor(void *data, const Value *state) {
  Audit *audit = data;
  StateId id = find_state(audit, state);
  audit->has_successor = true;
  if (id != audit->source) VEC_PUSH(audit->search->cx, audit->derived, id);
  return false;
}

// Both evaluators take every path through the step, so their successors agree with repeats too.
typedef struct {
  Search *search;
  uint64_t count, sum;
} Tally;

static void tally_id(Tally *tally, StateId id) {
  tally->count++;
  tally->sum += (id + 1ULL) * (id + 0x9E3779B97F4A7C15ULL);
}

static void tally_batch(Batch *batch) {
  Tally *tally = batch->owner;
  for (uint32_t i = 0; i < batch->count; i++) {
    tally_id(tally, store_find(&tally->search->store, batch->words + (size_t)i * batch->width));
  }
  batch->count = 0;
}

static void refuse_widening(Batch *batch) {
  fail_audit(((Tally *)batch->owner)->search, "a step gave a new value");
}

static void audit_successors(Audit *audit, const Value *state) {
  Search *search = audit->search;
  Tally derived = {0};
  audit->derived.count = 0;
  audit->has_successor = false;
  plain_successors(search->plain, &search->model->step, state,
                   &(ActionHooks){.data = audit, .successor = on_successor});
  for (uint32_t i = 0; i < audit->derived.count; i++) tally_id(&derived, audit->derived.items[i]);

  // The search is over, so its batch is free for this.
  Tally searched = {.search = search};
  Batch batch = search->batch;
  search->batch.owner = &searched;
  search->batch.flush = tally_batch;
  search->batch.widen = refuse_widening;
  uint64_t work = search->cx->work;
  bool has_successor =
      search->space->expand(search->space, store_get(&search->store, audit->source));
  tally_batch(&search->batch);
  search->batch = batch;
  // What that took depends on what this thread has cached, and the sample must not.
  search->audit_end += search->cx->work - work;
  if (has_successor != audit->has_successor || searched.count != derived.count ||
      searched.sum != derived.sum) {
    fail_audit(search, "the two evaluators give a state different successors");
  }
}

// Any renaming of a state must behave as the state does, so that claim is audited too.
static void rename_somehow(const Search *search, Value *state) {
  const Symmetry *symmetry = search->symmetry;
  Renamer renamer = renamer_new(symmetry, search->plain->values);
  Renaming shuffled = renaming_swap(0, 0);
  for (uint32_t i = 0; i < symmetry->count; i++) {
    uint32_t j =
        i + hash_finish(hash_step(search->audited, i + 1ULL)) % (symmetry->set_ends[i] - i);
    uint8_t swapped = shuffled.to[i];
    shuffled.to[i] = shuffled.to[j];
    shuffled.to[j] = swapped;
  }
  rename_state(&renamer, &shuffled, state);
}

static void audit_state(Audit *audit) {
  Search *search = audit->search;
  const Value *state = search_decode(search, audit->source);
  if (search->symmetry) rename_somehow(search, search->variables);
  for (uint32_t i = 0; i < search->result.properties.count; i++) {
    const Property *property = &search->result.properties.items[i];
    if (property->kind > PROPERTY_OBSERVATION || property->trace.count > 0 || property->abandoned)
      continue;
    if (state_shows(search->plain, property, state)) {
      fail_audit(search, "a state that settles a property was passed over");
    }
  }
  audit_successors(audit, state);
  if (!audit->has_successor && seeks_deadlock(search))
    fail_audit(search, "a deadlock was passed over");
}

static bool is_over(const Search *search) {
  uint32_t states = search->store.count;
  if (search->audited == states) return true;
  return states > WHOLE_SPACE_STATES && search->audited >= LEAST_SAMPLE &&
         search->cx->work > search->audit_end;
}

bool audit_run(Search *search) {
  enum { AUDITS_PER_CALL = 16 };
  Context *cx = search->cx;
  Audit audit = {.search = search,
                 .encoded = memory_new(cx, search->store.width, sizeof(uint32_t))};
  if (search->audited == 0) {
    uint64_t budget = BASE_WORK + (uint64_t)search->store.count * AUDIT_WORK_PER_STATE;
    search->audit_end = cx->work + budget / 4;
    plain_successors(search->plain, &search->model->init, NULL,
                     &(ActionHooks){.data = &audit, .successor = on_initial});
    search->audit_end = cx->work + budget;
  }
  for (uint32_t i = 0; i < AUDITS_PER_CALL && !is_over(search); i++) {
    audit.source = (StateId)((uint64_t)search->audited++ * STRIDE % search->store.count);
    audit_state(&audit);
  }
  search->result.audited = search->audited;
  VEC_FREE(cx, audit.derived);
  memory_free(cx, audit.encoded);
  return is_over(search);
}
