// The search and the proof took each set with its least member first. This asks for the same again
// with the solver choosing every order and every member, and lifts the doubt if nothing can fail.
#include "symbolic/symbolic_state.h"

enum { MOST_WORK = 20 * 1000 * 1000 };

// Whether the search says of the property more than a question about states can confirm.
static bool is_beyond_states(const Property *property) {
  return property->selected && property->kind > PROPERTY_OBSERVATION;
}

// Where the state breaks a claim: the proved invariants, or with `all` each that was searched for.
static Smt breaks_claims(Symbolic *s, SymState state, bool all) {
  Smt holds = SMT_TRUE;
  for (uint32_t i = 0; i < s->model->constraints.count; i++)
    holds = smt_and(s->smts, holds, entry_holds(s, &s->model->constraints.items[i], state));
  for (uint32_t i = 0; i < s->model->invariants.count; i++) {
    if (all || s->induction.is_claimed[i])
      holds = smt_and(s->smts, holds, entry_holds(s, &s->model->invariants.items[i], state));
  }
  return smt_not(holds);
}

static Smt fails_from_start(Symbolic *s, Unrolling *run) {
  Smt fails = SMT_FALSE;
  Smt gets_here = SMT_TRUE;
  for (uint32_t depth = 0; depth < s->result.levels_covered; depth++) {
    Transition step = *unrolling_step(run, depth);
    Smt breaks = smt_and(s->smts, step.enabled.holds, breaks_claims(s, step.state, true));
    fails = smt_or(s->smts, fails,
                   smt_and(s->smts, gets_here, smt_or(s->smts, step.enabled.fails, breaks)));
    gets_here = smt_and(s->smts, gets_here, step.enabled.holds);
  }
  return fails;
}

static Smt is_out_of_shape(Symbolic *s, Transition step) {
  Smt fits = SMT_TRUE;
  for (uint32_t i = 0; i < s->model->variables.count; i++)
    fits =
        smt_and(s->smts, fits, shape_fits(s->encoder->syms, s->induction.shapes[i], step.state[i]));
  return smt_and(s->smts, step.enabled.holds, smt_not(fits));
}

// As induction.c asks it, with all that was proved as the hypothesis.
static Smt fails_in_window(Symbolic *s) {
  Unrolling window = {.encoder = s->encoder};
  ARENA_PUSH(s->model->arena, window.steps, s->induction.window.steps.items[0]);
  Transition last = *unrolling_step(&window, s->proof.k);
  Smt assumed = SMT_TRUE;
  for (uint32_t i = 0; i < s->proof.k; i++) {
    Transition step = window.steps.items[i];
    assumed = smt_and(s->smts, assumed, truth_holds(s->smts, step.enabled));
    assumed = smt_and(s->smts, assumed, smt_not(breaks_claims(s, step.state, false)));
    for (uint32_t j = 0; j < i; j++)
      assumed =
          smt_and(s->smts, assumed,
                  smt_not(encode_same_state(s->encoder, window.steps.items[j].state, step.state)));
  }
  Smt breaks = smt_and(s->smts, last.enabled.holds, breaks_claims(s, last.state, false));
  breaks = smt_or(s->smts, breaks, is_out_of_shape(s, window.steps.items[1]));
  return smt_and(s->smts, assumed, smt_or(s->smts, breaks, last.enabled.fails));
}

static void lift_doubt(Symbolic *s) {
  s->plain->rt->doubts.order = s->encoder->open_order = NULL;
  s->plain->rt->doubts.is_order_unsure = false;
  s->stage = vacuity_begin;
}

static void ask(void *data) {
  Symbolic *s = data;
  Unrolling run = {.encoder = s->encoder};
  Smt fails = fails_from_start(s, &run);
  if (s->proof.k > 0) {
    fails = smt_or(s->smts, fails, is_out_of_shape(s, *unrolling_step(&run, 0)));
    fails = smt_or(s->smts, fails, fails_in_window(s));
  }
  symbolic_ask(
      s,
      (Query){
          &s->induction.facts, &s->induction.window.quantified, fails, 0,
          "Can another order of `fold`, or another member of `chooseSome`, break an invariant?"},
      vacuity_begin, lift_doubt, vacuity_begin);
}

void any_order_begin(Symbolic *s) {
  s->stage = vacuity_begin;
  if (!s->plain->rt->doubts.is_order_unsure) return;
  for (uint32_t i = 0; i < s->result.properties.count; i++) {
    if (is_beyond_states(&s->result.properties.items[i])) return;
  }
  Encoder *e = s->encoder;
  e->calls = (Table){0};
  e->takes_any_order = true;
  e->syms->most_work = s->cx->work + MOST_WORK;
  bool is_asked = encoder_try(e, ask, s);
  e->syms->most_work = 0;
  e->takes_any_order = false;
  if (!is_asked && !fault_is_repeatable(s->cx->fault.kind)) context_reraise(s->cx);
}
