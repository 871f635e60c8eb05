// What `quint` prints: the lines of Quint's that scripts look for, around our own verdict.
#include "command/quint.h"

#include "base/edition.h"
#include "command/testing.h"
#include "report/summary.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// The reasons for UNDETERMINED under which all was searched that Quint would have searched.
#define AS_ASKED                                                                                   \
  (STOP_BIT(STOP_EXHAUSTED) | STOP_BIT(STOP_SAMPLED) | STOP_BIT(STOP_MAX_STEPS) |                  \
   STOP_BIT(STOP_CONSTRAINT) | STOP_BIT(STOP_ASSUMPTION) | STOP_BIT(STOP_VACUOUS))

static bool says_results(const Job *job) { return job->options.verbosity >= VERBOSITY_RESULTS; }
static bool says_details(const Job *job) { return job->options.verbosity >= VERBOSITY_TRACES; }
static double milliseconds(const Job *job) { return job->cx.now(job->cx.host) - job->started; }

static void say(Job *job, Ink ink, const char *text) {
  Terminal terminal = job_terminal(job, &job->out);
  terminal_say(&terminal, ink, text);
}

static void finish(Job *job, QuintEnding ending) {
  QuintJob *quint = job->quint;
  job->exit_code = ending.message ? QUINT_EXIT_FAILURE : QUINT_EXIT_SUCCESS;
  for (uint32_t i = 0; i < quint->notes.count && (says_results(job) || quint->out); i++)
    text_format(&job->err, "note: %s\n", quint->notes.items[i]);
  // An output that was refused, as an input's namesake is, must not be written after all.
  if (quint->out && quint->stage) {
    quint_write_out(job, ending);
    return;
  }
  if (says_details(job)) job_warn(job, &job->err);
  Terminal terminal = job_terminal(job, &job->err);
  terminal_diagnostics(&terminal, job->sources.errors, true);
  if (!ending.message) return;
  text_add(&job->err, "error: ");
  terminal_say(&terminal, INK_PLAIN, ending.message);
  text_char(&job->err, '\n');
}

void quint_report_valid(Job *job) {
  if (job->quint->out)
    ARENA_PUSH(&job->arena, job->quint->notes,
               "--out has the stage, errors and warnings, and not Quint's syntax tree or types");
  finish(job, (QuintEnding){0});
}

static int compare_names(const void *a, const void *b) {
  return strcmp(((const NamedValue *)a)->name, ((const NamedValue *)b)->name);
}

static void show_state(Job *job, const Step *step, uint32_t index) {
  enum { WIDTH = 80 };
  const Runtime *rt = job->check.plain->rt;
  Terminal terminal = job_terminal(job, &job->out);
  NamedValues shown = {0};
  for (uint32_t i = 0; i < rt->model->variables.count; i++) {
    const Variable *variable = &rt->model->variables.items[i];
    if (step->state[i] && !variable->is_hidden && !terminal_hides(&terminal, variable->name))
      ARENA_PUSH(&job->arena, shown, (NamedValue){variable->name, NULL, step->state[i]});
  }
  if (shown.count > 1) qsort(shown.items, shown.count, sizeof *shown.items, compare_names);
  // A value has no line break in it, so each of these parts two variables.
  Text fields = {.cx = &job->cx};
  for (uint32_t i = 0; i < shown.count; i++) {
    text_format(&fields, "%s%s: ", i > 0 ? ",\n" : "", shown.items[i].name);
    value_print(&rt->values, &fields, shown.items[i].value, STYLE_PLAIN, SIZE_MAX);
  }
  bool fits = fields.bytes.count + strlen("[State 0] {  }") <= WIDTH;
  text_format(&job->out, "[State %u]%s", (unsigned)index, fits ? " {" : "\n{");
  for (const char *at = text_string(&fields); *at; at += *at == '\n') {
    text_add(&job->out, fits ? " " : "\n  ");
    text_bytes(&job->out, at, strcspn(at, "\n"));
    at += strcspn(at, "\n");
  }
  text_add(&job->out, fits ? " }\n\n" : "\n}\n\n");
  text_free(&fields);
}

