// Scans the levels for the findings' predecessors, and replays the paths.
#include "search/backtrack.h"

#include "search/path.h"
#include "trace/replay.h"
#include "trace/safety.h"

static bool scans_cut_level(const Backtrack *backtrack) {
  const Levels *levels = backtrack->evidence->levels;
  return levels->cut_fan_out > 0 && levels->cut_state < level_start(levels, backtrack->level) &&
         levels->cut_state >= level_start(levels, backtrack->level - 1);
}

static StateId scan_end(const Backtrack *backtrack) {
  const Levels *levels = backtrack->evidence->levels;
  return scans_cut_level(backtrack) ? levels->cut_state + 1
                                    : level_end(levels, backtrack->level - 1);
}

static void match_successors(Backtrack *backtrack) {
  Evidence *evidence = backtrack->evidence;
  Levels *levels = evidence->levels;
  uint32_t count = levels->batch.count;
  levels->batch.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t finding = evidence_match(evidence, &levels->batch, i);
    if (finding != NO_FINDING) evidence_note(evidence, PHASE_TRACE, backtrack->cursor, finding);
  }
  // No finding lies further along than the search itself went.
  levels->fan_out += count;
  if (scans_cut_level(backtrack) && levels->fan_out > levels->cut_fan_out + BATCH_STATES)
    context_raise(levels->cx, FAULT_FULL, NO_SPAN, "reached the limit on states");
}

static void match_batch(Batch *batch) { match_successors(batch->owner); }

static void step_back(Backtrack *backtrack, uint32_t level) {
  Levels *levels = backtrack->evidence->levels;
  evidence_step_back(backtrack->evidence, level);
  levels->fan_out = 0;
  backtrack->level = level;
  backtrack->cursor = level > 0 ? level_start(levels, level - 1) : 0;
}

bool backtrack_begin(Backtrack *backtrack) {
  Evidence *evidence = backtrack->evidence;
  Levels *levels = evidence->levels;
  bool has_finding = false;
  for (uint32_t i = 0; i < evidence->count; i++) {
    Finding *finding = &evidence->findings[i];
    if (finding->state.id == NO_STATE) continue;
    has_finding = true;
    VEC_RESERVE(levels->cx, finding->path, levels->current + 1);
    finding->path.count = levels->current + 1;
  }
  if (!has_finding) return false;
  Result *result = evidence->result;
  levels->space->take_firings(levels->space, result->audited == 0 ? result->fired : NULL);
  step_back(backtrack, levels->current);
  return true;
}

static bool needs_own_trace(const Evidence *evidence, uint32_t finding) {
  const Symmetry *symmetry = evidence->levels->symmetry;
  return finding + 1 == evidence->count && symmetry && symmetry->may_break;
}

// Findings in one state have one path, and so share a trace.
static Trace trace_of(const Evidence *evidence, uint32_t finding) {
  Words path = evidence->findings[finding].path;
  for (uint32_t i = 0; i < finding && !needs_own_trace(evidence, finding); i++) {
    Words other = evidence->findings[i].path;
    Trace trace = evidence->result->properties.items[i].trace;
    if (!evidence->result->properties.items[i].safety && other.count == path.count &&
        trace.count == path.count && other.items[path.count - 1] == path.items[path.count - 1])
      return trace;
  }
  // The words of a fault name the members of the very state that was found.
  return path_replay(evidence->levels, path, finding + 1 == evidence->count);
}

static void replay_findings(void *data) {
  Evidence *evidence = data;
  const Levels *levels = evidence->levels;
  Result *result = evidence->result;
  for (uint32_t i = 0; i < evidence->count; i++) {
    if (evidence->findings[i].state.id == NO_STATE) continue;
    Trace trace = trace_of(evidence, i);
    assert(trace.count > 0);
    if (i < result->properties.count) {
      Property *property = &result->properties.items[i];
      levels->plain->rt->registers = evidence->findings[i].state.registers;
      bool is_shown = property->safety
                          ? safety_complete_trace(levels->plain, property, trace)
                          : property->kind == PROPERTY_GOAL ||
                                state_shows(levels->plain, property, last_state(trace));
      if (!is_shown) path_fail(levels, "its last state does not show what was found");
      if (!property->safety) property->trace = trace;
    } else {
      result->fault_trace = trace;
    }
    evidence->findings[i].state.id = NO_STATE;
  }
}

void backtrack_finish_state(Backtrack *backtrack) {
  Levels *levels = backtrack->evidence->levels;
  levels->fan_out = 0;
  match_successors(backtrack);
  levels->fan_out = 0;
  backtrack->cursor++;
}

static void scan_states(void *data) {
  Backtrack *backtrack = data;
  Levels *levels = backtrack->evidence->levels;
  StateId end = scan_end(backtrack);
  if (workers_advance(backtrack->workers, PHASE_TRACE, &backtrack->cursor, end)) return;
  while (levels_may_visit(levels, backtrack->cursor, end)) {
    levels_recall(levels, backtrack->cursor);
    if (!is_excluded(levels, backtrack->cursor))
      levels->space->expand(levels->space, store_get(&levels->store, backtrack->cursor));
    backtrack_finish_state(backtrack);
  }
}

static void scan_level(Backtrack *backtrack) {
  Evidence *evidence = backtrack->evidence;
  Levels *levels = evidence->levels;
  Receiver before = batch_redirect(&levels->batch, (Receiver){match_batch, backtrack});
  bool finished = context_try(levels->cx, scan_states, backtrack);
  batch_redirect(&levels->batch, before);
  levels->space->take_firings(levels->space, NULL);
  if (!finished) context_reraise(levels->cx);
  if (backtrack->cursor < scan_end(backtrack)) return;

  for (uint32_t i = 0; i < evidence->count; i++) {
    Finding *finding = &evidence->findings[i];
    if (finding->state.id == NO_STATE) continue;
    finding->state.id = evidence->findings[finding->leader].predecessor.id;
    if (finding->state.id == NO_STATE) path_fail(levels, "one of its states has no predecessor");
  }
  step_back(backtrack, backtrack->level - 1);
}

bool backtrack_run(Backtrack *backtrack) {
  Levels *levels = backtrack->evidence->levels;
  if (backtrack->level > 0) {
    scan_level(backtrack);
    return false;
  }
  if (plain_try(levels->plain, replay_findings, backtrack->evidence)) return true;
  if (fault_is_repeatable(levels->cx->fault.kind)) path_fail(levels, levels->cx->fault.message);
  context_reraise(levels->cx);
}
