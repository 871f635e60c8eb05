// Checks the shape of a JSON spec. It goes on after an error, to report as many as it can.
#include "front/json/spec.h"

#include "base/foreign.h"
#include "base/limits.h"
#include "front/json/syntax.h"

#include <string.h>

enum { LONGEST_NAME_SHOWN = 80, MOST_NAMES_LISTED = 12 };

static const char DEFAULT_BOUND[] = "64";

typedef struct {
  JsonSpec *spec;
  Sources *sources;
  Arena *arena;
  Table field_indices;
} Reader;

static const char *quoted(const Reader *r, const char *name) {
  Text text = {.cx = r->arena->cx};
  json_quote(&text, name);
  text_shorten(&text, LONGEST_NAME_SHOWN);
  return text_keep(&text, r->arena);
}

PRINTF_LIKE(4, 5)
static void refuse(const Reader *r, Span span, const char *hint, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report_verror(r->sources, "SPEC", span, format, arguments)->hint = hint;
  va_end(arguments);
}

static void warn(const Reader *r, const char *code, Span span, const char *message,
                 const char *hint) {
  report_warning(r->sources, code, span, "%s", message)->hint = hint;
}

// A key whose value is dropped. If that `matters`, the spec cannot pass.
static void warn_of_loss(const Reader *r, const char *code, const Json *member, bool matters,
                         const char *message, const char *hint) {
  if (matters) {
    report_mistake(
        r->sources,
        (Diagnostic){.code = code, .message = message, .hint = hint, .span = member->key_span});
  } else {
    warn(r, code, member->key_span, message, hint);
  }
}

static const char *kind_name(const Json *json) {
  static const char *const NAMES[] = {"null",     "false",  "true",     "a number",
                                      "a string", "a list", "an object"};
  if (json->kind < JSON_ARRAY || json->members.count > 0) return NAMES[json->kind];
  return json->kind == JSON_ARRAY ? "an empty list" : "an empty object";
}

// Whether `json` is a list or an object with members; if not, an error.
static bool has_members(const Reader *r, const Json *json, JsonKind kind, const char *example) {
  if (json->kind == kind && json->members.count > 0) return true;
  refuse(r, json->span, arena_format(r->arena, "write it like %s", example),
         "%s must be %s that is not empty, but is %s", quoted(r, json->key),
         kind == JSON_ARRAY ? "a list" : "an object", kind_name(json));
  return false;
}

// A repeated key keeps its last value, at its first position.
static void merge_repeats(Reader *r, Json *json, Table *positions) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < json->members.count; i++) {
    Json *member = json->members.items[i];
    merge_repeats(r, member, positions);
    if (json->kind == JSON_ARRAY) continue;
    member->key = pool_string(&r->spec->pool, member->key);
    Json **position = table_get(positions, json, member->key);
    if (position) {
      bool has_keys_of_ours = json == r->spec->root || !json->key;
      warn_of_loss(
          r, "REPEATED_KEY", member, json_spec_loses_by_repeat(*position, member, has_keys_of_ours),
          arena_format(r->arena, "the key %s is repeated, and its earlier value is dropped",
                       quoted(r, member->key)),
          "remove or rename one of the two");
    } else {
      position = &json->members.items[kept++];
      table_put(r->arena, positions, json, member->key, position);
    }
    *position = member;
  }
  if (json->kind == JSON_OBJECT) json->members.count = kept;
}

// A key, and the words that people use for it out of habit.
typedef struct {
  const char *name, *habits;
} Key;

static const Key SPEC_KEYS[] = {{"fields", " variables vars state "},
                                {"initial", " init start initial_state "},
                                {"transitions", " rules actions steps next edges "},
                                {"invariants", " properties safety assertions "},
                                {"goal", " liveness target "},
                                {"name", " title id "},
                                {"description", " comment doc note "},
                                {"$schema", ""},
                                {0}};
static const Key RULE_KEYS[] = {{"when", " guard guards if condition pre precondition where from "},
                                {"set", " update updates effect effects then do assign post to "},
                                {"label", " name action event id "},
                                {"description", " comment doc note "},
                                {0}};
static const Key CONDITION_KEYS[] = {
    {"forbid", " never not deny forbidden "}, {"require", " always must ensure "}, {0}};
