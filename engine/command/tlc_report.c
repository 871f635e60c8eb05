// Says how a check ended in the lines that scripts seek in TLC's output, and gives TLC's exit code.
#include "command/tlc.h"

#include "base/edition.h"
#include "report/summary.h"

#include <string.h>

// TLC's numbers, for -tool.
enum {
  MESSAGE_GENERAL = 1000,
  MESSAGE_USAGE = 1102,
  MESSAGE_ASSUMPTION_FALSE = 2104,
  MESSAGE_ASSUMPTION_FAILED = 2105,
  MESSAGE_INVARIANT_INITIALLY = 2107,
  MESSAGE_PROPERTY_INITIALLY = 2108,
  MESSAGE_INVARIANT = 2110,
  MESSAGE_INVARIANT_FAILED = 2111,
  MESSAGE_ACTION_PROPERTY = 2112,
  MESSAGE_DEADLOCK = 2114,
  MESSAGE_TEMPORAL = 2116,
  MESSAGE_BEHAVIOUR = 2121,
  MESSAGE_ASSERTION = 2132,
  MESSAGE_STARTING = 2185,
  MESSAGE_FINISHED = 2186,
  MESSAGE_INITIAL_STATES = 2190,
  MESSAGE_SUCCESS = 2193,
  MESSAGE_DEPTH = 2194,
  MESSAGE_COUNTS = 2199,
  MESSAGE_SIMULATION_COUNTS = 2210,
  MESSAGE_VERSION = 2262,
  MESSAGE_COUNTEREXAMPLE = 2264,
  MESSAGE_POSTCONDITION = 2404,
  MESSAGE_PARSING = 3002,
};

// With its source line and its hint, less the `error` or `warning` that it starts with.
static const char *diagnostic_text(Job *job, const Diagnostic *diagnostic) {
  Text text = {.cx = &job->cx};
  Terminal terminal = job_terminal(job, &text);
  terminal.colour = false;
  Diagnostic copy = *diagnostic;
  terminal_diagnostics(&terminal, (Diagnostics){.items = &copy, .count = 1}, true);
  const char *message = strstr(text_keep(&text, &job->arena), "]: ") + strlen("]: ");
  size_t length = strlen(message);
  while (length > 0 && message[length - 1] == '\n') length--;
  return arena_string(&job->arena, message, length);
}

static bool is_about_assumption(const Diagnostic *warning) {
  return strstr(warning->code, "_ASSUMPTION") != NULL;
}

static void begin_output(Job *job) {
  const Tlc *tlc = job->tlc;
  tlc_say(job, MESSAGE_VERSION, TLC_NOTICE, "Statewalk %s, with TLC's command line",
          STATEWALK_VERSION);
  Text idle = {.cx = &job->cx};
  for (uint32_t i = 0; i < tlc->idle_flags.count; i++)
    text_format(&idle, " %s", tlc->idle_flags.items[i]);
  if (idle.bytes.count > 0)
    tlc_say(job, MESSAGE_GENERAL, TLC_NOTICE, "Note: without effect here:%s", text_string(&idle));
  for (uint32_t i = 0; i < job->sources.warnings.count; i++) {
    const Diagnostic *warning = &job->sources.warnings.items[i];
    bool is_hidden = tlc->hides_warnings && strcmp(warning->code, "STALE_TRANSLATION") != 0;
    if (!is_hidden && !is_about_assumption(warning))
      tlc_say(job, MESSAGE_GENERAL, TLC_WARNING, "%s", diagnostic_text(job, warning));
  }
  tlc_say(job, MESSAGE_STARTING, TLC_NOTICE, "Starting...");
  Text printed = {.cx = &job->cx};
  job_show_printed(job, &printed);
  // Until there is a model, the path may be that of an input.
  if (tlc->printed_path && job->check.plain)
    job_add_file(job, tlc->printed_path, text_string(&printed));
  if (!tlc->printed_path) text_add(&job->out, text_string(&printed));
}

static void say_initial_states(Job *job, const Result *result) {
  if (result->is_simulation || result->initial_states == 0) return;
  tlc_say(job, MESSAGE_INITIAL_STATES, TLC_NOTICE,
          "Finished computing initial states: %llu distinct state%s generated.",
          (unsigned long long)result->initial_states, result->initial_states == 1 ? "" : "s");
}

// `reason` may be NULL.
static void say_verdict(Job *job, const char *verdict, const char *reason) {
  tlc_say(job, MESSAGE_GENERAL, TLC_NOTICE, "Statewalk's verdict: %s%s%s%s", verdict,
          reason ? " (" : "", reason ? reason : "", reason ? ")" : "");
}

