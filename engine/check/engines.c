// Chooses the engine of a check, and runs it.
#include "command/job.h"

#include "report/summary.h"
#include "search/search.h"
#include "symbolic/symbolic.h"

// Where induction fails, one step tells whether it does so from an initial state.
enum { DEFAULT_STEPS = 10, DEFAULT_INDUCTIVE_STEPS = 1 };

static void start_symbolic(Job *job, uint32_t least_steps, const char *reason) {
  EngineOptions options = job->options.search;
  if (options.max_steps == NO_LIMIT)
    options.max_steps = job->plain->rt->model->inductive ? DEFAULT_INDUCTIVE_STEPS
                                                         : MAX(DEFAULT_STEPS, least_steps);
  job->engine = symbolic_start(job->plain, &options);
  job_result(job)->engine_reason = reason;
}

void job_start_engine(Job *job) {
  if (job->options.engine == ENGINE_SYMBOLIC) {
    start_symbolic(job, 0, NULL);
  } else if (job->plain->rt->model->inductive) {
    start_symbolic(job, 0, "induction needs a solver");
  } else {
    job->engine = search_start(job->plain, &job->options.search);
  }
  job_limit_memory(job);
}

static bool picks_at(const Expr *expr, Span span) {
  if (expr->op == OP_PICK && spans_equal(expr->operands[0]->span, span)) return true;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (picks_at(expr->operands[i], span)) return true;
  }
  return false;
}

// Whether the search ended at a `nondet` whose set cannot be listed.
static bool needs_solver(const Model *model, const Result *result) {
  bool is_stuck = result->stop == STOP_TOO_LARGE || result->stop == STOP_UNSUPPORTED;
  if (!is_stuck || result_verdict(result) != VERDICT_UNDETERMINED) return false;
  for (uint32_t i = 0; i < model->functions.count; i++) {
    if (picks_at(model->functions.items[i]->body, result->fault.span)) return true;
  }
  return false;
}

bool job_run_engine(Job *job) {
  if (!job->engine->run(job->engine, job->until)) return false;
  job_wrap_up(job);
  Result *result = job_result(job);
  if (result->script) job_add_file(job, job->options.out_smt, result->script);
  if (result->symbolic || job->options.engine != ENGINE_AUTO) return true;
  result->engine_reason = "every choice could be listed";
  if (!needs_solver(job->plain->rt->model, result)) return true;
  Diagnostic pick = fault_diagnostic(&job->sources, &result->fault);
  start_symbolic(job, result->levels_covered, diagnostic_line(&job->sources, &pick));
  job->cx.uninterruptible = false;
  job_limit_memory(job);
  return false;
}

Result *job_result(Job *job) { return job->engine->result(job->engine); }