static void show_execution(Job *job, Trace trace) {
  if (trace.count == 0 || !says_details(job)) return;
  Terminal terminal = job_terminal(job, &job->out);
  text_add(&job->out, "An example execution:\n\n");
  for (uint32_t i = 0; i < trace.count; i++) {
    if (job->options.mbt || job->options.verbosity > VERBOSITY_TRACES) {
      text_format(&job->out, "[Frame %u] ", (unsigned)i);
      terminal_label(&terminal, &trace.items[i]);
      text_char(&job->out, '\n');
    }
    show_state(job, &trace.items[i], i);
  }
}

static void show_headline(Job *job, Ink ink, const char *status, const char *summary) {
  if (!says_results(job)) return;
  const Result *result = job->check.engine->result(job->check.engine);
  double time = milliseconds(job);
  say(job, ink, arena_format(&job->arena, "[%s]", status));
  text_char(&job->out, ' ');
  say(job, INK_PLAIN, summary);
  text_format(&job->out, " (%.0fms", time);
  if (job->quint->command == QUINT_RUN)
    text_format(&job->out, " at %.0f traces/second", 1000 * (double)result->samples / MAX(time, 1));
  text_add(&job->out, ").\n");
}

static void show_seed(Job *job, const Result *result) {
  if (job->quint->command == QUINT_RUN && says_results(job))
    text_format(&job->out, "Use --seed=0x%" PRIx64 " to reproduce.\n", result->run_seed);
}

static void show_observations(Job *job, const Result *result) {
  const char *heading = "Observations:\n";
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (property->kind != PROPERTY_OBSERVATION) continue;
    text_add(&job->out, heading);
    heading = "";
    say(job, INK_AMBER, property->entry->name);
    if (result->is_simulation) {
      text_format(&job->out,
                  " was observed in %" PRIu64 " trace(s) out of %" PRIu64 " explored (%.2f%%)\n",
                  property->samples, result->samples,
                  100 * (double)property->samples / (double)MAX(result->samples, 1));
    } else {
      text_add(&job->out, property->trace.count > 0 ? " was observed\n" : " was not observed\n");
    }
  }
}

typedef enum { REACHED, UNREACHED } Reach;

// The names of such observations, or NULL if there are none.
static const char *observations(Job *job, const Result *result, Reach reach, bool are_selected) {
  Text names = {.cx = &job->cx};
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (property->kind == PROPERTY_OBSERVATION && property->selected == are_selected &&
        (property->trace.count > 0) == (reach == REACHED))
      text_format(&names, "%s%s", names.bytes.count > 0 ? ", " : "", property->entry->name);
  }
  return names.bytes.count > 0 ? text_keep(&names, &job->arena) : NULL;
}

// Why less was checked than was asked for, or NULL.
static const char *shortfall(Job *job, const Result *result) {
  const Model *model = check_model(&job->check);
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (property->abandoned) return "Runtime error in an observation";
    if (property->is_false) return "a postcondition is false";
  }
  Verdict verdict = result_verdict(result);
  Stops allowed = AS_ASKED | STOP_BIT(STOP_INDUCTION) | STOP_BIT(STOP_SETTLED);
  bool has_formula = model->temporal.count > 0;
  // A formula is not judged on the part of a graph that these leave.
  if (has_formula) allowed &= ~(STOP_BIT(STOP_CONSTRAINT) | STOP_BIT(STOP_SAMPLED));
  if (model->inductive || (has_formula && result->symbolic)) allowed &= ~STOP_BIT(STOP_MAX_STEPS);
  // The solver has a bound of its own, where none was given.
  if (job->options.request.search.max_steps == NO_LIMIT) allowed &= ~STOP_BIT(STOP_MAX_STEPS);
  if (verdict == VERDICT_PROVED || !(result_stops(result) & ~allowed)) return NULL;
  const char *reason = incomplete_reason(model, result);
  return reason ? reason : "the search was cut short";
}

static QuintEnding show_violation(Job *job, const Result *result, const Property *finding) {
  show_execution(job, finding->trace);
  if (finding->sentence && says_details(job))
    text_format(&job->out,
                "The last state steps back to [State %u], and the execution repeats from there "
                "forever.\n\n",
                (unsigned)finding->loop);
  show_headline(job, INK_RED, "violation", "Found an issue");
  for (uint32_t i = 0; i < result->properties.count && says_results(job); i++) {
    const Property *property = &result->properties.items[i];
    if (property->kind != PROPERTY_INVARIANT || property->trace.count == 0) continue;
    say(job, INK_RED, arena_format(&job->arena, "  ❌ %s", property->entry->name));
    text_char(&job->out, '\n');
  }
  return (QuintEnding){"violation",
                       job->quint->command == QUINT_RUN ? "Invariant violated"
                                                        : "found a counterexample",
                       finding->trace};
}

