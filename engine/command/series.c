// A check of several files. The job starts afresh for each, so that each has the limits to itself,
// and only what the combined report needs is kept in between.
#include "command/job.h"

#include "base/edition.h"
#include "command/arguments.h"
#include "report/summary.h"

#include <stdlib.h>
#include <string.h>

struct Series {
  Context cx;
  Arena arena;
  Strings args, environment;
  uint32_t count; // of files
  FindingsList specs;
  Strings outputs; // of each, in text or JSON
  Strings errors;

  bool is_over;
  bool is_unforgiven; // one of the files ended in a way that --allow-undetermined does not cover
};

void series_begin(Job *job) {
  full_edition_only();
  if (!job->series) {
    job->series = memory_new_untracked(sizeof *job->series);
    if (!job->series) context_out_of_memory(&job->cx);
    job->series->cx = (Context){.bytes_limit = SIZE_MAX, .uninterruptible = true};
    job->series->arena.cx = &job->series->cx;
    job->series->count = job->options.files.count;
  }
  job->options.request.path = job->options.files.items[job->series->specs.count];
}

void series_free(Job *job) {
  if (job->series) memory_free_all(&job->series->cx);
  free(job->series);
}

static const char *kept(Series *series, const char *string) {
  return arena_string(&series->arena, string, strlen(string));
}

static void keep_outcome(void *data) {
  Job *job = data;
  Series *series = job->series;
  for (uint32_t i = 0; i < job->args.count && series->specs.count == 0; i++)
    ARENA_PUSH(&series->arena, series->args, kept(series, job->args.items[i]));
  for (uint32_t i = 0; i < job->environment.count && series->specs.count == 0; i++)
    ARENA_PUSH(&series->arena, series->environment, kept(series, job->environment.items[i]));
  ARENA_PUSH(&series->arena, series->outputs, kept(series, statewalk_stdout(job)));
  ARENA_PUSH(&series->arena, series->errors, kept(series, statewalk_stderr(job)));
  ARENA_PUSH(&series->arena, series->specs, findings_copy(&series->arena, job->findings));
}

static int severity(const Findings *spec) {
  static const int SEVERITIES[] = {[VERDICT_PROVED] = 0,
                                   [VERDICT_UNDETERMINED] = 1,
                                   [VERDICT_REFUTED] = 2,
                                   [VERDICT_BAD_SPEC] = 3};
  return spec->is_internal_error ? SEVERITIES[VERDICT_BAD_SPEC] + 1 : SEVERITIES[spec->verdict];
}

static void write_json(Job *job, const Findings *worst) {
  const Series *series = job->series;
  JsonWriter json = {.out = &job->out};
  json_open_object(&json, NULL, JSON_LINES);
  json_bool(&json, "ok", worst->verdict != VERDICT_BAD_SPEC && !worst->is_internal_error);
  json_string(&json, "verdict", findings_verdict_name(worst));
  json_number(&json, "exit_code", (uint64_t)job->exit_code);
  json_open_array(&json, "results", JSON_LINES);
  for (uint32_t i = 0; i < series->outputs.count; i++) {
    Text *out = json_begin_value(&json, NULL);
    for (const char *at = series->outputs.items[i]; at[0] && at[1]; at++) {
      text_char(out, *at);
      if (*at == '\n') text_repeat(out, ' ', 2 * (size_t)json.depth);
    }
  }
  json_close_array(&json);
  json_close_object(&json);
}

static void say_verdict(const Terminal *terminal, const Findings *spec) {
  terminal_say(terminal, terminal_verdict_ink(spec->verdict), findings_verdict_name(spec));
}

static void write_text(Job *job, const Findings *worst) {
  const Series *series = job->series;
  Terminal terminal = job_terminal(job, &job->out);
  for (uint32_t i = 0; i < series->specs.count; i++) {
    text_add(&job->out, "== ");
    terminal_say(&terminal, INK_BOLD, series->specs.items[i].path);
    text_format(&job->out, "\n%s%s\n", series->errors.items[i], series->outputs.items[i]);
  }
  text_add(&job->out, "== ");
  text_count(&job->out, series->specs.count, "spec");
  text_char(&job->out, '\n');
  for (uint32_t i = 0; i < series->specs.count; i++) {
    const Findings *spec = &series->specs.items[i];
    text_add(&job->out, "  ");
    say_verdict(&terminal, spec);
    text_repeat(&job->out, ' ', sizeof "INTERNAL_ERROR" - strlen(findings_verdict_name(spec)));
    terminal_say(&terminal, INK_PLAIN, spec->path);
    text_char(&job->out, '\n');
  }
  text_char(&job->out, '\n');
  say_verdict(&terminal, worst);
  text_char(&job->out, '\n');
}

static void write_combined(void *data) {
  Job *job = data;
  const Series *series = job->series;
  check_lift_limits(&job->check);
  options_parse(&job->options, &job->sources, job->args);
  const Findings *worst = series->specs.items;
  for (uint32_t i = 0; i < series->specs.count; i++) {
    if (severity(&series->specs.items[i]) > severity(worst)) worst = &series->specs.items[i];
    if (job->options.format > FORMAT_JSON) text_add(&job->err, series->errors.items[i]);
  }
  int code = exit_code_of(worst->verdict, worst->is_internal_error);
  job->exit_code = code == EXIT_UNDETERMINED && !series->is_unforgiven ? EXIT_PROVED : code;
  if (job->options.format == FORMAT_TEXT) write_text(job, worst);
  if (job->options.format == FORMAT_JSON) write_json(job, worst);
  job_write_findings(job, series->specs);
}

void series_advance(Job *job) {
  Series *series = job->series;
  if (series->is_over || job->stage != STAGE_DONE) return;

  series->is_unforgiven |= job->exit_code == EXIT_UNDETERMINED;
  bool goes_on =
      !job->has_given_up && job->findings.path && context_try(&series->cx, keep_outcome, job);
  job_reset(job);
  job->args = series->args;
  job->environment = series->environment;
  if (goes_on && series->specs.count < series->count) return;
  series->is_over = true;
  job->stage = STAGE_DONE;
  if (!goes_on || !context_try(&job->cx, write_combined, job)) job_give_up(job);
}
