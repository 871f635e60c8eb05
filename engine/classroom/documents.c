#include "classroom/documents.h"

#include "base/inflate.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1, MOST_EXERCISES = 500, MOST_PARTS = 100 };

static const char *const KINDS[] = {"break", "fix", "invariant", "predict"};

const char *exercise_kind_name(ExerciseKind kind) { return KINDS[kind]; }

bool settings_have(Settings settings, const char *option) {
  for (uint32_t i = 0; i < settings.count; i++) {
    if (strcmp(settings.items[i].option, option) == 0) return true;
  }
  return false;
}

_Noreturn PRINTF_LIKE(4, 5) static void refuse(Sources *sources, Span span, const char *hint,
                                               const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = arena_vformat(sources->arena, format, arguments);
  va_end(arguments);
  report_error(sources, "CLASSROOM", span, "%s", message)->hint = hint;
  report_stop(sources);
}

// NULL if it is absent and not `is_needed`.
static const Json *member(Sources *sources, const Json *object, const char *key, JsonKind kind,
                          bool is_needed) {
  static const char *const WORDS[] = {
      [JSON_STRING] = "a string", [JSON_ARRAY] = "a list", [JSON_OBJECT] = "an object"};
  const Json *json = json_get(object, key);
  if (json ? json->kind == kind : !is_needed) return json;
  refuse(sources, json ? json->span : object->span, "docs/exercises.md has the format",
         "\"%s\" must be %s", key, WORDS[kind]);
}

// The items of a list that may be absent.
static uint32_t count_of(Sources *sources, const Json *json, uint32_t most) {
  if (json && json->members.count > most)
    refuse(sources, json->span, "split it", "this has more than %u items", (unsigned)most);
  return json ? json->members.count : 0;
}

const char *document_text(Arena *arena, const Json *json) {
  if (!json || json->kind != JSON_ARRAY)
    return json && json->kind == JSON_STRING ? json->text : NULL;
  for (uint32_t i = 0; i < json->members.count; i++) {
    if (json->members.items[i]->kind != JSON_STRING) return NULL;
  }
  Text text = {.cx = arena->cx};
  for (uint32_t i = 0; i < json->members.count; i++)
    text_format(&text, "%s\n", json->members.items[i]->text);
  return text_keep(&text, arena);
}

const char *class_link_payload(const char *text) {
  const char *mark = strstr(text, CLASS_LINK_MARK);
  return mark && !memchr(text, '{', (size_t)(mark - text)) ? mark + strlen(CLASS_LINK_MARK) : NULL;
}

static const Json *read_document(Sources *sources, const char *path, const char *text, size_t size,
                                 size_t limit) {
  if (size > limit)
    refuse(sources, NO_SPAN, NULL, "%s is larger than the limit of %zu MiB", path, limit >> 20);
  const Source *source = sources_add(sources, path, text, size);
  if (class_link_payload(source->text)) {
    Text inflated = {.cx = sources->arena->cx};
    InflateOutcome outcome = inflate_base64url(&inflated, class_link_payload(source->text), limit);
    if (outcome == INFLATE_DAMAGED)
      refuse(sources, NO_SPAN, "copy all of it again", "%s is cut short or damaged", path);
    if (outcome == INFLATE_TOO_LARGE)
      refuse(sources, NO_SPAN, NULL, "%s holds more than the limit of %zu MiB", path, limit >> 20);
    source = sources_add(sources, path, text_string(&inflated), inflated.bytes.count);
    text_free(&inflated);
  }
  const Json *root = json_read(sources, source);
  member(sources, root, "statewalk", JSON_STRING, true);
  const Json *version = json_get(root, "version");
  if (!version || version->kind != JSON_NUMBER || strcmp(version->text, "1") != 0)
    refuse(sources, version ? version->span : root->span, "a later one needs a later Statewalk",
           "\"version\" must be %d", FORMAT_VERSION);
  return root;
}

static bool is_a(const Json *root, const char *what) {
  return strcmp(json_get(root, "statewalk")->text, what) == 0;
}

static SpecFiles read_files(Sources *sources, const Json *object, bool are_needed) {
  const Json *json = member(sources, object, "files", JSON_OBJECT, are_needed);
  SpecFiles files = {0};
  for (uint32_t i = 0; i < count_of(sources, json, MOST_PARTS); i++) {
    const Json *file = json->members.items[i];
    const char *text = document_text(sources->arena, file);
    if (!text) refuse(sources, file->span, NULL, "a file must be a string, or a list of lines");
    ARENA_PUSH(sources->arena, files, (SpecFile){file->key, text});
  }
  return files;
}

