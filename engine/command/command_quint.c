// `quint`: the stages that its command line stands for, each under Quint's name for it.
#include "command/quint.h"

#include "base/edition.h"
#include "command/testing.h"
#include "command/usage.h"
#include "front/json/syntax.h"
#include "simulate/longest_run.h"

#include <string.h>

// Of an error that was found after the syntax was read.
static bool is_about_types(const Diagnostic *error) {
  return strcmp(error->code, "QNT000") == 0 || strncmp(error->code, "QNT2", strlen("QNT2")) == 0;
}

static void analyse(Job *job) {
  QuintJob *quint = job->quint;
  Diagnostics *errors = &job->sources.errors;
  quint->stage = job->sources.files.count > 0 ? "parsing" : "loading";
  report_stop_on_errors(&job->sources);
  check_analyse(&job->check);
  uint32_t of_names = 0;
  for (uint32_t i = 0; i < errors->count; i++) {
    if (is_about_types(&errors->items[i])) continue;
    if (quint->command == QUINT_PARSE) errors->items[of_names] = errors->items[i];
    of_names++;
  }
  if (quint->command == QUINT_PARSE) errors->count = of_names;
  if (quint->command != QUINT_PARSE && of_names == 0) quint->stage = "typechecking";
  report_stop_on_errors(&job->sources);
}

static void read_apalache_config(Job *job) {
  static const char *const KEYS[] = {"no-deadlocks", "no-deadlock"};
  Input input = job_input(job, 0);
  const Source *source =
      sources_add(&job->sources, &JSON_SYNTAX, input.path, input.bytes, input.size);
  const Json *checker = json_get(json_read(&job->sources, source), "checker");
  for (size_t i = 0; checker && i < COUNT_OF(KEYS); i++) {
    const Json *setting = json_get(checker, KEYS[i]);
    if (setting && setting->kind == JSON_TRUE) job->quint->seeks_deadlock = false;
  }
}

static void prepare(Job *job) {
  static const char *const STAGES[QUINT_COMMAND_COUNT] = {
      [QUINT_RUN] = "running", [QUINT_TEST] = "testing", [QUINT_VERIFY] = "verifying"};
  analyse(job);
  if (!STAGES[job->quint->command]) return;
  job->quint->stage = STAGES[job->quint->command];
  if (job->inputs.count > 0) read_apalache_config(job);
  if (job->quint->command == QUINT_TEST) return;
  job_compile(job);
  // They stay warnings, since Quint lets them pass.
  job->sources.mistakes.count = 0;
}

// Apalache calls it a deadlock only if no run at all has as many steps as were asked for.
static Trace find_stuck_run(Job *job) {
  const Result *result = job->check.result;
  if (!job->quint->seeks_deadlock || result->stop != STOP_EXHAUSTED || result->deadlocks == 0 ||
      check_main_finding(&job->check))
    return (Trace){0};
  job->cx.uninterruptible = false;
  Trace stuck = longest_run_below(job->check.plain, job->options.request.search.max_steps);
  check_lift_limits(&job->check);
  return stuck;
}

bool command_quint(Job *job) {
  full_edition_only();
  if (!job->quint)
    usage_refuse(&job->sources, usage_hint(&job->sources, COMMAND_QUINT),
                 "`quint` must be the first word");
  if (!job->check.plain) prepare(job);
  switch (job->quint->command) {
  case QUINT_TEST:
    if (!testing_run(job)) return false;
    quint_report_tests(job);
    return true;
  case QUINT_RUN:
  case QUINT_VERIFY:
    if (!check_run(&job->check, job->until)) return false;
    quint_report_result(job, find_stuck_run(job));
    return true;
  default: quint_report_valid(job); return true;
  }
}
