// `test`: samples each `run` test until it fails, or has had its share.
#include "command/testing.h"

#include "base/edition.h"
#include "base/pattern.h"
#include "eval/assumptions.h"
#include "report/summary.h"
#include "simulate/test_run.h"
#include "trace/warnings.h"

#include <inttypes.h>
#include <string.h>

static bool is_test(const void *pattern, const char *name) {
  return pattern_matches((Pattern *)pattern, name);
}

// NULL for the default, which as in Quint an empty pattern is too.
static Pattern *read_pattern(Job *job) {
  const char *text = job->options.match;
  if (!text || !*text) return NULL;
  const char *problem = NULL;
  Pattern *pattern = pattern_new(&job->arena, text, &problem);
  if (!pattern)
    usage_refuse(&job->sources, "such as '^sendTest$' or 'send|receive'",
                 "--match takes a JavaScript regular expression, not `%s`: %s", text, problem);
  return pattern;
}

static void begin(Job *job) {
  Pattern *pattern = read_pattern(job);
  job->options.request.selection.is_test = pattern ? is_test : NULL;
  job->options.request.selection.is_test_data = pattern;
  job_compile(job);
  const Model *model = check_model(&job->check);
  if (model->tests.count == 0) {
    report_error(&job->sources, "NO_TESTS", NO_SPAN, "the module `%s` has no test%s", model->name,
                 pattern ? " that matches" : "")
        ->hint = "a test is a `run` whose name ends in `Test`; --match takes a JavaScript "
                 "regular expression";
    report_stop(&job->sources);
  }
  job->state = NEW(&job->arena, Testing);
  testing_of(job)->outcomes = NEW_ARRAY(&job->arena, TestOutcome, model->tests.count);
  check_limit_memory(&job->check);
  assumptions_check(job->check.plain);
  testing_of(job)->stops = stops_for_doubts(&job->check.plain->rt->doubts);
}

// Takes the last sample again, for its trace.
static void retrace(Job *job, const Entry *test, TestOutcome *outcome) {
  if (test_run(job->check.plain, test, &(Random){outcome->seed, false}, &outcome->trace) ||
      job->cx.fault.kind == FAULT_RUN_TIME)
    return;
  if (job->cx.fault.kind == FAULT_INTERNAL) context_reraise(&job->cx);
  outcome->trace.count = 0;
  outcome->lacks_trace = true;
  report_warning(&job->sources, "CUT_SHORT", test->span, "the trace of `%s` is left out: %s",
                 test->name, job->cx.fault.message);
}

// Of a sample that has passed. Where a test's choices of order are many, only a share of its
// samples are taken again.
static bool passes_in_every_order(Job *job, const Entry *test, TestOutcome *outcome) {
  enum { FIRST_RERUNS = 4096, RERUNS_PER_SAMPLE = 4 };
  if (outcome->reruns > FIRST_RERUNS + (uint64_t)outcome->samples * RERUNS_PER_SAMPLE) return true;
  return test_run_in_every_order(job->check.plain, test, outcome->seed, &outcome->reruns);
}

// Returns whether the test needs no further sample.
static bool take_sample(Job *job, const Entry *test, TestOutcome *outcome) {
  // Each seed follows from the one before, so any of them can be given as the first.
  outcome->seed = outcome->samples++ == 0 ? job->options.request.search.seed
                                          : random_next(&(Random){~outcome->seed, false});
  Random random = {outcome->seed, false};
  job->check.plain->debug = &job->err;
  bool passed = test_run(job->check.plain, test, &random, NULL);
  job->check.plain->debug = NULL;
  passed = passed && passes_in_every_order(job, test, outcome);
  if (passed && random.was_used && outcome->samples < job->options.request.search.max_samples)
    return false;
  Fault fault = job->cx.fault;
  if (!passed && fault.kind == FAULT_INTERNAL) context_reraise(&job->cx);
  if (!passed) {
    outcome->status = fault.kind == FAULT_RUN_TIME ? TEST_FAILED : TEST_UNDETERMINED;
    outcome->error = fault_diagnostic(&job->sources, &fault);
  }
  if (outcome->status == TEST_UNDETERMINED)
    testing_of(job)->stops |= STOP_BIT(stop_for_fault(fault.kind));
  if (outcome->status == TEST_FAILED) job->exit_code = EXIT_REFUTED;
  if (passed ? job->options.explain || job->options.out_itf : outcome->status == TEST_FAILED)
    retrace(job, test, outcome);
  return true;
}

