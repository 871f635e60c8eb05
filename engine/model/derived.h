// Functions that are put together from a model's own, so that every evaluator can run them.
#pragma once

#include "model/model.h"

// Gives a model with no `init` one that is false, and each Safety its `bad_step`.
void model_derive(Model *model);
// The action that takes those steps on which `test`, which reads PENDING, has the wanted value.
const Function *model_steps_where(Model *model, const Function *test, bool wanted);
