// The end of a series as JSON, SARIF or JUnit, and the list of a project's checks.
#include "command/series.h"

#include "report/summary.h"

#include <string.h>

static void write_seconds(JsonWriter *json, double seconds) {
  text_format(json_begin_value(json, "seconds"), "%.3f", seconds);
}

// Adds the fields of the object that a run printed to the open one.
static void add_fields(JsonWriter *json, const SeriesRun *run) {
  const char *end = run->out + strlen(run->out) - strlen("\n}\n");
  if (json->has_items) text_char(json->out, ',');
  for (const char *at = run->out + strlen("{"); at < end; at++) {
    text_char(json->out, *at);
    if (*at == '\n') text_repeat(json->out, ' ', 2 * (size_t)(json->depth - 1));
  }
  json->has_items = true;
}

static void write_outcome(JsonWriter *json, const SeriesRun *worst, int exit_code) {
  const Findings *findings = &worst->findings;
  json_bool(json, "ok", findings->verdict != VERDICT_BAD_SPEC && !findings->is_internal_error);
  json_string(json, "verdict", findings_verdict_name(findings));
  json_number(json, "exit_code", (uint64_t)exit_code);
}

static void write_sweep(Job *job, JsonWriter *json, const SeriesItem *item) {
  SeriesItem unnamed = *item;
  unnamed.expected = VERDICT_PROVED;
  json_string(json, "file", item->path);
  write_outcome(json, series_worst_run(item), series_item_exit_code(&unnamed));
  json_open_array(json, "sweep", JSON_LINES);
  for (uint32_t i = 0; i < item->runs.count; i++) {
    const SeriesRun *run = &item->runs.items[i];
    json_open_object(json, NULL, JSON_LINES);
    json_open_object(json, "swept", JSON_INLINE);
    for (uint32_t j = 0; j < run->constants.count; j++) {
      const char *constant = run->constants.items[j];
      json_string(json, assignment_name(&job->arena, constant), strchr(constant, '=') + 1);
    }
    json_close_object(json);
    write_seconds(json, run->seconds);
    add_fields(json, run);
    json_close_object(json);
  }
  json_close_array(json);
}

// What the item would print if it were a command line of its own.
static void write_result(Job *job, JsonWriter *json, const char *key, const SeriesItem *item) {
  json_open_object(json, key, JSON_LINES);
  if (series_item_is_swept(item)) {
    write_sweep(job, json, item);
  } else {
    add_fields(json, item->runs.items);
  }
  json_close_object(json);
}

static void write_declaration(JsonWriter *json, const SeriesItem *item) {
  json_string(json, "name", item->name);
  json_string(json, "file", item->path);
  json_number(json, "line", item->place.line);
  json_open_array(json, "flags", JSON_INLINE);
  for (uint32_t i = 0; i < item->flags.count; i++) json_string(json, NULL, item->flags.items[i]);
  json_close_array(json);
  json_string(json, "expect", verdict_name(item->expected));
}

static void write_project(Job *job, JsonWriter *json, SeriesItems items) {
  json_bool(json, "ok", true);
  json_bool(json, "as_expected", job->exit_code == EXIT_PROVED);
  json_number(json, "exit_code", (uint64_t)job->exit_code);
  json_open_array(json, "checks", JSON_LINES);
  for (uint32_t i = 0; i < items.count; i++) {
    const SeriesItem *item = &items.items[i];
    json_open_object(json, NULL, JSON_LINES);
    write_declaration(json, item);
    json_string(json, "verdict", findings_verdict_name(&series_worst_run(item)->findings));
    json_bool(json, "as_expected", series_item_exit_code(item) == EXIT_PROVED);
    write_seconds(json, series_item_seconds(item));
    write_result(job, json, "result", item);
    json_close_object(json);
  }
  json_close_array(json);
}

static void write_files(Job *job, JsonWriter *json, SeriesItems items) {
  // A spec that is only valid must not be said to be PROVED.
  bool is_valid = job->options.command == COMMAND_VALIDATE && job->exit_code == EXIT_PROVED;
  if (is_valid) json_bool(json, "ok", true);
  if (!is_valid) write_outcome(json, series_worst_of_all(items), job->exit_code);
  if (job->options.command == COMMAND_VALIDATE) json_bool(json, "valid", is_valid);
  json_open_array(json, "results", JSON_LINES);
  for (uint32_t i = 0; i < items.count; i++) write_result(job, json, NULL, &items.items[i]);
  json_close_array(json);
}

