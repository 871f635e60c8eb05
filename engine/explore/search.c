#include "explore/search_state.h"

#include "eval/collector.h"
#include "eval/fast/fast.h"
#include "eval/symmetry/reduced_space.h"

#include <string.h>

const Value *search_decode(Search *search, StateId id) {
  search->space->decode(search->space, store_get(&search->store, id), search->variables);
  return search->variables;
}

static bool is_less(Search *search, const Least *least, StateId id) {
  const Value *state = search_decode(search, id);
  if (least->id == NO_STATE) return true;
  for (uint32_t i = 0; i < search->model->variables.count; i++) {
    int order = value_compare(search->plain->values, state[i], least->variables[i]);
    if (order != 0) return order < 0;
  }
  return false;
}

void search_offer(Search *search, Least *least, StateId id) {
  if (!is_less(search, least, id)) return;
  least->id = id;
  memcpy(least->variables, search->variables, search->model->variables.count * sizeof(Value));
}

// Whether the slice's time is up. Raises a fault if the job's is, or if it is cancelled.
static bool should_yield(Search *search) {
  if (search->cx->work < search->call_end && search->phase != PHASE_AUDIT) return false;
  search->call_end = search->cx->work + WORK_PER_CALL;
  context_poll(search->cx);
  return search->cx->now(search->cx->host) >= search->until;
}

static void flush_to_store(Batch *batch) {
  Search *search = batch->owner;
  uint32_t count = batch->count;
  batch->count = 0;
  store_add(&search->store, batch->words, count);
}

static void widen_states(Batch *batch) {
  Search *search = batch->owner;
  if (batch->count > 0 && batch->flush != batch_grow) batch->flush(batch);
  // The batch takes its memory first, so that running out leaves both at one width.
  batch_reserve_word(batch);
  store_widen(&search->store);
  spread_states(batch->words, batch->count, batch->width++);
}

static void start_over(Search *search) {
  crew_dismiss(search);
  store_free(&search->store);
  search->store = store_new(search->cx, 1);
  search->store.limit = search->options.max_states;
  search->store.role = search->space->follow ? MEMORY_OPAQUE : MEMORY_SCANNED;
  search->batch.count = 0;
  search->batch.width = 1;
  search->batch.flush = flush_to_store;
  search->levels.count = search->excluded.count = search->excluded_count = 0;
  search->level = search->result.depth = search->result.levels_covered = 0;
  search->result.deadlocks = search->result.audited = search->audited = 0;
  memset(search->result.fired, 0, search->model->definitions.count * sizeof(uint64_t));
  for (uint32_t i = 0; i <= search->result.properties.count; i++)
    search->findings[i].state.id = NO_STATE;
  search->failing = NULL;
  search->phase = PHASE_INITIAL;
}

typedef struct {
  const Search *search;
  Runtime *rt;
  FastCounters *counters;
} SpaceOrder;

static Space *make_space(void *data, Batch *batch) {
  const SpaceOrder *order = data;
  const Search *search = order->search;
  const Tuning *tuning = search->options.tuning;
  Space *fast = tuning ? fast_space_new(order->rt, search->probes.items, search->probes.count,
                                        batch, tuning, order->counters)
                       : NULL;
  return fast ? fast : plain_space_new(search->plain, search->probes.items, batch);
}

Space *search_new_space(const Search *search, Runtime *rt, Batch *batch, FastCounters *counters) {
  if (search->options.measures)
    counters->costs = NEW_ARRAY(rt->model->arena, Cost, search_payer_count(search));
  SpaceOrder order = {search, rt, counters};
  return search->symmetry ? reduced_space_new(rt, search->symmetry, batch, make_space, &order)
                          : make_space(&order, batch);
}

