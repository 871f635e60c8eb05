// Takes random runs, checks each state of them, and shortens the runs that show something.
#include "simulate/simulation.h"

#include "fast/fast_walker.h"
#include "simulate/shorten.h"
#include "trace/replay.h"
#include "trace/safety.h"

#include <stdio.h>
#include <string.h>

// What a step began with, and so all that is needed to take it again.
typedef struct {
  Random random;
  Value registers;
} Moment;

typedef struct {
  Engine engine;
  Plain *plain;
  const Model *model;
  EngineOptions options;
  FastCounters counters;
  Walker *walker, *plain_walker;
  Entries predicates; // the constraints, the invariants and observations, and then the bounds
  Result result;
  double until;
  bool started;     // some run has had an initial state
  bool has_finding; // of a selected property

  // Of the current run:
  Random random;
  VEC(Moment) moments;             // by step
  Value registers;                 // before the predicate that is being evaluated
  bool has_violated, has_observed; // a selected property
  uint32_t rejected;               // steps in a row that went out of bounds
  const Property *judged;          // whose `safety` is being evaluated, or NULL
  Value *state, *next;
  Words choices, ends; // each step's trail, one after another, and where each ends
  bool *seen;          // by property
  uint32_t predicate;  // being evaluated, or their count during a step
} Simulation;

static Trails current_trails(const Simulation *s) {
  Trails trails = {NEW_ARRAY(s->model->arena, Words, s->ends.count), s->ends.count, s->ends.count};
  for (uint32_t i = 0; i < trails.count; i++) {
    uint32_t start = i > 0 ? s->ends.items[i - 1] : 0;
    if (s->ends.items[i] > start)
      trails.items[i] = (Words){s->choices.items + start, s->ends.items[i] - start, 0};
  }
  return trails;
}

typedef struct {
  Simulation *simulation;
  const Property *property;
} Sought;

static uint32_t first_bound(const Simulation *s) {
  return s->predicates.count - s->model->state_bounds.count;
}

static bool is_allowed(void *data, const Value *before, const Value *state) {
  Simulation *s = ((Sought *)data)->simulation;
  for (uint32_t i = 0; i < s->model->constraints.count; i++) {
    if (!s->plain_walker->holds(s->plain_walker, state, i)) return false;
  }
  // A run may end out of bounds, but not in a deadlock there.
  const Value *left = ((Sought *)data)->property->kind == PROPERTY_DEADLOCK ? state : before;
  for (uint32_t i = first_bound(s); i < s->predicates.count && left; i++) {
    if (!s->plain_walker->holds(s->plain_walker, left, i)) return false;
  }
  return true;
}

static bool shows_property(void *data, const Value *before, const Value *state) {
  const Property *property = ((Sought *)data)->property;
  Plain *plain = ((Sought *)data)->simulation->plain;
  return property->safety ? safety_broken_at(plain, property->safety, before, state) != SAFETY_NONE
                          : state_shows(plain, property, state);
}

typedef struct {
  Plain *plain;
  Trace trace;
} Retracing;

static bool add_step(void *data, const Value *state) {
  Retracing *r = data;
  const Model *model = r->plain->rt->model;
  Step step = step_describe(r->plain, r->plain->state ? &model->step : &model->init, state);
  ARENA_PUSH(model->arena, r->trace, step);
  return true;
}

// The current run. The ways that a step tried in vain may have had effects, which a trail lacks.
static Trace current_trace(const Simulation *s) {
  if (!s->model->effect) return run_replay(s->plain, current_trails(s));
  Runtime *rt = s->plain->rt;
  Value registers = rt->registers;
  Retracing r = {.plain = s->plain};
  for (uint32_t i = 0; i < s->ends.count; i++) {
    Moment moment = s->moments.items[i];
    rt->registers = moment.registers;
    plain_successors(s->plain, i > 0 ? &s->model->step : &s->model->init, last_state(r.trace),
                     &(ActionHooks){.data = &r, .successor = add_step, .random = &moment.random});
  }
  rt->registers = registers;
  return r.trace;
}

static void confirm_finding(Simulation *s, Sought sought, Trace trace) {
  const Value *before = trace.count > 1 ? trace.items[trace.count - 2].state : NULL;
  if (trace.count != s->ends.count || !shows_property(&sought, before, last_state(trace)))
    context_raise(s->plain->rt->cx, FAULT_INTERNAL, NO_SPAN, "a simulated run does not replay");
}