// `result` is NULL if no search began.
static void end_output(Job *job, const Result *result) {
  if (result && result->is_simulation) {
    tlc_say(job, MESSAGE_SIMULATION_COUNTS, TLC_NOTICE,
            "The number of states generated: %llu\nSimulation using seed %lld and aril 0",
            (unsigned long long)result->samples + result->steps, (long long)result->seed);
  } else if (result) {
    tlc_say(job, MESSAGE_COUNTS, TLC_NOTICE,
            "%llu states generated, %llu distinct states found, %llu states left on queue.",
            (unsigned long long)result->generated, (unsigned long long)result->states,
            (unsigned long long)result->queued);
    tlc_say(job, MESSAGE_DEPTH, TLC_NOTICE, "The depth of the complete state graph search is %u.",
            result->states > 0 ? (unsigned)result->depth + 1 : 0);
  }
  double milliseconds = job->cx.now(job->cx.host) - job->started;
  unsigned seconds = (unsigned)(milliseconds / 1000);
  if (job->tlc->is_for_tool) {
    tlc_say(job, MESSAGE_FINISHED, TLC_NOTICE, "Finished in %.0fms", milliseconds);
  } else if (seconds < 60) {
    tlc_say(job, MESSAGE_FINISHED, TLC_NOTICE, "Finished in %02us", seconds);
  } else {
    tlc_say(job, MESSAGE_FINISHED, TLC_NOTICE, "Finished in %02umin %02us", seconds / 60,
            seconds % 60);
  }
}

static void say_behaviour(Job *job, Trace trace) {
  if (trace.count == 0) return;
  tlc_say(job, MESSAGE_BEHAVIOUR, TLC_ERROR, "The behavior up to this point is:");
  tlc_say_trace(job, trace);
}

static bool is_lasso(const Property *property) {
  return property->kind == PROPERTY_TEMPORAL && property->broken == SAFETY_NONE;
}

static int say_invariant(Job *job, const Property *property) {
  const char *name = property->entry->name;
  if (property->trace.count == 1) {
    tlc_say(job, MESSAGE_INVARIANT_INITIALLY, TLC_ERROR,
            "Invariant %s is violated by the initial state:\n%s", name,
            tlc_state(job, property->trace.items, NULL));
  } else {
    tlc_say(job, MESSAGE_INVARIANT, TLC_ERROR, "Invariant %s is violated.", name);
    say_behaviour(job, property->trace);
  }
  return TLC_EXIT_SAFETY;
}

// Returns the exit code.
static int say_violation(Job *job, const Property *property) {
  if (property->kind == PROPERTY_DEADLOCK) {
    tlc_say(job, MESSAGE_DEADLOCK, TLC_ERROR, "Deadlock reached.");
    say_behaviour(job, property->trace);
    return TLC_EXIT_DEADLOCK;
  }
  const char *name = property->entry->name;
  if (property->kind == PROPERTY_POSTCONDITION) {
    tlc_say(job, MESSAGE_POSTCONDITION, TLC_ERROR, "Postcondition %s at %s is false.", name,
            tlc_place(job, property->entry->span));
    return TLC_EXIT_ASSUMPTION;
  }
  if (property->kind == PROPERTY_INVARIANT || property->broken == SAFETY_ALWAYS)
    return say_invariant(job, property);
  if (property->broken == SAFETY_INITIALLY) {
    tlc_say(job, MESSAGE_PROPERTY_INITIALLY, TLC_ERROR,
            "Property %s is violated by the initial state:\n%s", name,
            tlc_state(job, property->trace.items, NULL));
  } else if (property->broken == SAFETY_EACH_STEP) {
    tlc_say(job, MESSAGE_ACTION_PROPERTY, TLC_ERROR, "Action property %s is violated.", name);
    say_behaviour(job, property->trace);
  } else {
    tlc_say(job, MESSAGE_TEMPORAL, TLC_ERROR, "Temporal property %s was violated.\n", name);
    tlc_say(job, MESSAGE_COUNTEREXAMPLE, TLC_ERROR,
            "The following behavior constitutes a counter-example:\n");
    tlc_say_lasso(job, property);
  }
  return TLC_EXIT_LIVENESS;
}

// TLC tests a state when it finds it, and so before it finds that the state has no successor. It
// seeks lassos after that, and evaluates postconditions last.
static uint64_t time_of(const Property *property) {
  if (property->kind == PROPERTY_POSTCONDITION) return UINT64_MAX;
  if (is_lasso(property)) return UINT64_MAX - 1;
  return (2 * (uint64_t)property->trace.count) + (property->kind == PROPERTY_DEADLOCK);
}

static bool is_violated(const Result *result, const Property *property) {
  return property->selected && result_holds(result, property) == ANSWER_NO;
}

