// `check` and `run`: an engine searches, and its result is written.
#include "command/job.h"

#include "report/stats.h"
#include "report/summary.h"
#include "report/symmetry.h"

void result_write_json(JsonReport *report, const Result *result, int exit_code) {
  json_string(&report->json, "verdict", verdict_name(result_verdict(result)));
  json_number(&report->json, "exit_code", (uint64_t)exit_code);
  json_report_result(report, result);
  symmetry_write_json(report, result);
  json_report_subject(report);
  json_report_warnings(report);
}

static void write_json(Job *job, Text *out, const Result *result) {
  JsonReport report = job_open_json(job, out, true);
  result_write_json(&report, result, job->exit_code);
  if (job->options.request.search.measures) stats_write_json(&report, result);
  json_close_object(&report.json);
}

static void write_text(Job *job, Text *out, const Result *result) {
  Terminal terminal = job_terminal(job, out);
  job_warn(job, out);
  uint32_t shown = job->sources.warnings.count;
  terminal_result(&terminal, result);
  // Writing the result may itself be cut short.
  Diagnostics warnings = job->sources.warnings;
  if (warnings.count > shown)
    terminal_diagnostics(
        &terminal, (Diagnostics){.items = warnings.items + shown, .count = warnings.count - shown},
        false);
  symmetry_write_text(out, result);
  if (job->options.request.search.measures) stats_write_text(out, result);
}

void job_write_result(Job *job, Text *out) {
  const Result *result = job->check.engine->result(job->check.engine);
  job_set_exit(job, result_verdict(result), result_stops(result));
  (job->options.json ? write_json : write_text)(job, out, result);
}

bool command_check(Job *job) {
  if (options_export(&job->options)) return command_export(job);
  Check *check = &job->check;
  job_compile(job);
  if (!check_run(check, job->until)) return false;
  job_set_exit(job, check->outcome.verdict, check->outcome.stops);
  if (check->result->script) job_add_file(job, job->options.out_smt, check->result->script);
  const Property *finding = check_main_finding(check);
  if (finding)
    job_write_trace(job, finding->trace, finding->kind == PROPERTY_OBSERVATION ? "ok" : "violation",
                    finding);
  bool is_silent = job->options.format == FORMAT_TEXT && job->options.verbosity < VERBOSITY_RESULTS;
  if (job->options.format <= FORMAT_JSON && !is_silent) job_write_result(job, &job->out);
  if (job_needs_findings(job)) job_report_result(job, check->result, finding);
  return true;
}

bool command_run(Job *job) {
  if (!command_check(job)) return false;
  // A finding is the first file. The run that it came from is the last of those kept, if any is.
  const char *pattern = job->options.out_itf;
  Traces traces = job->check.result->kept_traces;
  uint32_t first = check_main_finding(&job->check) != NULL;
  for (uint32_t i = 0; pattern && i + first < traces.count; i++)
    job_write_itf(job, job_numbered_path(job, pattern, i + first), traces.items[i], "ok", NULL);
  return true;
}
