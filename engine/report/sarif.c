// SARIF 2.1.0. Several specs share one run, because code scanning services take only a few.
// GitHub raises an alert for every result, so only what needs attention is one.
#include "report/findings.h"

#include "base/json_writer.h"
#include "report/summary.h"

#include <ctype.h>
#include <string.h>

// GitHub refuses a file with more results or rules, shows no more steps of a flow, and limits the
// name of a rule. It also refuses over 10 MB after gzip, so the traces share less than that.
enum {
  MOST_RESULTS = 25 * 1000,
  MOST_STEPS = 1000,
  LONGEST_NAME = 250,
  ALL_TRACE_BYTES = 8 * 1000 * 1000,
  STEP_OVERHEAD_BYTES = 300,
  LONGEST_DETAIL = 20 * 1000,
  LONGEST_REMARK = 4000,
};

static const struct {
  const char *id, *description, *help;
} TOPICS[] = {
    [TOPIC_INVARIANT] = {"invariant/", "An invariant holds in every reachable state.",
                         "An error's steps lead to a state that breaks it."},
    [TOPIC_OBSERVATION] = {"observation/", "Some reachable state satisfies an observation.",
                           "An error means that no run reaches such a state."},
    [TOPIC_TEMPORAL] = {"temporal/", "A temporal property holds on every behaviour.",
                        "An error's steps break it, or end in a loop that does."},
    [TOPIC_GOAL] = {"goal", "The goal can be reached from every reachable state.",
                    "An error's steps lead to a state from which it cannot."},
    [TOPIC_POSTCONDITION] = {"postcondition/", "A condition holds once the search has ended.",
                             "An error means that it was false."},
    [TOPIC_DEADLOCK] = {"deadlock", "Every reachable state has a next step.",
                        "An error's steps lead to a state that has none."},
    [TOPIC_TEST] = {"test/", "A test passes.", "An error's steps are the run that failed."},
    [TOPIC_EXPECTATION] = {"expectation", "A named check has the verdict that is expected of it.",
                           "An error means that it has another."},
    [TOPIC_SPEC] = {"spec/", "The spec can be read, and has no errors.",
                    "An error means that nothing about the spec is proved."},
    [TOPIC_CHECK] = {"check", "The check reaches a verdict.", "An error is a fault in Statewalk."},
};

typedef struct {
  const Findings *spec;
  const Ruling *ruling;
} Alert;

typedef struct {
  JsonWriter json;
  Arena arena;
  Pool ids;
  Table rule_indices;
  VEC(Alert) alerts;
  uint32_t alerts_left_out;
  size_t trace_bytes; // for each alert that has a trace
} Sarif;

static bool is_error(Alert alert) {
  return alert.ruling->verdict != VERDICT_UNDETERMINED || alert.spec->is_internal_error;
}

// If there are too many, the warnings are the first to go.
static void choose_alerts(Sarif *s, FindingsList specs) {
  uint32_t errors = 0;
  for (uint32_t i = 0; i < specs.count; i++) {
    for (uint32_t j = 0; j < specs.items[i].rulings.count; j++) {
      Alert alert = {&specs.items[i], &specs.items[i].rulings.items[j]};
      if (!alert.ruling->counts || alert.ruling->verdict == VERDICT_PROVED) continue;
      ARENA_PUSH(&s->arena, s->alerts, alert);
      errors += is_error(alert);
    }
  }
  uint32_t error_room = MIN(errors, MOST_RESULTS);
  uint32_t warning_room = MOST_RESULTS - error_room;
  uint32_t kept = 0;
  uint32_t traces = 0;
  for (uint32_t i = 0; i < s->alerts.count; i++) {
    Alert alert = s->alerts.items[i];
    uint32_t *room = is_error(alert) ? &error_room : &warning_room;
    if (*room == 0) continue;
    --*room;
    traces += alert.ruling->steps.count > 0;
    s->alerts.items[kept++] = alert;
  }
  s->alerts_left_out = s->alerts.count - kept;
  s->alerts.count = kept;
  s->trace_bytes = ALL_TRACE_BYTES / MAX(traces, 1);
}

static const char *shortened(Sarif *s, const char *string, size_t length) {
  if (strlen(string) <= length) return string;
  Text text = {.cx = s->arena.cx};
  text_add(&text, string);
  text_shorten(&text, length);
  return text_keep(&text, &s->arena);
}

