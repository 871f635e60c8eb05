// Works out what each field may hold, and which updates may go wrong. A doubt always counts as
// "may": the answers only spare the model the checks that cannot fail.
#include "front/json/spec.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS_ADDED = 18 }; // two such numbers add up within 64 bits

bool json_spec_bounds(const JsonSpec *spec, const char *integer) {
  const char *digits = integer + (*integer == '-');
  size_t length = strlen(digits);
  size_t most = strlen(spec->bound);
  return length < most || (length == most && strcmp(digits, spec->bound) <= 0);
}

static void note_values(JsonSpec *spec, const Rule *rule, Table *exempt) {
  for (uint32_t i = 0; i < rule->updates.count; i++) {
    const Clause *update = &rule->updates.items[i];
    Field *field = &spec->fields.items[update->field];
    field->kinds |= SCALAR_BIT(update->value.kind);
    if (update->sign || update->value.kind != SCALAR_INTEGER ||
        json_spec_bounds(spec, update->value.text))
      continue;
    const char *digits = pool_string(&spec->pool, update->value.text);
    if (!table_get(exempt, field, digits)) ARENA_PUSH(spec->arena, field->exempt, digits);
    table_put(spec->arena, exempt, field, digits, field);
  }
}

static void fit_to_fields(const JsonSpec *spec, Clauses clauses) {
  for (uint32_t i = 0; i < clauses.count; i++) {
    Clause *clause = &clauses.items[i];
    clause->value = scalar_among(clause->value, spec->fields.items[clause->field].kinds);
  }
}

static bool stays_within(const JsonSpec *spec, const char *start, const Clause *update) {
  const char *amount = update->value.text;
  if (strcmp(amount, "0") == 0) return true;
  if (!start || strlen(start) > MOST_DIGITS_ADDED || strlen(amount) > MOST_DIGITS_ADDED)
    return false;
  int64_t end = strtoll(start, NULL, 10) + update->sign * strtoll(amount, NULL, 10);
  return json_spec_bounds(spec, arena_format(spec->arena, "%" PRId64, end));
}

// `required` has, by field, the integer that the rule's guard asks for. It is empty between rules.
static void examine_counts(JsonSpec *spec, const Rule *rule, const char **required) {
  for (uint32_t i = 0; i < rule->tests.count; i++) {
    const Clause *test = &rule->tests.items[i];
    if (test->value.kind == SCALAR_INTEGER) required[test->field] = test->value.text;
  }
  for (uint32_t i = 0; i < rule->updates.count; i++) {
    Clause *update = &rule->updates.items[i];
    if (!update->sign) continue;
    context_tick(spec->arena->cx);
    Field *field = &spec->fields.items[update->field];
    const char *start = required[update->field];
    update->may_misfit = scalars_are_tagged(field->kinds) && !start;
    field->may_leave |= !stays_within(spec, start, update);
    spec->may_leave |= field->may_leave;
  }
  for (uint32_t i = 0; i < rule->tests.count; i++) required[rule->tests.items[i].field] = NULL;
}

void json_spec_analyse(JsonSpec *spec) {
  Table exempt = {0};
  note_values(spec, &spec->initial, &exempt);
  for (uint32_t i = 0; i < spec->rules.count; i++)
    note_values(spec, &spec->rules.items[i], &exempt);
  for (uint32_t i = 0; i < spec->fields.count; i++) {
    Field *field = &spec->fields.items[i];
    if (field->kinds & SCALAR_BIT(SCALAR_INTEGER)) field->kinds &= ~SCALAR_BIT(SCALAR_BOOLEAN);
    if (scalars_are_tagged(field->kinds)) spec->tags |= field->kinds;
  }
  const char **required = NEW_ARRAY(spec->arena, const char *, spec->fields.count);
  fit_to_fields(spec, spec->initial.updates);
  for (uint32_t i = 0; i < spec->rules.count; i++) {
    fit_to_fields(spec, spec->rules.items[i].tests);
    fit_to_fields(spec, spec->rules.items[i].updates);
    examine_counts(spec, &spec->rules.items[i], required);
  }
  for (uint32_t i = 0; i < spec->invariants.count; i++)
    fit_to_fields(spec, spec->invariants.items[i].tests);
  if (spec->goal) fit_to_fields(spec, spec->goal->tests);
}
