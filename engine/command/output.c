// What a job hands back: its exit code, its two streams, and files for the host to write.
#include "command/job.h"

#include "report/itf.h"

int exit_code_of(Verdict verdict, bool is_internal) {
  static const int CODES[] = {EXIT_UNDETERMINED, EXIT_PROVED, EXIT_REFUTED, EXIT_BAD_SPEC};
  return is_internal ? EXIT_INTERNAL : CODES[verdict];
}

void job_set_exit(Job *job, Verdict verdict, Stops stops) {
  bool is_forgiven =
      verdict == VERDICT_UNDETERMINED && request_forgives(&job->options.request, stops);
  job->exit_code = is_forgiven ? EXIT_PROVED : exit_code_of(verdict, false);
}

const char *job_spec_name(const Job *job) { return path_shown(job->options.request.path); }

JsonReport job_open_json(Job *job, Text *out, bool ok) {
  JsonReport report = {.json = {.out = out},
                       .sources = &job->sources,
                       .plain = job->check.plain,
                       .flow = job->flow,
                       .explains = job->options.explain,
                       .is_plain =
                           check_has_plain_reports(&job->check) && !job->options.itf_values};
  json_open_object(&report.json, NULL, JSON_LINES);
  if (job->series && job->options.request.path)
    json_string(&report.json, "file", job_spec_name(job));
  json_bool(&report.json, "ok", ok);
  return report;
}

Terminal job_terminal(Job *job, Text *out) {
  return (Terminal){out,
                    &job->sources,
                    job->check.plain,
                    job->flow,
                    job->host.colour,
                    job->options.verbosity < VERBOSITY_TRACES,
                    job->options.hidden};
}

void job_warn(Job *job, Text *out) {
  Terminal terminal = job_terminal(job, out);
  terminal_diagnostics(&terminal, job->sources.warnings, false);
}

void job_add_file(Job *job, const char *path, const char *text) {
  job_note_output(job, path);
  ARENA_PUSH(&job->arena, job->files, (TextFile){path, text});
}

void job_write_itf(Job *job, const char *path, Trace trace, const char *status,
                   const uint32_t *loop) {
  Text text = {.cx = &job->cx};
  itf_write_trace(&text, job->check.plain->rt, trace, job->options.request.path, status,
                  (ItfExtras){loop, job->options.mbt});
  job_add_file(job, path, text_string(&text));
}

void job_write_trace(Job *job, Trace trace, const char *status, const Property *property) {
  if (trace.count == 0) return;
  const char *path = job->options.out_itf;
  if (path && job->options.command == COMMAND_RUN) path = job_numbered_path(job, path, 0);
  if (path)
    job_write_itf(job, path, trace, status,
                  property && property->sentence ? &property->loop : NULL);
  if (!job->options.out_test) return;
  Text text = {.cx = &job->cx};
  if (job->check.front->write_test(&text, job->check.plain, trace, property)) {
    job_add_file(job, job->options.out_test, text_string(&text));
    return;
  }
  report_warning(&job->sources, "NO_TEST", NO_SPAN,
                 "no test was written: a step has to be spelt as assignments, and the main module "
                 "cannot name every variable")
      ->hint = "import the variables' module into it";
}

int statewalk_exit_code(const StatewalkJob *job) {
  return job->stage == STAGE_DONE ? job->exit_code : EXIT_UNDETERMINED;
}

// The last resort needs no memory.
const char *statewalk_stdout(const StatewalkJob *job) {
  if (!job->has_given_up) return text_string(&job->out);
  return job->options.json
             ? "{\"ok\": false, \"verdict\": \"UNDETERMINED\", \"exit_code\": 3, "
               "\"error\": \"ran out of memory\", "
               "\"errors\": [{\"code\": \"LIMIT\", \"message\": \"ran out of memory\"}], "
               "\"incomplete_reason\": \"ran out of memory\", "
               "\"warnings\": [], \"warning_details\": []}\n"
             : "";
}

const char *statewalk_stderr(const StatewalkJob *job) {
  return job->has_given_up ? STATEWALK_NO_MEMORY : text_string(&job->err);
}

size_t statewalk_output_count(const StatewalkJob *job) { return job->files.count; }

const char *statewalk_output_path(const StatewalkJob *job, size_t index) {
  return job->files.items[index].path;
}

const char *statewalk_output_text(const StatewalkJob *job, size_t index) {
  return job->files.items[index].text;
}
