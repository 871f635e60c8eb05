// Bounded search. Each depth is settled before the next is unrolled, so what is found is shortest,
// and the questions come in the order in which the explicit search would meet their answers.
#include "symbolic/symbolic_state.h"
#include "trace/replay.h"

static void check_constraints(Symbolic *s);
static void check_properties(Symbolic *s);
static void check_observations(Symbolic *s);

static SymState current_state(const Symbolic *s) {
  return s->run.steps.items[s->proof.depth].state;
}

static void assume(Symbolic *s, Smt fact) {
  if (fact != SMT_TRUE) ARENA_PUSH(s->model->arena, s->facts, fact);
}

static Query query_for(Symbolic *s, Smt goal, const char *topic) {
  unsigned depth = s->proof.depth;
  return (Query){&s->facts, &s->run.quantified, goal, 0,
                 arena_format(s->model->arena, "Is there a run of %u step%s that %s?", depth,
                              depth == 1 ? "" : "s", topic)};
}

void bounded_ask(Symbolic *s, Smt goal, const char *topic, SymbolicStage on_found,
                 SymbolicStage on_none) {
  symbolic_ask(s, query_for(s, goal, topic), on_found, on_none, NULL);
}

static Trace replay(Symbolic *s) {
  return unrolling_replay(&s->run, &s->solver.solution, s->proof.depth);
}

static void found_failing_step(Symbolic *s) {
  Trace trace = s->run.steps.count > 1 ? replay(s) : (Trace){0};
  unrolling_replay_failure(&s->run, &s->solver.solution, trace);
  symbolic_end_in_error(s, trace);
}

static void end_at_bound(Symbolic *s) {
  if (s->model->goals.count > 0 && !s->proof.reason)
    s->proof.reason = "only the explicit engine can settle a goal";
  symbolic_end(s, s->model->inductive && s->proof.reason ? STOP_NOT_INDUCTIVE : STOP_MAX_STEPS);
}

static void deepen(Symbolic *s) {
  const Transition *step = unrolling_step(&s->run, s->proof.depth + 1);
  if (s->proof.depth == s->options.max_steps) {
    end_at_bound(s);
    return;
  }
  assume(s, step->enabled.holds);
  assume(s, smt_not(step->enabled.fails));
  s->proof.depth++;
  s->stage = check_constraints;
}

static void check_step_errors(Symbolic *s) {
  if (symbolic_is_settled(s)) return;
  Smt fails = unrolling_step(&s->run, s->proof.depth + 1)->enabled.fails;
  bounded_ask(s, fails, "cannot take its next step for an error", found_failing_step, deepen);
}

void bounded_cover_depth(Symbolic *s) {
  s->result.levels_covered = s->proof.depth + 1;
  induction_attempt(s, check_step_errors);
}

static Property *open_deadlock(const Symbolic *s) {
  Property *last =
      s->options.deadlock ? &s->result.properties.items[s->result.properties.count - 1] : NULL;
  return last && property_is_open(last) ? last : NULL;
}

typedef struct {
  Plain *plain;
  const Value *state;
  bool is_deadlocked;
} Standstill;

static void look_for_successor(void *data) {
  Standstill *standstill = data;
  standstill->is_deadlocked = state_is_deadlocked(standstill->plain, standstill->state);
}

static void found_deadlock(Symbolic *s) {
  Trace trace = replay(s);
  Standstill standstill = {s->plain, last_state(trace), true};
  if (!plain_try(s->plain, look_for_successor, &standstill))
    symbolic_vouch(s, "that its last state has no successor");
  if (!standstill.is_deadlocked) unrolling_disagree(s->encoder, &s->model->step);
  open_deadlock(s)->trace = trace;
  if (!symbolic_is_settled(s)) s->stage = lasso_search;
}

static void check_deadlock(Symbolic *s) {
  Smt is_stuck = SMT_FALSE;
  if (open_deadlock(s)) {
    Truth enabled = encode_enabled(s->encoder, &s->model->step, current_state(s));
    is_stuck = smt_not(smt_or(s->smts, enabled.holds, enabled.fails));
  }
  bounded_ask(s, is_stuck, "ends in a deadlock", found_deadlock, lasso_search);
}

// Holds where the state breaks the invariant or satisfies the observation.
static Truth encode_finding(Symbolic *s, const Property *property) {
  Truth truth = encode_predicate(s->encoder, property->entry->function, current_state(s), NULL);
  truth.holds ^= property->kind == PROPERTY_INVARIANT;
  return (Truth){truth_holds(s->smts, truth), truth.fails};
}

static bool is_sought_in_states(const Property *property) {
  return property->kind <= PROPERTY_OBSERVATION && property_is_open(property);
}

// Gives the trace to the property if the plain evaluator agrees that it shows it.
static bool offer(Symbolic *s, Property *property, Trace trace) {
  Value value = plain_try_value(s->plain, property->entry->function, last_state(trace));
  if (value == NO_VALUE && s->cx->fault.kind != FAULT_RUN_TIME) context_reraise(s->cx);
  if (value == bool_value(property->kind == PROPERTY_OBSERVATION)) property->trace = trace;
  return property->trace.count > 0;
}

static void found_observation(Symbolic *s) {
  Property *property = &s->result.properties.items[s->cursor - 1];
  if (!offer(s, property, replay(s))) unrolling_disagree(s->encoder, property->entry);
  s->stage = check_observations;
}

