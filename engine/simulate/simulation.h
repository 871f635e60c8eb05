// Random simulation. It can refute, and can reach observations, but never proves an invariant.
#pragma once

#include "trace/engine.h"

EngineStart simulation_start;
