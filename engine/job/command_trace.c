// The commands that run the plain evaluator, on a trace if they are given one.
#include "job/job.h"

#include "eval/set.h"
#include "eval/value_text.h"
#include "explore/warnings.h"
#include "job/trace_file.h"
#include "report/itf.h"
#include "report/summary.h"

static void prepare(Job *job) {
  job_compile(job);
  job_limit_memory(job);
}

// The trace of `--trace`, which must be an execution.
static Trace given_trace(Job *job) {
  if (!job->trace_source) return (Trace){0};
  Replayed replayed = trace_file_replay(job->plain, job->trace_source, job->options.partial);
  if (replayed.outcome == REPLAY_VALID) return replayed.trace;
  report_error(&job->sources, "TRACE", NO_SPAN, "state %u of the trace does not replay: %s",
               (unsigned)replayed.trace.count, replayed.reason);
  report_stop(&job->sources);
}

static const Value *last_state(Trace trace) {
  return trace.count > 0 ? trace.items[trace.count - 1].state : NULL;
}

static void write_values_along(Job *job, JsonWriter *json, Trace trace) {
  json_open_array(json, "values", JSON_LINES);
  for (uint32_t i = 0; i < trace.count; i++) {
    Value value = plain_try_value(job->plain, job->plain->rt->model->expression.function,
                                  trace.items[i].state);
    json_open_object(json, NULL, JSON_INLINE);
    if (value == NO_VALUE) {
      json_string(json, "error", job->cx.fault.message);
    } else {
      itf_write_value(json, "value", job->plain->values, value);
    }
    json_close_object(json);
  }
  json_close_array(json);
}

bool command_eval(Job *job) {
  enum { MOST_LISTED_AS_TEXT = 1000 };
  prepare(job);
  Plain *plain = job->plain;
  Trace trace = given_trace(job);
  plain->debug = &job->err;
  plain->checks_folds = true;
  Value value = plain_value(plain, plain->rt->model->expression.function, last_state(trace));
  plain->debug = NULL;
  warn_of_notes(plain->rt);
  if (!job->options.json) {
    Terminal terminal = job_terminal(job, &job->err);
    terminal_diagnostics(&terminal, job->sources.warnings, false);
    if (is_lazy(value) && set_count(plain->values, value) <= MOST_LISTED_AS_TEXT)
      value = set_listed(plain->values, value);
    value_print(plain->values, &job->out, value, SIZE_MAX);
    text_char(&job->out, '\n');
    return true;
  }
  JsonReport report = job_open_json(job, &job->out, true);
  itf_write_value(&report.json, "value", plain->values, value);
  if (trace.count > 0) write_values_along(job, &report.json, trace);
  json_report_warnings(&report);
  json_close_object(&report.json);
  return true;
}

typedef struct {
  Plain *plain;
  const Value *state;
  bool deadlocked;
} DeadlockTest;

static void test_deadlock(void *data) {
  DeadlockTest *test = data;
  test->deadlocked = state_is_deadlocked(test->plain, test->state);
}

static void write_last_state(Job *job, JsonReport *report, Trace trace) {
  const Value *state = last_state(trace);
  JsonWriter *json = &report->json;
  const Model *model = job->plain->rt->model;
  json_open_object(json, "invariants", JSON_LINES);
  for (uint32_t i = 0; i < model->invariants.count && state; i++) {
    const Entry *invariant = &model->invariants.items[i];
    bool holds = plain_value(job->plain, invariant->function, state) == VALUE_TRUE;
    json_open_object(json, invariant->name, JSON_LINES);
    json_bool(json, "holds_in_last_state", holds);
    if (!holds) json_report_why(report, why_predicate(job->flow, job->plain, invariant, trace));
    json_close_object(json);
  }
  json_close_object(json);
  DeadlockTest test = {job->plain, state, false};
  if (state && plain_try(job->plain, test_deadlock, &test)) {
    json_bool(json, "deadlocked", test.deadlocked);
  } else {
    json_null(json, "deadlocked");
  }
}

typedef struct {
  Job *job;
  const Replayed *replayed;
  Moves moves;
} Attempt;

static void attempt_bad_step(void *data) {
  Attempt *attempt = data;
  attempt->moves = moves_after(attempt->job->flow, attempt->job->plain, attempt->replayed->trace,
                               &attempt->replayed->hint);
}

