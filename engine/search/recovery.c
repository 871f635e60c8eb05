// What each kind of fault does to a search, in each phase.
#include "search/recovery.h"

#include "search/phases.h"

_Noreturn static void disagree(Search *search, const Entry *entry) {
  context_raise(search->levels.cx, FAULT_INTERNAL, entry->span,
                "the two evaluators disagree on whether `%s` has a value", entry->name);
}

static bool ignore_successor(void *data, const Value *state) {
  (void)data;
  (void)state;
  return false;
}

static const Entry *current_action(const Search *search) {
  const Model *model = search->levels.model;
  return search->phase == PHASE_INITIAL ? &model->init : &model->step;
}

static void run_action(void *data) {
  Search *search = data;
  Levels *levels = &search->levels;
  if (search->phase == PHASE_CHECK) {
    levels->plain->rt->registers = levels->test_registers;
  } else {
    levels_recall(levels, search->phase == PHASE_INITIAL ? NO_STATE : search->cursor);
  }
  plain_successors(levels->plain, current_action(search),
                   search->phase == PHASE_INITIAL ? NULL : levels_decode(levels, search->cursor),
                   &(ActionHooks){.successor = ignore_successor});
}

static void rerun_action(void *data) {
  run_action(data);
  disagree(data, current_action(data));
}

// A test of steps runs the step, so its fault may be the step's own.
static void note_test_fault(Search *search, const Entry *entry, TestKind kind) {
  Levels *levels = &search->levels;
  FaultPlace place = kind <= TEST_BOUND ? IN_CONSTRAINT : IN_INVARIANT;
  if (kind == TEST_STEPS) {
    place = plain_try(levels->plain, run_action, search) ? IN_STEP_PROPERTY : IN_STEP;
    if (!fault_is_repeatable(levels->cx->fault.kind)) context_reraise(levels->cx);
  }
  evidence_note_fault(&search->evidence, entry, place, search->cursor);
  if (kind <= TEST_BOUND) search->probe = levels->tests.count;
}

// Leaves the plain evaluator's account of the fault in the context.
static void repeat_action_fault(Search *search) {
  Levels *levels = &search->levels;
  plain_try(levels->plain, rerun_action, search);
  if (!fault_is_repeatable(levels->cx->fault.kind)) context_reraise(levels->cx);
}

static void recheck_probe(Search *search) {
  Levels *levels = &search->levels;
  uint32_t index = search->probe - 1;
  Test test = levels->tests.items[index];
  const Probe *probe = &levels->probes.items[index];
  levels->plain->rt->registers = levels->test_registers;
  Value value =
      plain_try_value(levels->plain, probe->entry->function, levels_decode(levels, search->cursor));
  if (value != NO_VALUE) {
    if (value != bool_value(probe->wanted)) disagree(search, probe->entry);
    search_note_found(search, index);
  } else if (probe->entry->selected || test.kind <= TEST_BOUND) {
    note_test_fault(search, probe->entry, test.kind);
  } else {
    property_abandon(&search->result.properties.items[test.property], levels->model->sources);
    search->evidence.findings[test.property].state.id = NO_STATE;
  }
}

// The first fault in a state sends it to the plain evaluator, and a second is then the spec's.
static void relabel(Search *search) {
  Levels *levels = &search->levels;
  StateId id = search->labelling.cursor;
  if (search->labelling.plain_state != id) {
    search->labelling.plain_state = id;
    return;
  }
  for (levels->current = 0; level_end(levels, levels->current) <= id;) levels->current++;
  evidence_note_fault(&search->evidence, &levels->model->step, IN_FORMULA, id);
  levels->batch.count = 0;
  search_trace_findings(search);
}

// The plain evaluator has the last word on whether there is a fault, and on what it is.
static void examine_fault(void *data) {
  Search *search = data;
  Levels *levels = &search->levels;
  if (search->phase == PHASE_CHECK) {
    recheck_probe(search);
  } else if (search->phase == PHASE_LABEL) {
    relabel(search);
  } else if (search->phase == PHASE_TRACE) {
    backtrack_finish_state(&search->backtrack);
  } else if (search->phase == PHASE_INITIAL) {
    repeat_action_fault(search);
    search->result.fault = levels->cx->fault;
    levels->store.count = 0;
    search_end(search, stop_for_fault(search->result.fault.kind));
  } else {
    bool is_beaten = search->evidence.failing && search->result.fault.kind == FAULT_RUN_TIME &&
                     !evidence_is_less(&search->evidence, &fault_finding(&search->evidence)->state,
                                       search->cursor);
    if (!is_beaten) {
      repeat_action_fault(search);
      evidence_note_fault(&search->evidence, &levels->model->step, IN_STEP, search->cursor);
    }
    search->cursor++;
  }
}

