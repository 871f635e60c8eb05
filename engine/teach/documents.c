// Reads exercises, worksheets and hand-ins from JSON or from a link, and refuses what is amiss.
#include "teach/documents.h"

#include "base/inflate.h"
#include "check/languages.h"
#include "front/json/syntax.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1, MOST_EXERCISES = 500, MOST_PARTS = 100, LONGEST_QUOTE = 120 };

static const char *const KINDS[] = {"break", "fix", "invariant", "predict"};

const char *exercise_kind_name(ExerciseKind kind) { return KINDS[kind]; }

const char *exercise_answer_key(ExerciseKind kind) {
  static const char *const KEYS[] = {"trace", "text", "invariant", "verdict"};
  return KEYS[kind];
}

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
  report_verror(sources, "CLASSROOM", span, format, arguments)->hint = hint;
  va_end(arguments);
  report_stop(sources);
}

// NULL if it is absent and not `is_needed`.
static const Json *member(Sources *sources, const Json *object, const char *key, JsonKind kind,
                          bool is_needed) {
  static const char *const WORDS[] = {[JSON_NUMBER] = "a number",
                                      [JSON_STRING] = "a string",
                                      [JSON_ARRAY] = "a list",
                                      [JSON_OBJECT] = "an object"};
  const Json *json = json_get(object, key);
  if (json ? json->kind == kind : !is_needed) return json;
  refuse(sources, json ? json->span : object->span, "docs/reference/exercises.md has the format",
         "\"%s\" must be %s", key, WORDS[kind]);
}

// For a key that holds no check, and so may as well be null.
static const Json *given(const Json *object, const char *key) {
  const Json *json = json_get(object, key);
  return json && json->kind != JSON_NULL ? json : NULL;
}

static const char *optional_string(Sources *sources, const Json *object, const char *key) {
  return given(object, key) ? member(sources, object, key, JSON_STRING, true)->text : NULL;
}