// A deadlock that only the sampled picks suggest is none.
static void note_finding(Simulation *s, Property *property) {
  Sought sought = {s, property};
  if (s->model->effect || s->options.keeps_whole_runs ||
      (s->options.ranks_runs && !property->selected)) {
    bool is_shown = property->kind != PROPERTY_DEADLOCK || state_is_deadlocked(s->plain, s->state);
    if (is_shown) property->trace = current_trace(s);
    if (is_shown && !s->model->effect) confirm_finding(s, sought, property->trace);
    return;
  }
  Trace trace =
      run_shorten(s->plain, current_trails(s), (RunGoal){&sought, shows_property, is_allowed});
  if (trace.count == 0 && property->kind != PROPERTY_DEADLOCK) {
    context_raise(s->plain->rt->cx, FAULT_INTERNAL, property->entry->span,
                  "a simulated run does not replay");
  }
  property->trace = trace;
  if (property->safety) safety_take_trace(s->plain, property, trace);
}

static bool holds(Simulation *s) {
  s->registers = s->plain->rt->registers;
  return s->walker->holds(s->walker, s->state, s->predicate);
}

static void check_safety(Simulation *s) {
  for (uint32_t i = 0; i < s->result.properties.count && s->model->safety.count > 0; i++) {
    Property *property = &s->result.properties.items[i];
    if (!property->safety || property->trace.count > 0) continue;
    s->judged = property;
    property->broken =
        safety_broken_at(s->plain, property->safety, s->ends.count > 1 ? s->next : NULL, s->state);
    if (property->broken) note_finding(s, property);
    s->has_violated |= property->broken != SAFETY_NONE;
    s->judged = NULL;
  }
}

typedef enum { STATE_ALLOWED, STATE_CONSTRAINED, STATE_OUT_OF_BOUNDS } Standing;

static Standing check_state(Simulation *s) {
  uint32_t constraints = s->model->constraints.count;
  for (s->predicate = 0; s->predicate < first_bound(s); s->predicate++) {
    if (s->predicate < constraints) {
      if (!holds(s)) return STATE_CONSTRAINED;
      continue;
    }
    uint32_t index = s->predicate - constraints;
    Property *property = &s->result.properties.items[index];
    bool is_observation = property->kind == PROPERTY_OBSERVATION;
    if (s->seen[index] || property->abandoned ||
        (property->trace.count > 0 && !is_observation && !s->options.ranks_runs))
      continue;
    if (holds(s) != is_observation) continue;
    s->seen[index] = true;
    property->samples++;
    *(is_observation ? &s->has_observed : &s->has_violated) |= property->selected;
    if (property->trace.count == 0) note_finding(s, property);
  }
  check_safety(s);
  for (; s->predicate < s->predicates.count; s->predicate++) {
    if (!holds(s)) return STATE_OUT_OF_BOUNDS;
  }
  return STATE_ALLOWED;
}

static void swap_states(Simulation *s) {
  Value *before = s->state;
  s->state = s->next;
  s->next = before;
}

// Takes the last step back. Returns whether to try another in its place.
static bool reject_step(Simulation *s, Standing standing) {
  enum { MOST_REJECTED = 32 };
  s->ends.count--;
  result_note_excluded(&s->result, s->ends.count);
  s->choices.count = s->ends.count > 0 ? s->ends.items[s->ends.count - 1] : 0;
  swap_states(s);
  return standing == STATE_OUT_OF_BOUNDS && ++s->rejected < MOST_REJECTED;
}

// Returns whether the run goes on.
static bool take_step(Simulation *s) {
  Context *cx = s->plain->rt->cx;
  context_tick(cx);
  s->predicate = s->predicates.count;
  s->moments.count = s->ends.count;
  VEC_PUSH(cx, s->moments, (Moment){s->random, s->plain->rt->registers});
  // For a step that asks how far the simulation is. TLC gives the number of runs as its diameter.
  if (s->model->effect)
    s->plain->rt->statistics = (Statistics){
        .generated = s->result.generated, .diameter = s->result.samples, .runs = s->result.samples};
  if (!s->walker->step(s->walker, s->ends.count > 0 ? s->state : NULL, s->next, &s->random,
                       &s->choices)) {
    Property *last =
        s->options.deadlock ? &s->result.properties.items[s->result.properties.count - 1] : NULL;
    s->result.deadlocks += s->ends.count > 0;
    if (!last || last->trace.count > 0 || s->ends.count == 0) return false;
    note_finding(s, last);
    s->has_violated |= last->trace.count > 0;
    return false;
  }
  s->started = true;
  swap_states(s);
  s->result.generated++;
  s->result.steps += s->ends.count > 0;
  s->result.depth = MAX(s->result.depth, s->ends.count);
  VEC_PUSH(cx, s->ends, s->choices.count);
  Standing standing = check_state(s);
  if (standing != STATE_ALLOWED) return reject_step(s, standing);
  s->rejected = 0;
  if (s->options.ranks_runs && (s->has_violated || s->has_observed)) return false;
  return s->ends.count <= s->options.max_steps;
}

