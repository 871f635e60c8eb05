// Sets a search up, and takes it from one phase to the next while nothing goes wrong.
#include "search/search_state.h"

#include "fast/fast.h"
#include "space/reduced_space.h"
#include "value/collector.h"

#include <string.h>

const Value *search_decode(Search *search, StateId id) {
  search->space->decode(search->space, store_get(&search->store, id), search->variables);
  return search->variables;
}

bool search_is_less(Search *search, const Least *least, StateId id) {
  const Value *state = search_decode(search, id);
  if (least->id == NO_STATE) return true;
  for (uint32_t i = 0; i < search->model->variables.count; i++) {
    int order = value_compare(search->plain->values, state[i], least->variables[i]);
    if (order != 0) return order < 0;
  }
  return false;
}

void search_offer(Search *search, Least *least, StateId id) {
  if (!search_is_less(search, least, id)) return;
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

static void flush_within_limit(Batch *batch) {
  Search *search = batch->owner;
  search->fan_out += batch->count;
  flush_to_store(batch);
  if (search->store.overflowed && search->fan_out > most_fan_out(search))
    context_raise(search->cx, FAULT_FULL, NO_SPAN, "reached the limit on states");
}

static void widen_states(Batch *batch) {
  Search *search = batch->owner;
  if (batch->count > 0 && batch->flush != crew_grow_batch) batch->flush(batch);
  // The batch takes its memory first, so that running out leaves both at one width.
  batch_reserve_word(batch);
  store_widen(&search->store);
  spread_states(batch->words, batch->count, batch->width++);
}

void search_start_over(Search *search) {
  crew_dismiss(search);
  store_free(&search->store);
  search->store = store_new(search->cx, 1);
  search->store.limit = search->options.max_states;
  search->store.role = search->space->follow ? MEMORY_OPAQUE : MEMORY_SCANNED;
  search->batch.count = 0;
  search->batch.width = 1;
  search->batch.flush = flush_within_limit;
  search->levels.count = search->excluded.count = search->excluded_count = 0;
  search->level = search->result.depth = search->result.levels_covered = 0;
  search->result.limits = 0;
  search->result.deadlocks = search->result.audited = search->audited = 0;
  memset(search->result.fired, 0, search->model->definitions.count * sizeof(uint64_t));
  for (uint32_t i = 0; i <= search->result.properties.count; i++) {
    search->findings[i].state.id = NO_STATE;
    search->findings[i].path.count = 0;
  }
  search->fan_out = search->cut_fan_out = 0;
  search->failing = NULL;
  search->cut = STOP_PAUSED;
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
  if (fast) return fast;
  search->plain->rt->order_may_show = true;
  return plain_space_new(search->plain, search->probes.items, batch);
}

Space *search_new_space(const Search *search, Runtime *rt, Batch *batch, FastCounters *counters) {
  if (search->options.measures)
    counters->costs = NEW_ARRAY(rt->model->arena, Cost, search->result.cost_owners.count);
  SpaceOrder order = {search, rt, counters};
  return search->symmetry ? reduced_space_new(rt, search->symmetry, batch, make_space, &order)
                          : make_space(&order, batch);
}

void search_end(Search *search, Stop stop) {
  if (search->cut != STOP_PAUSED) search->result.limits |= STOP_BIT(search->cut);
  if (search->store.overflowed && search->store.count >= search->options.max_states &&
      !at_step_bound(search))
    search->result.limits |= STOP_BIT(STOP_MAX_STATES);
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
    search_end(search, STOP_CONSTRAINT);
    return;
  }
  search->space->take_firings(search->space, search->result.fired);
  crew_dismiss(search);
  search->phase = PHASE_AUDIT;
}

void search_begin_level(Search *search) {
  if (search->levels.count == 0) search->levels.items[search->levels.count++] = 0;
  if (search->store.overflowed && search->cut == STOP_PAUSED) search->cut = STOP_MAX_STATES;
  if (search->store.count > search->levels.items[search->levels.count - 1]) {
    search->level = search->levels.count - 1;
    search->levels.items[search->levels.count++] = search->store.count;
    begin_pass(search, PHASE_CHECK);
  } else if (search->cut != STOP_PAUSED) {
    search_end(search, search->cut);
  } else if (search->store.count > 0) {
    finish_exhausted(search);
  } else {
    search->result.fault = fault_of_no_start(search->model);
    search_end(search, STOP_ERROR);
  }
}

static void begin_next_pass(Search *search, Phase last) {
  if (last != PHASE_CHECK) {
    search_begin_level(search);
  } else if (search->cut != STOP_PAUSED) {
    search_end(search, search->cut);
  } else {
    search->result.levels_covered = search->level + 1;
    VEC_RESERVE(search->cx, search->levels, search->levels.count + 1);
    if (search->level == search->options.max_steps) search->store.limit = search->store.count;
    begin_pass(search, PHASE_EXPAND);
  }
}

// After a pass over a level, once its findings have their traces.
static void end_pass(Search *search, Phase pass) {
  Stop found = result_stop(&search->result, search->options.exhaustive, search->options.settle_all);
  if (search->failing) {
    search_end(search, stop_for_fault(search->result.fault.kind));
  } else if (pass == PHASE_LIVENESS) {
    search_end(search, STOP_EXHAUSTED);
  } else if (found != STOP_PAUSED && pass != PHASE_INITIAL) {
    search_end(search, found);
  } else if (order_pass_is_due(search, pass)) {
    search->ordered_pass = pass;
    search->phase = PHASE_ORDER;
    search->cursor = pass == PHASE_INITIAL ? 0 : level_start(search, search->level);
  } else {
    begin_next_pass(search, pass);
  }
}

