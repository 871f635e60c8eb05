// What a host can learn of a job that is still running.
#include "command/job.h"

const StatewalkProgress *statewalk_progress(StatewalkJob *job) {
  Progress made =
      job->check.engine ? job->check.engine->progress(job->check.engine) : (Progress){0};
  job->progress = (StatewalkProgress){
      .states = (double)made.count,
      .depth = made.depth,
      .bytes = (double)job->cx.bytes_used,
      .seconds = (job->cx.now(job->cx.host) - job->started) / 1000,
  };
  if (job->items_total) job->progress.states = job->items_done;
  return &job->progress;
}

static void write_progress_line(void *data) {
  Job *job = data;
  const StatewalkProgress *progress = statewalk_progress(job);
  Progress made = job->check.engine->progress(job->check.engine);
  if (job->series) series_show_progress(job, &job->line);
  if (made.unit == COUNTS_NOTHING) {
    text_format(&job->line, "solving at depth %.0f, %.0f s", progress->depth, progress->seconds);
    return;
  }
  text_count(&job->line, (uint64_t)progress->states, made.unit == COUNTS_STATES ? "state" : "step");
  text_add(&job->line, ", ");
  text_count(&job->line, (uint64_t)(progress->states / MAX(progress->seconds, 0.001)), NULL);
  text_format(&job->line, made.unit == COUNTS_STATES ? " a second, depth %.0f" : " a second",
              progress->depth);
  text_format(&job->line, ", %.0f MB", progress->bytes / MEBIBYTE);
}

static void write_interim(void *data) {
  Job *job = data;
  job_write_result(job, &job->line);
}

// Looking at a search must not disturb it, so the limits are lifted only for the look.
static const char *look_at_search(Job *job, void (*write)(void *data)) {
  size_t limit = job->cx.bytes_limit;
  text_clear(&job->line);
  if (!job->check.engine || job->stage == STAGE_DONE) return "";
  check_lift_limits(&job->check);
  if (!plain_try(job->check.plain, write, job)) text_clear(&job->line);
  job->cx.uninterruptible = false;
  job->cx.bytes_limit = limit;
  return text_string(&job->line);
}

static void write_items_line(void *data) {
  Job *job = data;
  text_clear(&job->line);
  text_format(&job->line, "%u of %u", (unsigned)job->items_done, (unsigned)job->items_total);
}

const char *statewalk_progress_line(StatewalkJob *job) {
  if (job->items_total && context_try(&job->cx, write_items_line, job))
    return text_string(&job->line);
  return look_at_search(job, write_progress_line);
}

const char *statewalk_interim(StatewalkJob *job) { return look_at_search(job, write_interim); }
