// After a finished search, turns the stored states into a graph labelled with the atoms of the
// temporal properties.
#pragma once

#include "search/levels.h"
#include "temporal/behaviours.h"

typedef struct {
  Levels *levels;
  Behaviours graph;
  uint32_t *atom_probes;
  bool *by_action; // by atom: whether its probe is its action
  StateId cursor;
  StateId plain_state; // is left to the plain evaluator, after a fault in it
  Words gathered;      // an action's successors, each after its width
} Labelling;

// Adds the atoms to the levels' probes.
Labelling labelling_new(Levels *levels);
void labelling_begin(Labelling *labelling);
// Returns whether every state has its labels.
bool labelling_run(Labelling *labelling);
