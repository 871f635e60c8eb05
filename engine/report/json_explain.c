// The parts of a JSON result that explain: what steps read and wrote, reasons, and moves.
#include "report/json.h"

#include "report/itf.h"

enum { LONGEST_TEXT = 200 };

static void write_path(JsonReport *report, const char *key, Value path) {
  Values *values = report->plain->values;
  const Object *keys = object_of(values, path);
  json_open_array(&report->json, key, JSON_INLINE);
  json_string(&report->json, NULL,
              report->plain->rt->model->variables.items[small_int(keys->items[0])].name);
  for (uint32_t i = 1; i < keys->count; i++)
    itf_write_value(&report->json, NULL, values, keys->items[i]);
  json_close_array(&report->json);
}

static void write_reads(JsonReport *report, Words paths) {
  json_open_array(&report->json, "reads", JSON_INLINE);
  for (uint32_t i = 0; i < paths.count; i++) write_path(report, NULL, paths.items[i]);
  json_close_array(&report->json);
}

static void write_calls(JsonReport *report, const Step *step) {
  JsonWriter *json = &report->json;
  json_open_array(json, "calls", JSON_INLINE);
  for (uint32_t i = 0; i < step->calls.count; i++) {
    const ActionCall *call = &step->calls.items[i];
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "name", call->definition->name);
    json_report_named(report, "args", call->args);
    json_string(json, "doc", call->definition->doc ? call->definition->doc : "");
    json_place(json, "place", report->sources, call->definition->span);
    json_close_object(json);
  }
  json_close_array(json);
}

static void write_types(JsonWriter *json, const Step *step) {
  json_open_object(json, "types", JSON_INLINE);
  for (uint32_t i = 0; i < step->args.count; i++)
    json_report_type(json, step->args.items[i].name, step->args.items[i].type);
  for (uint32_t i = 0; i < step->picks.count; i++) {
    bool is_argument = false;
    for (uint32_t j = 0; j < step->args.count; j++)
      is_argument |= step->args.items[j].name == step->picks.items[i].name;
    if (!is_argument) json_report_type(json, step->picks.items[i].name, step->picks.items[i].type);
  }
  json_close_object(json);
}

void json_report_accesses(JsonReport *report, const Value *before, const Step *step) {
  JsonWriter *json = &report->json;
  Accesses accesses = flow_of_step(report->flow, before, step);
  write_calls(report, step);
  write_types(json, step);
  write_reads(report, accesses.reads);
  json_open_array(json, "writes", JSON_INLINE);
  for (uint32_t i = 0; i < accesses.writes.count; i++) {
    Write write = accesses.writes.items[i];
    json_open_object(json, NULL, JSON_INLINE);
    write_path(report, "path", write.path);
    if (write.from) write_path(report, "from", write.from);
    json_place(json, "place", report->sources, write.span);
    json_close_object(json);
  }
  json_close_array(json);
}

static void write_source(JsonReport *report, const Expr *expr) {
  json_string(&report->json, "text", sources_excerpt(report->sources, expr->span, LONGEST_TEXT));
  json_place(&report->json, "place", report->sources, expr->span);
}

// Whether it adds nothing to its one cause, which has the same text.
static bool only_repeats(const Reason *reason) {
  return reason->because.count == 1 && reason->bindings.count + reason->facts.count == 0 &&
         spans_equal(reason->expr->span, reason->because.items[0]->expr->span);
}

static void write_reason(JsonReport *report, const char *key, const Reason *reason) {
  JsonWriter *json = &report->json;
  while (report->plain->rt->model->is_untyped && only_repeats(reason))
    reason = reason->because.items[0];
  json_open_object(json, key, JSON_INLINE);
  write_source(report, reason->expr);
  json_bool(json, "value", reason->text_value);
  json_report_named(report, "bindings", reason->bindings);
  json_open_array(json, "because", JSON_INLINE);
  for (uint32_t i = 0; i < reason->because.count; i++)
    write_reason(report, NULL, reason->because.items[i]);
  json_close_array(json);
  json_open_array(json, "facts", JSON_INLINE);
  for (uint32_t i = 0; i < reason->facts.count; i++) {
    Fact fact = reason->facts.items[i];
    json_open_object(json, NULL, JSON_INLINE);
    write_source(report, fact.expr);
    itf_write_brief(json, "value", report->plain->values, fact.value);
    if (fact.path) write_path(report, "path", fact.path);
    json_close_object(json);
  }
  json_close_array(json);
  write_reads(report, reason->reads);
  json_close_object(json);
}

void json_report_why(JsonReport *report, Why why) {
  json_open_object(&report->json, "why", JSON_LINES);
  json_string(&report->json, "sentence", why.sentence);
  write_reason(report, "reason", why.reason);
  json_close_object(&report->json);
}

void json_report_blocked(JsonReport *report, const char *key, const BlockedMove *move) {
  json_open_object(&report->json, key, JSON_INLINE);
  json_string(&report->json, "label", move->attempt.label);
  json_report_named(report, "args", move->attempt.args);
  json_report_named(report, "picks", move->attempt.picks);
  json_report_why(report, move->why);
  json_close_object(&report->json);
}

void json_report_moves(JsonReport *report, const Value *before, const Moves *moves) {
  JsonWriter *json = &report->json;
  json_open_array(json, "enabled", JSON_LINES);
  for (uint32_t i = 0; i < moves->enabled.count; i++)
    json_report_step(report, before, &moves->enabled.items[i]);
  json_close_array(json);
  json_open_array(json, "blocked", JSON_LINES);
  for (uint32_t i = 0; i < moves->blocked.count; i++)
    json_report_blocked(report, NULL, &moves->blocked.items[i]);
  json_close_array(json);
  json_bool(json, "truncated", moves->truncated);
}
