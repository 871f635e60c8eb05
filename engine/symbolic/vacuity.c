// After a proof by induction, the warnings that a search gives from the states that it saw. The
// states here are all that satisfy what was proved, and so take in every reachable one.
#include "symbolic/symbolic_state.h"
#include "trace/warnings.h"

enum { MOST_WORK = 20 * 1000 * 1000 };

static SymState any_state(const Symbolic *s) { return s->induction.window.steps.items[0].state; }

// Where the watched operators are met as the encoder describes. A proof leaves no other failure.
static Smt is_met(Symbolic *s, Watch watch) {
  Encoder *e = s->encoder;
  Smt met = SMT_FALSE;
  e->calls = (Table){0};
  e->watch = watch;
  for (uint32_t i = 0; i < s->model->invariants.count; i++) {
    const Function *invariant = s->model->invariants.items[i].function;
    met = smt_or(s->smts, met, encode_predicate(e, invariant, any_state(s), NULL).fails);
  }
  if (watch.is_division) {
    met = smt_or(s->smts, met, encode_transition(e, &s->model->init, NULL).enabled.fails);
    met = smt_or(s->smts, met, encode_transition(e, &s->model->step, any_state(s)).enabled.fails);
  }
  return met;
}

static void add_event(Symbolic *s, Event event) {
  ARENA_PUSH(s->model->arena, s->vacuity.events, event);
}

static void add_divisions(Symbolic *s, Exprs operators) {
  uint32_t first = 0;
  while (first < operators.count && !is_division(operators.items[first])) first++;
  if (first == operators.count || is_met(s, (Watch){.is_division = true}) == SMT_FALSE) return;
  for (uint32_t i = first; i < operators.count; i++) {
    const Expr *expr = operators.items[i];
    if (is_division(expr))
      add_event(s, (Event){.expr = expr, .where = is_met(s, (Watch){expr, true})});
  }
}

static void add_steps(Symbolic *s) {
  Encoder *e = s->encoder;
  e->calls = (Table){0};
  e->watch = (Watch){0};
  e->fired = NEW_ARRAY(s->model->arena, Smt, s->model->definitions.count);
  Transition step = encode_transition(e, &s->model->step, any_state(s));
  Smt changes = smt_not(encode_same_state(e, any_state(s), step.state));
  add_event(s, (Event){.where = smt_and(s->smts, step.enabled.holds, changes)});
  Definitions actions = step_actions(s->model);
  for (uint32_t i = 0; i < actions.count; i++)
    add_event(
        s, (Event){.action = actions.items[i],
                   .where = smt_and(s->smts, step.enabled.holds, e->fired[actions.items[i]->id])});
  s->vacuity.has_steps = true;
}

static void add_events(void *data) {
  Symbolic *s = data;
  const Model *model = s->model;
  Table seen = {0};
  Exprs operators = {0};
  s->encoder->calls = (Table){0};
  s->vacuity.assumed = SMT_TRUE;
  for (uint32_t i = 0; i < model->invariants.count; i++) {
    const Entry *invariant = &model->invariants.items[i];
    s->vacuity.assumed =
        smt_and(s->smts, s->vacuity.assumed, entry_holds(s, invariant, any_state(s)));
    list_warned_operators(model, invariant->function->body, &seen, &operators);
  }
  uint32_t in_invariants = operators.count;
  list_warned_operators(model, model->init.function->body, &seen, &operators);
  list_warned_operators(model, model->step.function->body, &seen, &operators);
  add_divisions(s, operators);
  for (uint32_t i = 0; i < in_invariants; i++) {
    const Expr *expr = operators.items[i];
    if (expr->op == OP_IMPLIES)
      add_event(s, (Event){.expr = expr, .where = is_met(s, (Watch){expr, false})});
  }
  add_steps(s);
}

// With `is_sure`, an event that has not been seen cannot happen.
static void conclude(Symbolic *s, bool is_sure) {
  const Model *model = s->model;
  uint64_t *fired = NEW_ARRAY(model->arena, uint64_t, model->definitions.count);
  for (uint32_t i = 0; i < s->vacuity.events.count; i++) {
    const Event *event = &s->vacuity.events.items[i];
    bool may_happen = event->is_seen || (!is_sure && event->where != SMT_FALSE);
    if (event->action) {
      fired[event->action->id] = may_happen;
    } else if (!event->expr) {
      if (!may_happen) warn_of_no_steps(model);
    } else if (is_division(event->expr)) {
      if (may_happen) runtime_note(s->plain->rt, event->expr, NOTE_NEGATIVE_DIVISION);
    } else if (!may_happen) {
      warn_of_vacuous_implies(model, event->expr);
    }
  }
  if (s->vacuity.has_steps) warn_of_idle_actions(model, fired);
  symbolic_end_review(s);
}

static void conclude_surely(Symbolic *s) { conclude(s, true); }

static void conclude_unsure(Symbolic *s) {
  report_warning(s->model->sources, "CUT_SHORT", NO_SPAN,
                 "the check of whether the proof is vacuous ran out of its budget");
  conclude(s, false);
}

static void note_seen(Symbolic *s);

static void ask_for_unseen(Symbolic *s) {
  Smt any = SMT_FALSE;
  for (uint32_t i = 0; i < s->vacuity.events.count; i++) {
    const Event *event = &s->vacuity.events.items[i];
    if (!event->is_seen) any = smt_or(s->smts, any, event->where);
  }
  symbolic_ask(
      s,
      (Query){&s->induction.facts, &s->induction.window.quantified,
              smt_and(s->smts, s->vacuity.assumed, any), 0,
              "Can one more action fire, premise hold, or division meet a negative operand?"},
      note_seen, conclude_surely, conclude_unsure);
}

static void note_seen(Symbolic *s) {
  s->stage = conclude_unsure;
  for (uint32_t i = 0; i < s->vacuity.events.count; i++) {
    Event *event = &s->vacuity.events.items[i];
    if (event->is_seen || !solution_holds(&s->solver.solution, event->where)) continue;
    event->is_seen = true;
    s->stage = ask_for_unseen;
  }
}

void vacuity_begin(Symbolic *s) {
  if (s->reviewed != STOP_INDUCTION) {
    symbolic_end_review(s);
    return;
  }
  Encoder *e = s->encoder;
  e->syms->most_work = s->cx->work + MOST_WORK;
  bool is_whole = encoder_try(e, add_events, s);
  e->syms->most_work = 0;
  if (!is_whole && !fault_is_repeatable(s->cx->fault.kind)) context_reraise(s->cx);
  if (!is_whole)
    report_warning(s->model->sources, "CUT_SHORT", NO_SPAN,
                   "left out some checks of whether the proof is vacuous: %s",
                   s->cx->fault.message);
  s->stage = ask_for_unseen;
}
