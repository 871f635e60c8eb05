// The commands that only look at text: validate, convert, symbols and example.
#include "command/job.h"

#include "base/embedded.h"
#include "command/usage.h"

#include <string.h>

bool command_validate(Job *job) {
  report_stop_on_errors(&job->sources);
  if (job->quint) quint_analyse(job->quint);
  report_stop_on_errors(&job->sources);
  if (!job->options.json) {
    if (job->quint) text_visible(&job->out, job_spec_name(job), strlen(job_spec_name(job)));
    text_add(&job->out, job->quint ? " is valid.\n" : "VALID\n");
    job_warn(job, &job->out);
    return true;
  }
  JsonReport report = job_open_json(job, &job->out, true);
  json_bool(&report.json, "valid", true);
  json_report_warnings(&report);
  if (job->options.outline && job->quint) quint_write_outline(job->quint, &report.json);
  if (job->options.outline && job->machine) json_spec_write_outline(job->machine, &report.json);
  json_close_object(&report.json);
  return true;
}

bool command_convert(Job *job) {
  report_stop_on_errors(&job->sources);
  Conversion conversion = json_spec_convert(job->machine);
  if (!job->options.json) {
    job_warn(job, &job->err);
    text_add(&job->out, conversion.text);
    return true;
  }
  JsonReport report = job_open_json(job, &job->out, true);
  json_string(&report.json, "name", conversion.name);
  json_string(&report.json, "text", conversion.text);
  json_open_object(&report.json, "options", JSON_INLINE);
  if (conversion.goal) json_string(&report.json, "goal", conversion.goal);
  if (conversion.constraint) {
    json_open_array(&report.json, "state-constraints", JSON_INLINE);
    json_string(&report.json, NULL, conversion.constraint);
    json_close_array(&report.json);
  }
  json_close_object(&report.json);
  json_report_warnings(&report);
  json_close_object(&report.json);
  return true;
}

static void analyse(void *data) { quint_analyse(data); }

// An editor needs an answer most while the text is broken, so errors stop nothing here.
bool command_symbols(Job *job) {
  // A JSON spec has its schema for that, and gets the symbols of an empty module.
  if (!job->quint) job->quint = quint_new(&job->sources, NULL);
  job->sources.errors.count = 0;
  if (!context_try(&job->cx, analyse, job->quint) && job->cx.fault.kind != FAULT_REPORTED)
    context_reraise(&job->cx);
  JsonReport report = job_open_json(job, &job->out, true);
  quint_write_symbols(job->quint, &report.json);
  json_close_object(&report.json);
  return true;
}

static const char *example_name(Job *job, const EmbeddedFile *file) {
  return arena_string(&job->arena, file->name, strcspn(file->name, "."));
}

// An example's first line is a `///` comment that sums it up, unless it is JSON.
static const char *example_summary(Job *job, const EmbeddedFile *file) {
  size_t size = strlen(file->text);
  if (json_spec_is_meant(file->name, file->text, size))
    return json_spec_description(json_spec_read(&job->sources, file->name, file->text, size, NULL));
  const char *text = file->text + strspn(file->text, "/ ");
  return arena_string(&job->arena, text, strcspn(text, "\n"));
}

static void list_examples(Job *job) {
  JsonReport report = {0};
  if (job->options.json) {
    report = job_open_json(job, &job->out, true);
    json_open_object(&report.json, "examples", JSON_LINES);
  }
  for (const EmbeddedFile *file = EMBEDDED_FILES; file->name; file++) {
    if (strcmp(file->folder, "examples") != 0) continue;
    if (job->options.json) {
      json_string(&report.json, example_name(job, file), example_summary(job, file));
    } else {
      text_format(&job->out, "%-28s %s\n", example_name(job, file), example_summary(job, file));
    }
  }
  if (!job->options.json) return;
  json_close_object(&report.json);
  json_close_object(&report.json);
}

// The library's files are found too, though they are no specs and so are not listed.
static const EmbeddedFile *find_example(Job *job, const char *name) {
  Spelling spelling = {.word = name};
  for (const EmbeddedFile *file = EMBEDDED_FILES; file->name; file++) {
    if (strcmp(file->name, name) == 0 || strcmp(example_name(job, file), name) == 0) return file;
    spelling_consider(&spelling, example_name(job, file));
  }
  usage_refuse(&job->sources,
               report_spelling(&job->sources, &spelling, "`statewalk example --list` names them"),
               "there is no example `%s`", name);
}

bool command_example(Job *job) {
  if (job->options.list) {
    list_examples(job);
    return true;
  }
  const EmbeddedFile *example =
      find_example(job, job->options.example ? job->options.example : "lost_update");
  if (!job->options.json) {
    text_add(&job->out, example->text);
    return true;
  }
  JsonReport report = job_open_json(job, &job->out, true);
  json_string(&report.json, "name", example_name(job, example));
  json_string(&report.json, "file", example->name);
  json_string(&report.json, "text", example->text);
  json_close_object(&report.json);
  return true;
}
