// `check` and `run`: an engine searches, and its result is written.
#include "command/job.h"

#include "eval/assumptions.h"
#include "eval/extra.h"
#include "report/stats.h"
#include "report/summary.h"
#include "report/symmetry.h"
#include "simulate/simulation.h"
#include "trace/order_check.h"
#include "trace/warnings.h"

static void write_json(Job *job, Text *out, const Result *result) {
  JsonReport report = job_open_json(job, out, true);
  json_string(&report.json, "verdict", verdict_name(result_verdict(result)));
  json_number(&report.json, "exit_code", (uint64_t)job->exit_code);
  json_report_result(&report, result);
  symmetry_write_json(&report, result);
  json_report_subject(&report);
  json_report_warnings(&report);
  if (job->options.stats) stats_write_json(&report, result);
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
  if (job->options.stats) stats_write_text(out, result);
}

void check_write_result(Job *job, Text *out) {
  const Result *result = job_result(job);
  job_set_exit(job, exit_code_of(result_verdict(result)), result_stops(result));
  (job->options.json ? write_json : write_text)(job, out, result);
}

// A counterexample if there is one, and else the run to a selected observation.
static const Property *main_finding(const Result *result) {
  const Property *best = NULL;
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    bool is_better =
        !best || (best->kind == PROPERTY_OBSERVATION && property->kind != PROPERTY_OBSERVATION);
    if (property->selected && property->trace.count > 0 && is_better) best = property;
  }
  return best;
}

typedef struct {
  Plain *plain;
  const Result *result;
} Traced;

static void try_other_orders(void *data) {
  const Traced *traced = data;
  const Property *finding = main_finding(traced->result);
  for (uint32_t i = 0; i < traced->result->properties.count; i++) {
    const Property *property = &traced->result->properties.items[i];
    bool is_reached = property->kind == PROPERTY_OBSERVATION && property->trace.count > 0;
    if (property == finding || (is_reached && property->selected))
      order_check_trace(traced->plain, property);
  }
}

// A counterexample stands in any case, but the run to an observation is a pass.
static void check_order_of_traces(Job *job, const Result *result) {
  bool is_done = extra_try(job->plain, "other orders along the trace", try_other_orders,
                           &(Traced){job->plain, result});
  if (!is_done && result_verdict(result) == VERDICT_PROVED) context_reraise(&job->cx);
}

static void conclude(Job *job, Result *result) {
  check_order_of_traces(job, result);
  if (job->machine) json_spec_reword(job->machine, &result->fault);
  warn_of_notes(job->plain->rt);
  warn_of_easy_proof(job->plain->rt, result);
  if (result_verdict(result) == VERDICT_BAD_SPEC) {
    job->error_trace = result->fault_trace;
    job->cx.fault = result->fault;
    context_reraise(&job->cx);
  }
  job_set_exit(job, exit_code_of(result_verdict(result)), result_stops(result));
  if (job->exit_code == EXIT_PROVED) report_stop_on_mistakes(&job->sources);
  const Property *finding = main_finding(result);
  if (finding)
    job_write_trace(job, finding->trace, finding->kind == PROPERTY_OBSERVATION ? "ok" : "violation",
                    finding);
  if (job->options.format <= FORMAT_JSON) check_write_result(job, &job->out);
  if (job_needs_findings(job)) job_report_result(job, result, finding);
}

bool command_check(Job *job) {
  if (options_export(&job->options)) return command_export(job);
  if (!job_is_searching(job)) {
    job_compile(job);
    assumptions_check(job->plain);
    job_start_engine(job);
  }
  if (!job_run_engine(job)) return false;
  job_wrap_up(job);
  conclude(job, job_result(job));
  return true;
}

bool command_run(Job *job) {
  if (!job->engine) {
    job_compile(job);
    assumptions_check(job->plain);
    job->engine = simulation_start(job->plain, &job->options.search);
    job_limit_memory(job);
  }
  if (!job->engine->run(job->engine, job->until)) return false;
  job_wrap_up(job);
  Result *result = job_result(job);
  const char *pattern = job->options.out_itf;
  if (pattern) job->options.out_itf = job_numbered_path(job, pattern, 0);
  conclude(job, result);
  // A finding is the first file. The run that it came from is the last of those kept, if any is.
  Traces traces = result->kept_traces;
  uint32_t first = main_finding(result) != NULL;
  for (uint32_t i = 0; pattern && i + first < traces.count; i++)
    job_write_itf(job, job_numbered_path(job, pattern, i + first), traces.items[i], "ok", NULL);
  return true;
}
