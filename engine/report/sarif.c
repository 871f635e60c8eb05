// SARIF 2.1.0. Several specs share one run, because code scanning services take only a few.
#include "report/findings.h"

#include "base/json_writer.h"
#include "report/summary.h"

#include <ctype.h>
#include <string.h>

static const struct {
  const char *id, *description;
} TOPICS[] = {
    [TOPIC_INVARIANT] = {"invariant/", "An invariant holds in every reachable state."},
    [TOPIC_OBSERVATION] = {"observation/", "Some reachable state satisfies an observation."},
    [TOPIC_TEMPORAL] = {"temporal/", "A temporal property holds on every behaviour."},
    [TOPIC_GOAL] = {"goal", "The goal can be reached from every reachable state."},
    [TOPIC_DEADLOCK] = {"deadlock", "Every reachable state has a next step."},
    [TOPIC_SPEC] = {"spec/", "The spec can be read, and has no errors."},
    [TOPIC_CHECK] = {"check", "The check reaches a verdict."},
};

typedef struct {
  JsonWriter json;
  Arena arena;
  Pool ids;
  Table rule_indices;
} Sarif;

static const char *rule_id(Sarif *s, const Ruling *ruling) {
  const char *id = TOPICS[ruling->topic].id;
  return pool_string(&s->ids,
                     arena_format(&s->arena, "%s%s", id, strchr(id, '/') ? ruling->name : ""));
}

// In a message, braces make placeholders and `[text](target)` makes a link.
static void write_message(Sarif *s, const char *key, const char *message) {
  Text text = {.cx = s->arena.cx};
  bool has_link = strstr(message, "](");
  for (; *message; message++) {
    if (*message == '{' || *message == '}') text_char(&text, *message);
    if (has_link && strchr("[]\\", *message)) text_char(&text, '\\');
    text_char(&text, *message);
  }
  json_open_object(&s->json, key, JSON_INLINE);
  json_string(&s->json, "text", text_string(&text));
  json_close_object(&s->json);
  text_free(&text);
}

static void write_artifact(Sarif *s, const char *key, const char *path) {
  Text uri = {.cx = s->arena.cx};
  while (strncmp(path, "./", 2) == 0 && path[2] != '/') path += 2;
  while (strncmp(path, "//", 2) == 0) path++;
  for (; *path; path++) {
    unsigned char c = (unsigned char)*path;
    text_format(&uri, c < 0x80 && (isalnum(c) || strchr("-._~/", c)) ? "%c" : "%%%02X", c);
  }
  json_open_object(&s->json, key, JSON_INLINE);
  json_string(&s->json, "uri", text_string(&uri));
  json_close_object(&s->json);
  text_free(&uri);
}

static void write_place(Sarif *s, Location location) {
  JsonWriter *json = &s->json;
  json_open_object(json, "physicalLocation", JSON_INLINE);
  write_artifact(s, "artifactLocation", location.path);
  json_open_object(json, "region", JSON_INLINE);
  json_number(json, "startLine", MAX(location.line, 1));
  if (location.line > 0) {
    json_number(json, "startColumn", location.column);
    json_number(json, "endLine", location.end_line);
    json_number(json, "endColumn", location.end_column);
  }
  json_close_object(json);
  json_close_object(json);
}

static void write_locations(Sarif *s, Location location) {
  json_open_array(&s->json, "locations", JSON_INLINE);
  json_open_object(&s->json, NULL, JSON_INLINE);
  write_place(s, location);
  json_close_object(&s->json);
  json_close_array(&s->json);
}

static void write_rules(Sarif *s, FindingsList specs) {
  JsonWriter *json = &s->json;
  uint32_t count = 0;
  json_open_array(json, "rules", JSON_LINES);
  for (uint32_t i = 0; i < specs.count; i++) {
    for (uint32_t j = 0; j < specs.items[i].rulings.count; j++) {
      const Ruling *ruling = &specs.items[i].rulings.items[j];
      const char *id = rule_id(s, ruling);
      if (table_get(&s->rule_indices, id, NULL)) continue;
      table_put(&s->arena, &s->rule_indices, id, NULL,
                arena_copy(&s->arena, &count, 1, sizeof count));
      count++;
      json_open_object(json, NULL, JSON_INLINE);
      json_string(json, "id", id);
      json_string(json, "name", ruling->name);
      write_message(s, "shortDescription", TOPICS[ruling->topic].description);
      json_close_object(json);
    }
  }
  json_close_array(json);
}