static const Key COUNT_KEYS[] = {
    {"incr", " inc increment add plus "}, {"decr", " dec decrement sub subtract minus "}, {0}};

static const char *nearest_key(const Reader *r, const Key *keys, const char *word) {
  Spelling spelling = {.word = word};
  const char *spaced = arena_format(r->arena, " %s ", word);
  for (const Key *key = keys; key->name; key++) {
    if (!strchr(word, ' ') && strstr(key->habits, spaced)) return key->name;
    spelling_consider(&spelling, key->name);
  }
  return spelling.best;
}

static const char *key_advice(const Reader *r, const Key *keys, const char *word) {
  const char *nearest = nearest_key(r, keys, word);
  if (nearest) return arena_format(r->arena, "did you mean \"%s\"?", nearest);
  if (keys == SPEC_KEYS && strcmp(word, "int_bound") == 0) return "use the flag --int-bound";
  if (keys == SPEC_KEYS && strcmp(word, "max_states") == 0) return "use the flag --max-states";
  Text text = {.cx = r->arena->cx};
  for (const Key *key = keys; key->name; key++)
    text_format(&text, "%s\"%s\"", key == keys ? "the keys here are " : ", ", key->name);
  return text_keep(&text, r->arena);
}

static bool is_key(const Key *keys, const char *word) {
  while (keys->name && strcmp(keys->name, word) != 0) keys++;
  return keys->name;
}

static void warn_of_unknown_keys(const Reader *r, const Json *object, const Key *keys) {
  for (uint32_t i = 0; i < object->members.count; i++) {
    const Json *member = object->members.items[i];
    if (is_key(keys, member->key)) continue;
    const char *nearest = nearest_key(r, keys, member->key);
    bool is_property =
        nearest && (strcmp(nearest, "invariants") == 0 || strcmp(nearest, "goal") == 0);
    bool matters =
        member->members.count > 0 && (is_property || json_spec_holds_condition(member) ||
                                      (keys == SPEC_KEYS && is_key(CONDITION_KEYS, member->key)));
    warn_of_loss(r, "UNKNOWN_KEY", member, matters,
                 arena_format(r->arena, "the unknown key %s is ignored; %s", quoted(r, member->key),
                              key_advice(r, keys, member->key)),
                 NULL);
  }
}

// The member, if it is there and has members of its own; else NULL, after an error.
static const Json *require(const Reader *r, const Json *object, const char *key, JsonKind kind,
                           const char *example) {
  const Json *member = json_get(object, key);
  if (member) return has_members(r, member, kind, example) ? member : NULL;
  refuse(r, (Span){object->span.start, object->span.start + 1},
         arena_format(r->arena, "add \"%s\": %s", key, example), "%s has no \"%s\"",
         object == r->spec->root ? "the spec" : "this transition", key);
  return NULL;
}

static const char *optional_text(const Json *object, const char *key) {
  const Json *member = json_get(object, key);
  return member && member->kind == JSON_STRING ? member->text : "";
}

static void read_fields(Reader *r) {
  JsonSpec *spec = r->spec;
  const Json *list = require(r, spec->root, "fields", JSON_ARRAY, "[\"x\", \"y\"]");
  for (uint32_t i = 0; list && i < list->members.count; i++) {
    const Json *item = list->members.items[i];
    if (item->kind != JSON_STRING) {
      refuse(r, item->span, "write the field's name in double quotes",
             "each of \"fields\" must be a string, but this is %s", kind_name(item));
      continue;
    }
    const char *name = pool_string(&spec->pool, item->text);
    if (table_get(&r->field_indices, name, NULL)) {
      refuse(r, item->span, "remove or rename one of the two", "\"fields\" names %s twice",
             quoted(r, name));
      continue;
    }
    table_put(r->arena, &r->field_indices, name, NULL,
              arena_copy(r->arena, &spec->fields.count, 1, sizeof(uint32_t)));
    ARENA_PUSH(r->arena, spec->fields, (Field){.name = name, .span = item->span});
  }
}