static bool note_start(void *data, const Value *state) {
  (void)state;
  return ((Simulation *)data)->started = true;
}

static void seek_start(void *data) {
  Simulation *s = data;
  plain_successors(s->plain, &s->model->init, NULL,
                   &(ActionHooks){.data = s, .successor = note_start});
}

// No run began. Either there is no initial state, or the samples of a large pick all missed.
static void end_unstarted(Simulation *s) {
  enum { MOST_WORK = 20 * 1000 * 1000 };
  bool has_none = plain_try_within(s->plain, MOST_WORK, seek_start, s) && !s->started;
  s->result.stop = has_none ? STOP_ERROR : STOP_TOO_LARGE;
  s->result.fault = fault_of_no_start(s->model);
  if (has_none) return;
  s->result.fault.kind = FAULT_TOO_LARGE;
  snprintf(s->result.fault.message, sizeof s->result.fault.message,
           "no run found an initial state among the picks that it tried");
}

static bool outranks(const Simulation *s, uint32_t kept) {
  uint32_t length = s->result.kept_traces.items[kept].count;
  if (kept < s->result.kept_violations) return s->has_violated && s->ends.count < length;
  return s->has_violated || s->ends.count > length;
}

static void keep_run(Simulation *s) {
  Result *result = &s->result;
  Traces *kept = &result->kept_traces;
  uint32_t rank = kept->count;
  while (s->options.ranks_runs && rank > 0 && outranks(s, rank - 1)) rank--;
  bool is_finding = s->has_violated || s->has_observed;
  if (!s->has_finding && (is_finding || rank == 0))
    result->run_seed = s->moments.items[0].random.state;
  s->has_finding |= is_finding;
  if (rank >= s->options.kept_traces) return;
  Trace trace = current_trace(s);
  if (kept->count < s->options.kept_traces) ARENA_PUSH(s->model->arena, *kept, trace);
  for (uint32_t i = kept->count - 1; i > rank; i--) kept->items[i] = kept->items[i - 1];
  kept->items[rank] = trace;
  result->kept_violations += s->options.ranks_runs && s->has_violated;
}

static Stop ranked_stop(const Simulation *s) {
  const Result *result = &s->result;
  if (result->stop == STOP_PAUSED) return s->has_observed ? STOP_SAMPLED : STOP_PAUSED;
  bool seeks_more = result->stop == STOP_VIOLATION &&
                    result->kept_violations < s->options.kept_traces &&
                    result->samples < s->options.max_samples;
  return seeks_more ? STOP_PAUSED : result->stop;
}

static void end_run(Simulation *s) {
  if (s->ends.count > 0) keep_run(s);
  uint32_t depth = MAX(s->ends.count, 1) - 1;
  s->result.least_depth = s->result.samples == 0 ? depth : MIN(s->result.least_depth, depth);
  s->result.samples++;
  s->choices.count = s->ends.count = s->rejected = 0;
  memset(s->seen, 0, s->result.properties.count * sizeof *s->seen);
  s->result.stop = result_stop(&s->result, s->options.exhaustive, s->options.settle_all);
  if (s->options.ranks_runs) s->result.stop = ranked_stop(s);
  s->has_violated = s->has_observed = false;
  if (s->result.stop == STOP_PAUSED && s->result.samples >= s->options.max_samples)
    s->result.stop = STOP_SAMPLED;
  if (s->result.stop == STOP_SAMPLED && !s->started) end_unstarted(s);
}

// Returns after a few steps, because V8 optimises a function only between calls.
static void take_steps(Simulation *s) {
  enum { STEPS_PER_CALL = 256 };
  for (uint32_t i = 0; i < STEPS_PER_CALL && s->result.stop == STOP_PAUSED; i++) {
    if (!take_step(s)) end_run(s);
  }
}

static void run_slice(void *data) {
  Simulation *s = data;
  Context *cx = s->plain->rt->cx;
  for (take_steps(s); s->result.stop == STOP_PAUSED && cx->now(cx->host) < s->until; take_steps(s))
    context_poll(cx);
}

