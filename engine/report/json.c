// Writes a result as JSON: its properties, traces, counts and diagnostics.
#include "report/json.h"

#include "explain/starvation.h"
#include "report/broken_part.h"
#include "report/itf.h"
#include "report/summary.h"
#include "trace/warnings.h"

#include <inttypes.h>
#include <string.h>

static void write_diagnostics(JsonReport *report, const char *key, Diagnostics list) {
  JsonWriter *json = &report->json;
  json_open_array(json, key, JSON_LINES);
  for (uint32_t i = 0; i < list.count; i++) {
    const Diagnostic *diagnostic = &list.items[i];
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "code", diagnostic->code);
    json_string(json, "message", diagnostic->message);
    if (diagnostic->span.start) json_place_fields(json, report->sources, diagnostic->span);
    if (diagnostic->hint) json_string(json, "hint", diagnostic->hint);
    if (diagnostic->missing_file) json_string(json, "missing_file", diagnostic->missing_file);
    json_close_object(json);
  }
  json_close_array(json);
}

void json_report_errors(JsonReport *report, Diagnostics errors) {
  const char *line = diagnostic_line(report->sources, errors.items);
  // Those who come from minicheck read no other field.
  if (report->is_plain && errors.items->hint)
    line = arena_format(report->sources->arena, "%s; %s", line, errors.items->hint);
  json_string(&report->json, "error", line);
  write_diagnostics(report, "errors", errors);
}

void json_report_warnings(JsonReport *report) {
  Diagnostics warnings = report->sources->warnings;
  json_open_array(&report->json, "warnings", JSON_LINES);
  for (uint32_t i = 0; i < warnings.count; i++)
    json_string(&report->json, NULL, diagnostic_line(report->sources, &warnings.items[i]));
  json_close_array(&report->json);
  write_diagnostics(report, "warning_details", warnings);
}

void json_report_type(JsonWriter *json, const char *key, const Type *type) {
  static const char *const KINDS[] = {"bool", "int", "str",   "opaque", "any", "set",
                                      "list", "map", "tuple", "record", "sum", "operator"};
  json_open_object(json, key, JSON_INLINE);
  json_string(json, "kind", KINDS[type->kind]);
  if (type->alias) json_string(json, "alias", type->alias);
  if (type->kind == TYPE_SET || type->kind == TYPE_LIST)
    json_report_type(json, "element", type_part(type, 0));
  if (type->kind == TYPE_MAP) {
    json_report_type(json, "key", type_part(type, 0));
    json_report_type(json, "value", type_part(type, 1));
  }
  if (type->kind >= TYPE_TUPLE)
    json_open_array(json, type->kind == TYPE_TUPLE ? "items" : "fields", JSON_INLINE);
  for (uint32_t i = 0; i < type->count && type->kind >= TYPE_TUPLE; i++) {
    const char *name = type->parts[i].name;
    if (name) json_open_object(json, NULL, JSON_INLINE);
    if (name) json_string(json, "name", name);
    json_report_type(json, name ? "type" : NULL, type_part(type, i));
    if (name) json_close_object(json);
  }
  if (type->kind >= TYPE_TUPLE) json_close_array(json);
  json_close_object(json);
}

void json_report_named(JsonReport *report, const char *key, NamedValues named) {
  json_open_object(&report->json, key, JSON_INLINE);
  for (uint32_t i = 0; i < named.count; i++) {
    itf_write_brief(&report->json, named.items[i].name, report->plain->values,
                    named.items[i].value);
  }
  json_close_object(&report->json);
}

void json_report_order(JsonReport *report) {
  json_string(&report->json, "order", order_name(report->plain->rt->model->order));
}

void json_report_stops(JsonReport *report, Stop main, Stops stops) {
  JsonWriter *json = &report->json;
  json_string(json, "stop", stop_name(main));
  json_open_array(json, "stops", JSON_INLINE);
  json_string(json, NULL, stop_name(main));
  for (stops &= ~STOP_BIT(main); stops; stops &= stops - 1)
    json_string(json, NULL, stop_name(first_stop(stops)));
  json_close_array(json);
}