static const char *field_advice(const Reader *r, const char *word) {
  const JsonSpec *spec = r->spec;
  Spelling spelling = {.word = word};
  for (uint32_t i = 0; i < spec->fields.count; i++)
    spelling_consider(&spelling, spec->fields.items[i].name);
  if (spelling.best) return arena_format(r->arena, "did you mean %s?", quoted(r, spelling.best));
  Text text = {.cx = r->arena->cx};
  text_add(&text, "add it to \"fields\" and \"initial\"");
  for (uint32_t i = 0; i < spec->fields.count && spec->fields.count <= MOST_NAMES_LISTED; i++)
    text_format(&text, "%s%s", i == 0 ? ", or use one of " : ", ",
                quoted(r, spec->fields.items[i].name));
  return text_keep(&text, r->arena);
}

static void read_count(const Reader *r, Clause *clause) {
  const Json *json = clause->json;
  const Json *amount = json->members.count == 1 ? json->members.items[0] : NULL;
  if (!amount || !is_key(COUNT_KEYS, amount->key)) {
    refuse(r, amount ? amount->key_span : json->span,
           amount ? key_advice(r, COUNT_KEYS, amount->key) : "write it like {\"incr\": 1}",
           "an object that updates %s must have just one key, \"incr\" or \"decr\"",
           quoted(r, json->key));
  } else if (!is_written_as_integer(amount)) {
    refuse(r, amount->span, "write digits only, such as 1",
           "\"%s\" takes an integer, with no point or exponent, not `%s`", amount->key,
           sources_excerpt(r->sources, amount->span, LONGEST_NAME_SHOWN));
  } else {
    clause->value = scalar_read(r->arena, amount);
    bool is_negative = *clause->value.text == '-';
    clause->value.text += is_negative;
    clause->sign = (strcmp(amount->key, "decr") == 0) == is_negative ? 1 : -1;
  }
}

typedef enum { ROLE_INITIAL, ROLE_UPDATE, ROLE_GUARD, ROLE_CONDITION } Role;

static void read_literal(const Reader *r, Clause *clause, const char *owner, Role role) {
  const Json *json = clause->json;
  const char *bound = r->spec->bound;
  clause->value = scalar_read(r->arena, json);
  if (clause->value.kind == SCALAR_NONE && json->kind == JSON_NUMBER) {
    refuse(r, json->span, "write an integer in full, with no exponent",
           "the value of %s is too large for a double", quoted(r, json->key));
  } else if (clause->value.kind == SCALAR_NONE) {
    refuse(r, json->span,
           role >= ROLE_GUARD ? "a test can only be for equality; for more, use `statewalk convert`"
                              : "give each part a field of its own",
           "the value of %s in \"%s\" must be a number, a string, true, false or null, but is %s",
           quoted(r, json->key), owner, kind_name(json));
  } else if (role != ROLE_CONDITION && is_written_as_integer(json) &&
             !json_spec_bounds(r->spec, json->text)) {
    refuse(r, json->span, "raise --int-bound", "the value of %s in \"%s\" is outside -%s..%s",
           quoted(r, json->key), owner, bound, bound);
  }
}

static Clauses read_clauses(const Reader *r, const Json *object, Role role) {
  Clauses clauses = {0};
  for (uint32_t i = 0; object && i < object->members.count; i++) {
    const Json *member = object->members.items[i];
    const uint32_t *field = table_get(&r->field_indices, member->key, NULL);
    if (!field) {
      refuse(r, member->key_span, field_advice(r, member->key),
             "\"%s\" names %s, which is not in \"fields\"", object->key, quoted(r, member->key));
      continue;
    }
    Clause clause = {.field = *field, .json = member};
    if (role == ROLE_UPDATE && member->kind == JSON_OBJECT) {
      read_count(r, &clause);
    } else {
      read_literal(r, &clause, object->key, role);
    }
    ARENA_PUSH(r->arena, clauses, clause);
  }
  return clauses;
}

static void read_initial(const Reader *r) {
  JsonSpec *spec = r->spec;
  const Json *json = require(r, spec->root, "initial", JSON_OBJECT, "{\"x\": 0}");
  if (!json) return;
  Clauses values = read_clauses(r, json, ROLE_INITIAL);
  spec->initial = (Rule){"init", "init", "", member_span(json), json->key_span, {0}, values};
  bool *is_given = NEW_ARRAY(r->arena, bool, spec->fields.count);
  for (uint32_t i = 0; i < values.count; i++) is_given[values.items[i].field] = true;
  for (uint32_t i = 0; i < spec->fields.count; i++) {
    if (is_given[i]) continue;
    const char *name = quoted(r, spec->fields.items[i].name);
    refuse(r, json->key_span, arena_format(r->arena, "add its first value, such as %s: 0", name),
           "\"initial\" has no value for %s", name);
  }
}

