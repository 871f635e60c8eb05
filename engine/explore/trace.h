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

typedef struct {
  const Value *state;
  bool is_initial;
  bool is_assumed;   // it starts the trace, but no action led to it
  const char *label; // the action that best names the step
  Span span;
  NamedValues args, picks;
  VEC(ActionCall) calls;
  Words trail; // its choices, for taking it again (ActionHooks)
} Step;

typedef VEC(Step) Trace;

static inline const Value *last_state(Trace trace) {
  return trace.count > 0 ? trace.items[trace.count - 1].state : NULL;
}

// Two rules of a JSON spec may share a label.
static inline bool steps_share_action(const Step *a, const Step *b) {
  return a->label == b->label && a->span.start == b->span.start;
}

// Describes the successor, or the blocked attempt, that `plain->choices` have led to.
Step step_describe(Plain *plain, const Entry *action, const Value *state);
// As in `send(2, "hello")`.
void step_print_call(const Values *values, Text *out, const Step *step);
