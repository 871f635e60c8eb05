// Runs a search's slices, and decides what a fault in one means: a run-time error of the spec, a
// limit that ends the search, or a layout that must change.
#include "search/search_state.h"

// Keeps a run-time error before a limit, and then the one in the least state.
static void note_fault(Search *search, const Entry *entry) {
  Least *least = &fault_finding(search)->state;
  Fault fault = search->cx->fault;
  if (search->failing && fault.kind > search->result.fault.kind) return;
  if (search->failing && fault.kind < search->result.fault.kind) least->id = NO_STATE;
  if (!search_is_less(search, least, search->cursor)) return;
  search_offer(search, least, search->cursor);
  search->failing = entry;
  search->result.fault = fault;
}

_Noreturn static void disagree(Search *search, const Entry *entry) {
  context_raise(search->cx, FAULT_INTERNAL, entry->span,
                "the two evaluators disagree on whether `%s` has a value", entry->name);
}

static bool ignore_successor(void *data, const Value *state) {
  (void)data;
  (void)state;
  return false;
}

static void rerun_action(void *data) {
  Search *search = data;
  bool is_initial = search->phase == PHASE_INITIAL;
  const Entry *action = is_initial ? &search->model->init : &search->model->step;
  plain_successors(search->plain, action, is_initial ? NULL : search_decode(search, search->cursor),
                   &(ActionHooks){.successor = ignore_successor});
  disagree(search, action);
}

// Leaves the plain evaluator's account of the fault in the context.
static void repeat_action_fault(Search *search) {
  plain_try(search->plain, rerun_action, search);
  if (!fault_is_repeatable(search->cx->fault.kind)) context_reraise(search->cx);
}

static void recheck_probe(Search *search) {
  uint32_t index = search->probe - 1;
  uint32_t constraints = search->model->constraints.count;
  const Probe *probe = &search->probes.items[index];
  Value value =
      plain_try_value(search->plain, probe->entry->function, search_decode(search, search->cursor));
  if (value != NO_VALUE) {
    if (value != bool_value(probe->wanted)) disagree(search, probe->entry);
    search_note_found(search, index);
  } else if (probe->entry->selected) {
    note_fault(search, probe->entry);
    if (index < constraints) search->probe = probe_count(search->model);
  } else {
    property_abandon(&search->result.properties.items[index - constraints], search->model->sources);
    search->findings[index - constraints].state.id = NO_STATE;
  }
}

// The first fault in a state sends it to the plain evaluator, and a second is then the spec's.
static void relabel(Search *search) {
  if (search->relabelling != search->cursor) {
    search->relabelling = search->cursor;
    return;
  }
  for (search->level = 0; level_end(search, search->level) <= search->cursor;) search->level++;
  note_fault(search, &search->model->step);
  search->batch.count = 0;
  search_trace_findings(search);
}

// The plain evaluator has the last word on whether there is a fault, and on what it is.
static void examine_fault(void *data) {
  Search *search = data;
  if (search->phase == PHASE_CHECK) {
    recheck_probe(search);
  } else if (search->phase == PHASE_LABEL) {
    relabel(search);
  } else if (search->phase == PHASE_TRACE) {
    backtrack_finish_state(search);
  } else if (search->phase == PHASE_INITIAL) {
    repeat_action_fault(search);
    search->result.fault = search->cx->fault;
    search->store.count = 0;
    search_end(search, stop_for_fault(search->result.fault.kind));
  } else {
    bool is_beaten = search->failing && search->result.fault.kind == FAULT_RUN_TIME &&
                     !search_is_less(search, &fault_finding(search)->state, search->cursor);
    if (!is_beaten) {
      repeat_action_fault(search);
      note_fault(search, &search->model->step);
    }
    search->cursor++;
  }
}

static bool is_past_search(const Search *search) {
  return (search->phase == PHASE_TRACE ? search->after_trace : search->phase) >= PHASE_AUDIT;
}

// Time or memory ran out. What was found before that is still reported.
static void wind_down(void *data) {
  enum { RESERVE_BYTES = 8 << 20 };
  Search *search = data;
  Stop stop = stop_for_fault(search->cx->fault.kind);
  bool is_first = search->cut != STOP_MAX_MEMORY && search->cut != STOP_TIMEOUT;
  if (!is_first || stop == STOP_CANCELLED || is_past_search(search)) {
    search_end(search, stop);
    return;
  }
  if (search->cut != STOP_PAUSED) search->result.limits |= STOP_BIT(search->cut);
  search->cut = stop;
  search->batch.count = 0;
  crew_dismiss(search);
  store_close(&search->store);
  search->cx->bytes_limit += MIN(RESERVE_BYTES, SIZE_MAX - search->cx->bytes_limit);
  if (search->phase == PHASE_INITIAL) {
    search_begin_level(search);
  } else if (search->phase != PHASE_TRACE) {
    search_trace_findings(search);
  }
}

// The limit on states was reached in the middle of `init`, or of one state's successors.
static void stop_listing(void *data) {
  Search *search = data;
  search->cut_fan_out = search->fan_out;
  search->cut_state = search->phase == PHASE_INITIAL ? NO_STATE : search->cursor;
  search->cut = STOP_MAX_STATES;
  if (search->phase == PHASE_INITIAL) {
    search_begin_level(search);
  } else {
    search_trace_findings(search);
  }
}

static void restart(void *data) {
  Search *search = data;
  search_start_over(search);
  search->space->reset(search->space);
}

bool search_run(Engine *engine, double until) {
  Search *search = (Search *)engine;
  search->until = until;
  search->call_end = search->cx->work + (search->cx->cancelled ? 0 : WORK_PER_CALL);
  void (*work)(void *data) = search_run_slice;
  while (search->phase != PHASE_DONE) {
    if (plain_try(search->plain, work, search)) {
      if (work == search_run_slice) break;
      work = search_run_slice;
      continue;
    }
    FaultKind kind = search->cx->fault.kind;
    bool in_state = fault_is_repeatable(kind) || ((kind == FAULT_RELAYOUT || kind == FAULT_FULL) &&
                                                  search->phase == PHASE_TRACE);
    if (kind == FAULT_INTERNAL) context_reraise(search->cx);
    if (in_state && (search->phase == PHASE_AUDIT || search->phase >= PHASE_LIVENESS ||
                     work == examine_fault)) {
      search->result.fault = search->cx->fault;
      if (kind == FAULT_RUN_TIME) disagree(search, &search->model->step);
      search_end(search, stop_for_fault(kind));
    }
    work = in_state ? examine_fault : wind_down;
    if (kind == FAULT_RELAYOUT && !in_state) work = restart;
    if (kind == FAULT_FULL && !in_state) work = stop_listing;
  }
  return search->phase == PHASE_DONE;
}