// Its first and last lines, if it is too long: the last say why the property fails.
static const char *abridged(Sarif *s, const char *detail, size_t most) {
  size_t length = strlen(detail);
  if (length <= most) return detail;
  size_t head = most / 2;
  while (head > 0 && detail[head - 1] != '\n') head--;
  const char *tail = detail + length - most / 2;
  tail += strcspn(tail, "\n");
  return arena_format(&s->arena, "%.*s  ... (the text output has the lines that are left out)%s",
                      (int)head, detail, tail);
}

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

static void write_rules(Sarif *s) {
  JsonWriter *json = &s->json;
  uint32_t count = 0;
  json_open_array(json, "rules", JSON_LINES);
  for (uint32_t i = 0; i < s->alerts.count; i++) {
    const Ruling *ruling = s->alerts.items[i].ruling;
    const char *id = rule_id(s, ruling);
    if (table_get(&s->rule_indices, id, NULL)) continue;
    table_put(&s->arena, &s->rule_indices, id, NULL,
              arena_copy(&s->arena, &count, 1, sizeof count));
    count++;
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "id", id);
    json_string(json, "name", shortened(s, ruling->name, LONGEST_NAME));
    write_message(s, "shortDescription", TOPICS[ruling->topic].description);
    write_message(s, "fullDescription", TOPICS[ruling->topic].description);
    write_message(s, "help",
                  arena_format(&s->arena, "%s A warning means that nothing was settled.",
                               TOPICS[ruling->topic].help));
    json_close_object(json);
  }
  json_close_array(json);
}

// The steps from `first` up to `end` are left out of a flow.
typedef struct {
  uint32_t first, end;
} Gap;

// Keeps steps from both ends in turn, and always the first and the last.
static Gap choose_gap(Remarks steps, size_t most_bytes) {
  Gap gap = {0, steps.count};
  size_t bytes = 0;
  for (uint32_t kept = 0; gap.first < gap.end && kept < MOST_STEPS; kept++) {
    bool takes_last = kept % 2 == 0;
    size_t length = strlen(steps.items[takes_last ? gap.end - 1 : gap.first].text);
    bytes += MIN(length, LONGEST_REMARK) + STEP_OVERHEAD_BYTES;
    if (bytes > most_bytes && kept >= 2) break;
    gap.end -= takes_last;
    gap.first += !takes_last;
  }
  return gap;
}

static void write_flow(Sarif *s, Remarks steps, Gap gap) {
  JsonWriter *json = &s->json;
  json_open_array(json, "codeFlows", JSON_LINES);
  json_open_object(json, NULL, JSON_LINES);
  json_open_array(json, "threadFlows", JSON_LINES);
  json_open_object(json, NULL, JSON_LINES);
  json_open_array(json, "locations", JSON_LINES);
  for (uint32_t i = 0; i < steps.count; i++) {
    if (i >= gap.first && i < gap.end) continue;
    const char *text = shortened(s, steps.items[i].text, MIN(LONGEST_REMARK, s->trace_bytes / 2));
    if (i == gap.end && gap.first < gap.end)
      text = arena_format(&s->arena, "(after steps %u to %u, which are left out) %s",
                          (unsigned)gap.first, (unsigned)gap.end - 1, text);
    json_open_object(json, NULL, JSON_INLINE);
    json_number(json, "executionOrder", i);
    json_open_object(json, "location", JSON_INLINE);
    write_place(s, steps.items[i].location);
    write_message(s, "message", text);
    json_close_object(json);
    json_close_object(json);
  }
  json_close_array(json);
  json_close_object(json);
  json_close_array(json);
  json_close_object(json);
  json_close_array(json);
}

