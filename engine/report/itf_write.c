// Writes values and traces in the Informal Trace Format.
#include "report/itf.h"

#include "value/integer.h"
#include "value/notation.h"
#include "value/set.h"

#include <string.h>

// Members of a lazy set that is listed.
enum { MOST_LISTED = 1 << 20, MOST_LISTED_IN_BRIEF = 1000 };

typedef struct {
  JsonWriter *json;
  Values *values;
  uint32_t most_listed;
} Writer;

static void write_value(const Writer *w, const char *key, Value value);

static void write_items(const Writer *w, const char *key, const Object *object) {
  JsonWriter *json = w->json;
  bool has_keys = object->kind == KIND_MAP || object->kind == KIND_RECORD;
  json_open_array(json, key, JSON_INLINE);
  for (uint32_t i = 0; i < object->count; i++) {
    if (has_keys) {
      json_open_array(json, NULL, JSON_INLINE);
      write_value(w, NULL, object_of(w->values, object->shape)->items[i]);
    }
    write_value(w, NULL, object->items[i]);
    if (has_keys) json_close_array(json);
  }
  json_close_array(json);
}

static void write_as_text(JsonWriter *json, const char *key, const Values *values, Value value) {
  Text text = {.cx = values->cx};
  value_print(values, &text, value, STYLE_PLAIN, SIZE_MAX);
  json_string(json, key, text_string(&text));
  text_free(&text);
}

// ITF gives a variant the keys `tag` and `value`. A record of just those fields is written with
// `value` first, which is how the page and Node tell the two apart where they have no type.
static void write_record(const Writer *w, const Object *record) {
  const Value *names = object_of(w->values, record->shape)->items;
  for (uint32_t i = 0; i < record->count && w->values->is_untyped; i++) {
    if (*string_of(w->values, names[i]) != '#') continue;
    write_items(w, "#map", record); // such a key is ITF's own
    return;
  }
  bool is_reversed = record->count == 2 && strcmp(string_of(w->values, names[0]), "tag") == 0 &&
                     strcmp(string_of(w->values, names[1]), "value") == 0;
  for (uint32_t i = 0; i < record->count; i++) {
    uint32_t field = is_reversed ? 1 - i : i;
    write_value(w, string_of(w->values, names[field]), record->items[field]);
  }
}

static void write_fields(const Writer *w, Value value) {
  JsonWriter *json = w->json;
  Values *values = w->values;
  Kind kind = kind_of(values, value);
  if (kind == KIND_INT || kind > KIND_SET) {
    write_as_text(json, kind == KIND_INT ? "#bigint" : "#unserializable", values, value);
    return;
  }
  const Object *object = object_of(values, value);
  switch (kind) {
  case KIND_TUPLE: write_items(w, "#tup", object); break;
  case KIND_SET: write_items(w, "#set", object); break;
  case KIND_MAP: write_items(w, "#map", object); break;
  case KIND_VARIANT:
    json_string(json, "tag", string_of(values, object->shape));
    write_value(w, "value", object->items[0]);
    break;
  default: write_record(w, object);
  }
}

static void write_value(const Writer *w, const char *key, Value value) {
  JsonWriter *json = w->json;
  Values *values = w->values;
  if (is_lazy(value) && set_count(values, value) <= w->most_listed)
    value = value_settle(values, value);
  switch (kind_of(values, value)) {
  case KIND_BOOL: json_bool(json, key, value == VALUE_TRUE); break;
  case KIND_STRING: json_string(json, key, string_of(values, value)); break;
  case KIND_LIST: write_items(w, key, object_of(values, value)); break;
  default:
    json_open_object(json, key, JSON_INLINE);
    write_fields(w, value);
    json_close_object(json);
  }
}

static void write_whole(const Writer *w, const char *key, Value value) {
  if (!value_is_vast(w->values, value)) {
    write_value(w, key, value);
    return;
  }
  Brief brief = value_brief(w->values, value);
  json_open_object(w->json, key, JSON_INLINE);
  json_string(w->json, "#unserializable", brief.text);
  json_close_object(w->json);
}

void itf_write_value(JsonWriter *json, const char *key, Values *values, Value value) {
  write_whole(&(Writer){json, values, MOST_LISTED}, key, value);
}

