// What is written when a fault ends a job.
#include "command/job.h"

#include "report/summary.h"

static void sort_by_place(Diagnostics list) {
  for (uint32_t i = 1; i < list.count; i++) {
    for (uint32_t j = i; j > 0 && list.items[j].span.start < list.items[j - 1].span.start; j--) {
      Diagnostic swapped = list.items[j];
      list.items[j] = list.items[j - 1];
      list.items[j - 1] = swapped;
    }
  }
}

static Stops stops_with(const Job *job, Stop stop) {
  return STOP_BIT(stop) | (job->plain ? stops_for_doubts(&job->plain->rt->doubts) : 0);
}

static void write_failure_json(Job *job, const char *verdict, Stop stop) {
  JsonReport report = job_open_json(job, &job->out, false);
  json_string(&report.json, "verdict", verdict);
  json_number(&report.json, "exit_code", (uint64_t)job->exit_code);
  if (job->options.command == COMMAND_VALIDATE && job->exit_code == EXIT_BAD_SPEC)
    json_bool(&report.json, "valid", false);
  json_report_errors(&report, job->sources.errors);
  if (stop != STOP_ERROR) {
    json_string(&report.json, "incomplete_reason", job->sources.errors.items[0].message);
    json_report_stops(&report, stop, stops_with(job, stop));
  }
  if (job_is_searching(job) && job->exit_code == EXIT_BAD_SPEC) {
    json_report_trace(&report, "trace", job->error_trace);
    json_report_subject(&report);
  }
  json_report_warnings(&report);
  json_close_object(&report.json);
}

// --allow-undetermined forgives a search that was cut short. It must not hide an answer that was
// lost while it was being written, nor a missing report or export.
static bool may_be_forgiven(const Job *job, bool has_report) {
  bool had_answer = job->cx.uninterruptible || job->exit_code == EXIT_REFUTED;
  return !had_answer && job->sources.mistakes.count == 0 && job->stage != STAGE_OPTIONS &&
         !options_export(&job->options) && (has_report || job->options.format <= FORMAT_JSON);
}

static void write_failure(void *data) {
  Job *job = data;
  Fault fault = job->cx.fault;
  // A bad command line names no spec to report on.
  bool has_report = job_needs_findings(job) && (job->quint || job->is_json_spec);
  if (!may_be_forgiven(job, has_report)) job->options.forgiven = 0;
  job_wrap_up(job);
  text_clear(&job->out);
  job->files.count = 0;
  if (job->machine) json_spec_reword(job->machine, &fault);
  if (fault.kind != FAULT_REPORTED)
    ARENA_PUSH(&job->arena, job->sources.errors, fault_diagnostic(&job->sources, &fault));
  sort_by_place(job->sources.errors);
  bool is_bad = fault.kind == FAULT_REPORTED || fault.kind == FAULT_RUN_TIME;
  bool is_internal = fault.kind == FAULT_INTERNAL || fault.kind == FAULT_RELAYOUT;
  const char *verdict = verdict_name(is_bad ? VERDICT_BAD_SPEC : VERDICT_UNDETERMINED);
  Stop stop = stop_for_fault(fault.kind);
  job_set_exit(job, is_bad ? EXIT_BAD_SPEC : EXIT_UNDETERMINED, stops_with(job, stop));
  if (is_internal) {
    verdict = "INTERNAL_ERROR";
    job->exit_code = EXIT_INTERNAL;
  }
  job_write_trace(job, job->error_trace, "error", NULL);
  if (has_report)
    job_report_failure(job, is_bad ? VERDICT_BAD_SPEC : VERDICT_UNDETERMINED, is_internal);
  if (job->options.json) {
    write_failure_json(job, verdict, stop);
    return;
  }
  Terminal terminal = job_terminal(job, &job->err);
  job_warn(job, &job->err);
  if (job->error_trace.count > 0) {
    text_add(&job->err, "A run that reaches the error:\n");
    terminal_trace(&terminal, job->error_trace);
  }
  terminal_diagnostics(&terminal, job->sources.errors, true);
  if (job->is_json_spec && is_bad && job->options.command == COMMAND_VALIDATE) verdict = "INVALID";
  if (job->quint || job->is_json_spec || !is_bad) text_format(&job->err, "%s\n", verdict);
}

void job_guard(Job *job, void (*work)(void *data), void *data) {
  if (job->stage == STAGE_DONE || context_try(&job->cx, work, data)) return;
  if (!context_try(&job->cx, write_failure, job)) job_give_up(job);
  job->stage = STAGE_DONE;
}

void job_give_up(Job *job) {
  job->files.count = 0;
  job->has_given_up = true;
  job->exit_code = EXIT_UNDETERMINED;
}