static SettingRole role_of(Sources *sources, const Json *option) {
  static const struct {
    const char *name;
    SettingRole role;
  } ROLES[] = {{"main", ROLE_MACHINE},
               {"init", ROLE_MACHINE},
               {"step", ROLE_MACHINE},
               {"const", ROLE_MACHINE},
               {"int-bound", ROLE_MACHINE},
               {"invariant", ROLE_INVARIANT},
               {"temporal", ROLE_TEMPORAL},
               {"goal", ROLE_PROPERTY},
               {"deadlock", ROLE_PROPERTY},
               {"engine", ROLE_SEARCH},
               {"max-steps", ROLE_SEARCH},
               {"max-states", ROLE_SEARCH},
               {"inductive-invariant", ROLE_INDUCTION}};
  Spelling spelling = {.word = option->key};
  for (size_t i = 0; i < COUNT_OF(ROLES); i++) {
    if (strcmp(ROLES[i].name, option->key) == 0) return ROLES[i].role;
    spelling_consider(&spelling, ROLES[i].name);
  }
  refuse(sources, option->key_span,
         report_spelling(sources, &spelling, "docs/exercises.md lists the options"),
         "an exercise cannot have the option \"%s\"", option->key);
}

static Settings read_settings(Sources *sources, const Json *object) {
  const Json *json = member(sources, object, "options", JSON_OBJECT, false);
  Arena *arena = sources->arena;
  Settings settings = {0};
  for (uint32_t i = 0; i < count_of(sources, json, MOST_PARTS); i++) {
    const Json *option = json->members.items[i];
    SettingRole role = role_of(sources, option);
    bool is_list = option->kind == JSON_ARRAY;
    if (is_list && option->members.count == 0 && role == ROLE_INVARIANT)
      ARENA_PUSH(arena, settings, (Setting){option->key, "--no-invariant", role});
    for (uint32_t j = 0; j < (is_list ? count_of(sources, option, MOST_PARTS) : 1); j++) {
      const Json *value = is_list ? option->members.items[j] : option;
      if (value->kind >= JSON_ARRAY)
        refuse(sources, value->span, NULL,
               "an option must be a string, a number, true, or a list of them");
      if (value->kind < JSON_TRUE) continue;
      const char *word = value->kind == JSON_TRUE
                             ? arena_format(arena, "--%s", option->key)
                             : arena_format(arena, "--%s=%s", option->key, value->text);
      ARENA_PUSH(arena, settings, (Setting){option->key, word, role});
    }
  }
  return settings;
}

static void read_demands(Sources *sources, Exercise *exercise, const Json *object,
                         bool is_private) {
  const Json *reachable = member(sources, object, "reachable", JSON_ARRAY, false);
  for (uint32_t i = 0; i < count_of(sources, reachable, MOST_PARTS); i++) {
    const Json *item = reachable->members.items[i];
    if (item->kind != JSON_STRING)
      refuse(sources, item->span, NULL,
             "what must stay reachable is a name or an expression, in a string");
    ARENA_PUSH(sources->arena, exercise->reachable, (Reachable){item->text, is_private});
  }
  const Json *variants = member(sources, object, "variants", JSON_ARRAY, false);
  for (uint32_t i = 0; i < count_of(sources, variants, MOST_PARTS); i++) {
    const Json *item = variants->members.items[i];
    Variant variant = {.name = member(sources, item, "name", JSON_STRING, true)->text,
                       .is_private = is_private};
    variant.files = read_files(sources, item, false);
    variant.settings = read_settings(sources, item);
    ARENA_PUSH(sources->arena, exercise->variants, variant);
  }
}

static uint32_t line_number(const Json *range, uint32_t index) {
  if (range->kind != JSON_ARRAY || range->members.count != 2) return 0;
  const Json *json = range->members.items[index];
  bool is_small = json->kind == JSON_NUMBER && strlen(json->text) < 9 &&
                  !json->text[strspn(json->text, "0123456789")];
  return is_small ? (uint32_t)strtoul(json->text, NULL, 10) : 0;
}

static void read_editable(Sources *sources, Exercise *exercise, const Json *object) {
  const Json *json = member(sources, object, "editable", JSON_ARRAY, true);
  uint32_t lines = 1;
  for (const char *at = exercise->entry->text; *at; at++) lines += *at == '\n';
  for (uint32_t i = 0, end = 0; i < count_of(sources, json, MOST_PARTS); i++) {
    LineRange range = {line_number(json->members.items[i], 0),
                       line_number(json->members.items[i], 1)};
    if (range.first <= end || range.last < range.first || range.last > lines)
      refuse(sources, json->members.items[i]->span,
             "write [first, last], in order, with lines counted from 1",
             "these are not lines of the entry file after those before");
    if (i > 0 && range.first == end + 1)
      range.first = exercise->editable.items[--exercise->editable.count].first;
    ARENA_PUSH(sources->arena, exercise->editable, range);
    end = range.last;
  }
}

