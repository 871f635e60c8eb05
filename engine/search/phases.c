// Takes a search from one phase to the next while nothing goes wrong, and does the passes that
// check and expand a level.
#include "search/phases.h"

#include "search/liveness.h"
#include "search/order_pass.h"
#include "value/collector.h"

#include <string.h>

// Whether the slice's time is up. Raises a fault if the check's is, or if it is cancelled.
static bool should_yield(Search *search) {
  Levels *levels = &search->levels;
  if (levels->cx->work < levels->call_end && search->phase != PHASE_AUDIT) return false;
  levels->call_end = levels->cx->work + WORK_PER_CALL;
  context_poll(levels->cx);
  return levels->cx->now(levels->cx->host) >= levels->until;
}

void search_start_over(Search *search) {
  Result *result = &search->result;
  workers_dismiss(search->workers);
  levels_clear(&search->levels);
  evidence_clear(&search->evidence);
  search->audit = (Audit){.evidence = &search->evidence};
  result->deadlocks = result->audited = result->depth = result->levels_covered = 0;
  result->limits = 0;
  memset(result->fired, 0, search->levels.model->definitions.count * sizeof(uint64_t));
  search->phase = PHASE_INITIAL;
}

void search_end(Search *search, Stop stop) {
  Levels *levels = &search->levels;
  if (levels->cut != STOP_PAUSED) search->result.limits |= STOP_BIT(levels->cut);
  if (levels->store.overflowed && levels->store.count >= search->options.max_states &&
      !at_step_bound(levels))
    search->result.limits |= STOP_BIT(STOP_MAX_STATES);
  search->result.stop = stop;
  search->phase = PHASE_DONE;
}

static void begin_pass(Search *search, Phase phase) {
  Levels *levels = &search->levels;
  search->phase = phase;
  search->cursor = level_start(levels, levels->current);
  search->probe = 0;
}

static void finish_exhausted(Search *search) {
  Levels *levels = &search->levels;
  if (levels->excluded_count > 0) {
    search_end(search, STOP_CONSTRAINT);
    return;
  }
  levels->space->take_firings(levels->space, search->result.fired);
  workers_dismiss(search->workers);
  search->phase = PHASE_AUDIT;
}

void search_begin_level(Search *search) {
  Levels *levels = &search->levels;
  if (levels_begin_next(levels)) {
    begin_pass(search, PHASE_CHECK);
  } else if (levels->cut != STOP_PAUSED) {
    search_end(search, levels->cut);
  } else if (levels->store.count > 0) {
    finish_exhausted(search);
  } else {
    search->result.fault = fault_of_no_start(levels->model);
    search_end(search, STOP_ERROR);
  }
}

static void begin_next_pass(Search *search, Phase last) {
  Levels *levels = &search->levels;
  if (last != PHASE_CHECK) {
    search_begin_level(search);
  } else if (levels->cut != STOP_PAUSED) {
    search_end(search, levels->cut);
  } else {
    search->result.levels_covered = levels->current + 1;
    levels_reserve(levels);
    if (at_step_bound(levels)) levels->store.limit = levels->store.count;
    begin_pass(search, PHASE_EXPAND);
  }
}

// After a pass over a level, once its findings have their traces.
static void end_pass(Search *search, Phase pass) {
  Stop found = result_stop(&search->result, search->options.exhaustive, search->options.settle_all);
  if (search->evidence.failing) {
    search_end(search, stop_for_fault(search->result.fault.kind));
  } else if (pass == PHASE_LIVENESS) {
    search_end(search, STOP_EXHAUSTED);
  } else if (found != STOP_PAUSED && pass != PHASE_INITIAL) {
    search_end(search, found);
  } else if (order_pass_is_due(&search->levels, pass)) {
    search->pass = pass;
    begin_pass(search, PHASE_ORDER);
  } else {
    begin_next_pass(search, pass);
  }
}

void search_trace_findings(Search *search) {
  search->pass = search->phase;
  if (backtrack_begin(&search->backtrack)) {
    search->phase = PHASE_TRACE;
    search->levels.cx->deadline = 0; // a violation in hand is worth more than the time limit
  } else {
    end_pass(search, search->phase);
  }
}

void search_note_found(Search *search, uint32_t probe) {
  Levels *levels = &search->levels;
  evidence_note(&search->evidence, PHASE_CHECK, search->cursor, probe);
  if (probe < levels->model->constraints.count) search->probe = probe_count(levels->model);
}

