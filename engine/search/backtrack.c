// Finds the traces of a level's findings by scanning the levels before it, and replays them.
#include "base/hash.h"
#include "search/search_state.h"
#include "trace/replay.h"

#include <assert.h>
#include <string.h>

// Where the leader for this state is, or would go. Widening leaves that as it is.
static uint32_t *leader_slot(const Search *search, const uint32_t *state, uint32_t width) {
  uint64_t hash = 0;
  for (uint32_t i = 0; i < width; i++) hash += state[i] * (2 * (uint64_t)i + 0x9E3779B97F4A7C15ULL);
  for (uint32_t at = (uint32_t)hash_finish(hash);; at++) {
    uint32_t *slot = &search->leaders[at & search->leader_mask];
    if (!*slot || memcmp(store_get(&search->store, search->findings[*slot - 1].state.id), state,
                         width * sizeof *state) == 0)
      return slot;
  }
}

uint32_t backtrack_match(const Search *search, const Batch *batch, uint32_t index) {
  return *leader_slot(search, batch_state(batch, index), batch->width) - 1;
}

static bool scans_cut_level(const Search *search) {
  return search->cut_fan_out > 0 && search->cut_state < level_start(search, search->trace_level) &&
         search->cut_state >= level_start(search, search->trace_level - 1);
}

static StateId scan_end(const Search *search) {
  return scans_cut_level(search) ? search->cut_state + 1
                                 : level_end(search, search->trace_level - 1);
}

static void match_successors(Batch *batch) {
  Search *search = batch->owner;
  uint32_t count = batch->count;
  batch->count = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t finding = backtrack_match(search, batch, i);
    if (finding != NO_FINDING) search_take_mark(search, search->cursor, finding);
  }
  // No finding lies further along than the search itself went.
  search->fan_out += count;
  if (scans_cut_level(search) && search->fan_out > search->cut_fan_out + BATCH_STATES)
    context_raise(search->cx, FAULT_FULL, NO_SPAN, "reached the limit on states");
}

// Puts each finding's state in its path, and starts on the level before. It takes no memory, so it
// is never left half done.
static void step_back(Search *search) {
  memset(search->leaders, 0, ((size_t)search->leader_mask + 1) * sizeof *search->leaders);
  for (uint32_t i = 0; i < finding_count(search); i++) {
    Finding *finding = &search->findings[i];
    finding->predecessor.id = NO_STATE;
    if (finding->state.id == NO_STATE) continue;
    finding->path.items[search->trace_level] = finding->state.id;
    uint32_t *slot =
        leader_slot(search, store_get(&search->store, finding->state.id), search->store.width);
    if (!*slot) *slot = i + 1;
    finding->leader = *slot - 1;
  }
  search->fan_out = 0;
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
  if (!search->leaders) {
    enum { SLOTS_EACH = 8 };
    uint32_t slots = SLOTS_EACH << (32 - __builtin_clz(finding_count(search)));
    search->leaders = NEW_ARRAY(search->model->arena, uint32_t, slots);
    search->leader_mask = slots - 1;
  }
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

// Findings in one state have one path, and so share a trace.
static Trace trace_of(Search *search, uint32_t finding) {
  Words path = search->findings[finding].path;
  for (uint32_t i = 0; i < finding; i++) {
    Words other = search->findings[i].path;
    Trace trace = search->result.properties.items[i].trace;
    if (other.count == path.count && trace.count == path.count &&
        other.items[path.count - 1] == path.items[path.count - 1])
      return trace;
  }
  return search_replay(search, path);
}

static void replay_findings(void *data) {
  Search *search = data;
  for (uint32_t i = 0; i < finding_count(search); i++) {
    if (search->findings[i].state.id == NO_STATE) continue;
    Trace trace = trace_of(search, i);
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
}

void backtrack_finish_state(Search *search) {
  search->fan_out = 0;
  match_successors(&search->batch);
  search->fan_out = 0;
  search->cursor++;
}

static void scan_states(void *data) {
  Search *search = data;
  StateId end = scan_end(search);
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
  if (search->cursor < scan_end(search)) return;

  for (uint32_t i = 0; i < finding_count(search); i++) {
    Finding *finding = &search->findings[i];
    if (finding->state.id == NO_STATE) continue;
    finding->state.id = search->findings[finding->leader].predecessor.id;
    if (finding->state.id == NO_STATE) fail_replay(search, "one of its states has no predecessor");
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
