// The commands that only look at text: validate, convert, symbols and example.
#include "command/job.h"

#include "base/edition.h"
#include "base/embedded.h"
#include "check/languages.h"

#include <string.h>

bool command_validate(Job *job) {
  Check *check = &job->check;
  report_stop_on_errors(&job->sources);
  check_analyse(check);
  report_stop_on_errors(&job->sources);
  job->findings = (Findings){.path = job_spec_name(job), .verdict = VERDICT_PROVED};
  if (!job->options.json) {
    bool is_named = !check_has_plain_reports(check);
    if (is_named) text_visible(&job->out, job_spec_name(job), strlen(job_spec_name(job)));
    text_add(&job->out, is_named ? " is valid.\n" : "VALID\n");
    job_warn(job, &job->out);
    return true;
  }
  JsonReport report = job_open_json(job, &job->out, true);
  json_bool(&report.json, "valid", true);
  json_report_warnings(&report);
  if (job->options.outline) check->front->write_outline(check->spec, &report.json);
  json_close_object(&report.json);
  return true;
}

bool command_convert(Job *job) {
  report_stop_on_errors(&job->sources);
  Conversion conversion = job->check.front->convert(job->check.spec);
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

static void analyse(void *check) { check_analyse(check); }

// An editor needs an answer most while the text is broken, so errors stop nothing here.
bool command_symbols(Job *job) {
  job->sources.errors.count = 0;
  if (!context_try(&job->cx, analyse, &job->check) && job->cx.fault.kind != FAULT_REPORTED)
    context_reraise(&job->cx);
  JsonReport report = job_open_json(job, &job->out, true);
  job->check.front->write_symbols(job->check.spec, &report.json);
  json_close_object(&report.json);
  return true;
}

static const char *example_name(Job *job, const EmbeddedFile *file) {
  return arena_string(&job->arena, file->name, strcspn(file->name, "."));
}

static const char *example_summary(Job *job, const EmbeddedFile *file) {
  const FrontEnd *front = language_of(file->name, file->text, strlen(file->text));
  return front->summarise(&job->sources, file->name, file->text);
}

// A TLA+ example's configuration has the same name, and is no spec itself.
static bool is_configuration(const EmbeddedFile *file) {
  return strcmp(strchr(file->name, '.'), ".cfg") == 0;
}

static void list_examples(Job *job) {
  JsonReport report = {0};
  if (job->options.json) {
    report = job_open_json(job, &job->out, true);
    json_open_object(&report.json, "examples", JSON_LINES);
  }
  for (const EmbeddedFile *file = EMBEDDED_FILES; file->name; file++) {
    if (strcmp(file->folder, "examples") != 0 || is_configuration(file)) continue;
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
    if (strcmp(file->name, name) == 0) return file;
    if (!is_configuration(file) && strcmp(example_name(job, file), name) == 0) return file;
    spelling_consider(&spelling, example_name(job, file));
  }
  usage_refuse(&job->sources,
               report_spelling(&job->sources, &spelling, "`statewalk example --list` names them"),
               "there is no example `%s`", name);
}

bool command_example(Job *job) {
  full_edition_only();
  if (job->options.list) {
    list_examples(job);
    return true;
  }
  const EmbeddedFile *example =
      find_example(job, job->options.example ? job->options.example : "lost_update");
  const char *name = example_name(job, example);
  const EmbeddedFile *config = embedded_find("examples", arena_format(&job->arena, "%s.cfg", name));
  if (!job->options.json) {
    text_add(&job->out, example->text);
    // After its module, where TLC finds it too, so that one file is enough.
    if (config && config != example)
      text_format(&job->out, "\n---- CONFIG %s ----\n%s====\n", name, config->text);
    return true;
  }
  JsonReport report = job_open_json(job, &job->out, true);
  json_string(&report.json, "name", name);
  json_string(&report.json, "file", example->name);
  json_string(&report.json, "text", example->text);
  if (config && config != example) json_string(&report.json, "config", config->text);
  json_close_object(&report.json);
  return true;
}
