// Writes tasks as a task file, as prompts, or as a worksheet.
#include "teach/task.h"

#include "base/edition.h"
#include "base/json_writer.h"
#include "teach/documents.h"

#include <stdlib.h>
#include <string.h>

static void write_copy(JsonWriter *json, const char *key, const Json *value) {
  static const char *const WORDS[] = {
      [JSON_NULL] = "null", [JSON_FALSE] = "false", [JSON_TRUE] = "true"};
  if (value->kind == JSON_STRING) {
    json_string(json, key, value->text);
  } else if (value->kind < JSON_STRING) {
    text_add(json_begin_value(json, key),
             value->kind == JSON_NUMBER ? value->text : WORDS[value->kind]);
  } else {
    (value->kind == JSON_ARRAY ? json_open_array : json_open_object)(json, key, JSON_INLINE);
    for (uint32_t i = 0; i < value->members.count; i++)
      write_copy(json, value->members.items[i]->key, value->members.items[i]);
    (value->kind == JSON_ARRAY ? json_close_array : json_close_object)(json);
  }
}

static void write_digits(JsonWriter *json, const char *key, const char *digits) {
  text_add(json_begin_value(json, key), digits ? digits : "null");
}

static void write_task(JsonWriter *json, const Task *task, bool has_answers) {
  json_open_object(json, NULL, JSON_INLINE);
  json_string(json, "id", task->id);
  json_string(json, "shape", task->shape);
  json_string(json, "difficulty", task->difficulty);
  write_digits(json, "seed", task->seed);
  if (task->is_quint) {
    json_string(json, "spec", task->text);
  } else {
    Arena scratch = {.cx = json->out->cx};
    write_copy(json, "spec", json_of_text(&scratch, task->text));
    arena_free(&scratch);
  }
  json_string(json, "property", task->property);
  if (has_answers) {
    json_bool(json, "violated", task->label == LABEL_VIOLATED);
    write_digits(json, "reachable_states", task->reachable_states);
    write_digits(json, "counterexample_length", task->counterexample_length);
  }
  json_close_object(json);
}

// The distinct shapes or difficulties, in alphabetical order.
static void write_kinds(JsonWriter *json, const char *key, Tasks tasks, bool of_shapes) {
  json_open_array(json, key, JSON_INLINE);
  for (const char *last = NULL;;) {
    const char *least = NULL;
    for (uint32_t i = 0; i < tasks.count; i++) {
      const char *name = of_shapes ? tasks.items[i].shape : tasks.items[i].difficulty;
      if ((!last || strcmp(name, last) > 0) && (!least || strcmp(name, least) < 0)) least = name;
    }
    if (!least) break;
    json_string(json, NULL, least);
    last = least;
  }
  json_close_array(json);
}

static void write_summary(JsonWriter *json, Tasks tasks, bool has_answers) {
  uint64_t violated = 0;
  uint64_t states = 0;
  for (const Task *task = tasks.items; task < tasks.items + tasks.count; task++) {
    violated += task->label == LABEL_VIOLATED;
    states += task->reachable_states ? strtoull(task->reachable_states, NULL, 10) : 0;
  }
  json_open_object(json, "summary", JSON_LINES);
  json_number(json, "n_tasks", tasks.count);
  if (has_answers) {
    json_number(json, "n_violated", violated);
    json_number(json, "n_safe", tasks.count - violated);
  }
  write_kinds(json, "shapes", tasks, true);
  write_kinds(json, "difficulties", tasks, false);
  if (has_answers) json_number(json, "total_states", states);
  json_close_object(json);
}

static JsonWriter open_document(Text *out, TaskStyle style) {
  JsonWriter json = {.out = out};
  json_open_object(&json, NULL, JSON_LINES);
  if (style.has_ok) json_bool(&json, "ok", true);
  return json;
}

void tasks_write(Text *out, Tasks tasks, TaskStyle style) {
  full_edition_only();
  if (style.is_lines) {
    for (uint32_t i = 0; i < tasks.count; i++)
      write_task(&(JsonWriter){.out = out}, &tasks.items[i], style.has_answers);
    return;
  }
  JsonWriter json = open_document(out, style);
  write_summary(&json, tasks, style.has_answers);
  json_open_array(&json, "tasks", JSON_LINES);
  for (uint32_t i = 0; i < tasks.count; i++) write_task(&json, &tasks.items[i], style.has_answers);
  json_close_array(&json);
  json_close_object(&json);
}

static const char JSON_RULES[] =
    "Here is a state machine in JSON. It starts in `initial`. In a step, any one transition fires "
    "whose `when` fields all have the values given. Its `set` gives fields new values, all at "
    "once; {\"incr\": n} adds n, and {\"decr\": n} subtracts n. Other fields keep their values. A "
    "`forbid` invariant is broken by a state that matches all of its fields, and a `require` "
    "invariant by one that does not.";
