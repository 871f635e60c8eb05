// Runs the stages, and turns whatever stops them into a result.
#include "symbolic/symbolic.h"

#include "symbolic/symbolic_state.h"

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
                  .review = any_order_begin,
                  .run = {.encoder = encoder}};
  solver_init(&s->solver, s->smts, options->keeps_script ? &s->log : NULL);
  result_add_properties(&s->result, model, options->deadlock);
  return &s->engine;
}
