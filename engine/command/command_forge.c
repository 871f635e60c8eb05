// `forge`: writes tasks as a task file, a worksheet or prompts.
#include "command/job.h"

#include "base/limits.h"
#include "front/json/syntax.h"
#include "teach/documents.h"

const Tasks *job_gather_tasks(Job *job, TaskSource **source, bool needs_labels) {
  job->cx.deadline = 0; // the time limit is for each check
  if (!*source) {
    const Source *file = NULL;
    if (job->options.tasks.file) {
      Input input = job_input(job, job->inputs.count - 1);
      file = sources_add(&job->sources, &JSON_SYNTAX, input.path, input.bytes, input.size);
    }
    *source = task_source_new(&job->checker, &job->options.tasks, file);
  }
  const Tasks *tasks = task_source_tasks(*source);
  job->items_total = tasks->count;
  return task_source_run(*source, needs_labels, &job->items_done) ? tasks : NULL;
}

bool command_forge(Job *job) {
  const TaskOptions *options = &job->options.tasks;
  TaskStyle style = {.has_answers =
                         !options->no_answers && !options->worksheet && !options->prompts,
                     .is_lines = options->lines,
                     .has_ok = job->options.json && !options->out};
  TaskSource *source = job->state;
  const Tasks *tasks = job_gather_tasks(job, &source, style.has_answers);
  job->state = source;
  if (!tasks) return false;
  checker_free(&job->checker);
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