static bool is_past_search(const Search *search) {
  return (search->phase == PHASE_TRACE ? search->pass : search->phase) >= PHASE_AUDIT;
}

// Time or memory ran out. What was found before that is still reported.
static void wind_down(void *data) {
  enum { RESERVE_BYTES = 8 << 20 };
  Search *search = data;
  Levels *levels = &search->levels;
  Stop stop = stop_for_fault(levels->cx->fault.kind);
  bool is_first = levels->cut != STOP_MAX_MEMORY && levels->cut != STOP_TIMEOUT;
  if (!is_first || stop == STOP_CANCELLED || is_past_search(search)) {
    search_end(search, stop);
    return;
  }
  if (levels->cut != STOP_PAUSED) search->result.limits |= STOP_BIT(levels->cut);
  levels->cut = stop;
  levels->batch.count = 0;
  workers_dismiss(search->workers);
  store_close(&levels->store);
  levels->cx->bytes_limit += MIN(RESERVE_BYTES, SIZE_MAX - levels->cx->bytes_limit);
  if (search->phase == PHASE_INITIAL) {
    search_begin_level(search);
  } else if (search->phase != PHASE_TRACE) {
    search_trace_findings(search);
  }
}

// The limit on states was reached in the middle of `init`, or of one state's successors.
static void stop_listing(void *data) {
  Search *search = data;
  Levels *levels = &search->levels;
  levels->cut_fan_out = levels->fan_out;
  levels->cut_state = search->phase == PHASE_INITIAL ? NO_STATE : search->cursor;
  levels->cut = STOP_MAX_STATES;
  if (search->phase == PHASE_INITIAL) {
    search_begin_level(search);
  } else {
    search_trace_findings(search);
  }
}

static void restart(void *data) {
  Search *search = data;
  Levels *levels = &search->levels;
  search_start_over(search);
  levels->space->reset(levels->space);
}

// Where a choice or an initial state may tell members apart, a path of representatives need be no
// execution. And a quantifier that stops may meet an error in only some renamings of a state.
static bool gives_up_symmetry(Search *search) {
  Levels *levels = &search->levels;
  FaultKind kind = levels->cx->fault.kind;
  if (!levels->symmetry || !levels->symmetry->may_break) return false;
  bool is_broken = search->phase == PHASE_TRACE
                       ? kind == FAULT_INTERNAL
                       : search->phase == PHASE_AUDIT && kind == FAULT_RUN_TIME;
  if (!is_broken) return false;
  search->result.needs_every_state = true;
  levels->cx->deadline = search->deadline;
  search_end(search, STOP_SYMMETRY);
  return true;
}

static bool is_in_state(const Search *search, FaultKind kind) {
  return fault_is_repeatable(kind) ||
         ((kind == FAULT_RELAYOUT || kind == FAULT_FULL) && search->phase == PHASE_TRACE);
}

typedef void Work(void *data);

// For a fault that is not one state's.
static Work *remedy_for(FaultKind kind) {
  if (kind == FAULT_RELAYOUT) return restart;
  return kind == FAULT_FULL ? stop_listing : wind_down;
}

bool search_run(Engine *engine, double until) {
  Search *search = (Search *)engine;
  Levels *levels = &search->levels;
  levels->until = until;
  levels->call_end = levels->cx->work + (levels->cx->cancelled ? 0 : WORK_PER_CALL);
  Work *work = search_run_slice;
  while (search->phase != PHASE_DONE) {
    if (plain_try(levels->plain, work, search)) {
      if (work == search_run_slice) break;
      work = search_run_slice;
      continue;
    }
    FaultKind kind = levels->cx->fault.kind;
    bool in_state = is_in_state(search, kind);
    if (gives_up_symmetry(search)) break;
    if (kind == FAULT_INTERNAL) context_reraise(levels->cx);
    if (in_state && (search->phase == PHASE_AUDIT || search->phase >= PHASE_LIVENESS ||
                     work == examine_fault)) {
      search->result.fault = levels->cx->fault;
      if (kind == FAULT_RUN_TIME) disagree(search, &levels->model->step);
      search_end(search, stop_for_fault(kind));
    }
    work = in_state ? examine_fault : remedy_for(kind);
  }
  return search->phase == PHASE_DONE;
}
