// What both evaluators need for FIX and RECUR (model/expr.h).
//
// A RECUR sets aside the locals that its lambda binds, applies the lambda, and puts them back.
//
// A browser's stack holds only a few hundred such calls. So past a certain nesting, one call takes
// charge of those below it, and their results are remembered. A call that lies too far below is
// *deferred*: evaluation unwinds to the call in charge, which makes the deferred one first and then
// tries again. That is not done in a model whose expressions have an effect.
#pragma once

#include "eval/runtime.h"

typedef struct {
  const Expr *fix;
  Words locals;     // that its lambda binds
  uint32_t nesting; // of evaluation, from the lambda's body to its deepest RECUR
} FixPlan;

// For a FIX, or for a RECUR whose FIX has been asked about.
const FixPlan *fix_plan(Runtime *rt, const Expr *expr);

// One evaluation of a FIX that remembers results.
typedef struct {
  const FixPlan *plan;
  WordTable results;
  uint32_t charge;         // the nesting of the call in charge, or 0
  Value deferred;          // its key, while evaluation unwinds
  uint32_t deferred_calls; // that were in progress
} Activation;

// Both evaluators count alike, and so meet a limit at the same call.
typedef struct {
  uint32_t nesting, calls;
} CallDepth;

// An evaluator's recursive calls in progress. It starts zeroed.
typedef struct {
  CallDepth depth;
  VEC(Activation) activations;
} CallStack;

// How an evaluator applies a lambda.
typedef struct {
  // Pops the arguments, and leaves the lambda's locals as they were.
  Value (*apply)(void *data);
  void *data;
  // Like `context_try`, and leaves the evaluator and its CallStack fit for use after a fault.
  bool (*attempt)(void *evaluator, void (*work)(void *data), void *data);
  void *evaluator;
} Applier;

enum { DIRECT_NESTING = 800 };

// Whether the evaluator is simply to call `recursion_deepen`, apply the lambda, and set the depth
// back.
static inline bool recursion_is_direct(const Runtime *rt, const CallStack *stack,
                                       const FixPlan *plan) {
  return plan->fix->index != FIX_REMEMBERS &&
         (stack->depth.nesting < DIRECT_NESTING || rt->model->effect);
}

// Counts a FIX or a RECUR, or raises FAULT_TOO_LARGE.
void recursion_deepen(Runtime *rt, CallStack *stack, const FixPlan *plan, const Expr *call);
// The value of a call that is not direct. Pops its arguments, which are no handles.
Value recursion_call(Runtime *rt, CallStack *stack, const FixPlan *plan, const Expr *call,
                     const Applier *applier);
// Ends all but the first `count` activations.
void recursion_unwind(Context *cx, CallStack *stack, uint32_t count);