static void write_result(Sarif *s, Alert alert) {
  JsonWriter *json = &s->json;
  const Ruling *ruling = alert.ruling;
  const char *id = rule_id(s, ruling);
  const char *verdict =
      verdict_name(ruling->topic == TOPIC_EXPECTATION ? alert.spec->verdict : ruling->verdict);
  size_t detail_bytes = MIN(LONGEST_DETAIL, s->trace_bytes / 2);
  const char *detail = ruling->steps.count > 0 ? abridged(s, ruling->detail, detail_bytes) : "";
  json_open_object(json, NULL, JSON_LINES);
  json_string(json, "ruleId", id);
  json_number(json, "ruleIndex", *(const uint32_t *)table_get(&s->rule_indices, id, NULL));
  json_string(json, "kind", "fail"); // no other kind may have a level (3.27.10)
  json_string(json, "level", is_error(alert) ? "error" : "warning");
  const char *name = alert.spec->name;
  const char *prefix =
      name ? arena_format(&s->arena, "%s: ", shortened(s, name, LONGEST_NAME)) : "";
  if (ruling->topic != TOPIC_EXPECTATION)
    prefix = arena_format(&s->arena, "%s%s: ", prefix, verdict);
  write_message(s, "message",
                arena_format(&s->arena, "%s%s%s%s", prefix,
                             shortened(s, ruling->summary.text, LONGEST_REMARK),
                             *detail ? "\n\n" : "", detail));
  write_locations(s, ruling->summary.location);
  write_artifact(s, "analysisTarget", alert.spec->path);
  if (ruling->steps.count > 0)
    write_flow(s, ruling->steps, choose_gap(ruling->steps, s->trace_bytes - detail_bytes));
  json_open_object(json, "properties", JSON_INLINE);
  if (name) json_string(json, "check", name);
  json_string(json, "verdict", verdict);
  json_bool(json, "exhaustive", alert.spec->is_exhaustive);
  if (alert.spec->has_states) json_number(json, "reachableStates", alert.spec->states);
  json_close_object(json);
  json_close_object(json);
}

static void write_notification(Sarif *s, const char *level, Remark remark) {
  json_open_object(&s->json, NULL, JSON_INLINE);
  json_string(&s->json, "level", level);
  write_message(s, "message", shortened(s, remark.text, LONGEST_REMARK));
  if (remark.location.path) write_locations(s, remark.location);
  json_close_object(&s->json);
}

static void write_notifications(Sarif *s, const Findings *spec) {
  for (uint32_t i = 0; i < spec->warnings.count; i++)
    write_notification(s, "warning", spec->warnings.items[i]);
  for (uint32_t i = 0; i < spec->rulings.count; i++) {
    Remark remark = spec->rulings.items[i].summary;
    if (spec->rulings.items[i].counts) continue;
    remark.text = arena_format(&s->arena, "Observation: %s", remark.text);
    write_notification(s, "note", remark);
  }
}

// What was checked, since a proof is no result.
static void write_specs(Sarif *s, FindingsList specs) {
  JsonWriter *json = &s->json;
  json_open_object(json, "properties", JSON_LINES);
  json_open_array(json, "specs", JSON_LINES);
  for (uint32_t i = 0; i < specs.count; i++) {
    const Findings *spec = &specs.items[i];
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "path", spec->path);
    if (spec->name) json_string(json, "check", spec->name);
    json_string(json, "verdict", findings_verdict_name(spec));
    json_open_array(json, spec->are_tests ? "passed" : "proved", JSON_INLINE);
    for (uint32_t j = 0; j < spec->rulings.count; j++) {
      const Ruling *ruling = &spec->rulings.items[j];
      if (ruling->counts && ruling->verdict == VERDICT_PROVED && ruling->topic != TOPIC_EXPECTATION)
        json_string(json, NULL, rule_id(s, ruling));
    }
    json_close_array(json);
    json_close_object(json);
  }
  json_close_array(json);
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
    is_successful &=
        (spec->verdict != VERDICT_BAD_SPEC || spec->is_expected) && !spec->is_internal_error;
    is_exhaustive &= spec->is_exhaustive;
    write_notifications(s, spec);
  }
  if (s->alerts_left_out > 0) {
    const char *text = arena_format(&s->arena, "%u more results are left out of this report",
                                    (unsigned)s->alerts_left_out);
    write_notification(s, "warning", (Remark){.text = text});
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
  choose_alerts(&s, specs);
  json_open_object(json, NULL, JSON_LINES);
  json_string(json, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
  json_string(json, "version", "2.1.0");
  json_open_array(json, "runs", JSON_LINES);
  json_open_object(json, NULL, JSON_LINES);
  json_open_object(json, "tool", JSON_LINES);
  json_open_object(json, "driver", JSON_LINES);
  json_string(json, "name", "Statewalk");
  json_string(json, "version", version);
  write_rules(&s);
  json_close_object(json);
  json_close_object(json);
  write_invocation(&s, specs);
  json_string(json, "columnKind", "unicodeCodePoints");
  json_open_array(json, "results", JSON_LINES);
  for (uint32_t i = 0; i < s.alerts.count; i++) write_result(&s, s.alerts.items[i]);
  json_close_array(json);
  write_specs(&s, specs);
  json_close_object(json);
  json_close_array(json);
  json_close_object(json);
  arena_free(&s.arena);
}
