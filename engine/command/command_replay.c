// `replay`: whether a trace is an execution, and what holds at its end.
#include "command/job.h"

#include "base/edition.h"
#include "check/log_miss.h"
#include "report/itf.h"

// Of a log's execution, in text.
enum { MOST_SHOWN_STATES = 30, LAST_SHOWN_STATES = 10 };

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
  BlockedMove *logged; // the one that a log's miss names
} Attempt;

static bool go_on(void *data, const Value *state) {
  (void)data;
  (void)state;
  return false;
}

static void explain_guard(void *data, const Expr *guard, Frame frame) {
  const Attempt *attempt = data;
  const Check *check = attempt->check;
  if (guard != check->replayed.miss->guard) return;
  flow_begin(attempt->flow);
  attempt->logged->why =
      why_blocked(attempt->flow, check->plain, guard, frame, check->replayed.trace);
}

static void repeat_logged_attempt(void *data) {
  const Attempt *attempt = data;
  const Model *model = check_model(attempt->check);
  const Value *state = last_state(attempt->check->replayed.trace);
  ActionHooks hooks = {.data = data,
                       .successor = go_on,
                       .blocked = explain_guard,
                       .trail = &attempt->logged->attempt.trail};
  plain_successors(attempt->check->plain, state ? &model->step : &model->init, state, &hooks);
}

static const BlockedMove *find_logged_guard(const Check *check, Flow *flow) {
  full_edition_only();
  const Miss *miss = check->replayed.miss;
  if (!miss->guard) return NULL;
  BlockedMove *move = NEW(check->sources->arena, BlockedMove);
  move->attempt = miss->attempt;
  flow_begin(flow);
  check_try(check, repeat_logged_attempt, &(Attempt){check, flow, .logged = move});
  flow_end(flow);
  if (miss->outside_set) move->why.sentence = miss->outside_set;
  return move->why.reason ? move : NULL;
}

static void attempt_bad_step(void *data) {
  Attempt *attempt = data;
  const Replayed *replayed = &attempt->check->replayed;
  attempt->moves =
      moves_after(attempt->flow, attempt->check->plain, replayed->trace, &replayed->hint);
}

