// Chooses a small set of traces that together take every action of a graph, or every transition.
#pragma once

#include "search/cover_graph.h"

typedef struct CoverWalk CoverWalk;

// The graph must be finished.
CoverWalk *cover_walk_new(const CoverGraph *graph, bool takes_every_edge);
// The next trace, which the plain evaluator has taken again step by step; empty once none is
// needed.
Trace cover_walk_next(CoverWalk *walk);
// Whether a trace so far enters this action.
bool cover_walk_has_taken(const CoverWalk *walk, const Definition *action);
