// The reachable states as a graph, labelled with the atoms that hold. A state may also stutter.
#pragma once

#include "value/value.h"

// A label is an interned tuple of raw words, with a bit for each atom.
typedef struct {
  Values *values;
  uint32_t initial_count; // states are numbered breadth first
  Words state_labels;     // NO_VALUE for a state that is left out, and has no edges
  Words first_edge;       // by state, and one more
  Words targets, edge_labels;
  bool never_stutters;
} Behaviours;

#define STUTTER UINT32_MAX // in place of an edge

static inline bool label_has(const Values *values, Value label, uint32_t atom) {
  const Object *bits = label ? object_of(values, label) : NULL;
  return bits && bits->items[atom / 32] >> atom % 32 & 1;
}

static inline Value edge_label(const Behaviours *graph, uint32_t edge) {
  return edge == STUTTER ? NO_VALUE : graph->edge_labels.items[edge];
}
