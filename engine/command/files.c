// The files that a job asks its host for: specs and their imports, a trace, and other inputs.
#include "command/job.h"

#include "base/limits.h"
#include "teach/documents.h"

#include <string.h>

static const char *wanted_input(const Job *job) {
  if (job->inputs.count < job->options.inputs.count)
    return job->options.inputs.items[job->inputs.count];
  const char *path = job->quint ? quint_wanted_file(job->quint) : NULL;
  return path || job->trace_source ? path : job->options.trace_file;
}

const char *statewalk_wanted_file(const StatewalkJob *job) {
  if (job->stage != STAGE_FILES) return NULL;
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

typedef struct {
  Job *job;
  const char *bytes, *refusal;
  size_t size;
  bool lacks_memory;
} FileAnswer;

// The first file decides which front end has the job. Returns whether it is a JSON spec.
static bool take_machine(Job *job, const FileAnswer *answer) {
  const char *path = job->options.file;
  job->is_json_spec = json_spec_is_meant(path, answer->bytes, answer->size);
  options_fit_spec(&job->options, &job->sources, job->is_json_spec);
  if (!job->is_json_spec) return false;
  job->quint = NULL;
  if (job->options.command == COMMAND_SYMBOLS) return true;
  job->machine = json_spec_read(&job->sources, job_spec_name(job), answer->bytes, answer->size,
                                job->options.selection.int_bound);
  return true;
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

static void take_file(void *data) {
  const FileAnswer *answer = data;
  Job *job = answer->job;
  if (answer->lacks_memory) context_out_of_memory(&job->cx);
  if (!wanted_input(job)) {
    take_replaced(job, answer);
    return;
  }
  job_note_input(job, wanted_input(job));
  if (job->inputs.count < job->options.inputs.count) {
    take_input(job, answer);
    return;
  }
  const char *trace = job->options.trace_file;
  bool is_spec = job->quint && quint_wanted_file(job->quint);
  bool is_first = is_spec && job->sources.files.count == 0;
  if (is_first && !answer->refusal && take_machine(job, answer)) return;
  if (is_spec && answer->refusal) {
    quint_deny_file(job->quint, answer->refusal);
  } else if (is_spec) {
    quint_give_file(job->quint, answer->bytes, answer->size);
  } else if (answer->refusal) {
    report_error(&job->sources, "TRACE", NO_SPAN, "cannot read %s: %s", trace, answer->refusal);
    report_stop(&job->sources);
  } else {
    job->trace_source = sources_add(&job->sources, trace, answer->bytes, answer->size);
  }
}

size_t statewalk_file_limit(void) { return LIMIT_FILE_BYTES; }

void statewalk_give_file(StatewalkJob *job, const char *bytes, size_t size) {
  if (statewalk_wanted_file(job))
    job_guard(job, take_file, &(FileAnswer){job, bytes, NULL, size, false});
}

void statewalk_deny_file(StatewalkJob *job, const char *reason) {
  if (statewalk_wanted_file(job))
    job_guard(job, take_file, &(FileAnswer){job, NULL, reason, 0, !reason});
}
