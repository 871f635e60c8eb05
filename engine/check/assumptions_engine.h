// The check of a model that has no behaviour, and so only assumptions.
#pragma once

#include "trace/engine.h"

// The assumptions have been judged already.
EngineStart assumptions_engine_start;