static void say_violations(Job *job, const Result *result) {
  const Property *first = NULL;
  for (uint32_t i = 0; i < result->properties.count; i++) {
    const Property *property = &result->properties.items[i];
    if (is_violated(result, property) && (!first || time_of(property) < time_of(first)))
      first = property;
  }
  if (!first) return;
  job->exit_code = say_violation(job, first);
  job_write_trace(job, first->trace, "violation", first);
  tlc_dump_trace(job, first->trace, is_lasso(first) ? first : NULL);
  for (uint32_t i = 0; job->options.request.search.exhaustive && i < result->properties.count;
       i++) {
    const Property *property = &result->properties.items[i];
    if (property != first && is_violated(result, property)) say_violation(job, property);
  }
}

static int exit_code_of_limits(Stops stops) {
  Stops sizes = STOP_BIT(STOP_MAX_STATES) | STOP_BIT(STOP_MAX_MEMORY) | STOP_BIT(STOP_TOO_LARGE);
  return stops & sizes ? TLC_EXIT_TOO_LARGE : TLC_EXIT_OTHER;
}

// What TLC would have left out too, or takes on trust, is no limit of ours.
static Stops limits_of(const Job *job, const Result *result) {
  Stops shared = STOP_BIT(STOP_EXHAUSTED) | STOP_BIT(STOP_CONSTRAINT) | STOP_BIT(STOP_SAMPLED) |
                 STOP_BIT(STOP_VACUOUS) | STOP_BIT(STOP_VIEW) | STOP_BIT(STOP_SYMMETRY) |
                 STOP_BIT(STOP_EFFECTS);
  if (job->tlc->has_depth_limit || result->is_simulation) shared |= STOP_BIT(STOP_MAX_STEPS);
  if (job->tlc->has_duration && result->is_simulation) shared |= STOP_BIT(STOP_TIMEOUT);
  if (result->fault.problem == PROBLEM_SPEC_EXITS) shared |= STOP_BIT(STOP_UNSUPPORTED);
  return result_stops(result) & ~shared;
}

// TLC does seek lassos in its random runs.
static const Property *unsought_lasso(const Result *result) {
  for (uint32_t i = 0; result->is_simulation && i < result->properties.count; i++) {
    if (result->properties.items[i].has_formula) return &result->properties.items[i];
  }
  return NULL;
}

// The usual sentences advise flags of `check`, which a run that TLC would pass does not need.
static const char *reasons_in_brief(Job *job, Stops stops) {
  Text text = {.cx = &job->cx};
  for (; stops; stops &= stops - 1)
    text_format(&text, "%s%s", text.bytes.count > 0 ? ", " : "", stop_name(first_stop(stops)));
  text_add(&text, "; `statewalk check` explains why this is no proof");
  return text_keep(&text, &job->arena);
}

void tlc_report_result(Job *job, const Result *result) {
  begin_output(job);
  say_initial_states(job, result);
  Verdict verdict = result_verdict(result);
  const char *reason =
      verdict == VERDICT_UNDETERMINED ? incomplete_reason(check_model(&job->check), result) : NULL;
  job->exit_code = TLC_EXIT_SUCCESS;
  if (verdict == VERDICT_REFUTED) {
    say_violations(job, result);
  } else if (verdict == VERDICT_UNDETERMINED && limits_of(job, result)) {
    tlc_say(job, MESSAGE_GENERAL, TLC_ERROR, "The search was cut short.");
    job->exit_code = exit_code_of_limits(limits_of(job, result));
  } else if (unsought_lasso(result)) {
    tlc_say(job, MESSAGE_GENERAL, TLC_ERROR,
            "Temporal property %s was not checked: that needs a full search, without -simulate.",
            unsought_lasso(result)->entry->name);
    job->exit_code = TLC_EXIT_LIVENESS_EVALUATION;
  } else if (!result->is_simulation) {
    tlc_say(job, MESSAGE_SUCCESS, TLC_NOTICE, "Model checking completed. No error has been found.");
  }
  if (reason && !limits_of(job, result) && result_has_selected(result))
    reason = reasons_in_brief(job, result_stops(result));
  if (verdict == VERDICT_PROVED && sources_stale(&job->sources))
    reason = "of the stale translation; `statewalk check` checks the algorithm too";
  say_verdict(job, verdict_name(verdict), reason);
  end_output(job, result);
}

