// Slips in a JSON spec that minicheck's format lets through, but that could earn a proof.
#include "front/json/spec.h"

#include "front/misspelling.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_SHOWN = 80 };

static bool is_remark(const char *key) {
  return strcmp(key, "name") == 0 || strcmp(key, "description") == 0 || strcmp(key, "label") == 0 ||
         strcmp(key, "$schema") == 0;
}

static bool are_same(const Json *a, const Json *b) {
  if (a->kind != b->kind || a->members.count != b->members.count) return false;
  if (a->text && strcmp(a->text, b->text) != 0) return false;
  for (uint32_t i = 0; i < a->members.count; i++) {
    const Json *x = a->members.items[i];
    const Json *y = b->members.items[i];
    if ((a->kind == JSON_OBJECT && strcmp(x->key, y->key) != 0) || !are_same(x, y)) return false;
  }
  return true;
}

bool json_spec_loses_by_repeat(const Json *earlier, const Json *later, bool may_be_remark) {
  return !(may_be_remark && is_remark(later->key)) && !are_same(earlier, later);
}

bool json_spec_holds_condition(const Json *json) {
  for (uint32_t i = 0; i < json->members.count; i++) {
    const Json *member = json->members.items[i];
    bool is_condition = json->kind == JSON_OBJECT && member->kind == JSON_OBJECT &&
                        (strcmp(member->key, "forbid") == 0 || strcmp(member->key, "require") == 0);
    if (is_condition || json_spec_holds_condition(member)) return true;
  }
  return false;
}

// As it would be typed between quotes, in lower case and with no stray edges.
static const char *spelling_of(JsonSpec *spec, const Json *value) {
  static const char *const WORDS[] = {"null", "false", "true"};
  if (value->kind < JSON_NUMBER) return pool_string(&spec->pool, WORDS[value->kind]);
  char *text = misspelling_trim(spec->arena, value->text);
  for (char *at = text; *at; at++) *at = (char)tolower((unsigned char)*at);
  return pool_string(&spec->pool, strcmp(text, "none") == 0 ? "null" : text);
}

// By field and spelling: a value that the field is given. Those that are strings are apart.
typedef struct {
  Table by_quoting[2];
} Given;

static void note_given(JsonSpec *spec, Given *given, Clauses updates) {
  for (uint32_t i = 0; i < updates.count; i++) {
    const Json *json = updates.items[i].json;
    if (updates.items[i].sign) continue;
    table_put(spec->arena, &given->by_quoting[json->kind == JSON_STRING],
              &spec->fields.items[updates.items[i].field], spelling_of(spec, json), (void *)json);
  }
}

// What a field with no strings may hold, though no rule spells it out.
static bool spells_own_kind(const Field *field, const char *text) {
  const char *digits = text + (*text == '-');
  bool is_integer = *digits && !digits[strspn(digits, "0123456789")];
  bool is_boolean = strcmp(text, "true") == 0 || strcmp(text, "false") == 0;
  uint8_t numbers = SCALAR_BIT(SCALAR_INTEGER) | SCALAR_BIT(SCALAR_BOOLEAN);
  return (is_integer || is_boolean) && field->kinds & numbers;
}

// A string that is tested in a field with no strings may be a word of JSON's, misspelt.
static const char *word_meant(const Field *field, const char *spelling) {
  static const char *const WORDS[] = {"true", "false", "null"};
  for (size_t i = 0; i < COUNT_OF(WORDS) && !(field->kinds & SCALAR_BIT(SCALAR_TEXT)); i++) {
    if (misspelling_is_near(spelling, WORDS[i], 1)) return WORDS[i];
  }
  return spelling;
}

static void check_quoting(JsonSpec *spec, const Given *given, Clauses tests) {
  for (uint32_t i = 0; i < tests.count; i++) {
    const Json *json = tests.items[i].json;
    const Field *field = &spec->fields.items[tests.items[i].field];
    const char *spelling = spelling_of(spec, json);
    bool is_string = json->kind == JSON_STRING;
    if (table_get(&given->by_quoting[is_string], field, spelling)) continue;
    if (is_string) spelling = pool_string(&spec->pool, word_meant(field, spelling));
    const Json *other = table_get(&given->by_quoting[!is_string], field, spelling);
    bool may_be_counted = !is_string && tests.items[i].value.kind == SCALAR_INTEGER;
    if (other ? may_be_counted : !is_string || !spells_own_kind(field, spelling)) continue;
    const char *meant =
        other ? sources_excerpt(spec->sources, other->span, LONGEST_SHOWN) : spelling;
    report_mistake(
        spec->sources,
        (Diagnostic){.code = "MISSPELT_STRING",
                     .span = json->span,
                     .message = arena_format(
                         spec->arena, "no rule gives the field %s; did you mean %s?",
                         sources_excerpt(spec->sources, json->span, LONGEST_SHOWN), meant),
                     .hint = "a string never equals a number, true, false or null"});
  }
}

// By field, and by a string or its spelling: a test for that string.
typedef struct {
  Table by_text, by_spelling;
} Tested;

static void note_tested(JsonSpec *spec, Tested *tested, Clauses tests) {
  for (uint32_t i = 0; i < tests.count; i++) {
    Json *json = (Json *)tests.items[i].json;
    const Field *field = &spec->fields.items[tests.items[i].field];
    if (json->kind != JSON_STRING) continue;
    table_put(spec->arena, &tested->by_text, field, pool_string(&spec->pool, json->text), json);
    table_put(spec->arena, &tested->by_spelling, field, spelling_of(spec, json), json);
  }
}

static void check_given(JsonSpec *spec, const Tested *tested, Clauses updates) {
  for (uint32_t i = 0; i < updates.count; i++) {
    const Json *json = updates.items[i].json;
    const Field *field = &spec->fields.items[updates.items[i].field];
    if (json->kind != JSON_STRING ||
        table_get(&tested->by_text, field, pool_string(&spec->pool, json->text)))
      continue;
    const Json *near = table_get(&tested->by_spelling, field, spelling_of(spec, json));
    if (!near) continue;
    report_mistake(spec->sources,
                   (Diagnostic){.code = "MISSPELT_STRING",
                                .span = json->span,
                                .message = arena_format(
                                    spec->arena, "no rule tests the field for %s; did you mean %s?",
                                    sources_excerpt(spec->sources, json->span, LONGEST_SHOWN),
                                    sources_excerpt(spec->sources, near->span, LONGEST_SHOWN)),
                                .hint = "spell the two alike"});
  }
}

static void check_given_strings(JsonSpec *spec) {
  Tested tested = {0};
  for (uint32_t i = 0; i < spec->rules.count; i++)
    note_tested(spec, &tested, spec->rules.items[i].tests);
  check_given(spec, &tested, spec->initial.updates);
  for (uint32_t i = 0; i < spec->rules.count; i++)
    check_given(spec, &tested, spec->rules.items[i].updates);
}

void json_spec_check_spelling(JsonSpec *spec) {
  check_given_strings(spec);
  Given given = {0};
  note_given(spec, &given, spec->initial.updates);
  for (uint32_t i = 0; i < spec->rules.count; i++)
    note_given(spec, &given, spec->rules.items[i].updates);
  for (uint32_t i = 0; i < spec->invariants.count; i++)
    check_quoting(spec, &given, spec->invariants.items[i].tests);
  if (spec->goal) check_quoting(spec, &given, spec->goal->tests);
  for (uint32_t i = 0; i < spec->rules.count; i++)
    check_quoting(spec, &given, spec->rules.items[i].tests);
}