// The guard that stops the action which the trace names for its first bad step, or NULL.
static const BlockedMove *find_blocked(Job *job, const Replayed *replayed) {
  Attempt attempt = {.job = job, .replayed = replayed};
  if (replayed->outcome != REPLAY_INVALID || !replayed->hint.label ||
      !plain_try(job->plain, attempt_bad_step, &attempt))
    return NULL;
  return attempt.moves.enabled.count == 0 && attempt.moves.blocked.count > 0
             ? attempt.moves.blocked.items
             : NULL;
}

static void write_replay_json(Job *job, const Replayed *replayed) {
  JsonReport report = job_open_json(job, &job->out, true);
  JsonWriter *json = &report.json;
  json_number(json, "exit_code", (uint64_t)job->exit_code);
  if (replayed->outcome == REPLAY_UNKNOWN) {
    json_null(json, "valid");
  } else {
    json_bool(json, "valid", replayed->outcome == REPLAY_VALID);
  }
  if (replayed->outcome != REPLAY_VALID) {
    json_number(json, "index", replayed->trace.count);
    json_string(json, "reason", replayed->reason);
  }
  const BlockedMove *blocked = find_blocked(job, replayed);
  if (blocked) json_report_blocked(&report, "blocked", blocked);
  json_report_trace(&report, "trace", replayed->trace);
  write_last_state(job, &report, replayed->trace);
  json_report_subject(&report);
  json_report_warnings(&report);
  json_close_object(json);
}

static void write_replay_text(Job *job, const Replayed *replayed) {
  Terminal terminal = job_terminal(job, &job->out);
  const Model *model = job->plain->rt->model;
  terminal_diagnostics(&terminal, job->sources.warnings, false);
  if (replayed->trace.count > 0) terminal_trace(&terminal, replayed->trace);
  if (replayed->outcome != REPLAY_VALID) {
    bool is_unknown = replayed->outcome == REPLAY_UNKNOWN;
    terminal_say(&terminal, is_unknown ? INK_AMBER : INK_RED,
                 is_unknown ? "UNDETERMINED" : "Not an execution");
    text_format(&job->out, " at state %u: %s\n", (unsigned)replayed->trace.count, replayed->reason);
    const BlockedMove *blocked = find_blocked(job, replayed);
    if (!blocked) return;
    terminal_label(&terminal, &blocked->attempt);
    text_add(&job->out, " is blocked.\n");
    terminal_why(&terminal, blocked->why);
    return;
  }
  text_format(&job->out, "The trace is an execution of %s, of ", model->name);
  text_count(&job->out, replayed->trace.count - 1, "step");
  text_add(&job->out, ".\n");
  for (uint32_t i = 0; i < model->invariants.count; i++) {
    bool holds = plain_value(job->plain, model->invariants.items[i].function,
                             last_state(replayed->trace)) == VALUE_TRUE;
    text_add(&job->out, "  ");
    terminal_say(&terminal, INK_BOLD, model->invariants.items[i].name);
    text_format(&job->out, " is %s in its last state\n", holds ? "true" : "false");
  }
}

bool command_replay(Job *job) {
  static const int CODES[] = {[REPLAY_INVALID] = EXIT_REFUTED,
                              [REPLAY_VALID] = EXIT_PROVED,
                              [REPLAY_UNKNOWN] = EXIT_UNDETERMINED};
  prepare(job);
  Replayed replayed = trace_file_replay(job->plain, job->trace_source, job->options.partial);
  job_set_exit(job, CODES[replayed.outcome]);
  (job->options.json ? write_replay_json : write_replay_text)(job, &replayed);
  job_write_itf(job, replayed.trace, "ok");
  return true;
}

bool command_graph(Job *job) {
  if (!job->graph) {
    prepare(job);
    job->graph = graph_new(job->plain, job->options.max_nodes, given_trace(job));
  }
  while (!graph_run(job->graph)) {
    context_poll(&job->cx);
    if (job->cx.now(job->cx.host) >= job->until) return false;
  }
  JsonReport report = job_open_json(job, &job->out, true);
  json_report_graph(&report, job->graph);
  json_report_subject(&report);
  json_close_object(&report.json);
  return true;
}

bool command_moves(Job *job) {
  prepare(job);
  Trace trace = given_trace(job);
  Moves moves = moves_after(job->flow, job->plain, trace, NULL);
  JsonReport report = job_open_json(job, &job->out, true);
  json_report_moves(&report, last_state(trace), &moves);
  json_report_subject(&report);
  json_close_object(&report.json);
  return true;
}
