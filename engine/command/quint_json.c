// The file that `quint --out` writes, with Quint's fields.
#include "command/quint.h"

#include "command/testing.h"
#include "value/integer.h"
#include "value/set.h"

#include <string.h>

// Quint counts lines, columns and characters from 0, and a place includes its end.
static void write_position(Job *job, JsonWriter *json, const char *key, uint32_t offset) {
  Position position = sources_position(&job->sources, offset);
  json_open_object(json, key, JSON_INLINE);
  json_number(json, "line", position.line - 1);
  json_number(json, "col", position.column - 1);
  json_number(json, "index", utf8_length(position.source->text, offset - position.source->base));
  json_close_object(json);
}

static void write_diagnostics(Job *job, JsonWriter *json, const char *key, Diagnostics list) {
  json_open_array(json, key, JSON_LINES);
  for (uint32_t i = 0; i < list.count; i++) {
    const Diagnostic *diagnostic = &list.items[i];
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "explanation",
                arena_format(&job->arena, "[%s] %s", diagnostic->code, diagnostic->message));
    json_open_array(json, "locs", JSON_INLINE);
    if (diagnostic->span.start) {
      Span span = sources_origin(&job->sources, diagnostic->span);
      uint32_t last = MAX(span.end, span.start + 1) - 1;
      while (last > span.start && (*sources_text(&job->sources, last) & 0xC0) == 0x80) last--;
      json_open_object(json, NULL, JSON_INLINE);
      json_string(json, "source", sources_position(&job->sources, span.start).source->path);
      write_position(job, json, "start", span.start);
      write_position(job, json, "end", last);
      json_close_object(json);
    }
    json_close_array(json);
    json_close_object(json);
  }
  json_close_array(json);
}

// A trace is a list of Quint's expressions, each a literal or the application of a constructor.
static void open_node(JsonWriter *json, const char *kind) {
  json_open_object(json, NULL, JSON_INLINE);
  json_number(json, "id", 0);
  json_string(json, "kind", kind);
}

static void write_string(JsonWriter *json, const char *string) {
  open_node(json, "str");
  json_string(json, "value", string);
  json_close_object(json);
}

static void open_application(JsonWriter *json, const char *opcode) {
  open_node(json, "app");
  json_string(json, "opcode", opcode);
  json_open_array(json, "args", JSON_INLINE);
}

static void close_application(JsonWriter *json) {
  json_close_array(json);
  json_close_object(json);
}

static void write_value(JsonWriter *json, Values *values, Value value);

static void write_collection(JsonWriter *json, Values *values, const Object *object) {
  static const char *const OPCODES[] = {
      [KIND_TUPLE] = "Tup", [KIND_LIST] = "List",       [KIND_RECORD] = "Rec",
      [KIND_MAP] = "Map",   [KIND_VARIANT] = "variant", [KIND_SET] = "Set"};
  open_application(json, OPCODES[object->kind]);
  if (object->kind == KIND_VARIANT) write_value(json, values, object->shape);
  for (uint32_t i = 0; i < object->count; i++) {
    if (object->kind == KIND_MAP) open_application(json, "Tup");
    if (object->kind == KIND_MAP || object->kind == KIND_RECORD)
      write_value(json, values, object_of(values, object->shape)->items[i]);
    write_value(json, values, object->items[i]);
    if (object->kind == KIND_MAP) close_application(json);
  }
  close_application(json);
}

// What is too large to list is named by its text.
static void write_name(JsonWriter *json, const Values *values, Value value) {
  open_node(json, "name");
  json_string(json, "name", value_brief(values, value).text);
  json_close_object(json);
}

static void write_value(JsonWriter *json, Values *values, Value value) {
  Kind kind = kind_of(values, value);
  if (kind > KIND_SET) {
    write_name(json, values, value);
  } else if (kind > KIND_STRING) {
    write_collection(json, values, object_of(values, value));
  } else if (kind == KIND_STRING) {
    write_string(json, string_of(values, value));
  } else {
    open_node(json, kind == KIND_INT ? "int" : "bool");
    if (kind == KIND_INT) integer_print(values, json_begin_value(json, "value"), value);
    if (kind == KIND_BOOL) json_bool(json, "value", value == VALUE_TRUE);
    json_close_object(json);
  }
}

static void write_trace(JsonWriter *json, Runtime *rt, Trace trace) {
  json_open_array(json, "trace", JSON_LINES);
  for (uint32_t i = 0; i < trace.count; i++) {
    open_application(json, "Rec");
    for (uint32_t v = 0; v < rt->model->variables.count; v++) {
      Value value = trace.items[i].state[v];
      if (!value || rt->model->variables.items[v].is_hidden) continue;
      write_string(json, rt->model->variables.items[v].name);
      if (value_is_vast(&rt->values, value)) {
        write_name(json, &rt->values, value);
      } else {
        write_value(json, &rt->values, value);
      }
    }
    close_application(json);
  }
  json_close_array(json);
}

static void write_tests(Job *job, JsonWriter *json, const char *key, bool have_passed) {
  const Testing *testing = testing_of(job);
  json_open_array(json, key, JSON_LINES);
  for (uint32_t i = 0; testing && i < testing->current; i++) {
    if ((testing->outcomes[i].status == TEST_PASSED) == have_passed)
      json_string(json, NULL, check_model(&job->check)->tests.items[i].name);
  }
  json_close_array(json);
}

void quint_write_out(Job *job, QuintEnding ending) {
  Text text = {.cx = &job->cx};
  JsonWriter json = {.out = &text};
  const Result *result = job->check.result;
  json_open_object(&json, NULL, JSON_LINES);
  json_string(&json, "stage", job->quint->stage);
  write_diagnostics(job, &json, "warnings", job->sources.warnings);
  write_diagnostics(job, &json, "errors", job->sources.errors);
  if (strcmp(job->quint->stage, "testing") == 0) {
    write_tests(job, &json, "passed", true);
    write_tests(job, &json, "failed", false);
    json_open_array(&json, "ignored", JSON_INLINE);
    json_close_array(&json);
  }
  if (ending.status) json_string(&json, "status", ending.status);
  if (ending.trace.count > 0) write_trace(&json, job->check.plain->rt, ending.trace);
  if (result && result->is_simulation) json_number(&json, "seed", result->run_seed);
  if (ending.message) json_string(&json, "message", ending.message);
  json_close_object(&json);
  job_add_file(job, job->quint->out, text_string(&text));
}
