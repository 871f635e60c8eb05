// Executions, with each step named by the action that the plain evaluator finds for it.
#pragma once

#include "eval/plain.h"

typedef struct {
  const char *name;
  const Type *type;
  Value value;
} NamedValue;

typedef VEC(NamedValue) NamedValues;

typedef struct {
  const Definition *definition;
  NamedValues args;
  const Expr *expr;
} ActionCall;

// An action in a test, with all that is needed to take it again.
typedef struct TestAction TestAction;
struct TestAction {
  const Entry *test;
  const Expr *expr;
  const Local *locals;
  const Cell *cells; // of its frame, before it ran
  uint32_t cell_count;
  Words trail;
  const TestAction *earlier; // in the same step, or NULL
};

typedef struct {
  const Value *state;
  bool is_initial;
  bool is_assumed;   // it starts the trace, but no action led to it
  const char *label; // the action that best names the step
  const char *taken; // as Quint names it: the first entered since the last `any`; or NULL
  Span span;
  NamedValues args, picks;
  VEC(ActionCall) calls;
  Words trail;                   // its choices, for taking it again (ActionHooks)
  const TestAction *test_action; // in a test, the last of those that made it
  Value alias;                   // a record to show in place of the state, or NO_VALUE
} Step;

typedef VEC(Step) Trace;

static inline const Value *last_state(Trace trace) {
  return trace.count > 0 ? trace.items[trace.count - 1].state : NULL;
}

// Two rules of a JSON spec may share a label.
static inline bool steps_share_action(const Step *a, const Step *b) {
  return a->label == b->label && a->span.start == b->span.start;
}

// The one of `plain->choices` that gives the step its label, or NO_CHOICE.
uint32_t step_naming_choice(const Plain *plain);
// Describes the successor, or the blocked attempt, that `plain->choices` have led to.
Step step_describe(Plain *plain, const Entry *action, const Value *state);
// As in `send(2, "hello")`.
void step_print_call(const Values *values, Text *out, const Step *step);
// False only if a step has taken the state past the model's bound on integers.
bool state_is_within_bound(Plain *plain, const Value *state);
