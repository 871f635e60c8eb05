// What a user should know beside a verdict. Warnings go to the model's sources.
#pragma once

#include "trace/result.h"

// Of negative division, and of orders that matter or were only sampled.
void warn_of_notes(Runtime *rt);
// Of what makes a finished search less convincing than it looks.
void warn_of_easy_proof(Runtime *rt, const Result *result);

// Its parts, for an engine that has evidence of its own. `fired` is by definition.
void warn_of_vacuous_implies(const Model *model, const Expr *expr);
void warn_of_idle_actions(const Model *model, const uint64_t *fired);
void warn_of_no_steps(const Model *model);
// Adds each `implies`, `/` and `%` that `expr` uses. For one `seen`, a place in the source is added
// once, though it may be several expressions.
void list_warned_operators(const Model *model, const Expr *expr, Table *seen, Exprs *found);

// The named actions that the step can take.
typedef VEC(const Definition *) Definitions;
Definitions step_actions(const Model *model);
