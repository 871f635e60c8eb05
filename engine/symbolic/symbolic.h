// The symbolic engine: bounded search and induction, by questions to an SMT solver.
#pragma once

#include "trace/engine.h"

EngineStart symbolic_start;