void tlc_report_assumption(Job *job) {
  begin_output(job);
  const Runtime *rt = job->check.plain->rt;
  Span span = rt->doubts.assumption->span;
  const Diagnostic *failure = NULL;
  for (uint32_t i = 0; i < job->sources.warnings.count; i++) {
    const Diagnostic *warning = &job->sources.warnings.items[i];
    if (spans_equal(warning->span, span) && strcmp(warning->code, "UNCHECKED_ASSUMPTION") == 0)
      failure = warning;
  }
  if (failure) {
    tlc_say(job, MESSAGE_ASSUMPTION_FAILED, TLC_ERROR, "Evaluating assumption %s failed.\n%s",
            tlc_place(job, span), diagnostic_text(job, failure));
  } else {
    tlc_say(job, MESSAGE_ASSUMPTION_FALSE, TLC_ERROR, "Assumption %s is false.",
            tlc_place(job, span));
  }
  say_verdict(job, verdict_name(VERDICT_UNDETERMINED),
              stops_reason(rt->model, &rt->doubts, STOP_BIT(STOP_ASSUMPTION)));
  end_output(job, NULL);
  job->exit_code = TLC_EXIT_ASSUMPTION;
}

static int exit_code_of_evaluation(const Result *result, bool is_assertion) {
  if (result->fault_place == IN_POSTCONDITION) return TLC_EXIT_ASSUMPTION;
  if (result->fault_place == IN_INIT) return TLC_EXIT_SPEC_EVALUATION;
  if (result->fault_place == IN_STEP)
    return is_assertion ? TLC_EXIT_ASSERTION : TLC_EXIT_SPEC_EVALUATION;
  if (result->fault_place != IN_INVARIANT) return TLC_EXIT_OTHER;
  return result->fault_trace.count > 1 ? TLC_EXIT_SAFETY_EVALUATION : TLC_EXIT_SPEC_EVALUATION;
}

static int exit_code_of_failure(const Job *job, const Diagnostic *error) {
  const Check *check = &job->check;
  if (check->outcome.is_internal) return TLC_EXIT_SYSTEM;
  if (check->outcome.verdict == VERDICT_UNDETERMINED)
    return exit_code_of_limits(check->outcome.stops);
  if (strcmp(error->code, "USAGE") == 0) return TLC_EXIT_USAGE;
  if (strncmp(error->code, "CONFIG", strlen("CONFIG")) == 0) return TLC_EXIT_CONFIGURATION;
  if (check->result)
    return exit_code_of_evaluation(check->result, strcmp(error->code, "ASSERT") == 0);
  return check->plain ? TLC_EXIT_SPEC_EVALUATION : TLC_EXIT_SPEC;
}

static void say_error(Job *job, const Diagnostic *error) {
  if (strcmp(error->code, "ASSERT") == 0) {
    // Our message has that argument after its colon.
    const char *text = diagnostic_text(job, error);
    tlc_say(job, MESSAGE_ASSERTION, TLC_ERROR,
            "The first argument of Assert evaluated to FALSE; the second argument was:\n%s",
            strstr(error->message, ": ") ? strstr(text, ": ") + strlen(": ") : text);
  } else {
    tlc_say(job, job->exit_code == TLC_EXIT_USAGE ? MESSAGE_USAGE : MESSAGE_GENERAL, TLC_ERROR,
            "%s", diagnostic_text(job, error));
  }
}

// The result says only that it was one of them.
static void say_failed_invariant(Job *job) {
  const Check *check = &job->check;
  Entries invariants = check_model(check)->invariants;
  for (uint32_t i = 0; i < invariants.count; i++) {
    const Entry *entry = &invariants.items[i];
    if (plain_try_value(check->plain, entry->function, last_state(check->error_trace)) != NO_VALUE)
      continue;
    tlc_say(job, MESSAGE_INVARIANT_FAILED, TLC_ERROR, "Evaluating invariant %s failed.",
            entry->name);
    return;
  }
}

void tlc_report_failure(Job *job) {
  full_edition_only();
  full_edition_only();
  const Check *check = &job->check;
  if (check->plain && check->plain->rt->doubts.assumption && !check->outcome.is_internal) {
    tlc_report_assumption(job);
    return;
  }
  Diagnostics errors = job->sources.errors;
  job->exit_code = exit_code_of_failure(job, &errors.items[0]);
  if (check->request) begin_output(job);
  if (job->exit_code == TLC_EXIT_SAFETY_EVALUATION) say_failed_invariant(job);
  for (uint32_t i = 0; i < errors.count; i++) say_error(job, &errors.items[i]);
  if (!check->request) return;
  if (job->exit_code == TLC_EXIT_SPEC)
    tlc_say(job, MESSAGE_PARSING, TLC_ERROR, "Parsing or semantic analysis failed.");
  say_behaviour(job, check->error_trace);
  job_write_trace(job, check->error_trace, "error", NULL);
  tlc_dump_trace(job, check->error_trace, NULL);
  say_verdict(job,
              check->outcome.is_internal ? "INTERNAL_ERROR" : verdict_name(check->outcome.verdict),
              NULL);
  end_output(job, check->result);
}
