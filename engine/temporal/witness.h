// Evaluates formulas on one lasso, directly and with the plain evaluator. This shares nothing with
// the automaton, so it checks each counterexample, and it says in words what the lasso shows.
#pragma once

#include "temporal/formula.h"

// Returns NULL unless the formula holds on the behaviour that repeats `trace` from `loop` for ever.
// `needs_loop` is false when a finite part of the behaviour is enough, whatever follows it.
const char *witness_sentence(Plain *plain, const Temporal *temporal, uint32_t formula, Trace trace,
                             uint32_t loop, bool *needs_loop);

// Likewise, where the last state steps to `closing`, which is to behave as the one at `loop` does.
// With NULL it stutters.
const char *witness_of_round(Plain *plain, const Temporal *temporal, uint32_t formula, Trace trace,
                             uint32_t loop, const Value *closing, bool *needs_loop);

// What a solver says of the atoms, for those that the plain evaluator cannot list the choices of.
typedef struct {
  void *data;
  // Called with the evaluator's fault in the context.
  bool (*holds)(void *data, uint32_t atom, uint32_t position);
} AtomOracle;

const char *witness_sentence_with(const AtomOracle *oracle, Plain *plain, const Temporal *temporal,
                                  uint32_t formula, Trace trace, uint32_t loop, bool *needs_loop);
