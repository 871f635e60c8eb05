// What a user should know beside a verdict. Warnings go to the model's sources.
#pragma once

#include "explore/result.h"

void warn_of_assumptions(Plain *plain);
// Of negative division, and folds that were seen to depend on their order.
void warn_of_notes(Runtime *rt);
// Of what makes a finished search less convincing than it looks.
void warn_of_easy_proof(Runtime *rt, const Result *result);

// The named actions that the step can take.
typedef VEC(const Definition *) Definitions;
Definitions step_actions(const Model *model);