static QuintEnding show_success(Job *job, const Result *result) {
  bool is_run = job->quint->command == QUINT_RUN;
  Trace example =
      is_run && result->kept_traces.count > 0 ? result->kept_traces.items[0] : (Trace){0};
  const char *missed = is_run ? observations(job, result, UNREACHED, false) : NULL;
  show_execution(job, example);
  if (missed) {
    show_headline(job, INK_AMBER, "warning",
                  arena_format(&job->arena, "No violation found, but no trace reached %s", missed));
  } else {
    show_headline(job, INK_GREEN, "ok", "No violation found");
  }
  if (is_run && job->quint->repeats_one_run && result_has_selected(result))
    ARENA_PUSH(&job->arena, job->quint->notes,
               "--seed alone takes one run, and a seed that Quint printed gives another run here; "
               "add --max-samples to look further");
  if (is_run && says_details(job))
    text_format(&job->out, "Trace length statistics: max=%u, min=%u, average=%.2f\n",
                (unsigned)result->depth + 1, (unsigned)result->least_depth + 1,
                1 + (double)result->steps / (double)MAX(result->samples, 1));
  return (QuintEnding){"ok", NULL, example};
}

static QuintEnding show_ending(Job *job, const Result *result, Trace stuck) {
  const Property *finding = check_main_finding(&job->check);
  if (finding && finding->kind != PROPERTY_OBSERVATION) return show_violation(job, result, finding);
  bool fails_induction = result->symbolic && result->symbolic->failed != OBLIGATION_NONE &&
                         check_model(&job->check)->inductive;
  if (fails_induction || stuck.count > 0) {
    show_execution(job, stuck);
    show_headline(job, INK_RED, "violation", "Found an issue");
    return fails_induction
               ? (QuintEnding){"violation", "found a counterexample", result->symbolic->trace}
               : (QuintEnding){"violation", "reached a deadlock", stuck};
  }
  const char *reason = shortfall(job, result);
  if (reason) {
    show_headline(job, INK_RED, "failure", "The search did not get as far as was asked");
    return (QuintEnding){.status = "failure", .message = reason};
  }
  if (finding) {
    show_execution(job, finding->trace);
    show_headline(job, INK_GREEN, "observed",
                  arena_format(&job->arena, "Observed %s, which stopped the run",
                               observations(job, result, REACHED, true)));
    return (QuintEnding){"observed", NULL, finding->trace};
  }
  const char *sought = observations(job, result, UNREACHED, true);
  if (!sought) return show_success(job, result);
  show_headline(job, INK_RED, "not observed",
                arena_format(&job->arena, "No trace reached %s", sought));
  return (QuintEnding){.status = "not observed",
                       .message = strchr(sought, ',') ? "Observations not reached"
                                                      : "Observation not reached"};
}

static void write_traces(Job *job, const Result *result, QuintEnding ending) {
  const char *pattern = job->options.out_itf;
  const Property *finding = check_main_finding(&job->check);
  bool keeps_runs = job->quint->command == QUINT_RUN && pattern &&
                    (result->kept_violations > 0 || strcmp(ending.status, "ok") == 0);
  for (uint32_t i = 0; keeps_runs && i < result->kept_traces.count; i++)
    job_write_itf(job, job_numbered_path(job, pattern, i), result->kept_traces.items[i],
                  i < result->kept_violations ? "violation" : "ok", NULL);
  if (keeps_runs) job->options.out_itf = NULL;
  if (finding || ending.message) job_write_trace(job, ending.trace, ending.status, finding);
}

void quint_report_result(Job *job, Trace stuck) {
  const Result *result = job->check.result;
  QuintEnding ending = show_ending(job, result, stuck);
  write_traces(job, result, ending);
  if (says_details(job)) show_observations(job, result);
  if (says_results(job)) {
    Terminal terminal = job_terminal(job, &job->out);
    terminal.omits_traces = true;
    text_char(&job->out, '\n');
    terminal_result(&terminal, result);
  }
  show_seed(job, result);
  finish(job, ending);
}

