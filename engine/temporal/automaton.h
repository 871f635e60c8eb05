// The automaton of a formula, built only for the labels that occur.
//
// A state is the set of formulas that must hold from here on. An `eventually` is in it only while
// it is being put off, so a run is accepted if none of them stays in it for ever.
#pragma once

#include "temporal/behaviours.h"
#include "temporal/formula.h"

typedef struct {
  Values *values;
  const Temporal *temporal;
  Span span;
  Words states; // each a set of formulas' indices
  WordTable ids, letters, moves;
} Automaton;

// The id of the state that has these formulas.
uint32_t automaton_state(Automaton *automaton, const uint32_t *formulas, uint32_t count);
// The ids of the states that can follow, as a set of small integers.
const Object *automaton_next(Automaton *automaton, uint32_t state, Value state_label,
                             Value edge_label);
// The state's `eventually`s, as a set.
Value automaton_promises(Automaton *automaton, uint32_t state);
void automaton_free(Automaton *automaton);
