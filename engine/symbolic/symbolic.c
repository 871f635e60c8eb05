// Runs the stages, and turns whatever stops them into a result.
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

// Until it is over, what was proved is only claimed, so that whatever cuts it short proves nothing.
static void begin_review(Symbolic *s) {
  for (uint32_t i = 0; i < s->model->invariants.count && s->proof.k > 0; i++) {
    s->induction.is_claimed[i] = s->result.properties.items[i].is_proved;
    s->result.properties.items[i].is_proved = false;
  }
  s->reviewed = s->result.stop;
  s->result.stop = STOP_PAUSED;
  s->stage = any_order_begin;
}

void symbolic_end(Symbolic *s, Stop stop) {
  s->stage = NULL;
  s->solver.awaits_reply = false;
  s->result.stop = stop;
  if (s->reviewed != STOP_PAUSED) return;
  // A trace needs no review: it is replayed.
  if (stop != STOP_VIOLATION && stop != STOP_SETTLED && stop != STOP_ERROR) any_order_doubt(s);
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

static void run_stage(void *data) {
  Symbolic *s = data;
  context_poll(s->cx);
  s->stage(s);
}

static bool symbolic_run(Engine *engine, double until) {
  Symbolic *s = (Symbolic *)engine;
  while (s->stage) {
    if (!encoder_try(s->encoder, run_stage, s)) {
      if (s->cx->fault.kind == FAULT_INTERNAL) context_reraise(s->cx);
      s->result.fault = s->cx->fault;
      s->proof.reason = NULL;
      // A run-time error counts only with the trace that reaches it.
      if (s->cx->fault.kind == FAULT_RUN_TIME) s->result.fault.kind = FAULT_UNSUPPORTED;
      symbolic_end(s, stop_for_fault(s->result.fault.kind));
    }
    if (s->solver.awaits_reply || s->cx->now(s->cx->host) >= until) break;
  }
  return !s->stage;
}

static Result *symbolic_result(Engine *engine) {
  Symbolic *s = (Symbolic *)engine;
  if (s->options.keeps_script) s->result.script = text_string(&s->log);
  return &s->result;
}

static Progress symbolic_progress(const Engine *engine) {
  return (Progress){.unit = COUNTS_NOTHING, .depth = ((const Symbolic *)engine)->proof.depth};
}

static const char *symbolic_query(const Engine *engine) {
  const Solver *solver = &((const Symbolic *)engine)->solver;
  return solver->awaits_reply ? text_string(&solver->script.text) : NULL;
}

static void take_reply(Engine *engine, const char *bytes, size_t size) {
  solver_take_reply(&((Symbolic *)engine)->solver, bytes, size);
}

static void lose_solver(Engine *engine, const char *reason) {
  solver_lose(&((Symbolic *)engine)->solver, reason);
}

Engine *symbolic_start(Plain *plain, const EngineOptions *options) {
  const Model *model = plain->rt->model;
  Symbolic *s = NEW(model->arena, Symbolic);
  Encoder *encoder = encoder_new(plain, options->tuning != NULL);
  *s = (Symbolic){.engine = {symbolic_run, symbolic_result, symbolic_progress, symbolic_query,
                             take_reply, lose_solver},
                  .cx = plain->rt->cx,
                  .plain = plain,
                  .model = model,
                  .options = *options,
                  .encoder = encoder,
                  .smts = encoder->syms->smts,
                  .log = {.cx = plain->rt->cx},
                  .result = {.doubts = &plain->rt->doubts, .symbolic = &s->proof},
                  .proof = {.max_steps = options->max_steps},
                  .stage = bounded_begin,
                  .run = {.encoder = encoder}};
  solver_init(&s->solver, s->smts, options->keeps_script ? &s->log : NULL);
  result_add_properties(&s->result, model, options->deadlock);
  return &s->engine;
}