static const char *seed_text(Job *job, uint64_t seed) {
  return arena_format(&job->arena, "%" PRIu64, seed);
}

static void write_names(Job *job, JsonWriter *json, const char *key, TestStatus status) {
  Entries tests = check_model(&job->check)->tests;
  json_open_array(json, key, JSON_LINES);
  for (uint32_t i = 0; i < tests.count; i++) {
    if (testing_of(job)->outcomes[i].status == status) json_string(json, NULL, tests.items[i].name);
  }
  json_close_array(json);
}

static void write_outcomes(Job *job, JsonReport *report, const char *key, TestStatus status) {
  Entries tests = check_model(&job->check)->tests;
  JsonWriter *json = &report->json;
  json_open_object(json, key, JSON_LINES);
  for (uint32_t i = 0; i < tests.count; i++) {
    TestOutcome *outcome = &testing_of(job)->outcomes[i];
    if (outcome->status != status) continue;
    if (status == TEST_PASSED) json_report_trace(report, tests.items[i].name, outcome->trace);
    if (status == TEST_UNDETERMINED)
      json_string(json, tests.items[i].name, diagnostic_line(&job->sources, &outcome->error));
    if (status != TEST_FAILED) continue;
    json_open_object(json, tests.items[i].name, JSON_LINES);
    json_report_errors(report, (Diagnostics){&outcome->error, 1, 1});
    json_string(json, "seed", seed_text(job, outcome->seed));
    json_report_trace(report, "trace", outcome->trace);
    json_close_object(json);
  }
  json_close_object(json);
}

static const char *reason_of(Job *job) {
  const Runtime *rt = job->check.plain->rt;
  return stops_reason(rt->model, &rt->doubts, testing_of(job)->stops);
}

static void write_json(Job *job) {
  JsonReport report = job_open_json(job, &job->out, true);
  json_number(&report.json, "exit_code", (uint64_t)job->exit_code);
  Stops stops = testing_of(job)->stops;
  if (stops) json_report_stops(&report, first_stop(stops), stops);
  if (stops) json_string(&report.json, "incomplete_reason", reason_of(job));
  write_names(job, &report.json, "passed", TEST_PASSED);
  write_names(job, &report.json, "failed", TEST_FAILED);
  write_outcomes(job, &report, "failures", TEST_FAILED);
  write_outcomes(job, &report, "undetermined", TEST_UNDETERMINED);
  if (job->options.explain) write_outcomes(job, &report, "traces", TEST_PASSED);
  json_report_subject(&report);
  json_report_warnings(&report);
  json_close_object(&report.json);
}

static const char *repeat_advice(Job *job, const Entry *test, const TestOutcome *outcome) {
  return arena_format(&job->arena, "Repeat it with --match '^%s$' --seed %s\n", test->name,
                      seed_text(job, outcome->seed));
}

static void write_text(Job *job, const uint32_t *counts) {
  static const char *const WORDS[] = {"passed      ", "FAILED      ", "UNDETERMINED"};
  static const Ink INKS[] = {INK_GREEN, INK_RED, INK_AMBER};
  Terminal terminal = job_terminal(job, &job->out);
  Entries tests = check_model(&job->check)->tests;
  job_warn(job, &job->out);
  for (uint32_t i = 0; i < tests.count; i++) {
    TestOutcome *outcome = &testing_of(job)->outcomes[i];
    terminal_say(&terminal, INKS[outcome->status], WORDS[outcome->status]);
    text_format(&job->out, " %s, after ", tests.items[i].name);
    text_count(&job->out, outcome->samples, "sample");
    text_char(&job->out, '\n');
    if (outcome->status == TEST_PASSED) continue;
    text_add(&job->out, repeat_advice(job, &tests.items[i], outcome));
    if (outcome->trace.count > 0 && !terminal.omits_traces)
      terminal_trace(&terminal, outcome->trace);
    terminal_diagnostics(&terminal, (Diagnostics){&outcome->error, 1, 1}, true);
  }
  text_format(&job->out, "\n%u passed, %u failed", (unsigned)counts[TEST_PASSED],
              (unsigned)counts[TEST_FAILED]);
  if (counts[TEST_UNDETERMINED] > 0)
    text_format(&job->out, ", %u undetermined", (unsigned)counts[TEST_UNDETERMINED]);
  text_char(&job->out, '\n');
  if (!testing_of(job)->stops || counts[TEST_FAILED] > 0) return;
  terminal_say(&terminal, INK_AMBER, verdict_name(VERDICT_UNDETERMINED));
  text_add(&job->out, ": ");
  terminal_say(&terminal, INK_PLAIN, reason_of(job));
  text_add(&job->out, "\nThis is not a pass.\n");
}