void search_trace_findings(Search *search) {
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
  result_note_excluded(&search->result, search->level);
}

static void note_deadlock(Search *search, StateId id) {
  search->result.deadlocks++;
  if (seeks_deadlock(search)) search_offer(search, &fault_finding(search)[-1].state, id);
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

void search_note_found(Search *search, uint32_t probe) {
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
        search_note_found(search, probe);
    }
    if (!is_excluded(search, search->cursor)) search->result.depth = search->level;
  }
}

static void expand_states(Search *search, StateId end) {
  Space *space = search->space;
  if (crew_advance(search, end)) return;
  for (; !is_full(search) && search_goes_on(search, end); search->cursor++) {
    search->fan_out = 0;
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
    search_end(search, STOP_EXHAUSTED);
    return;
  }
  labelling_begin(search);
  search->phase = PHASE_LABEL;
}

// The scans for a trace take no longer than the search did, but a replay has no caches, and may.
static void limit_replay(Search *search) {
  enum { GRACE_MILLISECONDS = 3000 };
  Context *cx = search->cx;
  if (search->deadline == 0 || cx->deadline != 0) return;
  double now = cx->now(cx->host);
  cx->deadline = MAX(search->deadline, now) + GRACE_MILLISECONDS;
}

static void collect_values(Search *search) {
  const Tuning *tuning = search->options.tuning;
  if (search->phase != PHASE_LIVENESS)
    search->counters.collections +=
        values_collect(search->plain->values, tuning ? tuning->collect_words : COLLECT_WORDS);
}

void search_run_slice(void *data) {
  Search *search = data;
  do {
    collect_values(search);
    switch (search->phase) {
    case PHASE_INITIAL:
      search->space->initial(search->space);
      flush_to_store(&search->batch);
      end_pass(search, PHASE_INITIAL);
      break;
    case PHASE_ORDER:
      if (order_pass_run(search)) begin_next_pass(search, search->ordered_pass);
      break;
    case PHASE_TRACE:
      if (search->trace_level == 0) limit_replay(search);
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
      search_trace_findings(search);
      break;
    default:
      if (run_pass(search)) search_trace_findings(search);
    }
  } while (search->phase != PHASE_DONE && !should_yield(search));
}

static uint64_t search_state_count(const Search *search) {
  return search->store.count - search->excluded_count;
}

static uint32_t search_depth(const Search *search) {
  bool has_next = search->levels.count > 0 &&
                  search->store.count > search->levels.items[search->levels.count - 1];
  return has_next ? search->levels.count - 1 : search->result.depth;
}

static Result *search_result(Engine *engine) {
  Search *search = (Search *)engine;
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
  bool is_due = search->phase == PHASE_DONE ? search->grown_states != UINT64_MAX
                                            : result->states >= 2 * search->grown_states;
  if (!hit_limit || result->audited > 0) {
    result->growing = (Strings){0};
  } else if (is_due) {
    result->growing = growing_variables(search);
    search->grown_states = search->phase == PHASE_DONE ? UINT64_MAX : result->states;
  }
  if (search->options.suggests_symmetry && !result->symmetric_sets) {
    search->symmetric_sets = symmetry_suggest(search->model);
    result->symmetric_sets = &search->symmetric_sets;
  }
  return result;
}

static Progress search_progress(const Engine *engine) {
  const Search *search = (const Search *)engine;
  return (Progress){COUNTS_STATES, search_state_count(search), search_depth(search)};
}

static void name_cost_owners(Search *search) {
  const Model *model = search->model;
  Strings *names = &search->result.cost_owners;
  for (uint32_t i = 0; i < model->definitions.count; i++)
    ARENA_PUSH(model->arena, *names, model->definitions.items[i]->name);
  ARENA_PUSH(model->arena, *names, model->step.name);
  for (uint32_t i = 0; i < search->probes.count; i++)
    ARENA_PUSH(model->arena, *names, search->probes.items[i].entry->name);
}

Engine *search_start(Plain *plain, const EngineOptions *options) {
  const Model *model = plain->rt->model;
  Arena *arena = model->arena;
  Search *search = NEW(arena, Search);
  *search =
      (Search){.engine = {.run = search_run, .result = search_result, .progress = search_progress},
               .cx = arena->cx,
               .plain = plain,
               .model = model,
               .options = *options,
               .result = {.doubts = &plain->rt->doubts,
                          .counters = &search->counters,
                          .symmetries = model->symmetries},
               .symmetry = symmetry_check(model),
               .deadline = arena->cx->deadline};
  result_add_properties(&search->result, model, options->deadlock);
  for (uint32_t i = 0; i < model->constraints.count; i++)
    ARENA_PUSH(arena, search->probes, (Probe){.entry = &model->constraints.items[i]});
  for (uint32_t i = 0; search->probes.count < probe_count(model); i++) {
    const Property *property = &search->result.properties.items[i];
    ARENA_PUSH(arena, search->probes,
               (Probe){.entry = property->entry, .wanted = property->kind == PROPERTY_OBSERVATION});
  }
  if (options->temporal) labelling_add_probes(search);
  name_cost_owners(search);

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
  search_start_over(search);
  return &search->engine;
}
