// Writes marks as JSON, text and CSV, and groups the answers that fail alike.
#include "teach/marks.h"

#include <string.h>

// The hand-ins whose answers to one exercise fail alike.
typedef struct {
  const Exercise *exercise;
  const Criterion *criterion;
  Words rows;
} Group;

typedef VEC(Group) Groups;

static const char *status_of(const Row *row) {
  if (!row->grades) return "unreadable";
  if (row->namesake) return "duplicate";
  return row->is_mismatched ? "mismatched" : "marked";
}

static bool fail_alike(const Criterion *a, const Criterion *b) {
  return strcmp(a->text, b->text) == 0 && strcmp(a->detail, b->detail) == 0;
}

// For each exercise, the largest first.
static Groups find_groups(const Marks *marks) {
  Groups groups = {0};
  for (uint32_t e = 0; e < marks->worksheet.exercises.count; e++) {
    for (uint32_t r = 0, first = groups.count; r < marks->rows.count; r++) {
      const Criterion *failed =
          marks->rows.items[r].grades ? marks->rows.items[r].grades[e]->failed : NULL;
      if (!failed || failed->kind == CRITERION_ANSWERED) continue;
      uint32_t at = first;
      while (at < groups.count && !fail_alike(groups.items[at].criterion, failed)) at++;
      if (at == groups.count)
        ARENA_PUSH(marks->arena, groups,
                   (Group){&marks->worksheet.exercises.items[e], failed, {0}});
      Group group = groups.items[at];
      ARENA_PUSH(marks->arena, group.rows, r);
      for (; at > first && groups.items[at - 1].rows.count < group.rows.count; at--)
        groups.items[at] = groups.items[at - 1];
      groups.items[at] = group;
    }
  }
  return groups;
}

static void write_criterion(JsonWriter *json, const Exercise *exercise,
                            const Criterion *criterion) {
  static const char *const KINDS[] = {"answered",  "locks",   "properties", "proved",
                                      "reachable", "rejects", "verdict",    "trace"};
  json_open_object(json, NULL, JSON_INLINE);
  json_string(json, "kind", KINDS[criterion->kind]);
  json_string(json, "text", criterion->text);
  if (criterion->passed == ANSWER_UNKNOWN) {
    json_null(json, "passed");
  } else {
    json_bool(json, "passed", criterion->passed == ANSWER_YES);
  }
  if (criterion->detail) json_string(json, "detail", criterion->detail);
  if (criterion->is_cut_short) json_bool(json, "cut_short", true);
  if (criterion->is_private) json_bool(json, "private", true);
  if (criterion->variant)
    json_number(json, "variant", (uint64_t)(criterion->variant - exercise->variants.items));
  if (criterion->result) text_add(json_begin_value(json, "result"), criterion->result);
  json_close_object(json);
}

static void write_row(const Marks *marks, JsonWriter *json, const Row *row) {
  json_open_object(json, NULL, JSON_LINES);
  json_string(json, "source", row->source);
  if (row->excerpt) json_string(json, "excerpt", row->excerpt);
  json_string(json, "name", row->name);
  json_string(json, "status", status_of(row));
  if (row->namesake) json_number(json, "duplicate_of", row->namesake - 1);
  json_string(json, "problem", row->problem);
  json_number(json, "score", row->score);
  json_open_array(json, "answers", JSON_LINES);
  for (uint32_t e = 0; row->grades && e < marks->worksheet.exercises.count; e++) {
    const Exercise *exercise = &marks->worksheet.exercises.items[e];
    json_open_object(json, NULL, JSON_LINES);
    json_string(json, "exercise", exercise->id);
    json_bool(json, "passed", !row->grades[e]->failed);
    if (row->grades[e]->is_withheld) json_bool(json, "withheld", true);
    json_open_array(json, "checks", JSON_LINES);
    for (uint32_t i = 0; i < row->grades[e]->criteria.count; i++)
      write_criterion(json, exercise, &row->grades[e]->criteria.items[i]);
    json_close_array(json);
    json_close_object(json);
  }
  json_close_array(json);
  json_close_object(json);
}