Search *search_new(Plain *plain, SearchOptions options) {
  const Model *model = plain->rt->model;
  Arena *arena = model->arena;
  Search *search = NEW(arena, Search);
  *search = (Search){.cx = arena->cx,
                     .plain = plain,
                     .model = model,
                     .options = options,
                     .symmetry = symmetry_check(model),
                     .deadline = arena->cx->deadline};
  result_add_properties(&search->result, model, options.deadlock);
  for (uint32_t i = 0; i < model->constraints.count; i++)
    ARENA_PUSH(arena, search->probes, (Probe){.entry = &model->constraints.items[i]});
  for (uint32_t i = 0; search->probes.count < probe_count(model); i++) {
    const Property *property = &search->result.properties.items[i];
    ARENA_PUSH(arena, search->probes,
               (Probe){.entry = property->entry, .wanted = property->kind == PROPERTY_OBSERVATION});
  }
  if (options.temporal) labelling_add_probes(search);

  search->result.fired = NEW_ARRAY(arena, uint64_t, model->definitions.count);
  search->variables = NEW_ARRAY(arena, Value, model->variables.count);
  search->findings = NEW_ARRAY(arena, Finding, search->result.properties.count + 1);
  for (uint32_t i = 0; i <= search->result.properties.count; i++) {
    search->findings[i].state.variables = NEW_ARRAY(arena, Value, model->variables.count);
    search->findings[i].predecessor.variables = NEW_ARRAY(arena, Value, model->variables.count);
  }
  search->batch = batch_new(search->cx, MEMORY_SCANNED);
  search->batch.owner = search;
  search->batch.widen = widen_states;
  VEC_RESERVE(search->cx, search->levels, 2);
  search->space = search_new_space(search, plain->rt, &search->batch, &search->counters);
  start_over(search);
  return search;
}

static void end_search(Search *search, Stop stop) {
  search->result.stop = stop;
  search->phase = PHASE_DONE;
}

static void begin_pass(Search *search, Phase phase) {
  search->phase = phase;
  search->cursor = level_start(search, search->level);
  search->probe = 0;
}

static void finish_exhausted(Search *search) {
  if (search->excluded_count > 0) {
    end_search(search, STOP_CONSTRAINT);
    return;
  }
  search->space->take_firings(search->space, search->result.fired);
  crew_dismiss(search);
  search->phase = PHASE_AUDIT;
}

// The states added since the newest level ended become the next one.
static void begin_level(Search *search) {
  if (search->levels.count == 0) search->levels.items[search->levels.count++] = 0;
  if (search->store.overflowed && search->cut == STOP_PAUSED) search->cut = STOP_MAX_STATES;
  if (search->store.count > search->levels.items[search->levels.count - 1]) {
    search->level = search->levels.count - 1;
    search->levels.items[search->levels.count++] = search->store.count;
    begin_pass(search, PHASE_CHECK);
  } else if (search->cut != STOP_PAUSED) {
    end_search(search, search->cut);
  } else if (search->store.count > 0) {
    finish_exhausted(search);
  } else {
    search->result.fault = fault_of_no_start(search->model);
    end_search(search, STOP_ERROR);
  }
}

// After a pass over a level, once its findings have their traces.
static void end_pass(Search *search, Phase pass) {
  Stop found = result_stop(&search->result, search->options.exhaustive, search->options.settle_all);
  if (search->failing) {
    end_search(search, stop_for_fault(search->result.fault.kind));
  } else if (pass == PHASE_LIVENESS) {
    end_search(search, STOP_EXHAUSTED);
  } else if (found != STOP_PAUSED) {
    end_search(search, found);
  } else if (pass == PHASE_EXPAND) {
    begin_level(search);
  } else if (search->cut != STOP_PAUSED) {
    end_search(search, search->cut);
  } else {
    search->result.levels_covered = search->level + 1;
    VEC_RESERVE(search->cx, search->levels, search->levels.count + 1);
    if (search->level == search->options.max_steps) search->store.limit = search->store.count;
    begin_pass(search, PHASE_EXPAND);
  }
}

static void trace_findings(Search *search) {
  search->after_trace = search->phase;
  if (backtrack_begin(search)) {
    search->phase = PHASE_TRACE;
    search->cx->deadline = 0; // a violation in hand is worth more than the time limit
  } else {
    end_pass(search, search->phase);
  }
}

static void exclude(Search *search, StateId id) {
  while (search->excluded.count <= id / 32) VEC_PUSH(search->cx, search->excluded, 0);
  search->excluded.items[id / 32] |= 1U << id % 32;
  search->excluded_count++;
  if (search->result.excluded_depth == 0) search->result.excluded_depth = search->level;
}

