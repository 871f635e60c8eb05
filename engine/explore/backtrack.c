// Finds the traces of a level's findings by scanning the levels before it, and replays them.
#include "explore/replay.h"
#include "explore/search_state.h"

#include <assert.h>
#include <string.h>

bool backtrack_matches(const Search *search, uint32_t finding, const Batch *batch) {
  StateId id = search->findings[finding].state.id;
  if (id == NO_STATE) return false;
  const uint32_t *target = store_get(&search->store, id);
  for (uint32_t i = 0; i < batch->count; i++) {
    const uint32_t *successor = batch_state(batch, i);
    if (*successor == *target && memcmp(successor, target, batch->width * sizeof *target) == 0)
      return true;
  }
  return false;
}

static void match_successors(Batch *batch) {
  Search *search = batch->owner;
  Batch full = *batch;
  batch->count = 0;
  for (uint32_t i = 0; i < finding_count(search); i++) {
    if (backtrack_matches(search, i, &full)) search_take_mark(search, search->cursor, i);
  }
}

// Puts each finding's state in its path, and starts on the level before. It takes no memory, so it
// is never left half done.
static void step_back(Search *search) {
  for (uint32_t i = 0; i < finding_count(search); i++) {
    Finding *finding = &search->findings[i];
    finding->predecessor.id = NO_STATE;
    if (finding->state.id != NO_STATE) finding->path.items[search->trace_level] = finding->state.id;
  }
  search->cursor = search->trace_level > 0 ? level_start(search, search->trace_level - 1) : 0;
}

bool backtrack_begin(Search *search) {
  bool has_finding = false;
  for (uint32_t i = 0; i < finding_count(search); i++) {
    Finding *finding = &search->findings[i];
    if (finding->state.id == NO_STATE) continue;
    has_finding = true;
    VEC_RESERVE(search->cx, finding->path, search->level + 1);
    finding->path.count = search->level + 1;
  }
  if (!has_finding) return false;
  search->space->take_firings(search->space,
                              search->result.audited == 0 ? search->result.fired : NULL);
  search->trace_level = search->level;
  step_back(search);
  return true;
}

_Noreturn static void fail_replay(Search *search, const char *what) {
  context_raise(search->cx, FAULT_INTERNAL, NO_SPAN, "a counterexample does not replay: %s", what);
}

Trace search_replay(Search *search, Words states) {
  Trace trace = {0};
  const Value *unfolded = search->symmetry ? search_unfold(search, states) : NULL;
  for (uint32_t i = 0; i < states.count; i++) {
    const Value *before = trace.count > 0 ? trace.items[trace.count - 1].state : NULL;
    const Value *after = unfolded ? unfolded + (size_t)i * search->model->variables.count
                                  : search_decode(search, states.items[i]);
    Step step;
    if (replay_step(search->plain, before, after, NULL, &step) != REPLAY_VALID) {
      fail_replay(search, "one of its states does not follow");
    }
    ARENA_PUSH(search->model->arena, trace, step);
  }
  return trace;
}

static void replay_findings(void *data) {
  Search *search = data;
  search->plain->checks_folds = true;
  for (uint32_t i = 0; i < finding_count(search); i++) {
    if (search->findings[i].state.id == NO_STATE) continue;
    Trace trace = search_replay(search, search->findings[i].path);
    assert(trace.count > 0);
    Property *property =
        i < search->result.properties.count ? &search->result.properties.items[i] : NULL;
    if (property && property->kind != PROPERTY_GOAL &&
        !state_shows(search->plain, property, trace.items[trace.count - 1].state)) {
      fail_replay(search, "its last state does not show what was found");
    }
    *(property ? &property->trace : &search->result.fault_trace) = trace;
    search->findings[i].state.id = NO_STATE;
  }
  search->plain->checks_folds = false;
}

void backtrack_finish_state(Search *search) {
  match_successors(&search->batch);
  search->cursor++;
}

static void scan_states(void *data) {
  Search *search = data;
  StateId end = level_end(search, search->trace_level - 1);
  if (crew_advance(search, end)) return;
  while (search_goes_on(search, end)) {
    if (!is_excluded(search, search->cursor))
      search->space->expand(search->space, store_get(&search->store, search->cursor));
    backtrack_finish_state(search);
  }
}

static void scan_level(Search *search) {
  void (*flush)(Batch * batch) = search->batch.flush;
  search->batch.flush = match_successors;
  bool finished = context_try(search->cx, scan_states, search);
  search->batch.flush = flush;
  search->space->take_firings(search->space, NULL);
  if (!finished) context_reraise(search->cx);
  if (search->cursor < level_end(search, search->trace_level - 1)) return;

  for (uint32_t i = 0; i < finding_count(search); i++) {
    Finding *finding = &search->findings[i];
    if (finding->state.id == NO_STATE) continue;
    if (finding->predecessor.id == NO_STATE)
      fail_replay(search, "one of its states has no predecessor");
    finding->state.id = finding->predecessor.id;
  }
  search->trace_level--;
  step_back(search);
}

bool backtrack_run(Search *search) {
  if (search->trace_level > 0) {
    scan_level(search);
    return false;
  }
  if (plain_try(search->plain, replay_findings, search)) return true;
  if (fault_is_repeatable(search->cx->fault.kind)) fail_replay(search, search->cx->fault.message);
  context_reraise(search->cx);
}
