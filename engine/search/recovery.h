// Runs a search's slices, and decides what a fault in one means: a run-time error of the spec, a
// limit that ends the search, or a layout that must change.
#pragma once

#include "trace/engine.h"

// The `run` of an engine that is a Search.
bool search_run(Engine *engine, double until);
