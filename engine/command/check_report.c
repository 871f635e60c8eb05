// The end of a check in the formats that are neither text nor JSON.
#include "command/job.h"

#include "report/diagram.h"
#include "report/summary.h"

static bool is_diagram(Format format) { return format >= FORMAT_MERMAID && format <= FORMAT_SVG; }

// Returns false if it is too large for the format.
static bool draw(Job *job, const Diagram *diagram) {
  Format format = job->options.format;
  if (format == FORMAT_MERMAID) return mermaid_write(&job->out, diagram);
  (format == FORMAT_DOT ? dot_write : svg_write)(&job->out, diagram);
  return true;
}

void job_write_findings(Job *job, FindingsList specs) {
  if (job->options.format == FORMAT_SARIF) sarif_write(&job->out, specs, STATEWALK_VERSION);
  if (job->options.format == FORMAT_JUNIT) junit_write(&job->out, specs);
}

static void refuse_drawing(Job *job, const char *message, const char *hint) {
  Terminal terminal = job_terminal(job, &job->err);
  Diagnostic error = {.code = "DIAGRAM", .message = message, .hint = hint};
  terminal_diagnostics(&terminal, (Diagnostics){&error, 1, 1}, true);
  text_format(&job->err, "The verdict is %s.\n", verdict_name(job->findings.verdict));
  job->exit_code = EXIT_BAD_SPEC;
}

static const char *too_large(Job *job, const char *what) {
  return arena_format(&job->arena, "the %s is too large to draw with --max-nodes %u", what,
                      (unsigned)job->options.max_nodes);
}

static void expand_fully(void *graph) {
  while (!graph_run(graph)) context_poll(((Graph *)graph)->states.cx);
}

// Within the limits of the search. If time or memory runs out, the graph stays partial.
static Graph *build_graph(Job *job, uint32_t max_depth, Trace first) {
  uint32_t limit = MIN(job->options.max_nodes, job->options.request.search.max_states);
  Graph *graph = graph_new(job->check.plain, limit, first);
  graph->max_depth = max_depth;
  job->cx.uninterruptible = false;
  bool is_finished = plain_try(job->check.plain, expand_fully, graph);
  check_lift_limits(&job->check);
  if (!is_finished && job->cx.fault.kind == FAULT_INTERNAL) context_reraise(&job->cx);
  if (!is_finished)
    report_warning(&job->sources, "CUT_SHORT", NO_SPAN, "the graph is not whole: %s",
                   job->cx.fault.message);
  graph->complete &= is_finished;
  return graph;
}

// NULL if there are more states than may be drawn.
static Graph *fitting_graph(Job *job, uint32_t max_depth, Trace trace) {
  Graph *graph = build_graph(job, max_depth, (Trace){0});
  bool has_trace = true;
  for (uint32_t i = 0; i < trace.count; i++)
    has_trace &= graph_find(graph, trace.items[i].state) != NO_STATE;
  if (!has_trace) graph = build_graph(job, max_depth, trace);
  bool is_too_large =
      graph->is_crowded && job->options.max_nodes < job->options.request.search.max_states;
  return is_too_large || graph->nodes.count > job->options.max_nodes ? NULL : graph;
}

static void draw_graph(Job *job, const Result *result, const Property *shown) {
  Trace trace = shown ? shown->trace : (Trace){0};
  Graph *graph = fitting_graph(job, job->options.request.search.max_steps, trace);
  // A search that stopped at its finding has not been any deeper itself.
  if (!graph && shown && (result->stop == STOP_VIOLATION || result->stop == STOP_SETTLED))
    graph = fitting_graph(job, trace.count - 1, trace);
  // The solver has listed no states but those of its trace.
  bool has_only_trace = shown && result->symbolic && trace.count <= job->options.max_nodes;
  if (!graph && !has_only_trace) {
    refuse_drawing(job, too_large(job, "state graph"),
                   shown ? "raise it, or draw the trace alone with --format svg"
                         : "raise it, or draw the first steps with --max-steps");
    return;
  }
  if (graph) {
    Diagram diagram = diagram_of_graph(graph, result, &job->findings, shown);
    if (draw(job, &diagram)) return;
  }
  Diagram path = diagram_of_trace(&job->sources, job->check.plain, &job->findings, shown);
  path.is_partial = true;
  if (path.nodes.count > 0 && draw(job, &path)) return;
  refuse_drawing(job, "the state graph is too large for Mermaid, which takes 50,000 characters",
                 "draw it with --format dot, or draw the first steps with --max-steps");
}

static bool was_cut_short(const Result *result) {
  return result->stop == STOP_MAX_MEMORY || result->stop == STOP_TIMEOUT ||
         result->stop == STOP_CANCELLED;
}

static void draw_trace(Job *job, const Result *result, const Property *shown) {
  if (!shown && !was_cut_short(result)) {
    refuse_drawing(job, "there is no trace to draw",
                   "--format mermaid and --format dot draw the state graph");
  } else if (shown && shown->trace.count > job->options.max_nodes) {
    refuse_drawing(job, too_large(job, "trace"), "raise it");
  } else {
    Diagram diagram = diagram_of_trace(&job->sources, job->check.plain, &job->findings, shown);
    draw(job, &diagram);
  }
}

void job_report_result(Job *job, const Result *result, const Property *shown) {
  Format format = job->options.format;
  Terminal terminal = job_terminal(job, &job->err);
  // Only an open property would else say so.
  if (was_cut_short(result) && result_verdict(result) != VERDICT_UNDETERMINED)
    report_warning(&job->sources, "CUT_SHORT", NO_SPAN, "the search was cut short: %s",
                   incomplete_reason(check_model(&job->check), result));
  job->findings = findings_of_result(&terminal, job_spec_name(job), result);
  if (!job->series) job_write_findings(job, (FindingsList){&job->findings, 1, 1});
  if (!is_diagram(format)) return;
  (format == FORMAT_SVG ? draw_trace : draw_graph)(job, result, shown);
  job_warn(job, &job->err);
}

void job_report_failure(Job *job) {
  const CheckOutcome *outcome = &job->check.outcome;
  Terminal terminal = job_terminal(job, &job->err);
  job->findings =
      findings_of_failure(&terminal, job_spec_name(job), outcome->verdict, job->check.error_trace);
  job->findings.is_internal_error = outcome->is_internal;
  if (!job->series) job_write_findings(job, (FindingsList){&job->findings, 1, 1});
  if (!is_diagram(job->options.format)) return;
  Property error = {.trace = job->check.error_trace};
  bool fits = error.trace.count <= job->options.max_nodes;
  Diagram diagram =
      diagram_of_trace(&job->sources, job->check.plain, &job->findings, fits ? &error : NULL);
  diagram.is_partial = true;
  if (draw(job, &diagram)) return;
  diagram.nodes.count = diagram.edges.count = 0;
  draw(job, &diagram);
}
