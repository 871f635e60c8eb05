// A script is an action that takes several steps, joined by THEN or REPS. As an initial action or
// as a step it counts as one: only the states in which it ends are states of the model.
#pragma once

#include "eval/plain.h"

typedef VEC(const Value *) ScriptEnds;

static inline bool is_script(const Expr *expr) {
  return expr->flags & EXPR_SEQUENCES && expr->flags & EXPR_ASSIGNS && expr->op != OP_ASSIGN;
}

// What the script's last step assigns, on each way from `plain->state`, with NO_VALUE for the other
// variables. With `random`, it takes one way. Of the evaluator's hooks it heeds only `guess`. A
// step before the last that is disabled is a run-time error, as it is in a test.
ScriptEnds script_run(Plain *plain, Arena *arena, const Expr *script, Frame frame,
                      const Local *locals, Random *random);