void marks_write_json(const Marks *marks, JsonWriter *json) {
  json_string(json, "title", marks->worksheet.title);
  json_open_array(json, "exercises", JSON_LINES);
  for (uint32_t i = 0; i < marks->worksheet.exercises.count; i++) {
    const Exercise *exercise = &marks->worksheet.exercises.items[i];
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "id", exercise->id);
    json_string(json, "title", exercise->title);
    json_string(json, "kind", exercise_kind_name(exercise->kind));
    json_string(json, "digest", exercise->digest);
    json_close_object(json);
  }
  json_close_array(json);
  json_open_array(json, "rows", JSON_LINES);
  for (uint32_t i = 0; i < marks->rows.count; i++) write_row(marks, json, &marks->rows.items[i]);
  json_close_array(json);
  Groups groups = find_groups(marks);
  json_open_array(json, "groups", JSON_LINES);
  for (const Group *group = groups.items; group && group < groups.items + groups.count; group++) {
    json_open_object(json, NULL, JSON_INLINE);
    json_string(json, "exercise", group->exercise->id);
    json_string(json, "text", group->criterion->text);
    json_string(json, "detail", group->criterion->detail);
    json_open_array(json, "rows", JSON_INLINE);
    for (uint32_t i = 0; i < group->rows.count; i++) json_number(json, NULL, group->rows.items[i]);
    json_close_array(json);
    json_close_object(json);
  }
  json_close_array(json);
}

static const char *score_of(const Marks *marks, const Row *row) {
  return arena_format(marks->arena, "%u", (unsigned)row->score);
}

// On one line, and unable to drive a terminal.
static void say(Text *out, const char *before, const char *text) {
  text_add(out, before);
  text_visible(out, text, strlen(text));
}

void marks_write_text(const Marks *marks, Text *out) {
  say(out, "", marks->worksheet.title);
  text_add(out, ": ");
  text_count(out, marks->worksheet.exercises.count, "exercise");
  text_add(out, ", ");
  text_count(out, marks->rows.count, "hand-in");
  text_char(out, '\n');
  for (uint32_t i = 0; i < marks->rows.count; i++) {
    const Row *row = &marks->rows.items[i];
    text_format(out, "%5s/%u", row->is_mismatched ? "?" : score_of(marks, row),
                (unsigned)marks->worksheet.exercises.count);
    say(out, "  ", row->name ? row->name : row->source);
    if (row->problem) say(out, arena_format(marks->arena, "  [%s] ", status_of(row)), row->problem);
    text_char(out, '\n');
  }
  Groups groups = find_groups(marks);
  for (const Group *group = groups.items; group && group < groups.items + groups.count; group++) {
    say(out, "\n", group->exercise->title);
    say(out, ": ", group->criterion->detail);
    for (uint32_t i = 0; i < group->rows.count; i++)
      say(out, i == 0 ? "\n  " : ", ", marks->rows.items[group->rows.items[i]].name);
    text_char(out, '\n');
  }
}

// A spreadsheet runs a cell that starts like a formula, even in quotes, unless an apostrophe leads.
static void write_cell(Text *out, const char *text, const char *after) {
  const char *start = text + strspn(text, " ");
  text_add(out, *start && strchr("=+-@\t\r\n", *start) ? "\"'" : "\"");
  for (size_t length = 0; *text; text += length) {
    uint32_t code = 0;
    length = json_decode(text, &code);
    if (code == '"') text_char(out, '"');
    text_code_point(out, code == 0 || (code >= 0xD800 && code < 0xE000) ? 0xFFFD : code);
  }
  text_format(out, "\"%s", after);
}

static void write_csv_row(const Marks *marks, Text *out, const Row *row) {
  uint32_t exercises = marks->worksheet.exercises.count;
  Text notes = {.cx = out->cx};
  if (row->problem) text_add(&notes, row->problem);
  write_cell(out, row->name ? row->name : "", ",");
  write_cell(out, row->source, ",");
  text_format(out, "%s,%s,%u,", status_of(row), row->is_mismatched ? "" : score_of(marks, row),
              (unsigned)exercises);
  for (uint32_t e = 0; e < exercises; e++) {
    bool has_mark = row->grades && !row->grades[e]->is_withheld;
    const Criterion *failed = has_mark ? row->grades[e]->failed : NULL;
    text_add(out, !has_mark ? "," : failed ? "0," : "1,");
    if (failed)
      text_format(&notes, "%s%s: %s", notes.bytes.count ? "; " : "",
                  marks->worksheet.exercises.items[e].id, failed->detail);
  }
  write_cell(out, text_string(&notes), "\r\n");
  text_free(&notes);
}

void marks_write_csv(const Marks *marks, Text *out) {
  uint32_t exercises = marks->worksheet.exercises.count;
  // The mark tells a spreadsheet that the rest is UTF-8.
  text_add(out, "\xEF\xBB\xBF"
                "name,source,status,score,out of,");
  for (uint32_t e = 0; e < exercises; e++)
    write_cell(out, marks->worksheet.exercises.items[e].id, ",");
  text_add(out, "notes\r\n");
  for (uint32_t i = 0; i < marks->rows.count; i++) write_csv_row(marks, out, &marks->rows.items[i]);
}
