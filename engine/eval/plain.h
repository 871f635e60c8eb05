// The plain evaluator: a direct walk over the model, which remembers nothing but constants.
//
// It defines what a model means. It replays every counterexample, audits every proof, and is the
// oracle that the fast evaluator is tested against.
#pragma once

#include "eval/order.h"
#include "eval/recursion.h"
#include "eval/written_order.h"
#include "value/sample.h"

// Where a function's locals start among the evaluator's cells.
typedef uint32_t Frame;

typedef struct {
  Value value;
  Value next_value;    // under `next`
  const Expr *lazy;    // a let's value, which is evaluated on first use
  uint64_t version;    // of the orders that the value depends on
  const Value *state;  // that it was first used in
  uint64_t assignings; // one more than the evaluator's, if the value depends on pending ones
} Cell;

// Something that an action did on the way to the current successor: entering a named operator
// (a CALL or an APPLY), a PICK, a branch of an ANY, or an ALL that joins several actions.
typedef struct {
  const Expr *expr;
  uint32_t parent;     // the choice that it lies within, or NO_CHOICE
  uint32_t cells;      // its arguments, or the picked value
  const Local *locals; // likewise
  uint32_t taken;      // the branch, or the picked value
} Choice;

#define NO_CHOICE UINT32_MAX

// Locals that have been set aside for a RECUR.
typedef struct {
  const FixPlan *plan;
  Frame frame;
  uint32_t copy; // the first of the cells that keep them
} Aside;

typedef struct Plain Plain;

// How a caller takes part in running an action. Only `successor` is required.
typedef struct {
  void *data;
  // `plain->choices` says how the state came about. Returns whether to stop.
  bool (*successor)(void *data, const Value *state);
  // The action cannot go on, because `guard` is false or is a PICK from an empty set.
  void (*blocked)(void *data, const Expr *guard, Frame frame);
  // Pushes onto the values' stack what to try from a set that is too large to list.
  void (*guess)(void *data, const Local *picked);
  // Whether to try this branch of an ANY.
  bool (*opens)(void *data, const Expr *any, const Expr *branch);
  // Whether to pass over this guard or assignment, as if it were not there.
  bool (*skips)(void *data, const Expr *expr);
  // The only value to try for this PICK, or NO_VALUE for all.
  Value (*pinned)(void *data, const Expr *pick, const Local *picked);
  // Successors that differ from this state are abandoned early. NO_VALUE in it matches any value.
  const Value *target;
  // If set, the only way to go: for each ANY and PICK, its id and then what is `taken`.
  const Words *trail;
  // If set, choices are tried in random order, and of a large set only a few.
  Random *random;
  bool allows_unassigned; // such variables are NO_VALUE in a successor
} ActionHooks;

// Follows evaluation without changing it.
typedef struct {
  void *data;
  // `expr` has just given `value`; for an ASSIGN, that is the value assigned.
  void (*evaluated)(void *data, const Expr *expr, Frame frame, Value value);
  // `cell` now holds the value of `source` or, given a `key`, its part at that key.
  void (*bound)(void *data, uint32_t cell, const Expr *source, Value key);
} Observer;

struct Plain {
  Runtime *rt;
  Values *values;
  const Value *state;      // NULL before the first
  const Value *next_state; // while a step of a behaviour is being judged
  bool in_next;            // `state` is that next state

  Cell *constants;         // by function, and then by whether other orders were tried
  WordTable *constants_at; // by constant function of one parameter, and its argument
  VEC(Cell) cells;
  VEC(Choice) choices;
  VEC(Aside) asides;
  CallStack calls;
  const ActionHooks *hooks; // NULL unless an action is running
  const Observer *observer;
  uint32_t next;       // the cells of the successor's variables, and then of the spare places
  uint64_t assignings; // counts the changes to those
  Value *successor;
  Orders *orders;
  bool tries_orders;
  WrittenOrder *written; // NULL unless the model's order is that one, and can matter
  Text *debug;           // receives the lines of `q::debug`, if set
};

Plain *plain_new(Runtime *rt);
// Like `context_try`, and leaves the evaluator fit for use after a fault.
bool plain_try(Plain *plain, void (*work)(void *data), void *data);
// Likewise for work that can be done without. It returns false after `ticks` of the work clock or
// a fault of the spec's, and passes any other fault on.
bool plain_try_within(Plain *plain, uint64_t ticks, void (*work)(void *data), void *data);

// The value of a function of no parameters, in `state`.
Value plain_value(Plain *plain, const Function *function, const Value *state);
// Likewise, but returns NO_VALUE, with the context's fault set, where that has none.
Value plain_try_value(Plain *plain, const Function *function, const Value *state);
// Finds the action's successors of `state`, or with NULL its initial states, in a fixed order.
void plain_successors(Plain *plain, const Entry *action, const Value *state,
                      const ActionHooks *hooks);
// Whether `expr` leaves an order open, while none has yet been found to matter.
bool plain_seeks_order(const Plain *plain, const Expr *expr);
// Gives what `evaluate` gives with the least member first. If another order gives something else,
// that becomes one of the runtime's doubts.
Value plain_in_every_order(Plain *plain, Value (*evaluate)(void *data), void *data);
// Likewise for `plain_value`.
Value plain_value_in_every_order(Plain *plain, const Function *function, const Value *state);

// For walkers that take an expression apart themselves:

Value plain_eval(Plain *plain, const Expr *expr, Frame frame);
// Frames are released by setting `cells.count` back.
Frame plain_frame(Plain *plain, uint32_t size);
void plain_bind(Plain *plain, uint32_t cell, Value value, const Expr *source, Value key);
// For a CALL, APPLY, LET, IF or MATCH: makes its bindings, updates `frame`, and returns the
// expression that gives its value. For any other, NULL.
const Expr *plain_descend(Plain *plain, const Expr *expr, Frame *frame);
// Like `plain_successors`, for an action that has these locals in `frame`, from `plain->state`.
void plain_run(Plain *plain, const Entry *owner, const Expr *action, Frame frame,
               const Local *locals, const ActionHooks *hooks);
// Adds the current choices to `trail`, in the form that ActionHooks takes.
void plain_trail(const Plain *plain, Words *trail);
// Whether the action has a successor.
bool plain_enabled(Plain *plain, const Expr *action, Frame frame);

// Shared by the evaluator's files:

// `plain_try`, as a callback.
bool plain_attempt(void *plain, void (*work)(void *data), void *data);
// The value of a FIX or a RECUR, and of a DEFER.
Value plain_recursion(Plain *plain, const Expr *call, Frame frame);
Value plain_defer(Plain *plain, const Expr *defer, Frame frame);
// For a FIX or a RECUR that is an action: sets its caller's locals aside, makes its bindings, and
// returns the body of its lambda.
const Expr *plain_enter_recursion(Plain *plain, const Expr *call, Frame frame);
void plain_set_aside(Plain *plain, const FixPlan *plan, Frame frame);
// Gives the locals the values that they had then.
void plain_recall(Plain *plain, Aside aside);
// Recalls and ends all but the first so many asides.
void plain_put_back(Plain *plain, uint32_t asides);
