// The files that a job asks its host for: specs and their imports, a trace, and other inputs.
#include "command/job.h"

#include "base/limits.h"
#include "teach/documents.h"

#include <string.h>

static const char *wanted_input(const Job *job) {
  if (job->inputs.count < job->options.inputs.count)
    return job->options.inputs.items[job->inputs.count];
  return job->check.request ? check_wanted_file(&job->check) : NULL;
}

const char *statewalk_wanted_file(const StatewalkJob *job) {
  if (job->repl) return job_repl_wanted_file(job);
  if (job->stage != STAGE_FILES) return NULL;
  if (job->outside.wanted) return job->outside.wanted->path;
  if (wanted_input(job)) return wanted_input(job);
  const FileUses *uses = &job->file_uses;
  return uses->replaced.count < uses->occupied.count ? uses->occupied.items[uses->replaced.count]
                                                     : NULL;
}

void job_take_links(Job *job) {
  while (job->inputs.count < job->options.inputs.count) {
    const char *word = job->options.inputs.items[job->inputs.count];
    if (!class_link_payload(word)) return;
    const char *name = arena_format(&job->arena, "link %u", (unsigned)job->inputs.count);
    ARENA_PUSH(&job->arena, job->inputs, (Input){name, word, strlen(word), NULL});
  }
}

Input job_input(Job *job, uint32_t index) {
  Input input = job->inputs.items[index];
  if (!input.refusal) return input;
  report_error(&job->sources, "FILE", NO_SPAN, "%s", input.refusal);
  report_stop(&job->sources);
}

static void take_input(Job *job, const FileAnswer *answer) {
  Input input = {statewalk_wanted_file(job), NULL, answer->size, NULL};
  // A class's hand-ins must fit in memory together.
  size_t limit = job->options.command == COMMAND_MARK ? LIMIT_WORKSHEET_BYTES : LIMIT_FILE_BYTES;
  if (answer->refusal) {
    input.refusal = arena_format(&job->arena, "cannot read %s: %s", input.path, answer->refusal);
  } else if (answer->size > limit) {
    input.refusal = arena_format(&job->arena, "%s is larger than the limit of %zu MiB", input.path,
                                 limit >> 20);
  } else {
    input.bytes = arena_string(&job->arena, answer->bytes, answer->size);
  }
  ARENA_PUSH(&job->arena, job->inputs, input);
}

// What cannot be read, or is not text, is no export of ours, and gets no text.
static void take_replaced(Job *job, const FileAnswer *answer) {
  bool is_text = !answer->refusal && !(answer->size > 0 && memchr(answer->bytes, 0, answer->size));
  TextFile file = {statewalk_wanted_file(job),
                   is_text ? arena_string(&job->arena, answer->bytes, answer->size) : NULL};
  ARENA_PUSH(&job->arena, job->file_uses.replaced, file);
}

typedef struct {
  Job *job;
  FileAnswer answer;
  bool lacks_memory;
} HostAnswer;

static void take_file(void *data) {
  const HostAnswer *given = data;
  Job *job = given->job;
  if (given->lacks_memory) context_out_of_memory(&job->cx);
  if (job->repl) {
    job_repl_give_file(job, given->answer);
    return;
  }
  if (job->outside.wanted) {
    job_take_data_file(job, given->answer);
    return;
  }
  if (!wanted_input(job)) {
    take_replaced(job, &given->answer);
    return;
  }
  job_note_input(job, wanted_input(job));
  if (job->inputs.count < job->options.inputs.count) {
    take_input(job, &given->answer);
  } else {
    check_give_file(&job->check, given->answer);
  }
}

size_t statewalk_file_limit(void) { return LIMIT_FILE_BYTES; }

void statewalk_give_file(StatewalkJob *job, const char *bytes, size_t size) {
  if (statewalk_wanted_file(job))
    job_guard(job, take_file, &(HostAnswer){job, {bytes, size, NULL}, false});
}

void statewalk_deny_file(StatewalkJob *job, const char *reason) {
  if (statewalk_wanted_file(job))
    job_guard(job, take_file, &(HostAnswer){job, {NULL, 0, reason}, !reason});
}
