// Reads a task file: one JSON document, or a task on each line.
#include "teach/task.h"

#include "base/edition.h"
#include "base/table.h"
#include "front/json/syntax.h"

#include <string.h>

const Json *json_of_text(Arena *arena, const char *text) {
  Sources sources = {.arena = arena};
  return json_read(&sources, sources_add(&sources, &JSON_SYNTAX, "text", text, strlen(text)));
}

_Noreturn static void refuse(Sources *sources, Span span, const char *message) {
  report_error(sources, "TASKS", span, "%s", message)->hint =
      "`statewalk forge` writes a task file, and docs/reference/tasks.md describes it";
  report_stop(sources);
}

static const char *text_at(const Json *object, const char *key, JsonKind kind,
                           const char *otherwise) {
  const Json *json = json_get(object, key);
  return json && json->kind == kind ? json->text : otherwise;
}

static Task read_task(Sources *sources, const Json *json) {
  Task task = {.id = text_at(json, "id", JSON_STRING, NULL),
               .shape = text_at(json, "shape", JSON_STRING, "other"),
               .difficulty = text_at(json, "difficulty", JSON_STRING, "unrated"),
               .property = text_at(json, "property", JSON_STRING, NULL),
               .seed = text_at(json, "seed", JSON_NUMBER, NULL),
               .reachable_states = text_at(json, "reachable_states", JSON_NUMBER, NULL),
               .counterexample_length = text_at(json, "counterexample_length", JSON_NUMBER, NULL)};
  const Json *spec = json_get(json, "spec");
  if (!task.id || !task.property || !spec)
    refuse(sources, json->span, "a task needs a \"spec\", and strings for \"id\" and \"property\"");
  if (spec->kind != JSON_STRING && spec->kind != JSON_OBJECT)
    refuse(sources, spec->span, "\"spec\" must be a JSON spec, or a string of Quint");
  task.is_quint = spec->kind == JSON_STRING;
  task.text = task.is_quint ? spec->text
                            : arena_string(sources->arena, sources_text(sources, spec->span.start),
                                           spec->span.end - spec->span.start);
  const Json *violated = json_get(json, "violated");
  if (violated && violated->kind > JSON_TRUE)
    refuse(sources, violated->span, "\"violated\" must be true or false, or be left out");
  if (violated && violated->kind != JSON_NULL)
    task.label = violated->kind == JSON_TRUE ? LABEL_VIOLATED : LABEL_SAFE;
  return task;
}

// A JSON document has no line that ends an object and is followed by one that starts another.
static bool has_task_per_line(const char *text) {
  const char *end = text + strcspn(text, "\n");
  const char *next = end + strspn(end, " \t\n");
  while (end > text && strchr(" \t", end[-1])) end--;
  return end > text && end[-1] == '}' && *next == '{';
}

// Each line is read as a view of the whole file, so that errors have their true places.
static Json *read_lines(Sources *sources, const Source *source) {
  Json *list = NEW(sources->arena, Json);
  list->kind = JSON_ARRAY;
  for (uint32_t i = 0; i < source->line_starts.count; i++) {
    const char *start = source->text + source->line_starts.items[i];
    Source line = {.base = source->base + source->line_starts.items[i],
                   .length = (uint32_t)strcspn(start, "\n")};
    if (strspn(start, " \t") == line.length) continue;
    line.text = arena_string(sources->arena, start, line.length);
    ARENA_PUSH(sources->arena, list->members, json_read(sources, &line));
  }
  return list;
}

Tasks tasks_read(Sources *sources, const Source *source) {
  full_edition_only();
  const Json *root = (has_task_per_line(source->text) ? read_lines : json_read)(sources, source);
  const Json *list = json_get(root, "tasks") ? json_get(root, "tasks") : root;
  Tasks tasks = {0};
  if (json_get(root, "spec")) {
    ARENA_PUSH(sources->arena, tasks, read_task(sources, root));
    return tasks;
  }
  if (list->kind != JSON_ARRAY || list->members.count == 0)
    refuse(sources, list->span, "there are no tasks here");
  if (list->members.count > LIMIT_TASKS)
    refuse(sources, list->members.items[LIMIT_TASKS]->span,
           arena_format(sources->arena, "a file may hold only %d tasks", LIMIT_TASKS));
  Pool ids = {.arena = sources->arena};
  for (uint32_t i = 0; i < list->members.count; i++) {
    Task task = read_task(sources, list->members.items[i]);
    pool_string(&ids, task.id);
    if (ids.count == i)
      refuse(sources, json_get(list->members.items[i], "id")->span, "two tasks have this id");
    ARENA_PUSH(sources->arena, tasks, task);
  }
  return tasks;
}
