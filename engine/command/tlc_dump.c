// The files of -dump and -dumpTrace, in TLC's formats.
#include "command/tlc.h"

#include "eval/natives.h"
#include "report/state_text.h"

#include <string.h>

static void add_dot_string(Text *out, const char *text) {
  text_char(out, '"');
  for (; *text && strcmp(text, "\n") != 0; text++) {
    if (strchr("\"\\\n", *text)) text_char(out, '\\');
    text_char(out, (char)(*text == '\n' ? 'n' : *text));
  }
  text_char(out, '"');
}

static const char *node_text(Job *job, StateId id) {
  return tlc_state(job, &(Step){.state = store_get(&job->tlc->graph->states, id)}, NULL);
}

static void write_graph(Job *job, Text *out) {
  const Graph *graph = job->tlc->graph;
  text_add(out, "digraph DiskGraph {\nnode [shape=box,style=rounded]\n");
  for (StateId id = 0; id < graph->nodes.count; id++) {
    text_format(out, "%u [label=", (unsigned)id + 1);
    add_dot_string(out, node_text(job, id));
    text_add(out, graph->nodes.items[id].depth == 0 ? ",style = filled]\n" : "];\n");
  }
  Text label = {.cx = &job->cx};
  for (uint32_t i = 0; i < graph->edges.count; i++) {
    const GraphEdge *edge = &graph->edges.items[i];
    text_clear(&label);
    if (job->tlc->labels_edges) step_print_call(graph->plain->values, &label, &edge->step);
    text_format(out, "%u -> %u [label=", (unsigned)edge->from + 1, (unsigned)edge->to + 1);
    add_dot_string(out, text_string(&label));
    text_add(out, "];\n");
  }
  text_add(out, "}\n");
}

static void write_states(Job *job, Text *out) {
  for (StateId id = 0; id < job->tlc->graph->nodes.count; id++)
    text_format(out, "State %u:\n%s\n", (unsigned)id + 1, node_text(job, id));
}

// The search keeps neither its edges nor whole states, so the plain evaluator finds them again: all
// of them, or after a violation as many states as the search did.
bool tlc_dump_states(Job *job, const Result *result) {
  Tlc *tlc = job->tlc;
  bool is_whole = result->stop == STOP_EXHAUSTED || result->stop == STOP_CONSTRAINT;
  if (!tlc->dump_path || (!is_whole && result->stop != STOP_VIOLATION)) return true;
  if (!tlc->graph) {
    tlc->graph =
        graph_new(job->check.plain, is_whole ? INT32_MAX : (uint32_t)result->states, (Trace){0});
    job->cx.uninterruptible = false;
  }
  while (result->states > 0 && !graph_run(tlc->graph)) {
    if (job_slice_is_over(job)) return false;
    if (tlc->graph->nodes.count > result->states) break;
  }
  if (is_whole && (tlc->graph->is_crowded || tlc->graph->nodes.count != result->states))
    context_raise(&job->cx, FAULT_TOO_LARGE, NO_SPAN,
                  "-dump could not list this graph: a state has too many successors, or what the "
                  "search left out does not depend on the state alone");
  check_lift_limits(&job->check);
  Text text = {.cx = &job->cx};
  (tlc->dumps_graph ? write_graph : write_states)(job, &text);
  job_add_file(job, tlc->dump_path, text_string(&text));
  return true;
}

static void write_value(Job *job, JsonWriter *json, const char *key, Value value) {
  native_write_json(job->check.plain->rt, json_begin_value(json, key), value);
}

static void write_numbered_state(Job *job, JsonWriter *json, Trace trace, uint32_t index) {
  const Runtime *rt = job->check.plain->rt;
  NamedValues shown = step_shown(rt, &trace.items[index]);
  json_open_array(json, NULL, JSON_INLINE);
  json_number(json, NULL, index + 1);
  json_open_object(json, NULL, JSON_INLINE);
  for (uint32_t i = 0; i < shown.count; i++)
    write_value(job, json, shown.items[i].name, shown.items[i].value);
  json_close_object(json);
  json_close_array(json);
}

static void write_action(Job *job, JsonWriter *json, const Step *step) {
  json_open_object(json, NULL, JSON_INLINE);
  json_string(json, "name", step ? step->label : "Stuttering");
  if (step && step->span.start) {
    Span span = sources_origin(&job->sources, step->span);
    Position first = sources_position(&job->sources, span.start);
    Position end = sources_position(&job->sources, span.end);
    json_open_object(json, "location", JSON_INLINE);
    json_number(json, "beginLine", first.line);
    json_number(json, "beginColumn", first.column);
    json_number(json, "endLine", end.line);
    json_number(json, "endColumn", end.column - 1);
    json_string(json, "module", tlc_module_at(job, span));
    json_close_object(json);
  }
  if (step && step->args.count > 0) {
    json_open_object(json, "context", JSON_INLINE);
    for (uint32_t i = 0; i < step->args.count; i++)
      write_value(job, json, step->args.items[i].name, step->args.items[i].value);
    json_close_object(json);
    json_open_array(json, "parameters", JSON_INLINE);
    for (uint32_t i = 0; i < step->args.count; i++)
      json_string(json, NULL, step->args.items[i].name);
    json_close_array(json);
  }
  json_close_object(json);
}

static void write_edge(Job *job, JsonWriter *json, Trace trace, uint32_t from, uint32_t to,
                       const Step *step) {
  json_open_array(json, NULL, JSON_INLINE);
  write_numbered_state(job, json, trace, from);
  write_action(job, json, step);
  write_numbered_state(job, json, trace, to);
  json_close_array(json);
}

void tlc_dump_trace(Job *job, Trace trace, const Property *lasso) {
  if (!job->tlc->trace_path || trace.count == 0) return;
  Text text = {.cx = &job->cx};
  JsonWriter json = {.out = &text};
  json_open_object(&json, NULL, JSON_LINES);
  json_open_object(&json, "counterexample", JSON_LINES);
  json_open_array(&json, "state", JSON_LINES);
  for (uint32_t i = 0; i < trace.count; i++) write_numbered_state(job, &json, trace, i);
  json_close_array(&json);
  json_open_array(&json, "action", JSON_LINES);
  for (uint32_t i = 1; i < trace.count; i++)
    write_edge(job, &json, trace, i - 1, i, &trace.items[i]);
  if (lasso) write_edge(job, &json, trace, trace.count - 1, lasso->loop, lasso->closing_step);
  json_close_array(&json);
  json_close_object(&json);
  NamedValues shown = step_shown(job->check.plain->rt, trace.items);
  json_open_array(&json, "vars", JSON_INLINE);
  for (uint32_t i = 0; i < shown.count; i++) json_string(&json, NULL, shown.items[i].name);
  json_close_array(&json);
  json_close_object(&json);
  job_add_file(job, job->tlc->trace_path, text_string(&text));
}