static void abandon_observation(Symbolic *s) {
  s->result.properties.items[s->cursor - 1].abandoned = true;
  s->stage = check_observations;
}

static void ask_for_observation(void *data) {
  Symbolic *s = data;
  Smt is_reached = encode_finding(s, &s->result.properties.items[s->cursor - 1]).holds;
  symbolic_ask(s, query_for(s, is_reached, "reaches a declared observation"), found_observation,
               check_observations, abandon_observation);
}

// Those that are only reported must not decide how the check ends.
static void check_observations(Symbolic *s) {
  s->stage = check_deadlock;
  while (s->cursor < s->result.properties.count) {
    Property *property = &s->result.properties.items[s->cursor++];
    if (property->selected || property->abandoned || property->trace.count > 0) continue;
    if (encoder_try(s->encoder, ask_for_observation, s)) return;
    if (!fault_is_repeatable(s->cx->fault.kind)) context_reraise(s->cx);
    property_abandon(property, s->model->sources);
  }
}

static void found_failing_property(Symbolic *s) {
  Trace trace = replay(s);
  for (uint32_t i = 0; i < s->result.properties.count; i++) {
    const Property *property = &s->result.properties.items[i];
    if (!is_sought_in_states(property) ||
        plain_try_value(s->plain, property->entry->function, last_state(trace)))
      continue;
    symbolic_end_in_error(s, trace);
    return;
  }
  unrolling_disagree(s->encoder, &s->model->step);
}

// Of the properties that are still sought.
static Truth encode_any_finding(Symbolic *s) {
  Truth any = {SMT_FALSE, SMT_FALSE};
  for (uint32_t i = 0; i < s->result.properties.count; i++) {
    if (!is_sought_in_states(&s->result.properties.items[i])) continue;
    Truth one = encode_finding(s, &s->result.properties.items[i]);
    any = (Truth){smt_or(s->smts, any.holds, one.holds), smt_or(s->smts, any.fails, one.fails)};
  }
  return any;
}

static void check_property_errors(Symbolic *s) {
  if (symbolic_is_settled(s)) return;
  Truth any = encode_any_finding(s);
  assume(s, smt_not(any.holds)); // which helps with the next depth
  s->cursor = 0;
  bounded_ask(s, any.fails, "ends where a property has no value", found_failing_property,
              check_observations);
}

static void found_property(Symbolic *s) {
  Trace trace = replay(s);
  bool shows_any = false;
  for (uint32_t i = 0; i < s->result.properties.count; i++) {
    Property *property = &s->result.properties.items[i];
    if (is_sought_in_states(property)) shows_any |= offer(s, property, trace);
  }
  if (!shows_any) unrolling_disagree(s->encoder, &s->model->step);
  s->stage = check_properties;
}

static void check_properties(Symbolic *s) {
  bounded_ask(s, encode_any_finding(s).holds, "breaks an invariant or reaches an observation",
              found_property, check_property_errors);
}

// Holds where the state meets them all.
static Truth encode_constraints(Symbolic *s) {
  Truth all = {SMT_TRUE, SMT_FALSE};
  for (uint32_t i = 0; i < s->model->constraints.count; i++) {
    Truth one = encode_predicate(s->encoder, s->model->constraints.items[i].function,
                                 current_state(s), NULL);
    all.fails = smt_or(s->smts, all.fails, smt_and(s->smts, all.holds, one.fails));
    all.holds = smt_and(s->smts, all.holds, truth_holds(s->smts, one));
  }
  return all;
}

static void apply_constraints(Symbolic *s) {
  assume(s, encode_constraints(s).holds);
  s->stage = check_properties;
}

static void found_excluded(Symbolic *s) {
  s->is_cut = true;
  result_note_excluded(&s->result, s->proof.depth);
  s->stage = apply_constraints;
}

static void check_exclusion(Symbolic *s) {
  bounded_ask(s, s->is_cut ? SMT_FALSE : smt_not(encode_constraints(s).holds),
              "leaves the state constraints", found_excluded, apply_constraints);
}

static void found_failing_constraint(Symbolic *s) {
  Trace trace = replay(s);
  for (uint32_t i = 0; i < s->model->constraints.count; i++) {
    if (plain_try_value(s->plain, s->model->constraints.items[i].function, last_state(trace)))
      continue;
    symbolic_end_in_error(s, trace);
    return;
  }
  unrolling_disagree(s->encoder, &s->model->step);
}

static void check_constraints(Symbolic *s) {
  bounded_ask(s, encode_constraints(s).fails, "ends where a state constraint has no value",
              found_failing_constraint, check_exclusion);
}

static void found_initial_state(Symbolic *s) {
  assume(s, s->run.steps.items[0].enabled.holds);
  s->stage = check_constraints;
}

static void found_no_initial_state(Symbolic *s) {
  s->cx->fault = fault_of_no_start(s->model);
  symbolic_end_in_error(s, (Trace){0});
}

static void check_initial_state(Symbolic *s) {
  Smt starts = s->run.steps.items[0].enabled.holds;
  s->stage = found_initial_state;
  if (starts != SMT_TRUE)
    bounded_ask(s, starts, "starts at all", found_initial_state, found_no_initial_state);
}

void bounded_begin(Symbolic *s) {
  bounded_ask(s, unrolling_step(&s->run, 0)->enabled.fails, "cannot start for an error",
              found_failing_step, check_initial_state);
}
