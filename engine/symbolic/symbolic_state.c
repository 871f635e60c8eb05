// What every stage needs: to ask the solver, and to end the check.
#include "symbolic/symbolic_state.h"

enum { SMALL_BUDGET = 2 * 1000 * 1000 };

static void await_answer(Symbolic *s) {
  SolverAnswer answer = solver_answer(&s->solver);
  if (answer == SOLVER_WAITING) return;
  s->stage = answer == SOLVER_FOUND  ? s->on_found
             : answer == SOLVER_NONE ? s->on_none
                                     : s->on_unsure;
  if (s->stage && answer != SOLVER_BROKEN) return;
  s->proof.reason = s->solver.complaint;
  symbolic_end(s, STOP_SOLVER);
}

void symbolic_ask(Symbolic *s, Query query, SymbolicStage on_found, SymbolicStage on_none,
                  SymbolicStage on_unsure) {
  s->on_found = on_found;
  s->on_none = on_none;
  s->on_unsure = on_unsure;
  s->stage = query.goal == SMT_FALSE ? on_none : await_answer;
  query.budget = on_unsure ? SMALL_BUDGET : 0;
  if (query.goal != SMT_FALSE) solver_ask(&s->solver, query);
}

void symbolic_doubt_order(Symbolic *s) {
  Doubts *doubts = &s->plain->rt->doubts;
  if (doubts->order || !s->encoder->open_order) return;
  doubts->order = s->encoder->open_order;
  doubts->is_order_unsure = true;
}

// Until it is over, what was proved is only claimed, so that whatever cuts it short proves nothing.
static void begin_review(Symbolic *s) {
  for (uint32_t i = 0; i < s->model->invariants.count && s->proof.k > 0; i++) {
    s->induction.is_claimed[i] = s->result.properties.items[i].is_proved;
    s->result.properties.items[i].is_proved = false;
  }
  s->reviewed = s->result.stop;
  s->result.stop = STOP_PAUSED;
  s->stage = s->review;
}

void symbolic_end(Symbolic *s, Stop stop) {
  s->stage = NULL;
  s->solver.awaits_reply = false;
  s->result.stop = stop;
  if (s->reviewed != STOP_PAUSED) return;
  // A trace needs no review: it is replayed.
  if (stop != STOP_VIOLATION && stop != STOP_SETTLED && stop != STOP_ERROR) symbolic_doubt_order(s);
  if (stop == STOP_INDUCTION || stop == STOP_MAX_STEPS || stop == STOP_NOT_INDUCTIVE)
    begin_review(s);
}

void symbolic_end_review(Symbolic *s) {
  for (uint32_t i = 0; i < s->model->invariants.count && s->proof.k > 0; i++)
    s->result.properties.items[i].is_proved = s->induction.is_claimed[i];
  symbolic_end(s, s->reviewed);
}

void symbolic_end_in_error(Symbolic *s, Trace trace) {
  if (s->cx->fault.kind != FAULT_RUN_TIME) context_reraise(s->cx);
  s->result.fault = s->cx->fault;
  s->result.fault_trace = trace;
  symbolic_end(s, STOP_ERROR);
}

bool property_is_open(const Property *property) {
  return property->selected && property->trace.count == 0 && !property->is_proved;
}

bool symbolic_is_settled(Symbolic *s) {
  bool has_open = false;
  Stop stop = STOP_PAUSED;
  for (uint32_t i = 0; i < s->result.properties.count; i++) {
    const Property *property = &s->result.properties.items[i];
    has_open |= property_is_open(property);
    if (!property->selected || property_is_open(property) || stop == STOP_VIOLATION) continue;
    if (result_holds(&s->result, property) == ANSWER_NO) {
      stop = STOP_VIOLATION;
    } else if (stop != STOP_INDUCTION) {
      stop = property->is_proved ? STOP_INDUCTION : STOP_SETTLED;
    }
  }
  bool goes_on = stop != STOP_VIOLATION || s->options.exhaustive || s->options.settle_all;
  if (stop == STOP_PAUSED || (has_open && goes_on)) return false;
  if (stop == STOP_VIOLATION) s->proof.failed = OBLIGATION_NONE;
  s->proof.reason = NULL;
  symbolic_end(s, stop);
  return true;
}

void symbolic_vouch(Symbolic *s, const char *fact) {
  if (s->cx->fault.kind != FAULT_TOO_LARGE && s->cx->fault.kind != FAULT_UNSUPPORTED)
    context_reraise(s->cx);
  report_warning(s->model->sources, "SOLVER_VOUCHES", s->cx->fault.span,
                 "every step of the trace was replayed, but only the solver can tell %s: %s", fact,
                 s->cx->fault.message);
}