// Without these, a cheap trick would earn full marks.
static void require_demands(Sources *sources, const Exercise *exercise, Span span) {
  if (exercise->kind == EXERCISE_FIX && exercise->reachable.count == 0)
    refuse(sources, span,
           "name a state that a repair must still reach, or disabling every action would pass",
           "a `fix` exercise needs \"reachable\"");
  if (exercise->kind == EXERCISE_INVARIANT && !exercise->is_inductive &&
      exercise->variants.count == 0)
    refuse(sources, span, "add a broken spec that the invariant must reject, or `true` would pass",
           "an `invariant` exercise needs \"variants\"");
  bool needs_trace = exercise->kind == EXERCISE_BREAK || exercise->kind == EXERCISE_PREDICT;
  if (needs_trace && settings_have(exercise->settings, "goal"))
    refuse(sources, span, "use an invariant, a temporal property or `deadlock`",
           "no trace can show that a goal fails");
}

static Exercise read_exercise(Sources *sources, const Json *json) {
  Exercise exercise = {.id = member(sources, json, "id", JSON_STRING, true)->text};
  exercise.title = member(sources, json, "title", JSON_STRING, true)->text;
  const Json *kind = member(sources, json, "kind", JSON_STRING, true);
  while (exercise.kind < EXERCISE_PREDICT && strcmp(KINDS[exercise.kind], kind->text) != 0)
    exercise.kind++;
  if (strcmp(KINDS[exercise.kind], kind->text) != 0)
    refuse(sources, kind->span, "it is break, fix, invariant or predict",
           "there is no such kind of exercise");
  exercise.files = read_files(sources, json, true);
  const Json *entry = member(sources, json, "entry", JSON_STRING, true);
  for (uint32_t i = 0; i < exercise.files.count; i++) {
    if (strcmp(exercise.files.items[i].path, entry->text) == 0)
      exercise.entry = &exercise.files.items[i];
  }
  if (!exercise.entry)
    refuse(sources, entry->span, "name one of \"files\"", "there is no such file");
  exercise.settings = read_settings(sources, json);
  exercise.is_inductive =
      json_get(json, "inductive") && json_get(json, "inductive")->kind == JSON_TRUE;
  if (exercise.kind == EXERCISE_FIX) read_editable(sources, &exercise, json);
  read_demands(sources, &exercise, json, false);
  read_demands(sources, &exercise, member(sources, json, "private", JSON_OBJECT, false), true);
  require_demands(sources, &exercise, kind->span);
  return exercise;
}

Worksheet worksheet_read(Sources *sources, const char *path, const char *text, size_t size) {
  const Json *root = read_document(sources, path, text, size, LIMIT_WORKSHEET_BYTES);
  if (!is_a(root, "worksheet") && !is_a(root, "exercise"))
    refuse(sources, json_get(root, "statewalk")->span, "the teacher's copy comes first",
           "this is neither an exercise nor a worksheet");
  Worksheet worksheet = {.title = member(sources, root, "title", JSON_STRING, true)->text};
  const Json *list =
      is_a(root, "worksheet") ? member(sources, root, "exercises", JSON_ARRAY, true) : NULL;
  if (list && list->members.count == 0)
    refuse(sources, list->span, NULL, "a worksheet needs an exercise");
  for (uint32_t i = 0; i < (list ? count_of(sources, list, MOST_EXERCISES) : 1); i++) {
    const Json *json = list ? list->members.items[i] : root;
    Exercise exercise = read_exercise(sources, json);
    for (uint32_t j = 0; j < i; j++) {
      if (strcmp(worksheet.exercises.items[j].id, exercise.id) == 0)
        refuse(sources, json_get(json, "id")->span, "answers are found by it",
               "two exercises have this id");
    }
    ARENA_PUSH(sources->arena, worksheet.exercises, exercise);
  }
  return worksheet;
}

HandIn hand_in_read(Sources *sources, const char *path, const char *text, size_t size) {
  const Json *root = read_document(sources, path, text, size, LIMIT_HAND_IN_BYTES);
  if (!is_a(root, "hand-in"))
    refuse(sources, json_get(root, "statewalk")->span, NULL, "this is not a hand-in");
  HandIn hand_in = {.name = member(sources, root, "name", JSON_STRING, true)->text};
  hand_in.answers = member(sources, root, "answers", JSON_OBJECT, true);
  return hand_in;
}
