// Induction over a window of k + 1 states, the first of which is any state of the guessed shapes.
//
// The bounded search is the base: it has covered the first k states of every run. The step shows
// that if the claims hold in k different states in a row, then the next step has no error, the
// claims hold after it, and the window's second state has the shapes too. States may be taken to
// differ because a shortest run to anything repeats none. State constraints are claimed as well,
// since a proof may leave no state out.
#include "symbolic/symbolic_state.h"

enum { MOST_K = 4, MOST_UNASKED_WORK = 5 * 1000 * 1000 };

static void ask_step(Symbolic *s);
static void ask_implication(Symbolic *s);

static uint32_t k_of(const Symbolic *s) { return s->proof.depth + 1; }

static SymState state_at(const Symbolic *s, uint32_t index) {
  return s->induction.window.steps.items[index].state;
}

static Smt claims_hold(Symbolic *s, SymState state) {
  Smt all = SMT_TRUE;
  for (uint32_t i = 0; i < s->model->constraints.count; i++)
    all = smt_and(s->smts, all, entry_holds(s, &s->model->constraints.items[i], state));
  for (uint32_t i = 0; i < s->model->invariants.count; i++) {
    if (s->induction.is_claimed[i])
      all = smt_and(s->smts, all, entry_holds(s, &s->model->invariants.items[i], state));
  }
  return all;
}

static void give_up(Symbolic *s, const char *reason) {
  s->induction.is_over = true;
  s->proof.reason = reason;
  s->stage = s->induction.then;
}

static void give_up_unsure(Symbolic *s) {
  give_up(s, "induction was tried, and ran out of its budget");
}

// What the user asked for gets as long as it takes.
static void ask(Symbolic *s, Smt goal, const char *topic, SymbolicStage on_found,
                SymbolicStage on_none) {
  topic = arena_format(s->model->arena, "Induction, from any %u state%s in a row: %s",
                       (unsigned)k_of(s), k_of(s) == 1 ? "" : "s", topic);
  symbolic_ask(s, (Query){&s->induction.facts, &s->induction.window.quantified, goal, 0, topic},
               on_found, on_none, s->model->inductive ? NULL : give_up_unsure);
}

// Replays the window up to `last`, where the plain evaluator must accept the hypothesis at first.
static Trace replay_window(Symbolic *s, uint32_t last) {
  Trace trace = unrolling_replay(&s->induction.window, &s->solver.solution, last);
  if (plain_value(s->plain, s->model->inductive->function, trace.items[0].state) != VALUE_TRUE)
    unrolling_disagree(s->encoder, s->model->inductive);
  return trace;
}

// Records it if the entry is false, or has no value, at the end of the trace.
static bool show_failure(Symbolic *s, Obligation obligation, const Entry *entry, Trace trace) {
  Value value = plain_try_value(s->plain, entry->function, last_state(trace));
  if (value == VALUE_TRUE) return false;
  if (value == NO_VALUE && s->cx->fault.kind != FAULT_RUN_TIME) context_reraise(s->cx);
  if (s->proof.failed != OBLIGATION_NONE) return true;
  s->proof.failed = value == NO_VALUE ? OBLIGATION_NO_ERROR : obligation;
  s->proof.broken = value == NO_VALUE ? NULL : entry;
  s->proof.trace = trace;
  s->proof.error = s->cx->fault;
  return true;
}

static const char *failure_reason(const Symbolic *s) {
  const char *name = s->model->inductive->name;
  const char *advice = "that state may be unreachable: strengthen the hypothesis so as to rule it "
                       "out, or search longer runs for a counterexample";
  if (!s->proof.broken)
    return arena_format(s->model->arena,
                        "a state that satisfies `%s` leads to a run-time error; %s", name, advice);
  if (s->proof.failed == OBLIGATION_IMPLICATION)
    return arena_format(s->model->arena,
                        "`%s` holds, but a state that satisfies it breaks `%s`; %s", name,
                        s->proof.broken->name, advice);
  return arena_format(
      s->model->arena,
      "`%s` is not inductive: a step from a state that satisfies it breaks `%s`; %s", name,
      s->proof.broken->name, advice);
}