// The guard that stops the action which the trace names for its first bad step, or NULL.
static const BlockedMove *find_blocked(const Check *check, Flow *flow) {
  if (check->replayed.miss) return find_logged_guard(check, flow);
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

static void write_call(JsonReport *report, const char *key, const Step *step) {
  json_open_object(&report->json, key, JSON_LINES);
  json_string(&report->json, "label", step->label);
  json_report_named(report, "args", step->args);
  json_report_named(report, "picks", step->picks);
}

static void write_miss(JsonReport *report, const Miss *miss) {
  full_edition_only();
  JsonWriter *json = &report->json;
  if (miss->nearest.label) {
    write_call(report, "nearest", &miss->nearest);
    if (miss->wrong_choice) json_string(json, "sentence", miss->wrong_choice);
    json_open_array(json, "differences", JSON_LINES);
    for (uint32_t i = 0; i < miss->differences.count; i++) {
      Difference difference = miss->differences.items[i];
      json_open_object(json, NULL, JSON_INLINE);
      json_string(json, "variable",
                  report->plain->rt->model->variables.items[difference.variable].name);
      itf_write_value(json, "logged", report->plain->values, difference.logged);
      itf_write_value(json, "value", report->plain->values, difference.actual);
      json_string(json, "sentence", difference.sentence);
      json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
  }
  if (!miss->other.label) return;
  write_call(report, "fits_state", &miss->other);
  json_close_object(json);
}

// Of the file, counting from 1; or 0 if no line is to blame.
static uint32_t bad_line(const Check *check) {
  Span place = check->replayed.place;
  return place.start ? sources_position(check->sources, place.start).line : 0;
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
    if (bad_line(check)) json_number(json, "line", bad_line(check));
    json_string(json, "reason", replayed->reason);
  }
  if (replayed->outcome == REPLAY_UNKNOWN)
    json_report_stops(report, check->outcome.stop, check->outcome.stops);
  if (replayed->outcome == REPLAY_VALID && replayed->loop != NO_LOOP)
    json_number(json, "loop", replayed->loop);
  if (replayed->miss) write_miss(report, replayed->miss);
  const BlockedMove *blocked = find_blocked(check, report->flow);
  if (blocked) json_report_blocked(report, "blocked", blocked);
  json_report_trace(report, "trace", replayed->trace);
  write_last_state(report, check);
  if (check->ending.temporal.count > 0) write_temporal(report, check);
  json_report_subject(report);
  json_report_warnings(report);
}

static void write_trace_text(const Terminal *terminal, const Check *check) {
  Trace trace = check->replayed.trace;
  bool is_cut = check->request->is_log && trace.count > MOST_SHOWN_STATES;
  if (is_cut)
    text_format(terminal->out, "The last %d states of the execution; --json gives them all.\n",
                LAST_SHOWN_STATES);
  if (trace.count > 0)
    terminal_trace_from(terminal, trace, is_cut ? trace.count - LAST_SHOWN_STATES : 0);
}

static void write_sentence(const Terminal *terminal, const char *sentence) {
  text_add(terminal->out, "  ");
  terminal_say(terminal, INK_PLAIN, sentence);
  text_char(terminal->out, '\n');
}

static void write_bad_step_text(const Terminal *terminal, const Check *check) {
  const Replayed *replayed = &check->replayed;
  const Miss *miss = replayed->miss;
  Text *out = terminal->out;
  bool is_unknown = replayed->outcome == REPLAY_UNKNOWN;
  terminal_say(terminal, is_unknown ? INK_AMBER : INK_RED,
               is_unknown ? "UNDETERMINED" : "Not an execution");
  text_format(out, " at state %u", (unsigned)replayed->trace.count);
  if (bad_line(check)) {
    text_format(out, ", on line %u of ", (unsigned)bad_line(check));
    terminal_say(terminal, INK_PLAIN, path_shown(check->trace_source->path));
  }
  text_add(out, ": ");
  terminal_say(terminal, INK_PLAIN, replayed->reason);
  text_char(out, '\n');
  if (miss && miss->nearest.label) {
    text_add(out, "The nearest step is ");
    terminal_label(terminal, &miss->nearest);
    text_add(out, ".\n");
    if (miss->wrong_choice) write_sentence(terminal, miss->wrong_choice);
    for (uint32_t i = 0; i < miss->differences.count; i++)
      write_sentence(terminal, miss->differences.items[i].sentence);
  }
  const BlockedMove *blocked = find_blocked(check, terminal->flow);
  if (blocked) {
    terminal_label(terminal, &blocked->attempt);
    text_add(out, " is blocked.\n");
    terminal_why(terminal, blocked->why);
  }
  if (!miss || !miss->other.label) return;
  text_add(out, "The logged state would follow from ");
  terminal_label(terminal, &miss->other);
  text_add(out, ".\n");
}

static void write_replay_text(Job *job) {
  full_edition_only();
  const Replayed *replayed = &job->check.replayed;
  const Ending *ending = &job->check.ending;
  Terminal terminal = job_terminal(job, &job->out);
  const Model *model = check_model(&job->check);
  job_warn(job, &job->out);
  write_trace_text(&terminal, &job->check);
  if (replayed->outcome != REPLAY_VALID) {
    write_bad_step_text(&terminal, &job->check);
    return;
  }
  check_judge_ending(&job->check, false);
  text_add(&job->out, "The trace is an execution of ");
  terminal_say(&terminal, INK_PLAIN, model->name);
  text_add(&job->out, ", of ");
  text_count(&job->out, replayed->trace.count - 1, "step");
  if (replayed->loop != NO_LOOP)
    text_format(&job->out, ", with a loop from state %u", (unsigned)replayed->loop);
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
    } else if (replayed->loop == NO_LOOP) {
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
