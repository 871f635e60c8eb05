// The sentences and facts that every format of report shares.
#pragma once

#include "trace/result.h"

const char *verdict_name(Verdict verdict);
// What cut the search or left the verdict open, and what to do about it; NULL if nothing did.
const char *incomplete_reason(const Model *model, const Result *result);
// Likewise for a command that has no Result.
const char *stops_reason(const Model *model, const Doubts *doubts, Stops stops);
// NULL for ORDER_OPEN.
const char *order_name(SetOrder order);
// The main module's constants that have a value.
NamedValues constant_values(Plain *plain);
