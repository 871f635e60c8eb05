// What both evaluators share: a model, its values, and the meaning of its strict operators.
#pragma once

#include "model/model.h"
#include "value/notation.h"

// Things seen at an expression that do not stop a search, but that the user should know.
enum {
  NOTE_NEGATIVE_DIVISION = 1 << 0,
  NOTE_ORDER_SAMPLED = 1 << 1, // only some of its orders were tried
  NOTE_PREMISE_HELD = 1 << 2,  // the left side of the `implies` was true
  NOTE_CHOICE_OPEN = 1 << 3,   // a FIND had a second candidate, or a RANKED a second member
  // ... and one of them holds a model value. It is sought only where the model has a symmetry.
  NOTE_CHOICE_NAMES = 1 << 4,
};

// What keeps a search from being a proof, however far it gets.
typedef struct {
  const Entry *assumption; // that is false, or has no value
  const Expr *order;       // a FOLD or a CHOOSE that a state or a property depends on
  bool is_order_unsure;    // that could be neither shown nor ruled out
  const Expr *effect;      // a random draw, or a use of a register
} Doubts;

// Of a search that has ended, for its postconditions.
typedef struct {
  bool is_known;
  uint64_t generated, distinct, initial, queued;
  uint64_t diameter; // in states
  uint64_t runs;     // of a simulation
} Statistics;

typedef struct {
  Context *cx;
  const Model *model;
  Values values;
  const Values *origin; // of the model's own values, if those are another thread's
  Value *attributes;    // by expression
  uint8_t *notes;       // by expression
  uint32_t capacity;    // of those two
  VEC(const Expr *) noted;
  struct Ranking *ranking; // made on first use
  Table fix_plans;         // by FIX and by RECUR (recursion.h)
  Doubts doubts;
  Statistics statistics;
  // What is being evaluated lies past the member that decided a result, so it is to have no effect.
  bool is_looking_ahead;
  Value registers; // all that evaluation has changed, in a model that has an `effect`
  // The fast evaluator has not ruled out that an order matters, and leaves that to the plain one.
  bool order_may_show;
} Runtime;

Runtime *runtime_new(const Model *model);
// Makes room for the expressions that have been added to the model since.
void runtime_grow(Runtime *rt);
// A literal's value, a variant's or a match case's tag, or a record's set of field names.
Value runtime_attribute(Runtime *rt, const Expr *expr);
void runtime_note(Runtime *rt, const Expr *expr, uint8_t note);
// Warns of a problem that lists one string, or none.
void runtime_warn(const Runtime *rt, const char *code, Span span, Problem problem,
                  const char *string);

// Applies a strict operator to the operands on the stack from `base` up, and pops them.
Value builtin_apply(Runtime *rt, const Expr *expr, uint32_t base);
// The index of `key` among `keys`, or a run-time error.
uint32_t builtin_key_index(Values *values, Value keys, Value key);
// `index` as a position in a list of this length, or a run-time error.
uint32_t builtin_list_index(Values *values, uint32_t length, Value index);
// Raises the fault of an operator that has no value in a search: OP_UNSET, OP_GENERATE, a
// temporal one, or an OP_PENDING whose place is empty.
_Noreturn void builtin_refuse(Runtime *rt, const Expr *expr);