static void note_deadlock(Search *search, StateId id) {
  const Result *result = &search->result;
  search->result.deadlocks++;
  if (search->options.deadlock &&
      result->properties.items[result->properties.count - 1].trace.count == 0)
    search_offer(search, &fault_finding(search)[-1].state, id);
}

void search_take_mark(Search *search, StateId id, uint32_t what) {
  uint32_t constraints = search->model->constraints.count;
  if (search->phase == PHASE_TRACE) {
    search_offer(search, &search->findings[what].predecessor, id);
  } else if (search->phase == PHASE_EXPAND) {
    note_deadlock(search, id);
  } else if (what < constraints) {
    exclude(search, id);
  } else {
    search_offer(search, &search->findings[what - constraints].state, id);
  }
}

static void note_found(Search *search, uint32_t probe) {
  search_take_mark(search, search->cursor, probe);
  if (probe < search->model->constraints.count) search->probe = probe_count(search->model);
}

static void check_states(Search *search, StateId end) {
  Space *space = search->space;
  uint32_t probes = probe_count(search->model);
  StateId first = search->cursor;
  uint32_t excluded = search->excluded_count;
  if (crew_advance(search, end)) {
    if (search->cursor - first > search->excluded_count - excluded)
      search->result.depth = search->level;
    return;
  }
  for (; search_goes_on(search, end); search->cursor++, search->probe = 0) {
    const uint32_t *state = store_get(&search->store, search->cursor);
    while (search->probe < probes) {
      uint32_t probe = search->probe++;
      if (!is_settled(search, probe) && space->finds(space, state, probe))
        note_found(search, probe);
    }
    if (!is_excluded(search, search->cursor)) search->result.depth = search->level;
  }
}

static void expand_states(Search *search, StateId end) {
  Space *space = search->space;
  if (crew_advance(search, end)) return;
  for (; !is_full(search) && search_goes_on(search, end); search->cursor++) {
    if (!is_excluded(search, search->cursor) &&
        !space->expand(space, store_get(&search->store, search->cursor)))
      note_deadlock(search, search->cursor);
    // So that the pass stops at the very state that passes the limit.
    if (search->batch.count > search->store.limit - search->store.count)
      flush_to_store(&search->batch);
  }
}

// Returns whether the pass is over.
static bool run_pass(Search *search) {
  StateId end = level_end(search, search->level);
  if (search->phase == PHASE_CHECK) {
    check_states(search, end);
    return search->cursor == end;
  }
  expand_states(search, end);
  bool is_over = search->cursor == end || is_full(search);
  if (is_over) flush_to_store(&search->batch);
  if (search->store.overflowed && at_step_bound(search)) search->cut = STOP_MAX_STEPS;
  return is_over;
}

static void finish_audit(Search *search) {
  if (!search->options.temporal) {
    end_search(search, STOP_EXHAUSTED);
    return;
  }
  labelling_begin(search);
  search->phase = PHASE_LABEL;
}

static void collect_values(Search *search) {
  const Tuning *tuning = search->options.tuning;
  if (search->phase != PHASE_LIVENESS)
    search->counters.collections +=
        values_collect(search->plain->values, tuning ? tuning->collect_words : COLLECT_WORDS);
}

static void run_slice(void *data) {
  Search *search = data;
  do {
    collect_values(search);
    switch (search->phase) {
    case PHASE_INITIAL:
      search->space->initial(search->space);
      flush_to_store(&search->batch);
      begin_level(search);
      break;
    case PHASE_TRACE:
      if (!backtrack_run(search)) break;
      search->cx->deadline = search->deadline;
      search->phase = search->after_trace;
      end_pass(search, search->phase);
      break;
    case PHASE_AUDIT:
      if (audit_run(search)) finish_audit(search);
      break;
    case PHASE_LABEL:
      if (labelling_run(search)) search->phase = PHASE_LIVENESS;
      break;
    case PHASE_LIVENESS:
      liveness_check(search);
      trace_findings(search);
      break;
    default:
      if (run_pass(search)) trace_findings(search);
    }
  } while (search->phase != PHASE_DONE && !should_yield(search));
}

