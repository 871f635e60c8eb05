// A second search, for a spec whose choices were left open and in which the first found nothing.
// Each choice then takes its greatest candidate. What it finds denies the first search a proof.
#pragma once

#include "trace/engine.h"

bool other_order_is_due(const Runtime *rt, const Result *first);
// The engine's result is `first`, with its `other_order`.
Engine *other_order_start(Plain *plain, const EngineOptions *options, Result *first);
