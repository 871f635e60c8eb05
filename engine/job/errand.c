#include "job/errand.h"

#include "base/limits.h"

#include <string.h>

void errand_start(Job *job, Strings args, SpecFiles files) {
  errand_end(job);
  StatewalkHost host = job->host;
  host.colour = false;
  job->errand = statewalk_start((int)args.count, args.items, &host);
  if (!job->errand) context_raise(&job->cx, FAULT_MEMORY, NO_SPAN, "ran out of memory");
  job->errand_files = files;
}

static void supply_file(const Job *job) {
  const char *path = statewalk_wanted_file(job->errand);
  for (uint32_t i = job->errand_files.count; i-- > 0;) {
    const SpecFile *file = &job->errand_files.items[i];
    if (strcmp(file->path, path) != 0) continue;
    statewalk_give_file(job->errand, file->text, strlen(file->text));
    return;
  }
  statewalk_deny_file(job->errand, "it is not among the files that came with it");
}

bool errand_run(Job *job) {
  for (;;) {
    uint32_t session = job->errand->solver_session;
    StatewalkEvent event = statewalk_step(job->errand, job->until - job->cx.now(job->cx.host));
    // An errand that was interrupted has no answer to pass on.
    context_poll(&job->cx);
    job->solver_session += job->errand->solver_session - session;
    if (event != STATEWALK_NEEDS_FILE) return event == STATEWALK_DONE;
    supply_file(job);
  }
}

const Json *errand_json(const Job *job, Arena *arena) {
  const char *output = statewalk_stdout(job->errand);
  if (*output != '{' || strlen(output) > LIMIT_FILE_BYTES) return NULL;
  Sources sources = {.arena = arena};
  return json_read(&sources, sources_add(&sources, "result", output, strlen(output)));
}

const Model *errand_model(const Job *job) {
  return job->errand->plain ? job->errand->plain->rt->model : NULL;
}

void errand_end(Job *job) {
  statewalk_free(job->errand);
  job->errand = NULL;
}