// Keeps a run-time error before a limit, and then the one in the least state.
static void note_fault(Search *search, const Entry *entry) {
  Least *least = &fault_finding(search)->state;
  Fault fault = search->cx->fault;
  if (search->failing && fault.kind > search->result.fault.kind) return;
  if (search->failing && fault.kind < search->result.fault.kind) least->id = NO_STATE;
  if (!is_less(search, least, search->cursor)) return;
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
    note_found(search, index);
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
  trace_findings(search);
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
    end_search(search, stop_for_fault(search->result.fault.kind));
  } else {
    bool is_beaten = search->failing && search->result.fault.kind == FAULT_RUN_TIME &&
                     !is_less(search, &fault_finding(search)->state, search->cursor);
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
    end_search(search, stop);
    return;
  }
  search->cut = stop;
  search->batch.count = 0;
  crew_dismiss(search);
  store_close(&search->store);
  search->cx->bytes_limit += MIN(RESERVE_BYTES, SIZE_MAX - search->cx->bytes_limit);
  if (search->phase == PHASE_INITIAL) {
    begin_level(search);
  } else if (search->phase != PHASE_TRACE) {
    trace_findings(search);
  }
}

static void restart(void *data) {
  Search *search = data;
  start_over(search);
  search->space->reset(search->space);
}

bool search_run(Search *search, double until) {
  search->until = until;
  search->call_end = search->cx->work + (search->cx->cancelled ? 0 : WORK_PER_CALL);
  void (*work)(void *data) = run_slice;
  while (search->phase != PHASE_DONE) {
    if (plain_try(search->plain, work, search)) {
      if (work == run_slice) break;
      work = run_slice;
      continue;
    }
    FaultKind kind = search->cx->fault.kind;
    bool in_state =
        fault_is_repeatable(kind) || (kind == FAULT_RELAYOUT && search->phase == PHASE_TRACE);
    if (kind == FAULT_INTERNAL) context_reraise(search->cx);
    if (in_state && (search->phase == PHASE_AUDIT || search->phase == PHASE_LIVENESS ||
                     work == examine_fault)) {
      search->result.fault = search->cx->fault;
      if (kind == FAULT_RUN_TIME) disagree(search, &search->model->step);
      end_search(search, stop_for_fault(kind));
    }
    work = in_state ? examine_fault : wind_down;
    if (kind == FAULT_RELAYOUT && !in_state) work = restart;
  }
  return search->phase == PHASE_DONE;
}

uint64_t search_state_count(const Search *search) {
  return search->store.count - search->excluded_count;
}

uint32_t search_depth(const Search *search) {
  bool has_next = search->levels.count > 0 &&
                  search->store.count > search->levels.items[search->levels.count - 1];
  return has_next ? search->levels.count - 1 : search->result.depth;
}

const FastCounters *search_counters(const Search *search) { return &search->counters; }

uint32_t search_payer_count(const Search *search) {
  return search->model->definitions.count + 1 + search->probes.count;
}

const char *search_payer_name(const Search *search, uint32_t payer) {
  const Model *model = search->model;
  if (payer < model->definitions.count) return model->definitions.items[payer]->name;
  uint32_t program = payer - model->definitions.count;
  return program == 0 ? model->step.name : search->probes.items[program - 1].entry->name;
}

Strings search_symmetric_sets(Search *search) {
  if (!search->has_suggested) search->symmetric_sets = symmetry_suggest(search->model);
  search->has_suggested = true;
  return search->symmetric_sets;
}

Result *search_result(Search *search) {
  Result *result = &search->result;
  result->states = search_state_count(search);
  if (search->phase == PHASE_DONE) result->depth = search_depth(search);
  if (search->phase != PHASE_TRACE && result->audited == 0)
    search->space->take_firings(search->space, result->fired);
  result->level_sizes.count = 0;
  for (uint32_t i = 0; i + 1 < search->levels.count && i < MOST_LEVEL_SIZES; i++) {
    VEC_PUSH(search->cx, result->level_sizes, level_end(search, i) - level_start(search, i));
  }
  bool hit_limit = result->stop == STOP_PAUSED ||
                   (result->stop >= STOP_MAX_STEPS && result->stop <= STOP_CANCELLED);
  result->growing = hit_limit && result->audited == 0 ? growing_variables(search) : (Strings){0};
  return result;
}
