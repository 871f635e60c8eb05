// What the parts of the TLA+ export share.
//
// Lists are sequences, maps are functions, and a variant is `[tag |-> "Some", Some |-> payload]`,
// so that TLC never compares payloads of two types. Where no variant of a type has a payload, each
// is just its tag.
#pragma once

#include "export/doc.h"
#include "export/export.h"
#include "export/names.h"
#include "export/remarks.h"

// Operators that the module defines if it needs them (tla_library.c). Each may use earlier ones.
typedef enum {
  HELPER_EVALUATED,
  HELPER_STRICT,
  HELPER_BIND,
  HELPER_EAGERLY,
  HELPER_EXISTS,
  HELPER_FORALL,
  HELPER_QUOTIENT,
  HELPER_REMAINDER,
  HELPER_ONLY_ELEMENT,
  HELPER_LISTS_UP_TO,
  HELPER_MAPS_INTO,
  HELPER_MAPS,
  HELPER_MAP_SET,
  HELPER_MAP_SET_BY,
  HELPER_MAP_OF,
  HELPER_SET_TO_MAP,
  HELPER_REPLACE_AT,
  HELPER_SLICE,
  HELPER_RANGE,
  HELPER_FOLD_LEFT,
  HELPER_FOLD_RIGHT,
  HELPER_LEAST,
  HELPER_SORTED,
  HELPER_LIST_LESS,
  HELPER_SET_LESS,
  HELPER_MAP_LESS,
  HELPER_COUNT
} Helper;

// What the survey finds out about an expression.
typedef struct {
  bool may_fail;   // in Quint; narrower than EXPR_MAY_FAIL
  bool branches;   // as a guard, TLC would try each of its disjuncts
  bool multiplies; // and would do so for each member of a set, in every combination
  Value integer;   // the value of arithmetic on literals, or NO_VALUE
} Facts;

// A function of the model, as an operator of the module.
typedef struct {
  bool is_surveyed;
  uint32_t arity;
  const char *name, *spelling; // the user's own, and the main module's or NULL
  const Definition *definition;
  bool *local_may_fail;   // a let's value, or an argument of some call
  bool *is_forced;        // the locals that TLC is sure to evaluate
  bool *is_forced_within; // likewise, for the local operator in hand
  const Doc *written[2];  // its name in the module: for steps, and for the initial predicate
} Routine;

// The operator that is being written.
typedef struct {
  const Function *function;
  const Doc **locals;
  Strings in_scope;
  bool is_initial; // it assigns unprimed variables, and can read none
} Body;

typedef struct {
  Arena *arena;
  const Model *model;
  Plain *plain;
  Pool pool;

  Facts *facts;      // by expression
  Routine *routines; // by function
  VEC(Routine *) surveyed;
  Strings strings; // all that a state can hold
  Table known_strings;

  Names names;       // of the module
  Table local_names; // that some operator has bound
  Table promised;    // by the name that a routine wants: the one kept for it
  Table defined;     // by wanted name and text: the operator
  Names field_names; // of records
  Table fields;      // by the user's name
  Table orders;      // by type: its operator
  const Doc **variables;
  const Doc *all_variables;

  Body body;
  bool uses[HELPER_COUNT];
  Text order_text, text; // the definitions of orders, and the spec's own
  Strings notes;         // for the head of the module
} Tla;

#define DOC(t, level, pattern, ...)                                                                \
  doc_pattern((t)->arena, LEVEL_##level, pattern, (const Doc *[]){__VA_ARGS__})
#define WITHIN(t, level, doc) doc_within((t)->arena, LEVEL_##level, doc)

// tla_survey.c
void tla_survey(Tla *t, const Function *function, const char *name);
// Marks the locals that TLC evaluates whenever it evaluates `expr`.
void tla_mark_forced(const Tla *t, const Expr *expr, bool *is_forced);
bool tla_may_fail(const Tla *t, const Expr *expr);
// Whether it is a constant that TLC's integers cannot hold.
bool tla_is_wide(const Tla *t, const Expr *expr);

// tla_scope.c
// Keeps the users' names for the routines that have been surveyed.
void tla_promise_names(Tla *t);
const Doc *tla_claim(Tla *t, const char *wanted);
// The function's operator, which is defined first if need be.
const Doc *tla_operator(Tla *t, const Function *function, bool is_initial);
void tla_define(Tla *t, Text *out, const char *comment, const Doc *head, const Doc *body);
// TLA+ has no shadowing, so these give a name that nothing in scope has. It stays in scope until
// the `tla_expr` that is under way returns.
const Doc *tla_fresh(Tla *t, const char *wanted);
const Doc *tla_bind(Tla *t, uint32_t local);
// `body`, after the parameters that may fail and that it might not evaluate.
const Doc *tla_strictly(Tla *t, Docs parameters, const Expr *body, const Doc *written);
const char *tla_text(Tla *t, const Doc *doc);
const Doc *tla_string(Tla *t, const char *text);
const Doc *tla_field(Tla *t, const char *name);
const Doc *tla_list(Tla *t, const char *pattern, Docs items);
const Doc *tla_call(Tla *t, const Doc *name, Docs arguments);

// tla_expr.c
const Doc *tla_expr(Tla *t, const Expr *expr);
// For an expression that stands where TLC looks for successors.
const Doc *tla_action(Tla *t, const Expr *expr);
const Doc *tla_operand(Tla *t, const Expr *expr, uint32_t i, Level level);
Docs tla_operands(Tla *t, const Expr *expr);
const Doc *tla_lambda(Tla *t, const Expr *lambda);
// Refuses a set that is plainly too large to list.
void tla_require_listed(Tla *t, const Expr *set);

// tla_builtin.c
const Doc *tla_builtin(Tla *t, const Expr *expr);
const Doc *tla_integer(Tla *t, const Expr *expr);
bool tla_is_enumeration(const Type *type);
bool tla_has_payload(const Type *type, const char *tag);
const Doc *tla_payload_field(Tla *t, const char *tag);

// tla_order.c: an operator that says whether one value comes before another (`value_order`).
const Doc *tla_order(Tla *t, const Type *type);
// The same, or its reverse if the model takes the greatest member first.
const Doc *tla_taking_order(Tla *t, const Type *type);

// tla_temporal.c
const Doc *tla_temporal(Tla *t, const Expr *expr);
// Refuses a property of a form that TLC cannot check.
void tla_check_property(Tla *t, const Expr *property);

// tla_library.c
void tla_reserve_helpers(Tla *t);
// A call of the helper, with as many of `arguments` as it takes.
const Doc *tla_helper(Tla *t, Helper helper, const Doc *const *arguments);
#define HELP(t, helper, ...) tla_helper(t, HELPER_##helper, (const Doc *[]){__VA_ARGS__})
void tla_write_helpers(Tla *t, Text *out);