void json_report_subject(JsonReport *report) {
  JsonWriter *json = &report->json;
  const Model *model = report->plain->rt->model;
  json_string(json, "main", model->name);
  json_report_named(report, "constants", constant_values(report->plain));
  json_report_order(report);
  if (model->is_untyped) json_bool(json, "untyped", true);
  json_open_array(json, "variables", JSON_LINES);
  for (uint32_t i = 0; i < model->variables.count; i++) {
    const Variable *variable = &model->variables.items[i];
    if (variable->is_hidden) continue;
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "name", variable->name);
    if (strlen(variable->short_name) < strlen(variable->name))
      json_string(json, "short_name", variable->short_name);
    if (variable->spelling && strcmp(variable->spelling, variable->name) != 0)
      json_string(json, "spelling", variable->spelling);
    json_report_type(json, "type", variable->type);
    json_string(json, "doc", variable->doc ? variable->doc : "");
    json_place(json, "place", report->sources, variable->span);
    json_close_object(json);
  }
  json_close_array(json);
}

static void write_state(JsonReport *report, const Value *state) {
  json_open_object(&report->json, "state", JSON_INLINE);
  const Model *model = report->plain->rt->model;
  for (uint32_t i = 0; i < model->variables.count && report->is_plain; i++) {
    Text *out = json_begin_value(&report->json, model->variables.items[i].name);
    state_print_value(report->plain->values, out, state[i],
                      report->literals ? report->literals[i] : NULL, SIZE_MAX);
  }
  if (!report->is_plain) itf_write_state(&report->json, report->plain->rt, state);
  json_close_object(&report->json);
}

static void write_label(JsonReport *report, const Step *step) {
  json_string(&report->json, "label", step->is_initial ? NULL : step->label);
  if (step->args.count > 0) json_report_named(report, "args", step->args);
  if (step->picks.count > 0) json_report_named(report, "picks", step->picks);
}

void json_report_step(JsonReport *report, const Value *before, const Step *step) {
  json_open_object(&report->json, NULL, JSON_INLINE);
  write_label(report, step);
  write_state(report, step->state);
  if (step->alias) itf_write_value(&report->json, "alias", report->plain->values, step->alias);
  json_place(&report->json, "place", report->sources, step->span);
  if (report->explains) json_report_accesses(report, before, step);
  json_close_object(&report->json);
}

void json_report_trace(JsonReport *report, const char *key, Trace trace) {
  json_open_array(&report->json, key, JSON_LINES);
  const Model *model = report->plain->rt->model;
  report->literals = literals_new(model);
  for (uint32_t i = 0; i < trace.count; i++) {
    const Value *before = i > 0 ? trace.items[i - 1].state : NULL;
    literals_follow(model, report->literals, trace, i);
    json_report_step(report, before, &trace.items[i]);
  }
  report->literals = NULL;
  json_close_array(&report->json);
}

void json_report_lasso(JsonReport *report, const Property *lasso) {
  json_number(&report->json, "loop", lasso->loop);
  json_key(&report->json, "closing_step");
  if (lasso->closing_step) {
    json_report_step(report, lasso->trace.items[lasso->trace.count - 1].state, lasso->closing_step);
  } else {
    json_null(&report->json, NULL);
  }
  if (lasso->loops_in_view) json_bool(&report->json, "loops_in_view", true);
  json_string(&report->json, "sentence", lasso->sentence);
  const char *advice = starvation_advice(report->plain, lasso);
  if (advice) json_string(&report->json, "advice", advice);
}

void json_report_broken_part(JsonReport *report, const Property *property) {
  json_string(&report->json, "broken", broken_part_name(property->broken));
  json_string(&report->json, "sentence", broken_part_sentence(report->plain, property));
}

static void write_minicheck_fields(JsonReport *report, const Result *result,
                                   const Property *property) {
  JsonWriter *json = &report->json;
  Answer answer = result_holds(result, property);
  bool is_goal = property->kind == PROPERTY_GOAL;
  if (property->trace.count == 0) json_null(json, "counterexample");
  if (answer == ANSWER_UNKNOWN)
    json_string(json, is_goal ? "incomplete_reason" : "reason",
                incomplete_reason(report->plain->rt->model, result));
  if (!is_goal) return;
  if (answer != ANSWER_UNKNOWN) json_number(json, "reachable_states", result->states);
  if (answer == ANSWER_YES) json_number(json, "goal_states", property->goal_states);
  if (answer == ANSWER_YES) return;
  json_string(json, "note",
              answer == ANSWER_NO ? "the last state is a trap: no run from it reaches the goal"
                                  : "only a finished search can settle the goal");
}

