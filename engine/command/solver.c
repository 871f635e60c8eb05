// Carries the talk between the host's solver and the symbolic engine of a job, or of its errand.
#include "command/job.h"

// The engine that the solver works for, or NULL.
static Engine *asker(const StatewalkJob *job) {
  if (job->stage != STAGE_RUNNING) return NULL;
  if (job->errand) return asker(job->errand);
  return job->engine && engine_query(job->engine) ? job->engine : NULL;
}

const char *statewalk_solver_query(const StatewalkJob *job) {
  return asker(job) ? engine_query(asker(job)) : NULL;
}

unsigned statewalk_solver_session(const StatewalkJob *job) { return job->solver_session; }

void statewalk_give_solver_reply(StatewalkJob *job, const char *bytes, size_t size) {
  if (asker(job)) asker(job)->take_reply(asker(job), bytes, size);
}

void statewalk_deny_solver(StatewalkJob *job, const char *reason) {
  if (!asker(job)) return;
  asker(job)->lose_solver(asker(job), reason);
  job->solver_session++;
}