static void prove_claims(Symbolic *s) {
  for (uint32_t i = 0; i < s->model->invariants.count; i++)
    s->result.properties.items[i].is_proved |= s->induction.is_claimed[i];
  s->proof.k = k_of(s);
  symbolic_doubt_order(s);
}

static void implication_holds(Symbolic *s) {
  prove_claims(s);
  give_up(s, s->proof.failed ? failure_reason(s) : NULL);
}

static void implication_fails(Symbolic *s) {
  Trace trace = replay_window(s, 0);
  bool has_dropped = false;
  for (uint32_t i = 0; i < s->model->invariants.count; i++) {
    if (!s->induction.is_claimed[i] ||
        !show_failure(s, OBLIGATION_IMPLICATION, &s->model->invariants.items[i], trace))
      continue;
    s->induction.is_claimed[i] = false;
    has_dropped = true;
  }
  if (!has_dropped) unrolling_disagree(s->encoder, s->model->inductive);
  s->stage = ask_implication;
}

static void ask_implication(Symbolic *s) {
  Smt breaks = smt_and(s->smts, s->induction.assumed, smt_not(claims_hold(s, state_at(s, 0))));
  ask(s, breaks, "can the hypothesis hold while an invariant does not?", implication_fails,
      implication_holds);
}

// Claims the invariants that may still hold, and returns whether any of them is open.
static bool claim_invariants(Symbolic *s, const Entry *only) {
  bool has_open = false;
  for (uint32_t i = 0; i < s->model->invariants.count; i++) {
    const Property *property = &s->result.properties.items[i];
    s->induction.is_claimed[i] = property->trace.count == 0 && (!only || property->entry == only);
    has_open |= s->induction.is_claimed[i] && property_is_open(property);
  }
  return has_open;
}

static void shapes_hold(Symbolic *s) {
  prove_claims(s);
  s->proof.reason = NULL;
  s->stage = s->induction.then;
  if (!s->model->inductive) return;
  claim_invariants(s, NULL);
  s->stage = ask_implication;
}

// Where the variable is out of shape: initially, or in the window's second state.
static Smt misfit(Symbolic *s, uint32_t variable) {
  Syms *syms = s->encoder->syms;
  const Shape *shape = s->induction.shapes[variable];
  const Transition *init = &s->run.steps.items[0];
  Smt at_start = smt_and(s->smts, init->enabled.holds,
                         smt_not(shape_fits(syms, shape, init->state[variable])));
  Smt goes_on = smt_and(s->smts, s->induction.assumed,
                        s->induction.window.steps.items[k_of(s)].enabled.holds);
  return smt_or(
      s->smts, at_start,
      smt_and(s->smts, goes_on, smt_not(shape_fits(syms, shape, state_at(s, 1)[variable]))));
}

static void shapes_fail(Symbolic *s) {
  uint32_t variable = 0;
  while (variable + 1 < s->model->variables.count &&
         !solution_holds(&s->solver.solution, misfit(s, variable)))
    variable++;
  give_up(s, problem_message(s->model->arena, s->model->notation, PROBLEM_UNBOUNDED_HYPOTHESIS,
                             s->model->variables.items[variable].short_name,
                             s->model->inductive ? "the hypothesis" : "--inductive-invariant"));
}

static void ask_shapes(Symbolic *s) {
  Smt any = SMT_FALSE;
  for (uint32_t i = 0; i < s->model->variables.count; i++) any = smt_or(s->smts, any, misfit(s, i));
  ask(s, any, "can a variable leave the shape that is assumed for it?", shapes_fail, shapes_hold);
}

static void show_failing_step(Symbolic *s) {
  const Unrolling *window = &s->induction.window;
  if (solution_holds(&s->solver.solution, window->steps.items[1].enabled.fails)) {
    s->proof.trace = replay_window(s, 0);
    unrolling_replay_failure(window, &s->solver.solution, s->proof.trace);
    s->proof.error = s->cx->fault;
    s->proof.failed = OBLIGATION_NO_ERROR;
  } else {
    Trace trace = replay_window(s, 1);
    bool is_shown = show_failure(s, OBLIGATION_STEP, s->model->inductive, trace);
    for (uint32_t i = 0; i < s->model->constraints.count && !is_shown; i++)
      is_shown = show_failure(s, OBLIGATION_STEP, &s->model->constraints.items[i], trace);
    if (!is_shown) unrolling_disagree(s->encoder, s->model->inductive);
  }
  give_up(s, failure_reason(s));
}

