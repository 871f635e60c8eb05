// A JSON spec that has been read and found valid, shared by the passes over it.
#pragma once

#include "front/json/json_spec.h"
#include "front/json/scalar.h"

// The names that every converted module has. The spec's own names make way for them.
#define MACHINE_GOAL "goal"
#define MACHINE_BOUND "withinBound"
#define MACHINE_SUM "Value"
#define MACHINE_NUMBER "_n"

typedef struct {
  const char *name, *identifier;
  Span span;
  uint8_t kinds;  // of the values that it may hold; with integers, Booleans count as those
  bool may_leave; // the bound, by some rule
  Strings exempt; // whole doubles beyond the bound that it is given
} Field;

// `"field": value`, as a test or as an update.
typedef struct {
  uint32_t field;
  const Json *json;
  Scalar value;    // for an update that counts, the amount without its sign
  int sign;        // 1 or -1 for such an update, and else 0
  bool may_misfit; // it may meet a value that is not an integer
} Clause;

typedef VEC(Clause) Clauses;

typedef struct {
  const char *label, *identifier, *description;
  Span span, label_span;
  Clauses tests, updates;
} Rule;

typedef struct {
  const char *name, *identifier;
  const Json *json;
  bool forbids;
  Span tests_span;
  Clauses tests;
} Condition;

struct JsonSpec {
  Sources *sources;
  Arena *arena;
  Pool pool;
  const Json *root, *transitions;
  const char *name, *identifier, *description;
  const char *bound;
  VEC(Field) fields;
  Rule initial;
  VEC(Rule) rules;
  VEC(Condition) invariants;
  const Condition *goal; // or NULL
  uint8_t tags;          // of the sum type
  bool may_leave;        // some field may
};

// From the key to the end of the value.
static inline Span member_span(const Json *member) {
  return span_join(member->key_span, member->span);
}

// analyse.c. `json_spec_analyse` fills in what the text does not say outright.
void json_spec_analyse(JsonSpec *spec);
bool json_spec_bounds(const JsonSpec *spec, const char *integer);
// mistakes.c. With `may_be_remark`, a key such as "description" is only for people.
bool json_spec_loses_by_repeat(const Json *earlier, const Json *later, bool may_be_remark);
// Whether there is a "forbid" or a "require" anywhere inside.
bool json_spec_holds_condition(const Json *json);
// Reports a test's "true" for true, its 1 for "1", a "Done" that is set where "done" is tested,
// and their like.
void json_spec_check_spelling(JsonSpec *spec);
// names.c
void json_spec_choose_identifiers(JsonSpec *spec);

// expressions.c. The flags' expressions are lowered by the Quint front end, against the converted
// module, and are then copied into the machine's own model.
typedef struct {
  Model *model;
  Table calls; // the model's CALL for each interned identifier
  Table definitions;
} Importer;

const Model *json_spec_lower_expressions(const JsonSpec *spec, const Selection *selection);
Entry json_spec_import(Importer *importer, Entry entry);
