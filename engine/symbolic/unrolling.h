// Steps one after another, and the execution that a solution makes of them.
#pragma once

#include "symbolic/encoder.h"
#include "trace/trace.h"

typedef struct {
  Encoder *encoder;
  VEC(Transition) steps; // each leads to the state of its index
  bool starts_anywhere;  // the first is not `init`
  Words quantified;      // terms that a replay reads, and that only the solver can give a value
} Unrolling;

// Encodes steps until there is one with this index.
const Transition *unrolling_step(Unrolling *unrolling, uint32_t index);

// The plain evaluator takes the steps up to `last` with the solution's choices. It is an internal
// error if that does not give the solution's states.
Trace unrolling_replay(const Unrolling *unrolling, Solution *solution, uint32_t last);
// Likewise takes the step after the trace, which must fail, and leaves the fault in the context.
void unrolling_replay_failure(const Unrolling *unrolling, Solution *solution, Trace trace);
_Noreturn void unrolling_disagree(const Encoder *encoder, const Entry *entry);

// Where it holds, with no error.
static inline Smt truth_holds(Smts *smts, Truth truth) {
  return smt_and(smts, truth.holds, smt_not(truth.fails));
}
