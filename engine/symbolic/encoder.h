// Evaluates the model on symbolic values, operator for operator as the plain evaluator does.
//
// Run-time errors are encoded too, as the condition under which one occurs. So is the order of
// evaluation that decides whether they occur.
#pragma once

#include "eval/plain.h"
#include "symbolic/sym.h"

// By variable; NULL before the first state.
typedef const Sym *const *SymState;

// A local. A let has two values, in this state and under `next`, each encoded on first use.
typedef struct {
  const Sym *value[2];
  Smt failure[2];
  const Expr *lazy;
} SymCell;

// What an ANY or a PICK takes, in the executions that come to it.
typedef struct {
  const Expr *expr;
  Smt is_met;
  const Sym *picked; // NULL for an ANY
  uint32_t branch;
} Decision;

typedef VEC(Decision) Decisions;

// Where a function's locals are.
typedef struct {
  uint32_t first;
  const Local *locals;
} SymFrame;

// Operators at which a failure is made up, to learn where they are met: a division with a negative
// operand, or an `implies` with a true premise.
typedef struct {
  const Expr *expr; // and all others at its place; NULL for every division, or for nothing
  bool is_division;
} Watch;

typedef struct {
  Syms *syms;
  Plain *plain;
  const Model *model;
  SymState state, next_state;
  bool in_next;
  VEC(SymCell) cells;
  VEC(const void *) key;
  Table calls;              // by function and `call_key`: its SymCell
  uint32_t outer_variables; // how many variables there were when quantifying began

  // `calls` must be emptied when `takes_any_order` or `watch` changes.
  const Expr *open_order; // the first `fold` or `chooseSome` that has had a choice
  bool takes_any_order;   // the solver makes those choices
  Table shuffled, chosen; // by set: what it has been given to choose from
  Watch watch;
  Smt *fired; // if set, by definition: where an action of that name has been taken
} Encoder;

// A Boolean, which means nothing where it `fails`.
typedef struct {
  Smt holds, fails;
} Truth;

// All the ways to take an action from one state. The solver's choices select one.
typedef struct {
  Truth enabled;
  SymState state; // that it leads to
  Decisions decisions;
} Transition;

// encoder.c
Encoder *encoder_new(Plain *plain, bool splits_cases);
// Like `context_try`, and leaves the encoder fit for use after a fault.
bool encoder_try(Encoder *e, void (*work)(void *data), void *data);
// Starts on a function of no parameters. `next` is NULL unless it speaks of a step.
SymFrame encoder_begin(Encoder *e, const Function *function, SymState state, SymState next);
Truth encode_predicate(Encoder *e, const Function *function, SymState state, SymState next);
const Sym *encode(Encoder *e, const Expr *expr, SymFrame frame);
// For an expression that is evaluated only where `guard` holds.
const Sym *encode_under(Encoder *e, Smt guard, const Expr *expr, SymFrame frame);
SymFrame encoder_frame(Encoder *e, const Function *function);
void encoder_bind(Encoder *e, SymFrame frame, uint32_t local, const Sym *value);
// For a CALL, APPLY or LET that is evaluated where `guard` holds: makes its bindings, updates
// `frame`, and returns the expression that gives its value.
const Expr *encoder_descend(Encoder *e, Smt guard, const Expr *expr, SymFrame *frame);
// For operand `arm` of an IF or a MATCH on `subject`: binds its payload, and says where it is
// taken.
const Expr *encoder_enter_arm(Encoder *e, const Expr *expr, const Sym *subject, uint32_t arm,
                              SymFrame frame, Smt *is_taken);
// Some value of the type, to go on with where there is none.
const Sym *encoder_placeholder(Encoder *e, const Type *type);

// encode_loop.c: the operators that take a lambda.
const Sym *encode_loop(Encoder *e, const Expr *expr, SymFrame frame);

// encode_order.c. Pushes the members of a fold's set in the order in which it takes them.
void encode_fold_order(Encoder *e, const Expr *fold, const Sym *set);
// `usual` is the member that the model's order takes.
const Sym *encode_choice(Encoder *e, const Expr *choose, const Sym *set, const Sym *usual);
// The value of a function of no parameters that reads no state, or NULL if it has none. Returns
// false if it depends on an order that the solver is to choose.
bool encode_constant(Encoder *e, const Function *function, const Sym **value);

// encode_builtin.c: the strict ones. Returns NULL if it certainly fails.
const Sym *encode_builtin(Encoder *e, const Expr *expr, SymFrame frame);

// encode_action.c
Transition encode_transition(Encoder *e, const Entry *action, SymState state);
// For ENABLED, or a PICK that is used as a condition.
Smt encode_possibility(Encoder *e, const Expr *expr, SymFrame frame);
// Whether the action has any successor of the state.
Truth encode_enabled(Encoder *e, const Entry *action, SymState state);
// Whether it has one with another value of `subscript`, or with NULL of any variable.
Truth encode_can_change(Encoder *e, const Entry *action, const Function *subscript, SymState state);
Smt encode_same_state(Encoder *e, SymState a, SymState b);

static inline bool is_watched(const Encoder *e, const Expr *expr) {
  if (e->watch.is_division != is_division(expr)) return false;
  return e->watch.expr ? spans_equal(e->watch.expr->span, expr->span) : e->watch.is_division;
}