static void write_flow(Sarif *s, Remarks steps) {
  JsonWriter *json = &s->json;
  json_open_array(json, "codeFlows", JSON_LINES);
  json_open_object(json, NULL, JSON_LINES);
  json_open_array(json, "threadFlows", JSON_LINES);
  json_open_object(json, NULL, JSON_LINES);
  json_open_array(json, "locations", JSON_LINES);
  for (uint32_t i = 0; i < steps.count; i++) {
    json_open_object(json, NULL, JSON_INLINE);
    json_number(json, "executionOrder", i);
    json_open_object(json, "location", JSON_INLINE);
    write_place(s, steps.items[i].location);
    write_message(s, "message", steps.items[i].text);
    json_close_object(json);
    json_close_object(json);
  }
  json_close_array(json);
  json_close_object(json);
  json_close_array(json);
  json_close_object(json);
  json_close_array(json);
}

static void write_result(Sarif *s, const Findings *spec, const Ruling *ruling) {
  static const char *const KINDS[] = {"informational", "pass", "fail", "fail"};
  static const char *const LEVELS[] = {"warning", "none", "error", "error"};
  JsonWriter *json = &s->json;
  const char *id = rule_id(s, ruling);
  const char *word = ruling->counts ? verdict_name(ruling->verdict) : "Observation";
  Verdict gravity = spec->is_internal_error ? VERDICT_BAD_SPEC : ruling->verdict;
  json_open_object(json, NULL, JSON_LINES);
  json_string(json, "ruleId", id);
  json_number(json, "ruleIndex", *(const uint32_t *)table_get(&s->rule_indices, id, NULL));
  json_string(json, "kind", ruling->counts ? KINDS[gravity] : "informational");
  json_string(json, "level", ruling->counts ? LEVELS[gravity] : "none");
  write_message(s, "message",
                arena_format(&s->arena, "%s: %s%s%s", word, ruling->summary.text,
                             ruling->steps.count > 0 ? "\n\n" : "",
                             ruling->steps.count > 0 ? ruling->detail : ""));
  write_locations(s, ruling->summary.location);
  write_artifact(s, "analysisTarget", spec->path);
  if (ruling->steps.count > 0) write_flow(s, ruling->steps);
  json_open_object(json, "properties", JSON_INLINE);
  if (ruling->counts) json_string(json, "verdict", word);
  json_bool(json, "exhaustive", spec->is_exhaustive);
  if (spec->has_states) json_number(json, "reachableStates", spec->states);
  json_close_object(json);
  json_close_object(json);
}

static void write_invocation(Sarif *s, FindingsList specs) {
  JsonWriter *json = &s->json;
  bool is_successful = true;
  bool is_exhaustive = true;
  json_open_array(json, "invocations", JSON_LINES);
  json_open_object(json, NULL, JSON_LINES);
  json_open_array(json, "toolExecutionNotifications", JSON_LINES);
  for (uint32_t i = 0; i < specs.count; i++) {
    const Findings *spec = &specs.items[i];
    is_successful &= spec->verdict != VERDICT_BAD_SPEC && !spec->is_internal_error;
    is_exhaustive &= spec->is_exhaustive;
    for (uint32_t j = 0; j < spec->warnings.count; j++) {
      json_open_object(json, NULL, JSON_INLINE);
      json_string(json, "level", "warning");
      write_message(s, "message", spec->warnings.items[j].text);
      write_locations(s, spec->warnings.items[j].location);
      json_close_object(json);
    }
  }
  json_close_array(json);
  json_bool(json, "executionSuccessful", is_successful);
  json_open_object(json, "properties", JSON_INLINE);
  json_bool(json, "exhaustive", is_exhaustive);
  json_close_object(json);
  json_close_object(json);
  json_close_array(json);
}

void sarif_write(Text *out, FindingsList specs, const char *version) {
  Sarif s = {.json = {.out = out}, .arena = {.cx = out->cx}};
  JsonWriter *json = &s.json;
  s.ids.arena = &s.arena;
  json_open_object(json, NULL, JSON_LINES);
  json_string(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  json_string(json, "version", "2.1.0");
  json_open_array(json, "runs", JSON_LINES);
  json_open_object(json, NULL, JSON_LINES);
  json_open_object(json, "tool", JSON_LINES);
  json_open_object(json, "driver", JSON_LINES);
  json_string(json, "name", "Statewalk");
  json_string(json, "version", version);
  write_rules(&s, specs);
  json_close_object(json);
  json_close_object(json);
  write_invocation(&s, specs);
  json_string(json, "columnKind", "unicodeCodePoints");
  json_open_array(json, "results", JSON_LINES);
  for (uint32_t i = 0; i < specs.count; i++) {
    for (uint32_t j = 0; j < specs.items[i].rulings.count; j++)
      write_result(&s, &specs.items[i], &specs.items[i].rulings.items[j]);
  }
  json_close_array(json);
  json_close_object(json);
  json_close_array(json);
  json_close_object(json);
  arena_free(&s.arena);
}
