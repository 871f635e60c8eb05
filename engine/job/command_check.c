#include "job/job.h"

#include "explore/warnings.h"
#include "report/summary.h"

#include <inttypes.h>

static int exit_code_of(Verdict verdict) {
  static const int CODES[] = {EXIT_UNDETERMINED, EXIT_PROVED, EXIT_REFUTED, EXIT_BAD_SPEC};
  return CODES[verdict];
}

static void write_json(Job *job, Text *out, const Result *result) {
  JsonReport report = job_open_json(job, out, true);
  json_string(&report.json, "verdict", verdict_name(result_verdict(result)));
  json_number(&report.json, "exit_code", (uint64_t)job->exit_code);
  json_report_result(&report, result);
  json_report_subject(&report);
  json_report_warnings(&report);
  if (job->options.stats) {
    json_open_object(&report.json, "stats", JSON_LINES);
#define X(name) json_number(&report.json, #name, search_counters(job->search)->name);
    FAST_COUNTERS(X)
#undef X
    json_number(&report.json, "audited_states", result->audited);
    json_close_object(&report.json);
  }
  json_close_object(&report.json);
}

static void write_text(Job *job, Text *out, const Result *result) {
  Terminal terminal = job_terminal(job, out);
  terminal_diagnostics(&terminal, job->sources.warnings, false);
  terminal_result(&terminal, result);
  if (!job->options.stats) return;
#define X(name)                                                                                    \
  text_format(out, "  %-18s %" PRIu64 "\n", #name, search_counters(job->search)->name);
  FAST_COUNTERS(X)
#undef X
  text_format(out, "  %-18s %" PRIu32 "\n", "audited_states", result->audited);
}

void check_write_result(Job *job, Text *out) {
  Result *result = search_result(job->search);
  job_set_exit(job, exit_code_of(result_verdict(result)));
  (job->options.json ? write_json : write_text)(job, out, result);
}

// A counterexample if there is one, and else the run to a selected observation.
static void write_itf(Job *job, const Result *result) {
  const Property *best = NULL;
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    bool is_better =
        !best || (best->kind == PROPERTY_OBSERVATION && property->kind != PROPERTY_OBSERVATION);
    if (property->selected && property->trace.count > 0 && is_better) best = property;
  }
  if (best)
    job_write_itf(job, best->trace, best->kind == PROPERTY_OBSERVATION ? "ok" : "violation");
}

bool command_check(Job *job) {
  if (!job->search) {
    job_compile(job);
    warn_of_assumptions(job->plain);
    job->search = search_new(job->plain, job->options.search);
    job_limit_memory(job);
  }
  if (!search_run(job->search, job->until)) return false;

  job_wrap_up(job);
  const Result *result = search_result(job->search);
  warn_of_notes(job->plain->rt);
  warn_of_easy_proof(job->plain->rt, result);
  if (result_verdict(result) == VERDICT_BAD_SPEC) {
    job->error_trace = result->fault_trace;
    job->cx.fault = result->fault;
    context_reraise(&job->cx);
  }
  check_write_result(job, &job->out);
  write_itf(job, result);
  return true;
}