static void write_json(Job *job, SeriesItems items) {
  JsonWriter json = {.out = &job->out};
  if (items.count == 1 && !items.items->name) {
    write_result(job, &json, NULL, items.items);
    return;
  }
  json_open_object(&json, NULL, JSON_LINES);
  (items.items->name ? write_project : write_files)(job, &json, items);
  json_close_object(&json);
}

// A check that is not meant to be proved is one case, which says whether it is as expected. The
// counterexample of a seeded bug is then no failure, and raises no alert.
static Findings findings_of_expectation(Job *job, const SeriesItem *item) {
  Findings found = series_worst_run(item)->findings;
  Findings findings = found;
  const char *expected = verdict_name(item->expected);
  findings.name = item->name;
  findings.is_expected = series_item_exit_code(item) == EXIT_PROVED;
  findings.rulings.count = findings.rulings.capacity = 0;
  Ruling ruling = {
      .topic = TOPIC_EXPECTATION,
      .name = arena_format(&job->arena, "is %s", expected),
      .verdict = findings.is_expected ? VERDICT_PROVED : VERDICT_REFUTED,
      .counts = true,
      .summary = {arena_format(&job->arena, "expected %s, but %s %s", expected,
                               found.verdict == item->expected ? "it was not checked, and is"
                                                               : "the verdict is",
                               findings_verdict_name(&found)),
                  item->place},
      .detail = ""};
  ARENA_PUSH(&job->arena, findings.rulings, ruling);
  for (uint32_t i = 0; i < found.rulings.count && !findings.is_expected; i++)
    ARENA_PUSH(&job->arena, findings.rulings, found.rulings.items[i]);
  return findings;
}

static void write_findings(Job *job, SeriesItems items) {
  FindingsList list = {0};
  for (uint32_t i = 0; i < items.count; i++) {
    const SeriesItem *item = &items.items[i];
    bool is_for_proof = item->expected == VERDICT_PROVED;
    if (!is_for_proof) ARENA_PUSH(&job->arena, list, findings_of_expectation(job, item));
    for (uint32_t j = 0; j < item->runs.count; j++) {
      const SeriesRun *run = &item->runs.items[j];
      Findings findings = run->findings;
      if (item->name || run->constants.count > 0) findings.name = series_run_name(job, item, run);
      if (is_for_proof) ARENA_PUSH(&job->arena, list, findings);
      text_add(&job->err, run->err);
    }
  }
  job_write_findings(job, list);
}

void series_write(Job *job, SeriesItems items) {
  Format format = job->options.format;
  const SeriesItem *first = items.items;
  bool has_bad_sweep = items.count == 1 && !first->name && !series_item_is_swept(first);
  if (format > FORMAT_JUNIT || (has_bad_sweep && format == FORMAT_TEXT)) {
    const SeriesRun *run = first->runs.items;
    text_add(&job->out, run->out);
    text_add(&job->err, run->err);
    // A diagram that could not be drawn fails the command, whatever was expected.
    if (run->exit_code == EXIT_BAD_SPEC && !*run->out) job->exit_code = EXIT_BAD_SPEC;
    return;
  }
  if (format == FORMAT_TEXT) series_write_text(job, items);
  if (format == FORMAT_JSON) write_json(job, items);
  if (format > FORMAT_JSON) write_findings(job, items);
}

void series_write_list(Job *job, SeriesItems items) {
  if (job->options.format > FORMAT_JSON)
    usage_refuse(&job->sources, "choose text or json", "--list checks nothing, and has no report");
  if (!job->options.json) {
    for (uint32_t i = 0; i < items.count; i++) text_format(&job->out, "%s\n", items.items[i].name);
    return;
  }
  JsonWriter json = job_open_json(job, &job->out, true).json;
  json_open_array(&json, "names", JSON_INLINE);
  for (uint32_t i = 0; i < items.count; i++) json_string(&json, NULL, items.items[i].name);
  json_close_array(&json);
  json_open_array(&json, "checks", JSON_LINES);
  for (uint32_t i = 0; i < items.count; i++) {
    json_open_object(&json, NULL, JSON_INLINE);
    write_declaration(&json, &items.items[i]);
    json_close_object(&json);
  }
  json_close_array(&json);
  json_close_object(&json);
}