static void write_property(JsonReport *report, const Result *result, const Property *property) {
  JsonWriter *json = &report->json;
  bool is_observation = property->kind == PROPERTY_OBSERVATION;
  Answer answer = result_holds(result, property);
  const char *key = property->entry ? property->entry->name : "deadlock";
  json_open_object(json, property->kind == PROPERTY_GOAL ? "liveness" : key, JSON_LINES);
  json_key(json, is_observation ? "reached" : "holds");
  if (answer == ANSWER_UNKNOWN) {
    json_null(json, NULL);
  } else {
    json_bool(json, NULL, answer == ANSWER_YES);
  }
  if (property->selected)
    json_string(json, "verdict", verdict_name(property_verdict(result, property)));
  if (property->is_vacuous) json_bool(json, "vacuous", true);
  if (property->trace.count > 0)
    json_report_trace(report, is_observation ? "trace" : "counterexample", property->trace);
  if (report->is_plain && !is_observation) write_minicheck_fields(report, result, property);
  if (is_observation && result->is_simulation) json_number(json, "samples", property->samples);
  if (property->sentence) json_report_lasso(report, property);
  if (property->broken) json_report_broken_part(report, property);
  Entry predicate = explained_predicate(report->plain->rt->model, property);
  if (predicate.function)
    json_report_why(report, why_broken(report->flow, report->plain, &predicate, property));
  json_close_object(json);
}

static void write_properties(JsonReport *report, const char *key, const Result *result,
                             PropertyKind kind) {
  if (key) json_open_object(&report->json, key, JSON_LINES);
  for (uint32_t i = 0; i < result->properties.count; i++) {
    if (result->properties.items[i].kind == kind)
      write_property(report, result, &result->properties.items[i]);
  }
  if (key) json_close_object(&report->json);
}

static void write_coverage(JsonReport *report, const Result *result) {
  JsonWriter *json = &report->json;
  json_string(json, "engine",
              result->symbolic        ? "symbolic"
              : result->is_simulation ? "simulation"
                                      : "explicit");
  if (result->engine_reason) json_string(json, "engine_reason", result->engine_reason);
  if (result->is_simulation) {
    json_string(json, "seed", arena_format(report->sources->arena, "%" PRIu64, result->seed));
    json_number(json, "samples", result->samples);
    json_number(json, "steps", result->steps);
  }
  json_bool(json, "exhaustive", result->stop == STOP_EXHAUSTED);
  json_string(json, "incomplete_reason", incomplete_reason(report->plain->rt->model, result));
  json_report_stops(report, result_main_stop(result), result_stops(result));
  json_open_array(json, "growing", JSON_INLINE);
  for (uint32_t i = 0; i < result->growing.count; i++)
    json_string(json, NULL, result->growing.items[i]);
  json_close_array(json);
  uint32_t levels = result_levels_covered(result);
  if (levels > 0) {
    json_number(json, "bound", levels - 1);
  } else {
    json_null(json, "bound");
  }
  if (result->symbolic) {
    json_null(json, "reachable_states");
    json_null(json, "depth");
    json_null(json, "deadlocks");
    return;
  }
  json_number(json, "reachable_states", result->states);
  if (report->plain->rt->model->is_untyped)
    json_number(json, "generated_states", result->generated);
  json_number(json, "depth", result->depth);
  json_number(json, "deadlocks", result->deadlocks);
}

static void write_firings(JsonReport *report, const Result *result) {
  JsonWriter *json = &report->json;
  Definitions actions = step_actions(report->plain->rt->model);
  json_open_array(json, "actions", JSON_LINES);
  for (uint32_t i = 0; i < actions.count; i++) {
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "name", actions.items[i]->name);
    json_number(json, "fired", result->fired[actions.items[i]->id]);
    json_place(json, "place", report->sources, actions.items[i]->span);
    json_close_object(json);
  }
  json_close_array(json);
}

static void write_induction(JsonReport *report, const Result *result) {
  static const char *const OBLIGATIONS[] = {NULL, "step", "implication", "no-error"};
  const Proof *proof = result->symbolic;
  JsonWriter *json = &report->json;
  json_number(json, "max_steps", proof->max_steps);
  if (proof->k > 0) json_number(json, "induction_depth", proof->k);
  if (proof->failed == OBLIGATION_NONE) return;
  json_open_object(json, "induction", JSON_LINES);
  json_string(json, "fails", OBLIGATIONS[proof->failed]);
  json_string(json, "hypothesis", report->plain->rt->model->inductive->name);
  json_bool(json, "perhaps_unreachable", true);
  json_report_trace(report, "trace", proof->trace);
  if (proof->broken) {
    json_string(json, "property", proof->broken->name);
    json_report_why(report,
                    why_predicate(report->flow, report->plain, proof->broken, proof->trace));
  } else {
    Diagnostic error = fault_diagnostic(report->sources, &proof->error);
    json_report_errors(report, (Diagnostics){&error, 1, 1});
  }
  json_close_object(json);
}

