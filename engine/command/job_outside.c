// Serves what a spec asks of the world while it is checked (eval/outside.h): its environment, the
// files that it reads and writes, and its printing.
#include "command/job.h"

#include "base/edition.h"
#include "base/limits.h"

#include <string.h>

typedef struct {
  Job *job;
  const char *entry;
} GivenVariable;

static void keep_variable(void *data) {
  const GivenVariable *given = data;
  Job *job = given->job;
  ARENA_PUSH(&job->arena, job->environment,
             arena_string(&job->arena, given->entry, strlen(given->entry)));
}

void statewalk_give_environment(StatewalkJob *job, const char *entry) {
  full_edition_only();
  if (job->stage == STAGE_OPTIONS && strchr(entry, '='))
    job_guard(job, keep_variable, &(GivenVariable){job, entry});
}

// A name alone passes on the host's variable, if it has one.
static void add_variable(Job *job, const char *setting) {
  size_t length = strcspn(setting, "=");
  if (length == 0)
    usage_refuse(&job->sources, "such as --env TRACE=log.ndjson", "--env needs a variable's name");
  if (setting[length]) ARENA_PUSH(&job->arena, job->outside.environment, setting);
  for (uint32_t i = 0; i < job->environment.count && !setting[length]; i++) {
    const char *entry = job->environment.items[i];
    if (strncmp(entry, setting, length) == 0 && entry[length] == '=')
      ARENA_PUSH(&job->arena, job->outside.environment, entry);
  }
}

static WriteAccess claim(void *job, const char *path, bool appends) {
  return job_claim_output(job, path, appends);
}

void job_open_outside(Job *job) {
  if (!IS_FULL_EDITION) return;
  Options *options = &job->options;
  job->outside = outside_new(&job->arena);
  Outside *outside = &job->outside;
  outside->claim = options->allows_writes ? claim : NULL;
  outside->host = job;
  outside->folder = options->data_folder;
  outside->started = job->started;
  outside->date = job->host.date;
  outside->seed = options->request.search.seed;
  outside->is_simulation = options->request.purpose == PURPOSE_SIMULATION;
  outside->runs = options->request.search.max_samples;
  outside->longest_run = options->request.search.max_steps;
  outside->is_environment_meant = options->passes_environment || options->variables.count > 0;
  for (uint32_t i = 0; i < job->environment.count && options->passes_environment; i++)
    ARENA_PUSH(&job->arena, outside->environment, job->environment.items[i]);
  for (uint32_t i = 0; i < options->variables.count; i++)
    add_variable(job, options->variables.items[i]);
  options->request.selection.outside = outside;
}

void job_take_data_file(Job *job, FileAnswer answer) {
  full_edition_only();
  DataFile *file = job->outside.wanted;
  job->outside.wanted = NULL;
  if (!file->claim) job_note_data_input(job, file->path);
  if (answer.refusal) {
    file->refusal = arena_string(&job->arena, answer.refusal, strlen(answer.refusal));
  } else if (answer.size > LIMIT_FILE_BYTES) {
    file->refusal =
        arena_format(&job->arena, "it is larger than the limit of %d MiB", LIMIT_FILE_BYTES >> 20);
  } else {
    file->bytes = arena_string(&job->arena, answer.bytes, answer.size);
    file->size = answer.size;
  }
  file->is_oversized = !answer.refusal && !file->bytes;
}

bool job_start_again(Job *job) {
  if (!IS_FULL_EDITION) return false;
  if (!job->outside.wanted || job->cx.cancelled) return false;
  const Check *old = &job->check;
  job->check = (Check){.sources = old->sources,
                       .request = old->request,
                       .front = old->front,
                       .spec = old->spec,
                       .is_analysed = old->is_analysed,
                       .trace_source = old->trace_source};
  outside_restart(&job->outside);
  job->sources.errors.count = job->files.count = 0;
  job->sources.warnings.count = MIN(job->sources.warnings.count, job->outside.first_warning);
  text_clear(&job->out);
  text_clear(&job->err);
  job->flow = NULL;
  job->state = NULL;
  job->exit_code = 0;
  job->cx.uninterruptible = false;
  job->stage = STAGE_FILES;
  return true;
}

void job_show_printed(Job *job, Text *out) {
  Text *printed = &job->outside.printed;
  if (printed->bytes.count == 0) return;
  text_add(printed, text_string(out));
  text_free(out);
  *out = *printed;
  *printed = (Text){.cx = &job->cx};
}

void job_close_outside(Job *job) {
  if (!IS_FULL_EDITION) return;
  const Options *options = &job->options;
  bool has_report = options->format == FORMAT_TEXT && options->command != COMMAND_EVAL;
  job_show_printed(job, has_report ? &job->out : &job->err);
  for (uint32_t i = 0; i < job->outside.files.count; i++) {
    const DataFile *file = job->outside.files.items[i];
    if (!file->claim || !file->is_written) continue;
    const char *kept = file->bytes && !file->is_replaced ? file->bytes : "";
    const char *text = arena_format(&job->arena, "%s%s", kept, text_string(&file->written));
    ARENA_PUSH(&job->arena, job->files, (TextFile){file->path, text});
  }
}
