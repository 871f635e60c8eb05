// Takes a search from one phase to the next while nothing goes wrong, and does the passes that
// check and expand a level.
#include "search/phases.h"

#include "search/liveness.h"
#include "search/order_pass.h"
#include "search/reservations.h"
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
  search->initial_found = search->expanded = 0;
  search->is_exhausted = false;
  memset(result->fired, 0, (search->levels.model->definitions.count + 1) * sizeof(uint64_t));
  search->phase = PHASE_INITIAL;
}

void search_end(Search *search, Stop stop) {
  Levels *levels = &search->levels;
  if (levels->cut != STOP_PAUSED) search->result.limits |= STOP_BIT(levels->cut);
  if (levels->store.overflowed && levels->store.count >= search->options.max_states &&
      !at_step_bound(levels))
    search->result.limits |= STOP_BIT(STOP_MAX_STATES);
  search->result.reservations |= search_reservations(levels);
  if (search->is_exhausted) levels->plain->rt->registers = search->registers;
  search->result.stop = stop;
  search->phase = PHASE_DONE;
}

static void begin_pass(Search *search, Phase phase) {
  Levels *levels = &search->levels;
  search->phase = phase;
  search->cursor = level_start(levels, levels->current);
  search->probe = 0;
}

// Of a search that has no state left to expand.
static Stop last_stop(const Search *search) {
  if (search->levels.cut != STOP_PAUSED) return search->levels.cut;
  return search->result.limits & STOP_BIT(STOP_CONSTRAINT) ? STOP_CONSTRAINT : STOP_EXHAUSTED;
}

static void end_expansion(Search *search) {
  Levels *levels = &search->levels;
  levels->space->take_firings(levels->space, search->result.fired);
  workers_dismiss(search->workers);
  search->is_exhausted = true;
  search->registers = levels->plain->rt->registers;
}

static void finish_exhausted(Search *search) {
  Levels *levels = &search->levels;
  if (levels->excluded_count > 0 && levels->model->constraints.count > 0) {
    search_end(search, STOP_CONSTRAINT);
    return;
  }
  if (bounds_left_nothing_out(levels)) search->result.limits &= ~STOP_BIT(STOP_CONSTRAINT);
  end_expansion(search);
  search->phase = PHASE_AUDIT;
}

static bool seeks_loops_within_bound(const Search *search) {
  const Levels *levels = &search->levels;
  return levels->cut == STOP_MAX_STEPS && search->options.temporal &&
         search->options.adds_no_stuttering;
}

static void begin_labelling(Search *search) {
  labelling_begin(&search->labelling);
  search->phase = PHASE_LABEL;
}

void search_begin_level(Search *search) {
  Levels *levels = &search->levels;
  if (levels_begin_next(levels)) {
    begin_pass(search, PHASE_CHECK);
  } else if (seeks_loops_within_bound(search)) {
    end_expansion(search);
    begin_labelling(search);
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
    search_end(search, last_stop(search));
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
  if (!search->is_exhausted) search->registers = search->levels.plain->rt->registers;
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
  if (levels->tests.items[probe].kind == TEST_CONSTRAINT) search->probe = levels->tests.count;
}

static void check_states(Search *search, StateId end) {
  Levels *levels = &search->levels;
  Space *space = levels->space;
  Runtime *rt = levels->plain->rt;
  uint32_t probes = levels->tests.count;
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
      Test test = levels->tests.items[probe];
      if (!is_due(&search->evidence, test, is_excluded(levels, search->cursor))) continue;
      levels->test_registers = rt->registers;
      if (space->finds(space, state, probe)) search_note_found(search, probe);
      if (test.kind == TEST_STEPS) rt->registers = levels->test_registers;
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
    levels_recall(levels, search->cursor);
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
  search->expanded = search->cursor;
  if (levels->store.overflowed && at_step_bound(levels)) levels->cut = STOP_MAX_STEPS;
  return is_over;
}

static void finish_audit(Search *search) {
  if (!search->options.temporal) {
    search_end(search, last_stop(search));
    return;
  }
  begin_labelling(search);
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
      search->initial_found = levels->stored;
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
      levels->plain->rt->registers = search->registers;
      search->phase = search->pass;
      end_pass(search, search->phase);
      break;
    case PHASE_AUDIT:
      // An effect leaves only one evaluator, and no proof to guard.
      if (levels->model->effect || audit_run(&search->audit)) finish_audit(search);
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
