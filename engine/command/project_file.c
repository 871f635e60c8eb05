// Reads statewalk.json. The keys of a check become flags, which the command line's own parser
// judges. Whatever might leave something unchecked is an error, and then no check is run.
#include "command/series.h"

#include "base/json_reader.h"
#include "command/arguments.h"
#include "command/usage.h"
#include "front/json/syntax.h"
#include "report/summary.h"

#include <string.h>

static const char *const PROJECT_KEYS[] = {"checks", "description", "$schema"};
static const char *const CHECK_KEYS[] = {"name", "file", "expect", "description"};
// With those that write a file, these say how a result is delivered, and not what is checked.
static const char *const COMMAND_LINE_FLAGS[] = {
    "--project", "--only", "--list",    "--watch",     "--format",     "--json",
    "--help",    "--mbt",  "--explain", "--max-nodes", "--itf-values", "--allow-writes"};

typedef struct {
  Sources *sources;
  Arena *arena;
  const char *folder;
  Pool words;
  Table keys;  // by object and key
  Table names; // of checks
} Reader;

static bool is_among(const char *word, const char *const *words, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (strcmp(word, words[i]) == 0) return true;
  }
  return false;
}

static const char *base_name(const char *path) {
  return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

const char *project_path(const Options *options) {
  if (options->project || options->command != COMMAND_CHECK) return options->project;
  bool is_named = options->files.count == 1 &&
                  strcmp(base_name(options->files.items[0]), PROJECT_FILE_NAME) == 0;
  return is_named ? options->files.items[0] : NULL;
}

const char *project_folder(Arena *arena, const char *path) {
  return arena_string(arena, path, (size_t)(base_name(path) - path));
}

static const char *from_folder(const Reader *r, const char *path) {
  if (*path == '/') return path;
  return arena_format(r->arena, "%s%s", !*r->folder && *path == '-' ? "./" : r->folder, path);
}

static PRINTF_LIKE(4, 5) void complain(const Reader *r, Span span, const char *hint,
                                       const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_verror(r->sources, "PROJECT", span, format, arguments)->hint = hint;
  va_end(arguments);
}

static void refuse_repeated_keys(Reader *r, const Json *object) {
  for (uint32_t i = 0; i < object->members.count; i++) {
    const Json *member = object->members.items[i];
    const char *key = pool_string(&r->words, member->key);
    if (table_get(&r->keys, object, key))
      complain(r, member->key_span, "give it once; several values go in one list",
               "the key `%s` is repeated", key);
    table_put(r->arena, &r->keys, object, key, r);
  }
}

static bool is_for_command_line(const Flag *flag) {
  return flag->kind == FLAG_OUTPUT ||
         is_among(flag->name, COMMAND_LINE_FLAGS, COUNT_OF(COMMAND_LINE_FLAGS));
}

// Reports a key that is no flag of a check, and then gives NULL.
static const Flag *flag_of(const Reader *r, const Json *member) {
  Spelling spelling = {.word = member->key + strspn(member->key, "-")};
  for (size_t i = 0; i < COUNT_OF(CHECK_KEYS); i++) spelling_consider(&spelling, CHECK_KEYS[i]);
  for (const Flag *flag = NULL; (flag = usage_next_flag(COMMAND_CHECK, flag));) {
    const char *key = flag->name + strlen("--");
    if (!is_for_command_line(flag)) spelling_consider(&spelling, key);
    if (strcmp(key, member->key) != 0) continue;
    if (!is_for_command_line(flag)) return flag;
    complain(r, member->key_span,
             arena_format(r->arena, "pass %s on the command line, with --only for one check",
                          flag->name),
             "`%s` is no part of a check", key);
    return NULL;
  }
  complain(r, member->key_span,
           report_spelling(r->sources, &spelling,
                           "the keys are name, file, expect, description, and the flags of "
                           "`statewalk check --help` without their hyphens in front"),
           "a check has no key `%s`", member->key);
  return NULL;
}

static void add_word(const Reader *r, const Flag *flag, const Json *value, Strings *words) {
  bool is_assigned = value->key != NULL;
  const char *text = value->kind == JSON_STRING || value->kind == JSON_NUMBER ? value->text : NULL;
  if (is_assigned && value->kind == JSON_TRUE) text = "true";
  if (is_assigned && value->kind == JSON_FALSE) text = "false";
  const char *placeholder = flag_placeholder(flag);
  if (!text || !*text) {
    complain(r, value->span,
             arena_format(r->arena, "give the value of %s %s, or remove the key", flag->name,
                          placeholder),
             "`%s` needs text or a number here", flag->name + strlen("--"));
    return;
  }
  if (strcmp(placeholder, "FILE") == 0 || strcmp(placeholder, "DIR") == 0)
    text = from_folder(r, text);
  if (is_assigned) text = arena_format(r->arena, "%s=%s", value->key, text);
  ARENA_PUSH(r->arena, *words, arena_format(r->arena, "%s=%s", flag->name, text));
}

static bool is_repeatable(const Flag *flag) {
  return flag->kind == FLAG_TEXTS || flag->kind == FLAG_WORDS || flag->kind == FLAG_STOPS ||
         (flag->kind == FLAG_SETTING && request_is_repeatable(flag->name));
}

static Strings words_of(Reader *r, const Flag *flag, const Json *member) {
  Strings words = {0};
  const char *placeholder = flag_placeholder(flag);
  bool is_boolean = member->kind == JSON_TRUE || member->kind == JSON_FALSE;
  bool has_names = member->kind == JSON_OBJECT && is_repeatable(flag) &&
                   strncmp(placeholder, "NAME", strlen("NAME")) == 0;
  if (is_boolean && (!*placeholder || flag->kind == FLAG_STOPS)) {
    if (member->kind == JSON_TRUE) ARENA_PUSH(r->arena, words, flag->name);
  } else if (!*placeholder) {
    complain(r, member->span, "write one of them, without quotes", "`%s` is true or false",
             member->key);
  } else if (member->kind != JSON_ARRAY && !has_names) {
    Json value = *member;
    value.key = NULL;
    add_word(r, flag, &value, &words);
  } else if (member->members.count == 0) {
    complain(r, member->span,
             strncmp(member->key, "invariant", strlen("invariant")) == 0
                 ? "name what is to be checked; for no invariant, write \"no-invariant\": true"
                 : "fill it in, or remove the key",
             "`%s` is empty", member->key);
  } else if (member->members.count > 1 && !is_repeatable(flag)) {
    complain(r, member->span, "make a check for each", "`%s` takes one value", member->key);
  } else {
    if (has_names) refuse_repeated_keys(r, member);
    for (uint32_t i = 0; i < member->members.count; i++)
      add_word(r, flag, member->members.items[i], &words);
  }
  return words;
}

typedef struct {
  Sources sources;
  Strings flags, args;
} Attempt;

static void parse_flags(void *data) {
  Attempt *attempt = data;
  Options options;
  options_parse_after(&options, &attempt->sources, attempt->flags, attempt->args);
}

// Gives the parser's complaint a place. With --help it judges only each value by itself.
static bool are_good(const Reader *r, Strings flags, bool are_all, Span span) {
  const char *args[] = {"check", "--help"};
  Attempt attempt = {{.arena = r->arena}, flags, {args, are_all ? 1 : 2, 2}};
  Context *cx = r->arena->cx;
  if (context_try(cx, parse_flags, &attempt)) return true;
  if (cx->fault.kind != FAULT_REPORTED) context_reraise(cx);
  const Diagnostic *error = attempt.sources.errors.items;
  complain(r, span, error->hint, "%s", error->message);
  return false;
}

static Strings read_flags(Reader *r, const Json *check) {
  Strings flags = {0};
  bool is_each_good = true;
  for (uint32_t i = 0; i < check->members.count; i++) {
    const Json *member = check->members.items[i];
    const Flag *flag =
        is_among(member->key, CHECK_KEYS, COUNT_OF(CHECK_KEYS)) ? NULL : flag_of(r, member);
    if (!flag) continue;
    Strings words = words_of(r, flag, member);
    is_each_good &= are_good(r, words, false, member->span);
    for (uint32_t j = 0; j < words.count; j++) ARENA_PUSH(r->arena, flags, words.items[j]);
  }
  if (is_each_good) are_good(r, flags, true, check->span);
  return flags;
}

// Reports one that is missing, and then gives NULL.
static const Json *required_text(const Reader *r, const Json *check, const char *key,
                                 const char *example) {
  const Json *value = json_get(check, key);
  if (value && value->kind == JSON_STRING && *value->text) return value;
  complain(r, value ? value->span : check->span,
           arena_format(r->arena, "such as \"%s\": \"%s\"", key, example),
           "a check needs a `%s`, as text", key);
  return NULL;
}

// A name has to survive as a line of --list, and as the value of --only.
static void read_name(Reader *r, const Json *name, SeriesItem *item) {
  item->name = pool_string(&r->words, name->text);
  Position start = sources_position(r->sources, name->span.start);
  Position end = sources_position(r->sources, name->span.end);
  item->place = (Location){start.source->path, start.line, start.column, end.line, end.column};
  Text shown = {.cx = r->arena->cx};
  size_t length = strlen(item->name);
  text_visible(&shown, item->name, length);
  if (strcmp(text_string(&shown), item->name) != 0 || strpbrk(item->name, "\t\n") ||
      item->name[0] == ' ' || item->name[length - 1] == ' ')
    complain(r, name->span, "remove it",
             "this name has a control character, or a space at one end");
  text_free(&shown);
  if (table_get(&r->names, item->name, NULL))
    complain(r, name->span, "give each a name of its own", "two checks are named `%s`", item->name);
  table_put(r->arena, &r->names, item->name, NULL, r);
}

static Verdict read_expectation(const Reader *r, const Json *expect) {
  if (!expect) return VERDICT_PROVED;
  for (Verdict verdict = 0; verdict <= VERDICT_BAD_SPEC && expect->kind == JSON_STRING; verdict++) {
    if (strcmp(expect->text, verdict_name(verdict)) == 0) return verdict;
  }
  complain(r, expect->span, "write \"PROVED\", \"REFUTED\", \"UNDETERMINED\" or \"BAD_SPEC\"",
           "`expect` takes a verdict, in capitals");
  return VERDICT_PROVED;
}

static SeriesItem read_check(Reader *r, const Json *check) {
  SeriesItem item = {0};
  if (check->kind != JSON_OBJECT) {
    complain(r, check->span, "such as {\"name\": \"safety\", \"file\": \"lock.qnt\"}",
             "a check is an object");
    return item;
  }
  refuse_repeated_keys(r, check);
  item.flags = read_flags(r, check);
  const Json *name = required_text(r, check, "name", "safety");
  const Json *file = required_text(r, check, "file", "lock.qnt");
  if (name) read_name(r, name, &item);
  if (file) item.path = from_folder(r, file->text);
  item.expected = read_expectation(r, json_get(check, "expect"));
  return item;
}

static SeriesItems read_checks(Reader *r, const Json *root) {
  if (root->kind == JSON_OBJECT) refuse_repeated_keys(r, root);
  for (uint32_t i = 0; i < root->members.count && root->kind == JSON_OBJECT; i++) {
    const Json *member = root->members.items[i];
    if (is_among(member->key, PROJECT_KEYS, COUNT_OF(PROJECT_KEYS))) continue;
    Spelling spelling = {.word = member->key};
    for (size_t j = 0; j < COUNT_OF(PROJECT_KEYS); j++)
      spelling_consider(&spelling, PROJECT_KEYS[j]);
    complain(r, member->key_span,
             report_spelling(r->sources, &spelling, "a flag goes inside each of the \"checks\""),
             "a project has no key `%s`", member->key);
  }
  const Json *checks = json_get(root, "checks");
  if (!checks || checks->kind != JSON_ARRAY || checks->members.count == 0) {
    complain(r, checks ? checks->span : root->span,
             "such as {\"checks\": [{\"name\": \"safety\", \"file\": \"lock.qnt\"}]}",
             "a project needs a list `checks`, with at least one check");
    report_stop(r->sources);
  }
  SeriesItems items = {0};
  for (uint32_t i = 0; i < checks->members.count; i++)
    ARENA_PUSH(r->arena, items, read_check(r, checks->members.items[i]));
  report_stop_on_errors(r->sources);
  return items;
}

static SeriesItems choose(Reader *r, SeriesItems all, Strings only) {
  if (only.count == 0) return all;
  Table wanted = {0};
  for (uint32_t i = 0; i < only.count; i++) {
    const char *name = pool_string(&r->words, only.items[i]);
    table_put(r->arena, &wanted, name, NULL, r);
    if (table_get(&r->names, name, NULL)) continue;
    Spelling spelling = {.word = name};
    for (uint32_t j = 0; j < all.count; j++) spelling_consider(&spelling, all.items[j].name);
    usage_refuse(r->sources,
                 report_spelling(r->sources, &spelling,
                                 "--list names them; repeat --only to choose several"),
                 "%s has no check named `%s`", all.items->place.path, name);
  }
  SeriesItems chosen = {0};
  for (uint32_t i = 0; i < all.count; i++) {
    if (table_get(&wanted, all.items[i].name, NULL)) ARENA_PUSH(r->arena, chosen, all.items[i]);
  }
  return chosen;
}

bool project_read(Job *job, SeriesItems *items) {
  Options *options = &job->options;
  Input input = job->inputs.items[0];
  if (input.refusal && !options->project) return false;
  if (input.refusal)
    usage_refuse(&job->sources, "name a spec, or list a project's checks in " PROJECT_FILE_NAME,
                 "%s; usage: statewalk check FILE... [flags]", input.refusal);
  Reader r = {.sources = &job->sources,
              .arena = &job->arena,
              .folder = project_folder(&job->arena, input.path),
              .words = {.arena = &job->arena}};
  const Json *root =
      json_read(r.sources, sources_add(r.sources, &JSON_SYNTAX, path_shown(input.path), input.bytes,
                                       input.size));
  if (!options->project && json_get(root, "fields")) {
    job->sources.files.count = 0;
    return false;
  }
  *items = choose(&r, read_checks(&r, root), options->only);
  return true;
}