static void read_rule(const Reader *r, const Json *json, uint32_t index) {
  JsonSpec *spec = r->spec;
  if (json->kind != JSON_OBJECT) {
    refuse(r, json->span, "write it like {\"when\": {\"x\": 0}, \"set\": {\"x\": 1}}",
           "each of \"transitions\" must be an object, but this is %s", kind_name(json));
    return;
  }
  context_tick(r->arena->cx);
  warn_of_unknown_keys(r, json, RULE_KEYS);
  const Json *label = json_get(json, "label");
  const Json *when = json_get(json, "when");
  if (label && label->kind != JSON_STRING) {
    refuse(r, label->span, "write it in double quotes, or leave the key out",
           "\"label\" must be a string, but is %s", kind_name(label));
    label = NULL;
  }
  if (when && when->kind != JSON_OBJECT && when->kind != JSON_NULL) {
    refuse(r, when->span, "write it like {\"x\": 0}", "\"when\" must be an object, but is %s",
           kind_name(when));
    when = NULL;
  }
  Rule rule = {.label = label ? label->text : arena_format(r->arena, "t%u", (unsigned)index),
               .description = optional_text(json, "description"),
               .span = json->span,
               .label_span = label ? label->span : json->span};
  rule.label = pool_string(&spec->pool, rule.label);
  rule.tests = read_clauses(r, when, ROLE_GUARD);
  rule.updates = read_clauses(r, require(r, json, "set", JSON_OBJECT, "{\"x\": 1}"), ROLE_UPDATE);
  ARENA_PUSH(r->arena, spec->rules, rule);
}

static void read_rules(const Reader *r) {
  const Json *list =
      require(r, r->spec->root, "transitions", JSON_ARRAY, "[{\"set\": {\"x\": 1}}]");
  if (!list) return;
  r->spec->transitions = list;
  if ((uint64_t)list->members.count * r->spec->fields.count > LIMIT_ASSIGNMENTS) {
    report_error(r->sources, "LIMIT", list->key_span,
                 "the transitions times the fields come to more than %d", LIMIT_ASSIGNMENTS)
        ->hint = "in Quint, one action with parameters can stand for many transitions";
    return;
  }
  for (uint32_t i = 0; i < list->members.count; i++) read_rule(r, list->members.items[i], i);
}

static Condition read_condition(const Reader *r, const Json *json) {
  Condition condition = {.name = json->key, .json = json};
  const Json *tests =
      json->kind == JSON_OBJECT && json->members.count == 1 ? json->members.items[0] : NULL;
  if (!tests || !is_key(CONDITION_KEYS, tests->key)) {
    bool is_misspelt = tests && nearest_key(r, CONDITION_KEYS, tests->key);
    refuse(r, tests ? tests->key_span : json->span,
           is_misspelt ? key_advice(r, CONDITION_KEYS, tests->key)
                       : "write it like {\"forbid\": {\"x\": 2}}",
           "%s must be an object with just one key, \"forbid\" or \"require\"",
           quoted(r, json->key));
  } else if (has_members(r, tests, JSON_OBJECT, "{\"x\": 2}")) {
    condition.forbids = strcmp(tests->key, "forbid") == 0;
    condition.tests_span = tests->span;
    condition.tests = read_clauses(r, tests, ROLE_CONDITION);
  }
  return condition;
}

// What Python takes for false.
static bool means_none(const Reader *r, const Json *json) {
  if (json->kind >= JSON_ARRAY) return json->members.count == 0;
  Scalar scalar = scalar_read(r->arena, json);
  return scalar.kind != SCALAR_NONE &&
         (!*scalar.text || (scalar.kind != SCALAR_TEXT && strcmp(scalar.text, "0") == 0));
}