// Drops the claims that the step broke, and tries the rest.
static void drop_claims(Symbolic *s) {
  bool has_dropped = false;
  bool has_open = false;
  for (uint32_t i = 0; i < s->model->invariants.count; i++) {
    const Property *property = &s->result.properties.items[i];
    if (!s->induction.is_claimed[i] || property->is_proved) continue;
    s->induction.is_claimed[i] =
        solution_holds(&s->solver.solution, entry_holds(s, property->entry, state_at(s, k_of(s))));
    *(s->induction.is_claimed[i] ? &has_open : &has_dropped) = true;
  }
  s->proof.reason =
      "induction found no proof: --inductive-invariant can offer it a stronger hypothesis";
  s->stage = has_dropped && has_open ? ask_step : s->induction.then;
}

static void encode_step_question(void *data) {
  Symbolic *s = data;
  Induction *induction = &s->induction;
  if (!induction->shapes) {
    induction->shapes = shapes_guess(s->encoder, s->run.steps.items[0].state, s->model->inductive);
    induction->window = (Unrolling){.encoder = s->encoder, .starts_anywhere = true};
    Transition start = {.enabled = {SMT_TRUE, SMT_FALSE},
                        .state = shapes_any_state(s->encoder, induction->shapes)};
    ARENA_PUSH(s->model->arena, induction->window.steps, start);
  }
  Transition last = *unrolling_step(&induction->window, k_of(s));
  induction->assumed = SMT_TRUE;
  for (uint32_t i = 0; i < k_of(s); i++) {
    Smt is_met = truth_holds(s->smts, induction->window.steps.items[i].enabled);
    is_met = smt_and(s->smts, is_met, claims_hold(s, state_at(s, i)));
    for (uint32_t j = 0; j < i; j++)
      is_met = smt_and(s->smts, is_met,
                       smt_not(encode_same_state(s->encoder, state_at(s, j), state_at(s, i))));
    induction->assumed = smt_and(s->smts, induction->assumed, is_met);
  }
  Smt breaks = smt_and(s->smts, last.enabled.holds, smt_not(claims_hold(s, last.state)));
  breaks = smt_and(s->smts, induction->assumed, smt_or(s->smts, breaks, last.enabled.fails));
  for (uint32_t i = 0; i < s->model->variables.count; i++) misfit(s, i); // it may be refused too
  ask(s, breaks, "can the next step fail, or break the hypothesis?",
      s->model->inductive ? show_failing_step : drop_claims, ask_shapes);
}

// What cannot be encoded from any state may still be from the initial ones, so the search goes on.
static void ask_step(Symbolic *s) {
  s->encoder->syms->most_work = s->model->inductive ? 0 : s->cx->work + MOST_UNASKED_WORK;
  bool is_encoded = encoder_try(s->encoder, encode_step_question, s);
  s->encoder->syms->most_work = 0;
  if (is_encoded) return;
  if (!fault_is_repeatable(s->cx->fault.kind)) context_reraise(s->cx);
  Diagnostic fault = fault_diagnostic(s->model->sources, &s->cx->fault);
  give_up(s, arena_format(s->model->arena, "induction is not possible here: %s",
                          diagnostic_line(s->model->sources, &fault)));
}

void induction_attempt(Symbolic *s, SymbolicStage then) {
  Induction *induction = &s->induction;
  s->stage = induction->then = then;
  if (!induction->is_claimed)
    induction->is_claimed = NEW_ARRAY(s->model->arena, bool, s->model->invariants.count);
  if (induction->is_over || k_of(s) > MOST_K || !claim_invariants(s, s->model->inductive)) return;
  s->stage = ask_step;
  if (s->is_cut)
    give_up(s, s->model->bound.digits
                   ? "a step leaves the bound on integers: raise --int-bound"
                   : "a state constraint leaves states out, so there can be no proof");
}
