// What reports say of the part of a property that a finite trace breaks.
#pragma once

#include "explain/why.h"
#include "trace/result.h"

// The predicate that is false of the last state or step of the property's trace, for explaining
// why. It has no function if there is none, or if evaluating it again might give something else.
Entry explained_predicate(const Model *model, const Property *property);
Why why_broken(Flow *flow, Plain *plain, const Entry *predicate, const Property *property);
// For a property whose `broken` is set.
const char *broken_part_sentence(Plain *plain, const Property *property);
const char *broken_part_name(SafetyPart part);
