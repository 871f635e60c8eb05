// Carries the talk between the host's solver and the engine of a job's check, or of its checker's.
#include "command/job.h"

// The engine that the solver works for, or NULL.
static Engine *solver_client(const StatewalkJob *job) {
  if (job->stage != STAGE_RUNNING) return NULL;
  Engine *own = check_solver_client(&job->check);
  return own ? own : checker_solver_client(&job->checker);
}

const char *statewalk_solver_query(const StatewalkJob *job) {
  return solver_client(job) ? engine_query(solver_client(job)) : NULL;
}

unsigned statewalk_solver_session(const StatewalkJob *job) {
  return job->solver_session + job->checker.dropped_queries;
}

void statewalk_give_solver_reply(StatewalkJob *job, const char *bytes, size_t size) {
  if (solver_client(job)) solver_client(job)->take_reply(solver_client(job), bytes, size);
}

void statewalk_deny_solver(StatewalkJob *job, const char *reason) {
  if (!solver_client(job)) return;
  solver_client(job)->lose_solver(solver_client(job), reason);
  job->solver_session++;
}