static void write_findings(Job *job, const uint32_t *counts) {
  full_edition_only();
  static const Verdict VERDICTS[] = {VERDICT_PROVED, VERDICT_REFUTED, VERDICT_UNDETERMINED};
  Terminal terminal = job_terminal(job, &job->err);
  Entries tests = check_model(&job->check)->tests;
  Verdict verdict = testing_of(job)->stops ? VERDICT_UNDETERMINED : VERDICT_PROVED;
  if (counts[TEST_FAILED] > 0) verdict = VERDICT_REFUTED;
  Findings findings = findings_of_tests(&terminal, job_spec_name(job), verdict);
  for (uint32_t i = 0; i < tests.count; i++) {
    const TestOutcome *outcome = &testing_of(job)->outcomes[i];
    findings_add_test(&findings, &terminal, &tests.items[i], VERDICTS[outcome->status],
                      &outcome->error, outcome->trace,
                      repeat_advice(job, &tests.items[i], outcome));
  }
  if (testing_of(job)->stops && counts[TEST_UNDETERMINED] == 0)
    findings_add_doubt(&findings, &terminal, reason_of(job));
  job_write_findings(job, (FindingsList){&findings, 1, 1});
}

// As in Quint, a path with no mark in it is left with the last test's trace.
static void write_traces(Job *job, Entries tests) {
  const char *pattern = job->options.out_itf;
  bool is_marked = strstr(pattern, "{seq}") || strstr(pattern, "{test}");
  for (uint32_t i = is_marked ? 0 : tests.count - 1; i < tests.count; i++) {
    const TestOutcome *outcome = &testing_of(job)->outcomes[i];
    if (outcome->status == TEST_UNDETERMINED || outcome->lacks_trace) continue;
    // To Quint, a test that assigns nothing has one state, with nothing in it.
    Step blank = {.state =
                      NEW_ARRAY(&job->arena, Value, check_model(&job->check)->variables.count)};
    job_write_itf(job, job_test_path(job, pattern, i, tests.items[i].name),
                  outcome->trace.count > 0 ? outcome->trace : (Trace){&blank, 1, 1},
                  outcome->status == TEST_PASSED ? "passed" : "failed", NULL);
  }
}

bool testing_run(Job *job) {
  if (!job->state) begin(job);
  Testing *testing = testing_of(job);
  Entries tests = check_model(&job->check)->tests;
  while (testing->current < tests.count) {
    testing->current +=
        take_sample(job, &tests.items[testing->current], &testing->outcomes[testing->current]);
    if (job_slice_is_over(job)) return false;
  }
  check_lift_limits(&job->check);
  for (uint32_t i = 0; i < tests.count; i++) testing->counts[testing->outcomes[i].status]++;
  warn_of_notes(job->check.plain->rt);
  if (job->options.out_itf) write_traces(job, tests);
  return true;
}

bool command_test(Job *job) {
  if (!testing_run(job)) return false;
  const Testing *testing = testing_of(job);
  const uint32_t *counts = testing->counts;
  if (counts[TEST_FAILED] > 0 || testing->stops)
    job_set_exit(job, counts[TEST_FAILED] > 0 ? VERDICT_REFUTED : VERDICT_UNDETERMINED,
                 testing->stops);
  if (job->options.json) {
    write_json(job);
  } else if (job_needs_findings(job)) {
    write_findings(job, counts);
  } else if (job->options.verbosity >= VERBOSITY_RESULTS) {
    write_text(job, counts);
  }
  return true;
}
