// Settles temporal properties and goals on the labelled graph.
#pragma once

#include "search/evidence.h"
#include "temporal/behaviours.h"

// A goal's counterexample is left as a finding, whose level becomes the current one.
void liveness_check(Evidence *evidence, const Behaviours *graph);
