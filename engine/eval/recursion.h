// What both evaluators need for FIX and RECUR (model/expr.h).
//
// A RECUR sets aside the locals that its lambda binds, applies the lambda, and puts them back. Both
// evaluators charge it the same nesting, so they meet the limit at the same call.
#pragma once

#include "eval/runtime.h"

typedef struct {
  const Expr *fix;
  uint32_t first, count; // locals, among which are all that its lambda binds
  uint32_t nesting;      // of evaluation, from the lambda's body to its deepest RECUR
} FixPlan;

// For a FIX, or for a RECUR whose FIX has been asked about.
const FixPlan *recursion_of(Runtime *rt, const Expr *expr);
// `nesting`, once the RECUR has begun; or FAULT_TOO_LARGE.
uint32_t recursion_deepen(Runtime *rt, const FixPlan *recursion, const Expr *recur,
                          uint32_t nesting);

// What the FIX_REMEMBERS in progress have found. It is zeroed at first.
typedef struct {
  const FixPlan *recursion;
  WordTable results;
} Remembered;

typedef VEC(Remembered) Memories;

void memories_open(Context *cx, Memories *memories, const FixPlan *recursion);
// Closes all but the first `count`.
void memories_close(Context *cx, Memories *memories, uint32_t count);
// The results of the latest FIX of this recursion. Good until the next one opens.
WordTable *memories_of(const Memories *memories, const FixPlan *recursion);
// What the arguments on the stack from `base` up are remembered under. They are no handles.
Value memories_key(Values *values, uint32_t base);