static void show_test_failures(Job *job, Entries tests) {
  Terminal terminal = job_terminal(job, &job->out);
  for (uint32_t i = 0, number = 0; i < tests.count; i++) {
    TestOutcome *outcome = &testing_of(job)->outcomes[i];
    if (outcome->status == TEST_PASSED) continue;
    const char *name = tests.items[i].name;
    text_format(&job->out, "\n  %u) %s:\n", (unsigned)++number, name);
    if (outcome->trace.count > 0 && job->options.verbosity > VERBOSITY_TRACES)
      terminal_trace(&terminal, outcome->trace);
    terminal_diagnostics(&terminal, (Diagnostics){&outcome->error, 1, 1}, true);
    text_format(&job->out, "    Use --seed=0x%" PRIx64 " --match=%s to repeat.\n", outcome->seed,
                strrchr(name, ':') ? strrchr(name, ':') + 1 : name);
  }
}

static void show_tests(Job *job) {
  const Model *model = check_model(&job->check);
  const Testing *testing = testing_of(job);
  uint32_t failures = 0;
  // What `q::debug` has printed.
  text_format(&job->out, "\n  %s\n%s", model->name, text_string(&job->err));
  text_clear(&job->err);
  for (uint32_t i = 0; i < model->tests.count; i++) {
    const TestOutcome *outcome = &testing->outcomes[i];
    bool passed = outcome->status == TEST_PASSED;
    text_add(&job->out, "    ");
    say(job, passed ? INK_GREEN : INK_RED,
        passed ? "ok" : arena_format(&job->arena, "%u)", (unsigned)++failures));
    text_format(&job->out, " %s %s %u test(s)\n", model->tests.items[i].name,
                passed                           ? "passed"
                : outcome->status == TEST_FAILED ? "failed after"
                                                 : "is UNDETERMINED after",
                (unsigned)outcome->samples);
  }
  text_char(&job->out, '\n');
  if (failures < model->tests.count)
    text_format(&job->out, "  %u passing (%.0fms)\n", (unsigned)testing->counts[TEST_PASSED],
                milliseconds(job));
  if (failures > 0) text_format(&job->out, "  %u failed\n", (unsigned)failures);
  if (says_details(job)) show_test_failures(job, model->tests);
  text_format(&job->out, "\n  Samples began at --seed=0x%" PRIx64 "%s.\n",
              job->options.request.search.seed,
              job->check.plain->written
                  ? ", and sets were folded in the order of Quint's TypeScript evaluator"
                  : "");
  if (!testing->stops) return;
  text_add(&job->out, "  UNDETERMINED: ");
  say(job, INK_PLAIN, stops_reason(model, &job->check.plain->rt->doubts, testing->stops));
  text_char(&job->out, '\n');
}

void quint_report_tests(Job *job) {
  if (says_results(job)) show_tests(job);
  bool passed = testing_of(job)->counts[TEST_PASSED] == check_model(&job->check)->tests.count;
  finish(job, (QuintEnding){.message = passed ? NULL : "Tests failed"});
}

static const char *failure_message(const Job *job) {
  const char *stage = job->quint->stage;
  const CheckOutcome *outcome = &job->check.outcome;
  if (outcome->is_internal) return "INTERNAL_ERROR";
  if (outcome->verdict != VERDICT_BAD_SPEC) return "UNDETERMINED";
  if (job->check.engine) return "Runtime error";
  if (!stage || strcmp(stage, "loading") == 0) return "Argument error";
  if (strcmp(stage, "parsing") == 0) return "parsing failed";
  if (strcmp(stage, "typechecking") == 0) return "typechecking failed";
  bool has_no_test = strcmp(job->sources.errors.items[0].code, "NO_TESTS") == 0;
  return has_no_test ? "no tests matched" : "Argument error";
}

void quint_report_failure(Job *job) {
  full_edition_only();
  Check *check = &job->check;
  QuintEnding ending = {.message = failure_message(job), .trace = check->error_trace};
  if (check->result && check->outcome.verdict == VERDICT_BAD_SPEC) {
    ending.status = "error";
    show_execution(job, ending.trace);
    show_headline(job, INK_RED, "error", "Runtime error");
    show_seed(job, check->result);
    job_write_trace(job, ending.trace, "error", NULL);
  }
  finish(job, ending);
}
