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
} ActionCall;

typedef struct {
  const Value *state;
  bool is_initial;
  const char *label; // the action that best names the step
  Span span;
  NamedValues args, picks;
  VEC(ActionCall) calls;
  Words trail; // its choices, for taking it again (ActionHooks)
} Step;

typedef VEC(Step) Trace;

// Describes the successor, or the blocked attempt, that `plain->choices` have led to.
Step step_describe(Plain *plain, const Entry *action, const Value *state);