static void check_states(Search *search, StateId end) {
  Levels *levels = &search->levels;
  Space *space = levels->space;
  uint32_t probes = probe_count(levels->model);
  StateId first = search->cursor;
  uint32_t excluded = levels->excluded_count;
  // Workers take whole states only.
  if (search->probe == 0 && workers_advance(search->workers, PHASE_CHECK, &search->cursor, end)) {
    if (search->cursor - first > levels->excluded_count - excluded)
      search->result.depth = levels->current;
    return;
  }
  for (; levels_may_visit(levels, search->cursor, end); search->cursor++, search->probe = 0) {
    const uint32_t *state = store_get(&levels->store, search->cursor);
    while (search->probe < probes) {
      uint32_t probe = search->probe++;
      if (!is_settled(&search->result, levels->model, probe) && space->finds(space, state, probe))
        search_note_found(search, probe);
    }
    if (!is_excluded(levels, search->cursor)) search->result.depth = levels->current;
  }
}

static void expand_states(Search *search, StateId end) {
  Levels *levels = &search->levels;
  Space *space = levels->space;
  if (workers_advance(search->workers, PHASE_EXPAND, &search->cursor, end)) return;
  for (; !is_full(levels, &search->evidence) && levels_may_visit(levels, search->cursor, end);
       search->cursor++) {
    levels->fan_out = 0;
    if (!is_excluded(levels, search->cursor) &&
        !space->expand(space, store_get(&levels->store, search->cursor)))
      evidence_note(&search->evidence, PHASE_EXPAND, search->cursor, 0);
    // So that the pass stops at the very state that passes the limit.
    if (levels->batch.count > levels->store.limit - levels->store.count) levels_store_batch(levels);
  }
}

// Returns whether the pass is over.
static bool run_pass(Search *search) {
  Levels *levels = &search->levels;
  StateId end = level_end(levels, levels->current);
  if (search->phase == PHASE_CHECK) {
    check_states(search, end);
    return search->cursor == end;
  }
  expand_states(search, end);
  bool is_over = search->cursor == end || is_full(levels, &search->evidence);
  if (is_over) levels_store_batch(levels);
  if (levels->store.overflowed && at_step_bound(levels)) levels->cut = STOP_MAX_STEPS;
  return is_over;
}

static void finish_audit(Search *search) {
  if (!search->options.temporal) {
    search_end(search, STOP_EXHAUSTED);
    return;
  }
  labelling_begin(&search->labelling);
  search->phase = PHASE_LABEL;
}

// The scans for a trace take no longer than the search did, but a replay has no caches, and may.
static void limit_replay(Search *search) {
  enum { GRACE_MILLISECONDS = 3000 };
  Context *cx = search->levels.cx;
  if (search->deadline == 0 || cx->deadline != 0) return;
  double now = cx->now(cx->host);
  cx->deadline = MAX(search->deadline, now) + GRACE_MILLISECONDS;
}

static void collect_values(Search *search) {
  Levels *levels = &search->levels;
  const Tuning *tuning = search->options.tuning;
  if (search->phase != PHASE_LIVENESS)
    levels->counters.collections +=
        values_collect(levels->plain->values, tuning ? tuning->collect_words : COLLECT_WORDS);
}

void search_run_slice(void *data) {
  Search *search = data;
  Levels *levels = &search->levels;
  do {
    collect_values(search);
    switch (search->phase) {
    case PHASE_INITIAL:
      levels->space->initial(levels->space);
      levels_store_batch(levels);
      end_pass(search, PHASE_INITIAL);
      break;
    case PHASE_ORDER:
      if (order_pass_run(&search->evidence, search->pass, &search->cursor))
        begin_next_pass(search, search->pass);
      break;
    case PHASE_TRACE:
      if (search->backtrack.level == 0) limit_replay(search);
      if (!backtrack_run(&search->backtrack)) break;
      levels->cx->deadline = search->deadline;
      search->phase = search->pass;
      end_pass(search, search->phase);
      break;
    case PHASE_AUDIT:
      if (audit_run(&search->audit)) finish_audit(search);
      break;
    case PHASE_LABEL:
      if (labelling_run(&search->labelling)) search->phase = PHASE_LIVENESS;
      break;
    case PHASE_LIVENESS:
      liveness_check(&search->evidence, &search->labelling.graph);
      search_trace_findings(search);
      break;
    default:
      if (run_pass(search)) search_trace_findings(search);
    }
  } while (search->phase != PHASE_DONE && !should_yield(search));
}
