// What an editor needs to know of a JSON spec, as JSON.
#include "front/json/spec.h"

static void write_invariant(JsonWriter *json, const Condition *invariant) {
  json_open_object(json, NULL, JSON_INLINE);
  json_string(json, "name", invariant->name);
  json_string(json, "kind", "invariant");
  json_string(json, "identifier", invariant->identifier);
  json_close_object(json);
}

void json_spec_write_outline(const JsonSpec *spec, JsonWriter *json) {
  static const char *const EMPTY[] = {"constants", "temporal", "tests"};
  json_open_object(json, "outline", JSON_LINES);
  json_string(json, "main", spec->name);
  json_open_array(json, "modules", JSON_LINES);
  json_open_object(json, NULL, JSON_LINES);
  json_string(json, "name", spec->name);
  for (size_t i = 0; i < COUNT_OF(EMPTY); i++) {
    json_open_array(json, EMPTY[i], JSON_INLINE);
    json_close_array(json);
  }
  json_open_array(json, "actions", JSON_INLINE);
  json_string(json, NULL, "init");
  json_string(json, NULL, "step");
  json_close_array(json);
  json_open_array(json, "predicates", JSON_LINES);
  for (uint32_t i = 0; i < spec->invariants.count; i++)
    write_invariant(json, &spec->invariants.items[i]);
  json_close_array(json);
  json_close_object(json);
  json_close_array(json);
  json_close_object(json);
}