// The plain evaluator makes the same choices from the same seed, and says what the fault is.
static void repeat_fault(void *data) {
  Simulation *s = data;
  if (s->predicate < s->predicates.count) {
    s->plain->rt->registers = s->registers;
    s->plain_walker->holds(s->plain_walker, s->state, s->predicate);
  } else {
    Moment moment = s->moments.items[s->ends.count];
    s->plain->rt->registers = moment.registers;
    s->plain_walker->step(s->plain_walker, s->ends.count > 0 ? s->state : NULL, s->next,
                          &moment.random, &s->choices);
  }
  context_raise(s->plain->rt->cx, FAULT_INTERNAL, NO_SPAN,
                "the two evaluators disagree on whether a simulated step has a value");
}

static FaultPlace fault_place(const Simulation *s) {
  if (s->judged) return s->judged->safety->each_step ? IN_STEP_PROPERTY : IN_INVARIANT;
  if (s->predicate == s->predicates.count) return s->ends.count > 0 ? IN_STEP : IN_INIT;
  bool is_property = s->predicate >= s->model->constraints.count && s->predicate < first_bound(s);
  return is_property ? IN_INVARIANT : IN_CONSTRAINT;
}

static bool simulation_run(Engine *engine, double until) {
  Simulation *s = (Simulation *)engine;
  Context *cx = s->plain->rt->cx;
  s->until = until;
  if (plain_try(s->plain, run_slice, s)) return s->result.stop != STOP_PAUSED;
  if (fault_is_repeatable(cx->fault.kind) && !s->judged) plain_try(s->plain, repeat_fault, s);
  if (cx->fault.kind == FAULT_INTERNAL) context_reraise(cx);
  bool is_repeatable = fault_is_repeatable(cx->fault.kind);
  if (is_repeatable && s->predicate < first_bound(s) &&
      !s->predicates.items[s->predicate].selected) {
    property_abandon(&s->result.properties.items[s->predicate - s->model->constraints.count],
                     s->model->sources);
    s->choices.count = s->ends.count = 0; // this run was not checked in full, and does not count
    return false;
  }
  if (!s->has_finding && s->moments.count > 0)
    s->result.run_seed = s->moments.items[0].random.state;
  s->result.fault = cx->fault;
  s->result.fault_place = fault_place(s);
  s->result.stop = stop_for_fault(cx->fault.kind);
  if (is_repeatable) s->result.fault_trace = current_trace(s);
  return true;
}

static Result *simulation_result(Engine *engine) { return &((Simulation *)engine)->result; }

static Progress simulation_progress(const Engine *engine) {
  return (Progress){.unit = COUNTS_STEPS, .count = ((const Simulation *)engine)->result.steps};
}

Engine *simulation_start(Plain *plain, const EngineOptions *options) {
  const Model *model = plain->rt->model;
  Arena *arena = model->arena;
  Simulation *s = NEW(arena, Simulation);
  *s = (Simulation){.engine = {.run = simulation_run,
                               .result = simulation_result,
                               .progress = simulation_progress},
                    .plain = plain,
                    .model = model,
                    .options = *options,
                    .random = {options->seed, false}};
  s->result = (Result){.doubts = &plain->rt->doubts, .is_simulation = true, .seed = options->seed};
  result_add_properties(&s->result, model, options->deadlock);
  for (uint32_t i = 0; i < model->temporal.count; i++)
    report_warning(model->sources, "NOT_SIMULATED", model->temporal.items[i].span,
                   "random runs do not check what `%s` says of endless behaviours",
                   model->temporal.items[i].name)
        ->hint = "use `check`";
  const Entries kinds[] = {model->constraints, model->invariants, model->observations,
                           model->state_bounds};
  for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
    for (uint32_t i = 0; i < kinds[kind].count; i++)
      ARENA_PUSH(arena, s->predicates, kinds[kind].items[i]);
  }
  s->plain_walker = plain_walker_new(plain, s->predicates);
  if (options->tuning && !model->effect && !plain->written)
    s->walker = fast_walker_new(plain->rt, s->predicates, options->tuning, &s->counters);
  if (!s->walker) s->walker = s->plain_walker;
  s->state = NEW_ARRAY(arena, Value, model->variables.count);
  s->next = NEW_ARRAY(arena, Value, model->variables.count);
  s->seen = NEW_ARRAY(arena, bool, s->result.properties.count);
  return &s->engine;
}
