// The core model that every front end lowers to and every engine reads.
//
// It is first-order and flat: modules, instances, polymorphism and operator arguments are gone.
// Lambdas appear only as operands of the operators that say so. No function calls itself: recursion
// is an operator (expr.h).
#pragma once

#include "base/source.h"
#include "model/expr.h"
#include "model/selection.h"

// What a hidden variable holds. `init` and `step` assign it last, and no other action does.
typedef enum {
  HOLDS_OTHER,
  HOLDS_LEVEL,   // the number of states in the run so far
  HOLDS_VIEW,    // what the user tells states apart by
  HOLDS_LEFT_OUT // whether the step here passed a bound; one of `state_bounds` denies it
} Holding;

typedef struct {
  const char *name, *doc;
  const Type *type;
  Span span;
  const char *short_name; // the shortest tail of `name` that is unambiguous, for people
  const char *spelling;   // in the main module, or NULL if that cannot name it
  bool is_outside_view;   // states that differ only in such variables count as one
  bool is_hidden;         // the front end's own, which users are not shown; these come last
  Holding holds;
} Variable;

// The `index` of a subscripted operator whose operands have its subscript in them. MUST_CHANGE and
// OR_KEEP then have a test of a step, which reads the next state through PENDING. A fairness
// condition has a test of whether a step is enabled, and then such a test of whether it is taken.
enum { STEP_SPELT_OUT = 1 };

// A function of no parameters, under the name that results use for it.
typedef struct {
  const char *name;
  const Function *function;
  Span span;
  bool selected; // by the user; false for an observation that is only reported
} Entry;

typedef VEC(Entry) Entries;

// What a finite run can break of a temporal property. Each part is a predicate, or NULL.
typedef struct {
  const char *name; // an entry of `temporal` with the same name has the rest of the property
  Span span;
  const Function *initially, *always;
  const Function *each_step; // reads the next state through PENDING
  Entry bad_step;            // whether some step from a state breaks that; see model/derived.h
} Safety;

// A limit that the model's integers are to stay within, above and below zero.
typedef struct {
  const char *digits; // in decimal; NULL if there is no such limit
  // False of a state that a step has taken past it. This is also the model's first constraint, so
  // no such state gives a proof. NULL if no step can pass it.
  const Function *holds;
  Strings variables; // the short names of those that `holds` tests
} IntegerBound;

typedef struct {
  Arena *arena;
  Sources *sources;
  TypeTable types;
  const char *name;
  VEC(Variable) variables;
  VEC(Function *) functions;
  VEC(const Definition *) definitions;
  Entry init, step;
  Entries invariants, observations, constraints, assumptions, constants;
  Entries temporal, goals, tests;
  VEC(Safety) safety;
  // These cut a search short as `constraints` do, but a state that they leave out is still checked,
  // as is the step to it, and is not counted.
  Entries state_bounds;
  Entries postconditions; // of a search
  Entry alias;            // a record to show in place of each state of a trace; or has no function
  Entry permutations;     // a constant set of them, said to keep the spec as it is; likewise
  bool has_no_behaviour;  // only assumptions: `init` and `step` are false
  bool checks_deadlock;   // unless the user says otherwise
  Entries symmetries;     // constant sets whose members are said to be interchangeable
  const Entry *inductive; // one of the invariants, which is to be proved by induction; or NULL
  Entry expression;       // to evaluate, or to project states onto
  Table constructors;     // how the main module spells the variant with each interned tag; "" if
                          // ambiguous
  uint32_t node_count;
  SetOrder order;
  Strings strings; // that the spec has outside its properties, beyond those of `init` and `step`
  const struct Notation *notation;
  IntegerBound bound;
  // By action definition and variable: the text that the action assigns, where it may not be how
  // the value prints, as with `1.0`; else "". Only a flat model has any.
  Table literals;
  // Each variable holds a scalar. The step is an ANY with a CALL for each rule, whose body is an
  // ALL of guards and then one ASSIGN for each variable. Names and strings may be any text, with
  // U+0000 and lone surrogates encoded as base/json_reader.h says; a CALL's `text` is an
  // identifier.
  bool is_flat;
  // Types may be TYPE_ANY, and a collection may hold values of several kinds. Every function has
  // one form: a list if its domain is empty or 1..n, a record if that has only strings, and else a
  // map. There are no tuples, and a variant is a model value, with no payload.
  bool is_untyped;
  Strings ranks; // in the order in which RANKED and FIND take strings and model values
  // Places after the variables' that an action under ENABLED may assign and read.
  uint32_t spare_places;
  // An expression that a search may evaluate, and that uses the runtime's registers; or NULL.
  const Expr *effect;
  struct Outside *outside; // what its natives see of the world, if it has any (eval/outside.h)
} Model;

#define NO_HOLDER UINT32_MAX
// The hidden variable that holds this, or NO_HOLDER.
static inline uint32_t model_holder(const Model *model, Holding holding) {
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (model->variables.items[i].holds == holding) return i;
  }
  return NO_HOLDER;
}

// Completes `node` with its flags and depth, and copies it and its operands into the model.
// `inherited` are flags that no operand shows, such as those of a local's value.
Expr *model_node(Model *model, Expr node, uint8_t inherited);
Function *model_function(Model *model);

// Whether a FOLD, FOLDL or FOLDR starts from the end of its collection.
static inline bool fold_goes_backwards(const Model *model, const Expr *fold) {
  return fold->op == OP_FOLDR || (fold->op == OP_FOLD && model->order == ORDER_GREATEST);
}
// The innermost expression, looking through calls, that is to blame for `flag`.
const Expr *expr_blame(const Expr *expr, uint8_t flag);