static void read_properties(const Reader *r) {
  JsonSpec *spec = r->spec;
  const Json *invariants = json_get(spec->root, "invariants");
  if (invariants && !means_none(r, invariants) &&
      has_members(r, invariants, JSON_OBJECT, "{\"safe\": {\"forbid\": {\"x\": 2}}}")) {
    for (uint32_t i = 0; i < invariants->members.count; i++)
      ARENA_PUSH(r->arena, spec->invariants, read_condition(r, invariants->members.items[i]));
  }
  const Json *goal = json_get(spec->root, "goal");
  if (!goal || goal->kind == JSON_NULL) return;
  Condition condition = read_condition(r, goal);
  spec->goal = arena_copy(r->arena, &condition, 1, sizeof condition);
}

static void warn_of_far_tests(const Reader *r, const Condition *condition) {
  const JsonSpec *spec = r->spec;
  for (uint32_t i = 0; condition && i < condition->tests.count; i++) {
    const Clause *test = &condition->tests.items[i];
    if (!is_written_as_integer(test->json) || json_spec_bounds(spec, test->value.text)) continue;
    Strings exempt = spec->fields.items[test->field].exempt;
    bool is_held = false;
    for (uint32_t j = 0; j < exempt.count; j++)
      is_held |= strcmp(exempt.items[j], test->value.text) == 0;
    if (is_held) continue;
    warn(r, "OUT_OF_BOUND", member_span(test->json),
         arena_format(r->arena, "in %s, the test `%s` can never match: integers stay in -%s..%s",
                      quoted(r, condition->name),
                      sources_excerpt(r->sources, member_span(test->json), LONGEST_NAME_SHOWN),
                      spec->bound, spec->bound),
         "raise --int-bound, or correct the number");
  }
}

static void refuse_other_text(Sources *sources, const Source *source) {
  const char *first = source->text + strspn(source->text, " \t\n");
  bool may_be_json = *first == '[' || (*first == '{' && first[1] != '\\');
  if (may_be_json) return;
  if (foreign_refuse_file(sources, source, "JSON")) report_stop(sources);
  const char *module = strstr(source->text, "\nmodule ");
  if (strncmp(first, "module ", strlen("module ")) != 0 && !module) return;
  uint32_t start =
      source->base + (uint32_t)((*first == 'm' || !module ? first : module + 1) - source->text);
  report_error(sources, "JSON", (Span){start, start + 1}, "this looks like Quint, and not JSON")
      ->hint = "give the file a name that ends in `.qnt`";
  report_stop(sources);
}

JsonSpec *json_spec_read(Sources *sources, const char *path, const char *bytes, size_t size,
                         const char *int_bound) {
  Arena *arena = sources->arena;
  JsonSpec *spec = NEW(arena, JsonSpec);
  Reader r = {spec, sources, arena, {0}};
  const Source *source = sources_add(sources, &JSON_SYNTAX, path, bytes, size);
  refuse_other_text(sources, source);
  Json *root = json_read(sources, source);
  if (root->kind != JSON_OBJECT) {
    refuse(&r, root->span, "`statewalk example open_door` prints one to start from",
           "a spec must be one object, with \"fields\", \"initial\" and \"transitions\", but this "
           "is %s",
           kind_name(root));
    report_stop(sources);
  }
  *spec = (JsonSpec){.sources = sources,
                     .arena = arena,
                     .pool = {.arena = arena},
                     .root = root,
                     .bound = int_bound ? int_bound : DEFAULT_BOUND};
  merge_repeats(&r, root, &(Table){0});
  const Json *name = json_get(root, "name");
  spec->name = name && name->text && *name->text ? name->text : "spec";
  spec->description = optional_text(root, "description");
  warn_of_unknown_keys(&r, root, SPEC_KEYS);
  read_fields(&r);
  report_stop_on_errors(sources);
  read_initial(&r);
  read_rules(&r);
  read_properties(&r);
  report_stop_on_errors(sources);

  json_spec_analyse(spec);
  json_spec_choose_identifiers(spec);
  json_spec_check_spelling(spec);
  for (uint32_t i = 0; i < spec->invariants.count; i++)
    warn_of_far_tests(&r, &spec->invariants.items[i]);
  warn_of_far_tests(&r, spec->goal);
  return spec;
}

const char *json_spec_description(const JsonSpec *spec) { return spec->description; }
