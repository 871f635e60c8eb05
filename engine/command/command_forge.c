// `forge`: writes tasks as a task file, a worksheet or prompts.
#include "teach/task_source.h"

#include "base/limits.h"
#include "teach/documents.h"

bool command_forge(Job *job) {
  const TaskOptions *options = &job->options.tasks;
  TaskStyle style = {.has_answers =
                         !options->no_answers && !options->worksheet && !options->prompts,
                     .is_lines = options->lines,
                     .has_ok = job->options.json && !options->out};
  const Tasks *tasks = task_source_run(job, style.has_answers);
  if (!tasks) return false;
  errand_end(job);
  Text file = {.cx = &job->cx};
  Text *out = options->out ? &file : &job->out;
  if (options->worksheet) {
    tasks_write_worksheet(out, *tasks, style, options->student);
  } else {
    (options->prompts ? tasks_write_prompts : tasks_write)(out, *tasks, style);
  }
  // What `mark` or `score` would refuse is not written.
  size_t limit = options->worksheet ? LIMIT_WORKSHEET_BYTES : LIMIT_FILE_BYTES;
  if (out->bytes.count > limit && !options->prompts) {
    report_error(&job->sources, "LIMIT", NO_SPAN, "these tasks come to more than %zu MiB",
                 limit >> 20)
        ->hint = "make several files, each with a smaller --n and a seed of its own";
    report_stop(&job->sources);
  }
  job_warn(job, &job->err);
  if (!options->out) return true;
  job_add_file(job, options->out, text_string(&file));
  if (!job->options.json) return true;
  JsonReport report = job_open_json(job, &job->out, true);
  json_number(&report.json, "n_tasks", tasks->count);
  json_close_object(&report.json);
  return true;
}
