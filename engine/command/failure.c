// What is written when a fault ends a job.
#include "command/job.h"

#include "command/quint.h"
#include "command/tlc.h"
#include "report/summary.h"

static const char *verdict_word(const CheckOutcome *outcome) {
  return outcome->is_internal ? "INTERNAL_ERROR" : verdict_name(outcome->verdict);
}

void failure_write_json(JsonReport *report, const Check *check, int exit_code, bool is_validation) {
  const CheckOutcome *outcome = &check->outcome;
  bool is_bad = outcome->verdict == VERDICT_BAD_SPEC;
  json_string(&report->json, "verdict", verdict_word(outcome));
  json_number(&report->json, "exit_code", (uint64_t)exit_code);
  if (is_validation && is_bad) json_bool(&report->json, "valid", false);
  json_report_errors(report, check->sources->errors);
  if (outcome->stops) {
    json_string(&report->json, "incomplete_reason", check->sources->errors.items[0].message);
    json_report_stops(report, outcome->stop, outcome->stops);
  }
  if (check->engine && is_bad) {
    json_report_trace(report, "trace", check->error_trace);
    json_report_subject(report);
  }
  json_report_warnings(report);
}

// --allow-undetermined forgives a search that was cut short. It must not hide an answer that was
// lost while it was being written, nor a missing report or export.
static bool may_be_forgiven(const Job *job, bool has_report) {
  bool had_answer = job->cx.uninterruptible || job->exit_code == EXIT_REFUTED;
  return !had_answer && job->sources.mistakes.count == 0 && job->check.request &&
         !job->series_work && !options_export(&job->options) &&
         (has_report || job->options.format <= FORMAT_JSON);
}

static void write_failure_text(Job *job) {
  const Check *check = &job->check;
  Terminal terminal = job_terminal(job, &job->err);
  job_warn(job, &job->err);
  if (check->error_trace.count > 0) {
    text_add(&job->err, "A run that reaches the error:\n");
    terminal_trace(&terminal, check->error_trace);
  }
  terminal_diagnostics(&terminal, job->sources.errors, true);
  bool is_bad = check->outcome.verdict == VERDICT_BAD_SPEC;
  bool is_invalid =
      is_bad && check_has_plain_reports(check) && job->options.command == COMMAND_VALIDATE;
  if (check->request || !is_bad)
    text_format(&job->err, "%s\n", is_invalid ? "INVALID" : verdict_word(&check->outcome));
}

static void write_failure(void *data) {
  Job *job = data;
  Check *check = &job->check;
  // A bad command line names no spec to report on.
  bool has_report = job_needs_findings(job) && check->request;
  if (!may_be_forgiven(job, has_report)) job->options.request.forgiven = 0;
  text_clear(&job->out);
  job->files.count = 0;
  check_fail(check);
  if (job->tlc) {
    tlc_report_failure(job);
    return;
  }
  if (job->quint) {
    quint_report_failure(job);
    return;
  }
  job_set_exit(job, check->outcome.verdict, check->outcome.stops);
  if (check->outcome.is_internal) job->exit_code = EXIT_INTERNAL;
  job_write_trace(job, check->error_trace, "error", NULL);
  if (has_report) job_report_failure(job);
  if (!job->options.json) {
    write_failure_text(job);
    return;
  }
  JsonReport report = job_open_json(job, &job->out, false);
  failure_write_json(&report, check, job->exit_code, job->options.command == COMMAND_VALIDATE);
  json_close_object(&report.json);
}

static void close_outside(void *job) { job_close_outside(job); }

void job_guard(Job *job, void (*work)(void *data), void *data) {
  if (job->stage == STAGE_DONE || context_try(&job->cx, work, data)) return;
  if (job_start_again(job)) return;
  if (!context_try(&job->cx, write_failure, job) || !context_try(&job->cx, close_outside, job))
    job_give_up(job);
  job->stage = STAGE_DONE;
}

void job_give_up(Job *job) {
  job->files.count = 0;
  job->has_given_up = true;
  job->exit_code = job->tlc ? TLC_EXIT_SYSTEM : job->quint ? QUINT_EXIT_FAILURE : EXIT_UNDETERMINED;
}