void itf_write_brief(JsonWriter *json, const char *key, Values *values, Value value) {
  write_whole(&(Writer){json, values, MOST_LISTED_IN_BRIEF}, key, value);
}

void itf_write_state(JsonWriter *json, Runtime *rt, const Value *state) {
  for (uint32_t i = 0; i < rt->model->variables.count; i++) {
    if (state[i] != NO_VALUE && !rt->model->variables.items[i].is_hidden)
      itf_write_value(json, rt->model->variables.items[i].name, &rt->values, state[i]);
  }
}

static void add_pick_names(const Model *model, const Expr *expr, Table *seen, Strings *names) {
  if (expr->op == OP_CALL && expr->flags & EXPR_ASSIGNS && !table_get(seen, expr->function, NULL)) {
    table_put(model->arena, seen, expr->function, NULL, seen);
    add_pick_names(model, expr->function->body, seen, names);
  }
  if (expr->op == OP_PICK && expr->flags & EXPR_ASSIGNS && *expr->text != '#' &&
      !table_get(seen, expr->text, NULL)) {
    table_put(model->arena, seen, expr->text, NULL, seen);
    ARENA_PUSH(model->arena, *names, expr->text);
  }
  for (uint32_t i = 0; i < expr->count; i++) add_pick_names(model, expr->operands[i], seen, names);
}

// A driver that was written for Quint's traces knows the actions by Quint's names.
static const char *action_taken(const Model *model, const Step *step) {
  return step->taken && !model->is_untyped && !model->is_flat ? step->taken : step->label;
}

// Every `nondet` of the model is there, as `Some(value)` or `None`.
static void write_mbt(JsonWriter *json, Values *values, const Step *step, const char *action,
                      Strings names) {
  json_string(json, "mbt::actionTaken", action);
  json_open_object(json, "mbt::nondetPicks", JSON_INLINE);
  for (uint32_t i = 0; i < names.count; i++) {
    Value picked = NO_VALUE;
    for (uint32_t j = 0; j < step->picks.count; j++) {
      if (step->picks.items[j].name == names.items[i]) picked = step->picks.items[j].value;
    }
    json_open_object(json, names.items[i], JSON_INLINE);
    json_string(json, "tag", picked ? "Some" : "None");
    itf_write_value(json, "value", values, picked ? picked : values->unit);
    json_close_object(json);
  }
  json_close_object(json);
}

// There is no timestamp, so that one input gives one file.
void itf_write_trace(Text *out, Runtime *rt, Trace trace, const char *source, const char *status,
                     ItfExtras extras) {
  JsonWriter json = {.out = out};
  json_open_object(&json, NULL, JSON_LINES);
  json_open_object(&json, "#meta", JSON_LINES);
  json_string(&json, "format", "ITF");
  json_string(&json, "format-description", "https://apalache-mc.org/docs/adr/015adr-trace.html");
  json_string(&json, "source", source);
  json_string(&json, "status", status);
  json_string(&json, "description", "Created by Statewalk");
  json_close_object(&json);
  json_open_array(&json, "vars", JSON_INLINE);
  for (uint32_t i = 0; i < rt->model->variables.count && !rt->model->variables.items[i].is_hidden;
       i++)
    json_string(&json, NULL, rt->model->variables.items[i].name);
  Strings picks = {0};
  if (extras.mbt) {
    Table seen = {0};
    add_pick_names(rt->model, rt->model->init.function->body, &seen, &picks);
    add_pick_names(rt->model, rt->model->step.function->body, &seen, &picks);
    json_string(&json, NULL, "mbt::actionTaken");
    json_string(&json, NULL, "mbt::nondetPicks");
  }
  json_close_array(&json);
  if (extras.loop) json_number(&json, "loop", *extras.loop);
  json_open_array(&json, "states", JSON_LINES);
  for (uint32_t i = 0; i < trace.count; i++) {
    json_open_object(&json, NULL, JSON_INLINE);
    json_open_object(&json, "#meta", JSON_INLINE);
    json_number(&json, "index", i);
    json_close_object(&json);
    itf_write_state(&json, rt, trace.items[i].state);
    if (extras.mbt)
      write_mbt(&json, &rt->values, &trace.items[i], action_taken(rt->model, &trace.items[i]),
                picks);
    json_close_object(&json);
  }
  json_close_array(&json);
  json_close_object(&json);
}
