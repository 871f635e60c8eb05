// Why a formula has its value: the way down from it to the facts that decide it, and a sentence.
#pragma once

#include "explain/flow.h"

// An operand of a leaf that depends on the state.
typedef struct {
  const Expr *expr;
  Value value;
  Value path; // or NO_VALUE
} Fact;

typedef struct Reason Reason;
struct Reason {
  const Expr *expr;
  bool value;
  // That of its text. A front end may give the parts that it makes up the text of the whole.
  bool text_value;
  NamedValues bindings; // that it fixes for `because`
  VEC(Reason *) because;

  VEC(Fact) facts;
  Value operands[2]; // of a comparison or a test of membership; a witness is the second
  Words reads;
};

typedef struct {
  const Reason *reason;
  const char *sentence;
} Why;

// For the value of a predicate in the last state of a trace.
Why why_predicate(Flow *flow, Plain *plain, const Entry *predicate, Trace trace);
// For the value of a test of a step, which reads the next state through PENDING, in its last step.
Why why_step(Flow *flow, Plain *plain, const Entry *test, Trace trace);
// For a guard that blocks an action in that state, from within `ActionHooks.blocked`, while
// `flow` observes.
Why why_blocked(Flow *flow, Plain *plain, const Expr *guard, Frame frame, Trace trace);

// `flow` is NULL while it is observing; a write that changed nothing then goes unseen.
const char *why_sentence(Flow *flow, Plain *plain, const Reason *reason, Trace trace);