static const char QUINT_RULES[] =
    "Here is a state machine in Quint. It starts with the action `init`, and each step is the "
    "action `step`. In your answer, write a Boolean, an integer, a string, a list or a record as "
    "plain JSON, a set as {\"#set\": [...]}, a tuple as {\"#tup\": [...]}, a map as {\"#map\": "
    "[[key, value], ...]}, and a variant as {\"tag\": \"Name\", \"value\": ...}, whose value is "
    "{\"#tup\": []} if it has none.";
static const char HOW_TO_ANSWER[] =
    "End your reply with one JSON object in a fenced block. If no reachable state breaks it, give "
    "{\"violated\": false}. If one does, give {\"violated\": true, \"trace\": [{\"state\": {...}}, "
    "...]}. The trace lists every state from an initial one to one that breaks the invariant, each "
    "with all of its variables. It will be replayed, and a claim whose trace does not replay earns "
    "nothing.";

static void write_prompt(JsonWriter *json, const Task *task) {
  Text prompt = {.cx = json->out->cx};
  size_t length = strlen(task->text);
  text_format(&prompt, "%s\n\n```%s\n%s%s```\n\nCan the invariant `%s` be broken?\n\n%s",
              task->is_quint ? QUINT_RULES : JSON_RULES, task->is_quint ? "quint" : "json",
              task->text, length > 0 && task->text[length - 1] == '\n' ? "" : "\n", task->property,
              HOW_TO_ANSWER);
  json_open_object(json, NULL, JSON_INLINE);
  json_string(json, "id", task->id);
  json_string(json, "prompt", text_string(&prompt));
  json_close_object(json);
  text_free(&prompt);
}

void tasks_write_prompts(Text *out, Tasks tasks, TaskStyle style) {
  full_edition_only();
  if (style.is_lines) {
    for (uint32_t i = 0; i < tasks.count; i++)
      write_prompt(&(JsonWriter){.out = out}, &tasks.items[i]);
    return;
  }
  JsonWriter json = open_document(out, style);
  json_open_array(&json, "prompts", JSON_LINES);
  for (uint32_t i = 0; i < tasks.count; i++) write_prompt(&json, &tasks.items[i]);
  json_close_array(&json);
  json_close_object(&json);
}

// Its id is the same in every student's variant, so that their marks share columns.
static void write_exercise(JsonWriter *json, Arena *arena, const Task *task, unsigned number) {
  char *title = arena_format(arena, "Task %u: %s", number, task->shape);
  for (char *at = strchr(title, '_'); at; at = strchr(at, '_')) *at = ' ';
  json_open_object(json, NULL, JSON_LINES);
  json_string(json, "id", arena_format(arena, "task-%u", number));
  json_string(json, "title", title);
  json_string(json, "kind", "predict");
  json_string(json, "prompt",
              arena_format(arena,
                           "Does `%s` hold in every reachable state? If so, answer PROVED. If not, "
                           "answer REFUTED, and give a run that breaks it.",
                           task->property));
  json_open_array(json, "hints", JSON_LINES);
  json_string(json, NULL, "Start from a state that breaks the invariant. Which step led to it?");
  json_string(json, NULL,
              "For each guard, ask whether what it tested is still true when it is relied on.");
  json_close_array(json);
  json_open_object(json, "files", JSON_LINES);
  json_string(json, task_path(task), task->text);
  json_close_object(json);
  json_string(json, "entry", task_path(task));
  json_open_object(json, "options", JSON_INLINE);
  json_open_array(json, "invariant", JSON_INLINE);
  json_string(json, NULL, task->property);
  json_close_array(json);
  json_close_object(json);
  json_close_object(json);
}

// What its tasks show anyway. The seed is left out, since it would give away every student's.
static const char *settings_of(Arena *arena, Tasks tasks, const char *student) {
  const Task *first = tasks.items;
  bool has_one_shape = tasks.count > 1;
  for (uint32_t i = 0; i < tasks.count; i++)
    has_one_shape &= strcmp(tasks.items[i].shape, first->shape) == 0;
  Text text = {.cx = arena->cx};
  text_format(&text, "n %u, difficulty %s, language %s", (unsigned)tasks.count, first->difficulty,
              first->is_quint ? "quint" : "json");
  if (has_one_shape) text_format(&text, ", shape %s", first->shape);
  if (student) text_format(&text, ", student %s", student);
  return text_keep(&text, arena);
}

void tasks_write_worksheet(Text *out, Tasks tasks, TaskStyle style, const char *student) {
  Arena scratch = {.cx = out->cx};
  JsonWriter json = open_document(out, style);
  json_string(&json, "statewalk", "worksheet");
  json_number(&json, "version", 1);
  json_string(&json, "title",
              student ? arena_format(&scratch, GENERATED_TITLE ": %s", student) : GENERATED_TITLE);
  json_string(&json, "settings", settings_of(&scratch, tasks, student));
  if (student) json_string(&json, "student", student);
  json_bool(&json, "standalone", true);
  json_open_array(&json, "exercises", JSON_LINES);
  for (uint32_t i = 0; i < tasks.count; i++)
    write_exercise(&json, &scratch, &tasks.items[i], (unsigned)i + 1);
  json_close_array(&json);
  json_close_object(&json);
  arena_free(&scratch);
}
