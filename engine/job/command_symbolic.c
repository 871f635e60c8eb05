// Chooses and runs the engine of a check, and carries the symbolic one's talk with the host's
// solver.
#include "job/job.h"

enum { DEFAULT_SYMBOLIC_STEPS = 10 };

static void start_symbolic(Job *job, uint32_t least_steps, const char *reason) {
  SearchOptions options = job->options.search;
  if (options.max_steps == NO_LIMIT) options.max_steps = MAX(DEFAULT_SYMBOLIC_STEPS, least_steps);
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

bool job_run_engine(Job *job) {
  if (job->search) return search_run(job->search, job->until);
  return symbolic_run(job->symbolic, job->until);
}

Result *job_result(Job *job) {
  if (job->symbolic) return symbolic_result(job->symbolic);
  return job->search ? search_result(job->search) : simulation_result(job->simulation);
}

const char *statewalk_solver_query(const StatewalkJob *job) {
  return job->stage == STAGE_RUNNING && job->symbolic ? symbolic_query(job->symbolic) : NULL;
}

void statewalk_give_solver_reply(StatewalkJob *job, const char *bytes, size_t size) {
  if (statewalk_solver_query(job)) symbolic_reply(job->symbolic, bytes, size);
}

void statewalk_deny_solver(StatewalkJob *job, const char *reason) {
  if (statewalk_solver_query(job)) symbolic_deny(job->symbolic, reason);
}
