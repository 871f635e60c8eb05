// The outline's list of a module's state predicates, with what an editor needs to choose among
// them.
#pragma once

#include "base/json_writer.h"
#include "front/quint/ast.h"

// Needs an analysis that found no error.
void predicates_write(Spec *spec, JsonWriter *json, const Module *main);
