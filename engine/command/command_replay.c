// `replay`: whether a trace is an execution, and what holds at its end.
#include "command/job.h"

#include "check/trace_log.h"
#include "command/usage.h"
#include "temporal/witness.h"

typedef struct {
  Plain *plain;
  const Value *state;
  bool deadlocked;
} DeadlockTest;

static void test_deadlock(void *data) {
  DeadlockTest *test = data;
  test->deadlocked = state_is_deadlocked(test->plain, test->state);
}

// Returns false if the work has no answer. A spent limit still ends the job.
static bool try_work(Job *job, void (*work)(void *data), void *data) {
  if (plain_try(job->plain, work, data)) return true;
  if (!fault_is_repeatable(job->cx.fault.kind)) context_reraise(&job->cx);
  return false;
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
  if (state && try_work(job, test_deadlock, &test)) {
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
      !try_work(job, attempt_bad_step, &attempt))
    return NULL;
  return attempt.moves.enabled.count == 0 && attempt.moves.blocked.count > 0
             ? attempt.moves.blocked.items
             : NULL;
}

// Its sentence is NULL unless the lasso breaks the temporal property.
static Property judge_lasso(Job *job, const Replayed *replayed, uint32_t index) {
  const Temporal *temporal = job->options.search.temporal;
  Property lasso = {.kind = PROPERTY_TEMPORAL,
                    .entry = &job->plain->rt->model->temporal.items[index],
                    .trace = replayed->trace,
                    .loop = job->options.loop,
                    .closing_step = replayed->closing_step};
  if (replayed->outcome == REPLAY_VALID)
    lasso.sentence = witness_sentence(job->plain, temporal, temporal->roots.items[index],
                                      lasso.trace, lasso.loop, &lasso.needs_loop);
  return lasso;
}

static void write_lassos(Job *job, JsonReport *report, const Replayed *replayed) {
  json_open_object(&report->json, "temporal", JSON_LINES);
  for (uint32_t i = 0; i < job->plain->rt->model->temporal.count; i++) {
    Property lasso = judge_lasso(job, replayed, i);
    if (!lasso.sentence) {
      json_null(&report->json, lasso.entry->name);
      continue;
    }
    json_open_object(&report->json, lasso.entry->name, JSON_LINES);
    json_report_lasso(report, &lasso);
    json_close_object(&report->json);
  }
  json_close_object(&report->json);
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
  if (job->options.loop != NO_LIMIT) write_lassos(job, &report, replayed);
  json_report_subject(&report);
  json_report_warnings(&report);
  json_close_object(json);
}

static void write_replay_text(Job *job, const Replayed *replayed) {
  Terminal terminal = job_terminal(job, &job->out);
  const Model *model = job->plain->rt->model;
  job_warn(job, &job->out);
  if (replayed->trace.count > 0) terminal_trace(&terminal, replayed->trace);
  if (replayed->outcome != REPLAY_VALID) {
    bool is_unknown = replayed->outcome == REPLAY_UNKNOWN;
    terminal_say(&terminal, is_unknown ? INK_AMBER : INK_RED,
                 is_unknown ? "UNDETERMINED" : "Not an execution");
    text_format(&job->out, " at state %u: ", (unsigned)replayed->trace.count);
    terminal_say(&terminal, INK_PLAIN, replayed->reason);
    text_char(&job->out, '\n');
    const BlockedMove *blocked = find_blocked(job, replayed);
    if (!blocked) return;
    terminal_label(&terminal, &blocked->attempt);
    text_add(&job->out, " is blocked.\n");
    terminal_why(&terminal, blocked->why);
    return;
  }
  text_add(&job->out, "The trace is an execution of ");
  terminal_say(&terminal, INK_PLAIN, model->name);
  text_add(&job->out, ", of ");
  text_count(&job->out, replayed->trace.count - 1, "step");
  text_add(&job->out, ".\n");
  for (uint32_t i = 0; i < model->invariants.count; i++) {
    bool holds = plain_value(job->plain, model->invariants.items[i].function,
                             last_state(replayed->trace)) == VALUE_TRUE;
    text_add(&job->out, "  ");
    terminal_say(&terminal, INK_BOLD, model->invariants.items[i].name);
    text_format(&job->out, " is %s in its last state\n", holds ? "true" : "false");
  }
  for (uint32_t i = 0; i < model->temporal.count; i++) {
    Property lasso = judge_lasso(job, replayed, i);
    text_add(&job->out, "  ");
    terminal_say(&terminal, INK_BOLD, lasso.entry->name);
    text_format(&job->out, " is %s of the lasso\n", lasso.sentence ? "false" : "true");
    if (lasso.sentence) terminal_lasso(&terminal, &lasso);
  }
}

static void close_loop(Job *job, Replayed *replayed) {
  uint32_t loop = job->options.loop;
  Trace trace = replayed->trace;
  if (loop == NO_LIMIT || replayed->outcome != REPLAY_VALID || loop == trace.count - 1) return;
  if (loop >= trace.count) {
    usage_refuse(&job->sources, "states count from 0", "--loop %u is past the trace's last state",
                 (unsigned)loop);
  }
  replayed->hint = (StepHint){0};
  replayed->closing_step = NEW(&job->arena, Step);
  replayed->outcome = replay_step(job->plain, last_state(trace), trace.items[loop].state, NULL,
                                  replayed->closing_step);
  if (replayed->outcome != REPLAY_VALID)
    replayed->reason = "no step was found that closes the loop";
}

static const Property *broken_invariant(Job *job, Trace trace) {
  Result result = {0};
  result_add_properties(&result, job->plain->rt->model, false);
  for (uint32_t i = 0; i < job->plain->rt->model->invariants.count && trace.count > 0; i++) {
    if (state_shows(job->plain, &result.properties.items[i], last_state(trace)))
      return &result.properties.items[i];
  }
  return NULL;
}

bool command_replay(Job *job) {
  static const int CODES[] = {[REPLAY_INVALID] = EXIT_REFUTED,
                              [REPLAY_VALID] = EXIT_PROVED,
                              [REPLAY_UNKNOWN] = EXIT_UNDETERMINED};
  job_compile(job);
  job_limit_memory(job);
  Replayed replayed = job->options.partial
                          ? trace_log_fit(job->plain, job->trace_source, job->options.loop)
                          : trace_file_replay(job->plain, job->trace_source);
  close_loop(job, &replayed);
  job_set_exit(job, CODES[replayed.outcome], STOP_BIT(STOP_TOO_LARGE));
  job_write_trace(job, replayed.trace, "ok", broken_invariant(job, replayed.trace));
  (job->options.json ? write_replay_json : write_replay_text)(job, &replayed);
  return true;
}
