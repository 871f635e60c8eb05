// The commands that run the plain evaluator, on a trace if they are given one.
#include "command/job.h"

#include "report/itf.h"
#include "report/summary.h"
#include "trace/warnings.h"
#include "value/notation.h"
#include "value/set.h"

static void prepare(Job *job) {
  job_compile(job);
  check_limit_memory(&job->check);
}

// The trace of `--trace`, which must be an execution.
static Trace given_trace(Job *job) {
  if (!job->check.trace_source) return (Trace){0};
  Replayed replayed = trace_file_replay(job->check.plain, job->check.trace_source);
  if (replayed.outcome == REPLAY_VALID) return replayed.trace;
  if (replayed.outcome == REPLAY_UNKNOWN)
    context_raise_coded(&job->cx, FAULT_UNSUPPORTED, NO_SPAN, "TRACE", NULL,
                        "state %u of the trace cannot be replayed: %s",
                        (unsigned)replayed.trace.count, replayed.reason);
  report_error(&job->sources, "TRACE", NO_SPAN, "state %u of the trace does not replay: %s",
               (unsigned)replayed.trace.count, replayed.reason);
  report_stop(&job->sources);
}

static void write_values_along(Job *job, JsonWriter *json, Trace trace) {
  json_open_array(json, "values", JSON_LINES);
  for (uint32_t i = 0; i < trace.count; i++) {
    Value value = plain_try_value(job->check.plain, check_model(&job->check)->expression.function,
                                  trace.items[i].state);
    json_open_object(json, NULL, JSON_INLINE);
    if (value == NO_VALUE) {
      json_string(json, "error", job->cx.fault.message);
    } else {
      itf_write_value(json, "value", job->check.plain->values, value);
    }
    json_close_object(json);
  }
  json_close_array(json);
}

bool command_eval(Job *job) {
  enum { MOST_LISTED_AS_TEXT = 1000 };
  prepare(job);
  Plain *plain = job->check.plain;
  Trace trace = given_trace(job);
  plain->debug = &job->err;
  const Function *expression = plain->rt->model->expression.function;
  Value value = plain_value(plain, expression, last_state(trace));
  plain->debug = NULL;
  if (plain_seeks_order(plain, expression->body))
    plain_value_in_every_order(plain, expression, last_state(trace));
  warn_of_notes(plain->rt);
  Stops stops = stops_for_doubts(&plain->rt->doubts);
  const char *reason = stops_reason(plain->rt->model, &plain->rt->doubts, stops);
  if (stops) job_set_exit(job, VERDICT_UNDETERMINED, stops);
  if (!job->options.json) {
    job_warn(job, &job->err);
    if (is_lazy(value) && set_count(plain->values, value) <= MOST_LISTED_AS_TEXT)
      value = value_settle(plain->values, value);
    value_print(plain->values, &job->out, value, STYLE_PLAIN, SIZE_MAX);
    text_char(&job->out, '\n');
    if (stops) text_format(&job->err, "%s: %s\n", verdict_name(VERDICT_UNDETERMINED), reason);
    return true;
  }
  JsonReport report = job_open_json(job, &job->out, true);
  itf_write_value(&report.json, "value", plain->values, value);
  if (trace.count > 0) write_values_along(job, &report.json, trace);
  json_report_order(&report);
  if (stops) {
    json_string(&report.json, "verdict", verdict_name(VERDICT_UNDETERMINED));
    json_number(&report.json, "exit_code", (uint64_t)job->exit_code);
    json_string(&report.json, "incomplete_reason", reason);
    json_report_stops(&report, first_stop(stops), stops);
  }
  json_report_warnings(&report);
  json_close_object(&report.json);
  return true;
}

bool command_graph(Job *job) {
  if (!job->state) {
    prepare(job);
    job->state = graph_new(job->check.plain, job->options.max_nodes, given_trace(job));
  }
  Graph *graph = job->state;
  while (!graph_run(graph)) {
    context_poll(&job->cx);
    if (job_slice_is_over(job)) return false;
  }
  JsonReport report = job_open_json(job, &job->out, true);
  json_report_graph(&report, graph);
  json_report_subject(&report);
  json_close_object(&report.json);
  return true;
}

bool command_moves(Job *job) {
  prepare(job);
  Trace trace = given_trace(job);
  Moves moves = moves_after(job->flow, job->check.plain, trace, NULL);
  JsonReport report = job_open_json(job, &job->out, true);
  json_report_moves(&report, last_state(trace), &moves);
  json_report_subject(&report);
  json_close_object(&report.json);
  return true;
}
