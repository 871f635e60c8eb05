// Follows values from the state through an evaluation, to tell which parts of the state it read,
// and which it wrote from where.
#pragma once

#include "trace/trace.h"

typedef struct {
  Value path;
  Value from; // the path that the value was copied from, or NO_VALUE
  Span span;
} Write;

typedef struct {
  Words reads; // paths (path.h)
  VEC(Write) writes;
} Accesses;

typedef struct Flow Flow;

Flow *flow_new(Plain *plain);
// Starts observing the plain evaluator, or if it is already, forgets what it has seen so far.
void flow_begin(Flow *flow);
Accesses flow_accesses(Flow *flow);
void flow_end(Flow *flow);
// The part of the state that the expression's latest value was, or NO_VALUE.
Value flow_path(const Flow *flow, const Expr *expr);
// Takes the step again, from `before`, which is NULL for an initial state.
Accesses flow_of_step(Flow *flow, const Value *before, const Step *step);