static bool is_set(Sources *sources, const Json *object, const char *key) {
  const Json *json = given(object, key);
  if (json && json->kind > JSON_TRUE)
    refuse(sources, json->span, "write it without quotes", "\"%s\" must be true or false", key);
  return json && json->kind == JSON_TRUE;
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

bool document_is_json(const char *text) { return text[strspn(text, " \t\r\n")] == '{'; }

const char *class_link_payload(const char *text) {
  const char *mark = strstr(text, CLASS_LINK_MARK);
  return mark && !document_is_json(text) ? mark + strlen(CLASS_LINK_MARK) : NULL;
}

// The quote tells whose row of a table it is.
_Noreturn static void refuse_plain_text(Sources *sources, const Source *source) {
  Text quote = {.cx = sources->arena->cx};
  text_add(&quote, source->text);
  text_shorten(&quote, LONGEST_QUOTE);
  refuse(sources, NO_SPAN, "a link from the classroom has " CLASS_LINK_MARK " in it",
         "%s holds neither a link from the classroom nor its JSON: `%s`", source->path,
         text_keep(&quote, sources->arena));
}

static const Json *read_document(Sources *sources, const char *path, const char *text, size_t size,
                                 size_t limit) {
  if (size > limit)
    refuse(sources, NO_SPAN, NULL, "%s is larger than the limit of %zu MiB", path, limit >> 20);
  const Source *source = sources_add(sources, &JSON_SYNTAX, path, text, size);
  if (class_link_payload(source->text)) {
    Text inflated = {.cx = sources->arena->cx};
    InflateOutcome outcome = inflate_base64url(&inflated, class_link_payload(source->text), limit);
    if (outcome == INFLATE_DAMAGED)
      refuse(sources, NO_SPAN, "copy all of it again", "%s is cut short or damaged", path);
    if (outcome == INFLATE_TOO_LARGE)
      refuse(sources, NO_SPAN, NULL, "%s holds more than the limit of %zu MiB", path, limit >> 20);
    source = sources_add(sources, &JSON_SYNTAX, path, text_string(&inflated), inflated.bytes.count);
    text_free(&inflated);
  } else if (!document_is_json(source->text)) {
    refuse_plain_text(sources, source);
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

static const char *plain_path(const char *path) {
  while (strncmp(path, "./", 2) == 0) path += 2;
  return path;
}

static SpecFiles read_files(Sources *sources, const Json *object, bool are_needed) {
  const Json *json = member(sources, object, "files", JSON_OBJECT, are_needed);
  SpecFiles files = {0};
  for (uint32_t i = 0; i < count_of(sources, json, MOST_PARTS); i++) {
    const Json *file = json->members.items[i];
    const char *text = document_text(sources->arena, file);
    if (!text) refuse(sources, file->span, NULL, "a file must be a string, or a list of lines");
    ARENA_PUSH(sources->arena, files, (SpecFile){plain_path(file->key), text});
  }
  return files;
}

static SettingRole role_of(Sources *sources, const Json *option) {
  Spelling spelling = {.word = option->key};
  unsigned role = setting_role(option->key, &spelling);
  if (role) return (SettingRole)role;
  refuse(sources, option->key_span,
         report_spelling(sources, &spelling, "docs/reference/exercises.md lists the options"),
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
      ARENA_PUSH(arena, settings, (Setting){option->key, "--no-invariant", NULL, role});
    for (uint32_t j = 0; j < (is_list ? count_of(sources, option, MOST_PARTS) : 1); j++) {
      const Json *value = is_list ? option->members.items[j] : option;
      if (value->kind >= JSON_ARRAY || (is_list && value->kind < JSON_TRUE))
        refuse(sources, value->span, NULL,
               "an option must be a string, a number, true, or a list of them");
      if (value->kind < JSON_TRUE) continue;
      const char *text = value->kind == JSON_TRUE ? NULL : value->text;
      ARENA_PUSH(arena, settings,
                 (Setting){option->key, arena_format(arena, "--%s", option->key), text, role});
    }
  }
  return settings;
}

static void read_reachable(Sources *sources, Reachables *all, const Json *object, bool is_private) {
  const Json *reachable = member(sources, object, "reachable", JSON_ARRAY, false);
  for (uint32_t i = 0; i < count_of(sources, reachable, MOST_PARTS); i++) {
    const Json *item = reachable->members.items[i];
    if (item->kind != JSON_STRING)
      refuse(sources, item->span, NULL,
             "what must stay reachable is a name or an expression, in a string");
    ARENA_PUSH(sources->arena, *all, (Reachable){item->text, is_private});
  }
}

// A check that would never be run must not look as if it were.
static void refuse_unused(Sources *sources, const Exercise *exercise, const Json *object,
                          const char *key) {
  const Json *json = json_get(object, key);
  if (json && (json->members.count > 0 || json->kind == JSON_TRUE))
    refuse(sources, json->key_span, "take it out, or change the \"kind\"",
           "\"%s\" has no effect in an exercise of the kind `%s`", key, KINDS[exercise->kind]);
}

static Variant read_variant(Sources *sources, const Exercise *exercise, const Json *json,
                            bool is_private) {
  keys_require_known(sources, json, PART_VARIANT);
  const Json *name = member(sources, json, "name", JSON_STRING, true);
  Variant variant = {.name = name->text, .is_private = is_private, .span = name->span};
  variant.files = read_files(sources, json, false);
  variant.settings = read_settings(sources, json);
  read_reachable(sources, &variant.reachable, json, is_private);
  if (exercise->kind != EXERCISE_FIX) refuse_unused(sources, exercise, json, "reachable");
  for (uint32_t i = 0; i < variant.files.count && exercise->kind == EXERCISE_FIX; i++) {
    if (strcmp(variant.files.items[i].path, exercise->entry->path) == 0)
      refuse(sources, json_get(json, "files")->members.items[i]->key_span,
             "vary a constant, or a file that the entry imports",
             "a repair takes the place of the entry file, so a variant cannot change that");
  }
  return variant;
}

static void read_demands(Sources *sources, Exercise *exercise, const Json *object,
                         bool is_private) {
  read_reachable(sources, &exercise->reachable, object, is_private);
  const Json *variants = member(sources, object, "variants", JSON_ARRAY, false);
  if (exercise->kind != EXERCISE_FIX) refuse_unused(sources, exercise, object, "reachable");
  if (exercise->kind == EXERCISE_BREAK || exercise->kind == EXERCISE_PREDICT)
    refuse_unused(sources, exercise, object, "variants");
  for (uint32_t i = 0; i < count_of(sources, variants, MOST_PARTS); i++)
    ARENA_PUSH(sources->arena, exercise->variants,
               read_variant(sources, exercise, variants->members.items[i], is_private));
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
  if (json->members.count == 0)
    refuse(sources, json->span, "add a range, as [first, last]", "no line may be edited");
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

// Marking needs none of it, but the page would refuse what is written badly.
static void check_wording(Sources *sources, const Json *json) {
  const Json *prompt = given(json, "prompt");
  if (prompt && !document_text(sources->arena, prompt))
    refuse(sources, prompt->span, NULL, "\"prompt\" must be a string, or a list of lines");
  const Json *hints =
      given(json, "hints") ? member(sources, json, "hints", JSON_ARRAY, true) : NULL;
  for (uint32_t i = 0; hints && i < hints->members.count; i++) {
    if (!document_text(sources->arena, hints->members.items[i]))
      refuse(sources, hints->members.items[i]->span, NULL,
             "a hint must be a string, or a list of lines");
  }
  if (given(json, "par")) member(sources, json, "par", JSON_NUMBER, true);
}

// Hand-ins keep digests, so what goes into one must never change.
static uint64_t digest_text(const char *text) {
  static const char MARK[] = "\xEF\xBB\xBF";
  uint64_t digest = 0xCBF29CE484222325ULL;
  while (strncmp(text, MARK, strlen(MARK)) == 0) text += strlen(MARK);
  for (; *text; text++) {
    if (*text == '\r' && text[1] == '\n') continue;
    digest = (digest ^ (unsigned char)(*text == '\r' ? '\n' : *text)) * 0x100000001B3ULL;
  }
  return digest;
}

static const char *exercise_digest(Arena *arena, const Exercise *exercise) {
  // A sum, since the order of files and options does not count.
  uint64_t sum = digest_text(exercise->entry->text);
  for (uint32_t i = 0; i < exercise->files.count; i++)
    sum += digest_text(exercise->files.items[i].text);
  for (uint32_t i = 0; i < exercise->settings.count; i++) {
    const Setting *setting = &exercise->settings.items[i];
    sum += digest_text(setting->value ? arena_format(arena, "%s=%s", setting->flag, setting->value)
                                      : setting->flag);
  }
  for (uint32_t i = 0; i < exercise->editable.count; i++) {
    LineRange range = exercise->editable.items[i];
    sum += digest_text(arena_format(arena, "%" PRIu32 "-%" PRIu32, range.first, range.last));
  }
  sum += digest_text(exercise->is_inductive ? "inductive" : exercise_kind_name(exercise->kind));
  return arena_format(arena, "%08" PRIx32, (uint32_t)(sum ^ sum >> 32));
}

static Exercise read_exercise(Sources *sources, const Json *json) {
  const Json *id = member(sources, json, "id", JSON_STRING, true);
  Exercise exercise = {.id = id->text, .span = id->span};
  check_wording(sources, json);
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
    if (strcmp(exercise.files.items[i].path, plain_path(entry->text)) == 0)
      exercise.entry = &exercise.files.items[i];
  }
  if (!exercise.entry)
    refuse(sources, entry->span, "name one of \"files\"", "there is no such file");
  const SpecFile *spec = exercise.entry;
  const FrontEnd *front = language_of(spec->path, spec->text, strlen(spec->text));
  // What a configuration asks is not locked, nor part of what marking checks.
  if (front->is_configured)
    refuse(sources, entry->span, "write it in Quint, or as a JSON spec",
           "an exercise cannot be made of %s", front->noun);
  exercise.settings = read_settings(sources, json);
  exercise.is_standalone = is_set(sources, json, "standalone");
  exercise.is_inductive = is_set(sources, json, "inductive");
  if (exercise.kind != EXERCISE_INVARIANT) refuse_unused(sources, &exercise, json, "inductive");
  if (exercise.kind == EXERCISE_FIX) read_editable(sources, &exercise, json);
  const Json *secrets = member(sources, json, "private", JSON_OBJECT, false);
  keys_require_known(sources, secrets, PART_PRIVATE);
  read_demands(sources, &exercise, json, false);
  read_demands(sources, &exercise, secrets, true);
  require_demands(sources, &exercise, kind->span);
  for (uint32_t i = 0; i < exercise.variants.count; i++) {
    Variant *variant = &exercise.variants.items[i];
    if (variant->reachable.count == 0) variant->reachable = exercise.reachable;
  }
  // A solution may also be told in words, which nothing can check.
  const Json *solution = json_get(secrets, "solution");
  exercise.solution = solution && solution->kind == JSON_OBJECT ? solution : NULL;
  exercise.digest = exercise_digest(sources->arena, &exercise);
  return exercise;
}

// The page writes all of these, even if they are empty, and "private" in each of a teacher's.
static bool look_like_students(const Json *list) {
  static const char *const KEYS[] = {"prompt", "hints", "options", "reachable", "variants"};
  bool could_hide_checks = false;
  for (uint32_t i = 0; i < list->members.count; i++) {
    const Json *json = list->members.items[i];
    for (size_t key = 0; key < COUNT_OF(KEYS); key++) {
      if (!json_get(json, KEYS[key]) || json_get(json, "private")) return false;
    }
    const char *kind = json_get(json, "kind")->text;
    could_hide_checks |=
        strcmp(kind, KINDS[EXERCISE_FIX]) == 0 || strcmp(kind, KINDS[EXERCISE_INVARIANT]) == 0;
  }
  return could_hide_checks;
}

static Copy read_copy(Sources *sources, const Json *root, const Json *list) {
  static const char *const COPIES[] = {"teacher", "students", "practice"};
  const char *copy = optional_string(sources, root, "copy");
  for (size_t i = 0; copy && i < COUNT_OF(COPIES); i++) {
    if (strcmp(COPIES[i], copy) == 0) return (Copy)i;
  }
  if (copy)
    refuse(sources, json_get(root, "copy")->span, "it is teacher, students or practice",
           "there is no such copy");
  if (list && look_like_students(list))
    report_warning(sources, "STUDENTS_COPY", NO_SPAN,
                   "this looks like the students' copy: any private checks are missing from it")
        ->hint = "mark against the teacher's copy; if this is it, add \"copy\": \"teacher\"";
  return COPY_TEACHERS;
}

// Where `forge` has left no settings, its title still tells, and names the student.
static void read_generation(Sources *sources, Worksheet *worksheet, const Json *root) {
  static const char PREFIX[] = GENERATED_TITLE ": ";
  worksheet->settings = optional_string(sources, root, "settings");
  worksheet->student = optional_string(sources, root, "student");
  worksheet->is_generated = worksheet->settings || worksheet->student;
  if (worksheet->is_generated || strcmp(worksheet->exercises.items[0].id, "task-1") != 0) return;
  if (strncmp(worksheet->title, PREFIX, strlen(PREFIX)) == 0)
    worksheet->student = worksheet->title + strlen(PREFIX);
  worksheet->is_generated = worksheet->student || strcmp(worksheet->title, GENERATED_TITLE) == 0;
}

Worksheet worksheet_read(Sources *sources, const char *path, const char *text, size_t size) {
  const Json *root = read_document(sources, path, text, size, LIMIT_WORKSHEET_BYTES);
  if (!is_a(root, "worksheet") && !is_a(root, "exercise"))
    refuse(sources, json_get(root, "statewalk")->span, "the teacher's copy comes first",
           "this is neither an exercise nor a worksheet");
  keys_require_distinct(sources, root);
  keys_require_known(sources, root,
                     PART_DOCUMENT | (is_a(root, "worksheet") ? PART_WORKSHEET : PART_EXERCISE));
  Worksheet worksheet = {.title = member(sources, root, "title", JSON_STRING, true)->text};
  const Json *list =
      is_a(root, "worksheet") ? member(sources, root, "exercises", JSON_ARRAY, true) : NULL;
  if (list && list->members.count == 0)
    refuse(sources, list->span, NULL, "a worksheet needs an exercise");
  for (uint32_t i = 0; i < (list ? count_of(sources, list, MOST_EXERCISES) : 1); i++) {
    const Json *json = list ? list->members.items[i] : root;
    if (list) keys_require_known(sources, json, PART_EXERCISE);
    Exercise exercise = read_exercise(sources, json);
    exercise.is_standalone |= is_set(sources, root, "standalone");
    for (uint32_t j = 0; j < i; j++) {
      if (strcmp(worksheet.exercises.items[j].id, exercise.id) == 0)
        refuse(sources, json_get(json, "id")->span, "answers are found by it",
               "two exercises have this id");
    }
    ARENA_PUSH(sources->arena, worksheet.exercises, exercise);
  }
  worksheet.copy = read_copy(sources, root, list);
  if (list) read_generation(sources, &worksheet, root);
  return worksheet;
}

HandIn hand_in_read(Sources *sources, const char *path, const char *text, size_t size) {
  const Json *root = read_document(sources, path, text, size, LIMIT_HAND_IN_BYTES);
  if (!is_a(root, "hand-in"))
    refuse(sources, json_get(root, "statewalk")->span, NULL, "this is not a hand-in");
  HandIn hand_in = {.name = member(sources, root, "name", JSON_STRING, true)->text};
  hand_in.answers = member(sources, root, "answers", JSON_OBJECT, true);
  hand_in.digests = member(sources, root, "digests", JSON_OBJECT, false);
  hand_in.settings = optional_string(sources, root, "settings");
  return hand_in;
}

const char *hand_in_stray_answer(const HandIn *hand_in, const Worksheet *worksheet) {
  for (uint32_t i = 0; i < hand_in->answers->members.count; i++) {
    const char *id = hand_in->answers->members.items[i]->key;
    uint32_t at = 0;
    while (at < worksheet->exercises.count && strcmp(worksheet->exercises.items[at].id, id) != 0)
      at++;
    if (at == worksheet->exercises.count) return id;
  }
  return NULL;
}
