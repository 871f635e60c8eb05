// Chooses the engine of a check, and runs it.
#include "command/job.h"

#include "report/summary.h"

// Where induction fails, one step tells whether it does so from an initial state.
enum { DEFAULT_STEPS = 10, DEFAULT_INDUCTIVE_STEPS = 1 };

static void start_symbolic(Job *job, uint32_t least_steps, const char *reason) {
  SearchOptions options = job->options.search;
  if (options.max_steps == NO_LIMIT)
    options.max_steps = job->plain->rt->model->inductive ? DEFAULT_INDUCTIVE_STEPS
                                                         : MAX(DEFAULT_STEPS, least_steps);
  job->symbolic = symbolic_new(job->plain, options, job->options.out_smt != NULL);
  job->search = NULL;
  symbolic_result(job->symbolic)->engine_reason = reason;
}

void job_start_engine(Job *job) {
  if (job->options.engine == ENGINE_SYMBOLIC) {
    start_symbolic(job, 0, NULL);
  } else if (job->plain->rt->model->inductive) {
    start_symbolic(job, 0, "induction needs a solver");
  } else {
    job->search = search_new(job->plain, job->options.search);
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

static bool run_search(Job *job) {
  if (!search_run(job->search, job->until)) return false;
  if (job->options.engine != ENGINE_AUTO) return true;
  job_wrap_up(job);
  Result *result = search_result(job->search);
  result->engine_reason = "every choice could be listed";
  if (!needs_solver(job->plain->rt->model, result)) return true;
  Diagnostic pick = fault_diagnostic(&job->sources, &result->fault);
  start_symbolic(job, result->levels_covered, diagnostic_line(&job->sources, &pick));
  job->cx.uninterruptible = false;
  job_limit_memory(job);
  return false;
}

bool job_run_engine(Job *job) {
  if (job->search ? !run_search(job) : !symbolic_run(job->symbolic, job->until)) return false;
  job_wrap_up(job);
  if (job->symbolic && job->options.out_smt)
    job_add_file(job, job->options.out_smt, symbolic_script(job->symbolic));
  return true;
}

Result *job_result(Job *job) {
  if (job->symbolic) return symbolic_result(job->symbolic);
  return job->search ? search_result(job->search) : simulation_result(job->simulation);
}
