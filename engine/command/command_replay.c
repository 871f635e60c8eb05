// `replay`: whether a trace is an execution, and what holds at its end.
#include "command/job.h"

#include "base/edition.h"

static void write_last_state(JsonReport *report, const Check *check) {
  const Ending *ending = &check->ending;
  JsonWriter *json = &report->json;
  Entries invariants = check_model(check)->invariants;
  json_open_object(json, "invariants", JSON_LINES);
  for (uint32_t i = 0; i < invariants.count && ending->holds; i++) {
    json_open_object(json, invariants.items[i].name, JSON_LINES);
    json_bool(json, "holds_in_last_state", ending->holds[i]);
    if (!ending->holds[i])
      json_report_why(report, why_predicate(report->flow, check->plain, &invariants.items[i],
                                            check->replayed.trace));
    json_close_object(json);
  }
  json_close_object(json);
  if (ending->is_deadlocked == ANSWER_UNKNOWN) {
    json_null(json, "deadlocked");
  } else {
    json_bool(json, "deadlocked", ending->is_deadlocked == ANSWER_YES);
  }
}

typedef struct {
  const Check *check;
  Flow *flow;
  Moves moves;
} Attempt;

static void attempt_bad_step(void *data) {
  Attempt *attempt = data;
  const Replayed *replayed = &attempt->check->replayed;
  attempt->moves =
      moves_after(attempt->flow, attempt->check->plain, replayed->trace, &replayed->hint);
}

// The guard that stops the action which the trace names for its first bad step, or NULL.
static const BlockedMove *find_blocked(const Check *check, Flow *flow) {
  Attempt attempt = {.check = check, .flow = flow};
  if (check->replayed.outcome != REPLAY_INVALID || !check->replayed.hint.label ||
      !check_try(check, attempt_bad_step, &attempt))
    return NULL;
  return attempt.moves.enabled.count == 0 && attempt.moves.blocked.count > 0
             ? attempt.moves.blocked.items
             : NULL;
}

static void write_temporal(JsonReport *report, const Check *check) {
  json_open_object(&report->json, "temporal", JSON_LINES);
  for (uint32_t i = 0; i < check->ending.temporal.count; i++) {
    const Property *lasso = &check->ending.temporal.items[i];
    if (!lasso->sentence && !lasso->broken) {
      json_null(&report->json, lasso->entry->name);
      continue;
    }
    json_open_object(&report->json, lasso->entry->name, JSON_LINES);
    if (lasso->broken) json_number(&report->json, "index", lasso->trace.count - 1);
    (lasso->broken ? json_report_broken_part : json_report_lasso)(report, lasso);
    json_close_object(&report->json);
  }
  json_close_object(&report->json);
}

void replay_write_json(JsonReport *report, const Check *check, int exit_code) {
  const Replayed *replayed = &check->replayed;
  JsonWriter *json = &report->json;
  json_number(json, "exit_code", (uint64_t)exit_code);
  if (replayed->outcome == REPLAY_UNKNOWN) {
    json_null(json, "valid");
  } else {
    json_bool(json, "valid", replayed->outcome == REPLAY_VALID);
  }
  if (replayed->outcome != REPLAY_VALID) {
    json_number(json, "index", replayed->trace.count);
    json_string(json, "reason", replayed->reason);
  }
  const BlockedMove *blocked = find_blocked(check, report->flow);
  if (blocked) json_report_blocked(report, "blocked", blocked);
  json_report_trace(report, "trace", replayed->trace);
  write_last_state(report, check);
  if (check->ending.temporal.count > 0) write_temporal(report, check);
  json_report_subject(report);
  json_report_warnings(report);
}

static void write_replay_text(Job *job) {
  full_edition_only();
  const Replayed *replayed = &job->check.replayed;
  const Ending *ending = &job->check.ending;
  Terminal terminal = job_terminal(job, &job->out);
  const Model *model = check_model(&job->check);
  job_warn(job, &job->out);
  if (replayed->trace.count > 0) terminal_trace(&terminal, replayed->trace);
  if (replayed->outcome != REPLAY_VALID) {
    bool is_unknown = replayed->outcome == REPLAY_UNKNOWN;
    terminal_say(&terminal, is_unknown ? INK_AMBER : INK_RED,
                 is_unknown ? "UNDETERMINED" : "Not an execution");
    text_format(&job->out, " at state %u: ", (unsigned)replayed->trace.count);
    terminal_say(&terminal, INK_PLAIN, replayed->reason);
    text_char(&job->out, '\n');
    const BlockedMove *blocked = find_blocked(&job->check, job->flow);
    if (!blocked) return;
    terminal_label(&terminal, &blocked->attempt);
    text_add(&job->out, " is blocked.\n");
    terminal_why(&terminal, blocked->why);
    return;
  }
  check_judge_ending(&job->check, false);
  text_add(&job->out, "The trace is an execution of ");
  terminal_say(&terminal, INK_PLAIN, model->name);
  text_add(&job->out, ", of ");
  text_count(&job->out, replayed->trace.count - 1, "step");
  text_add(&job->out, ".\n");
  for (uint32_t i = 0; i < model->invariants.count; i++) {
    text_add(&job->out, "  ");
    terminal_say(&terminal, INK_BOLD, model->invariants.items[i].name);
    text_format(&job->out, " is %s in its last state\n", ending->holds[i] ? "true" : "false");
  }
  for (uint32_t i = 0; i < ending->temporal.count; i++) {
    const Property *property = &ending->temporal.items[i];
    text_add(&job->out, "  ");
    terminal_say(&terminal, INK_BOLD, property->entry->name);
    if (property->broken) {
      text_format(&job->out, " is broken at step %u\n", (unsigned)property->trace.count - 1);
    } else if (job->check.request->loop == NO_LIMIT) {
      text_add(&job->out, " is not broken by these steps\n");
    } else {
      text_format(&job->out, " is %s of the lasso\n", property->sentence ? "false" : "true");
    }
    if (property->sentence) terminal_lasso(&terminal, property);
  }
}

static const Property *broken_invariant(Job *job, Trace trace) {
  Result result = {0};
  result_add_properties(&result, check_model(&job->check), false);
  for (uint32_t i = 0; i < check_model(&job->check)->invariants.count && trace.count > 0; i++) {
    if (state_shows(job->check.plain, &result.properties.items[i], last_state(trace)))
      return &result.properties.items[i];
  }
  return NULL;
}

bool command_replay(Job *job) {
  Check *check = &job->check;
  job_compile(job);
  check_run(check, job->until);
  job_set_exit(job, check->outcome.verdict, check->outcome.stops);
  job_write_trace(job, check->replayed.trace, "ok", broken_invariant(job, check->replayed.trace));
  if (!job->options.json) {
    write_replay_text(job);
    return true;
  }
  check_judge_ending(check, true);
  JsonReport report = job_open_json(job, &job->out, true);
  replay_write_json(&report, check, job->exit_code);
  json_close_object(&report.json);
  return true;
}