static void write_all_properties(JsonReport *report, const Result *result) {
  const Model *model = report->plain->rt->model;
  write_properties(report, "invariants", result, PROPERTY_INVARIANT);
  if (model->observations.count > 0)
    write_properties(report, "observations", result, PROPERTY_OBSERVATION);
  if (model->temporal.count + model->safety.count > 0)
    write_properties(report, "temporal", result, PROPERTY_TEMPORAL);
  write_properties(report, NULL, result, PROPERTY_GOAL);
  if (model->postconditions.count > 0)
    write_properties(report, "postconditions", result, PROPERTY_POSTCONDITION);
  write_properties(report, NULL, result, PROPERTY_DEADLOCK);
}

static void write_other_order(JsonReport *report, const Result *result) {
  JsonWriter *json = &report->json;
  const Result *second = result->other_order;
  json_open_array(json, "orders_tried", JSON_INLINE);
  json_string(json, NULL, order_name(ORDER_LEAST));
  json_string(json, NULL, order_name(ORDER_GREATEST));
  json_close_array(json);
  if (!result_fails_in_other_order(result)) return;
  Plain *plain = report->plain;
  Flow *flow = report->flow;
  report->plain = result->other_plain;
  report->flow = flow_new(report->plain);
  json_open_object(json, "other_order", JSON_LINES);
  json_report_order(report);
  json_string(json, "verdict", verdict_name(result_verdict(second)));
  write_all_properties(report, second);
  if (second->stop == STOP_ERROR) {
    Diagnostic error = fault_diagnostic(report->sources, &second->fault);
    json_report_errors(report, (Diagnostics){&error, 1, 1});
    json_report_trace(report, "error_trace", second->fault_trace);
  }
  json_close_object(json);
  report->plain = plain;
  report->flow = flow;
}

void json_report_result(JsonReport *report, const Result *result) {
  write_coverage(report, result);
  write_all_properties(report, result);
  if (result->other_order) write_other_order(report, result);
  if (result->symbolic) write_induction(report, result);
  if (result->is_simulation || result->symbolic) return;
  write_firings(report, result);
  if (!report->explains) return;
  json_open_array(&report->json, "levels", JSON_INLINE);
  for (uint32_t i = 0; i < result->level_sizes.count; i++)
    json_number(&report->json, NULL, result->level_sizes.items[i]);
  json_close_array(&report->json);
}

static void write_node(JsonReport *report, const Graph *graph, StateId id) {
  JsonWriter *json = &report->json;
  const Model *model = report->plain->rt->model;
  const Value *state = store_get(&graph->states, id);
  json_open_object(json, NULL, JSON_INLINE);
  if (model->expression.function) {
    itf_write_value(json, "projection", report->plain->values,
                    plain_value(report->plain, model->expression.function, state));
  } else {
    write_state(report, state);
  }
  json_number(json, "depth", graph->nodes.items[id].depth);
  json_bool(json, "expanded", graph->nodes.items[id].expanded);
  json_open_array(json, "violates", JSON_INLINE);
  for (uint32_t i = 0; i < model->invariants.count; i++) {
    const Entry *invariant = &model->invariants.items[i];
    if (plain_try_value(report->plain, invariant->function, state) == VALUE_FALSE)
      json_string(json, NULL, invariant->name);
  }
  json_close_array(json);
  json_close_object(json);
}

void json_report_graph(JsonReport *report, const Graph *graph) {
  JsonWriter *json = &report->json;
  json_bool(json, "complete", graph->complete);
  json_open_array(json, "nodes", JSON_LINES);
  for (StateId id = 0; id < graph->nodes.count; id++) write_node(report, graph, id);
  json_close_array(json);
  json_open_array(json, "edges", JSON_LINES);
  for (uint32_t i = 0; i < graph->edges.count; i++) {
    json_open_object(json, NULL, JSON_INLINE);
    json_number(json, "from", graph->edges.items[i].from);
    json_number(json, "to", graph->edges.items[i].to);
    write_label(report, &graph->edges.items[i].step);
    json_close_object(json);
  }
  json_close_array(json);
  if (graph->trace_nodes.count == 0) return;
  json_open_array(json, "trace_nodes", JSON_INLINE);
  for (uint32_t i = 0; i < graph->trace_nodes.count; i++)
    json_number(json, NULL, graph->trace_nodes.items[i]);
  json_close_array(json);
}
