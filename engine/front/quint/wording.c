// Quint's words for each Problem. The codes that start with QNT are those of Quint's own tools.
#include "front/quint/notation.h"

static const Wording WORDINGS[PROBLEM_COUNT] = {
    [PROBLEM_NO_CONSTANT] = {"QNT500", "the constant `%s` has no value",
                             "give it one with --const NAME=VALUE, or use --main with a module "
                             "that instantiates this one"},
    [PROBLEM_NO_STATE_YET] = {"QNT502", "the variable `%s` has no value yet",
                              "reads see the state before the step, and `init` has none; share the "
                              "value through a `val`"},
    [PROBLEM_LEFT_UNASSIGNED] = {"QNT502", "the action before this gave no value to `%s`",
                                 "assign it there too, if only with `x' = x`"},
    [PROBLEM_INIT_LEAVES_OUT] = {"QNT502", "`%s` gives no value to the variable `%s`",
                                 "`init` assigns every variable"},
    [PROBLEM_STEP_LEAVES_OUT] =
        {"QNT502", "`%s` gives no value to the variable `%s`",
         "every step assigns every variable; write `x' = x` to keep one as it is"},
    [PROBLEM_ASSIGNED_TWICE] = {"QNT501", "`%s` is assigned twice in one step", NULL},
    [PROBLEM_DIVISION_BY_ZERO] = {"QNT503", "division by zero", "guard against a divisor of 0"},
    [PROBLEM_NEGATIVE_EXPONENT] = {"QNT503", "the exponent is negative", "Quint has no fractions"},
    [PROBLEM_ZERO_TO_ZERO] = {"QNT503", "0^0 is undefined", "treat this case apart"},
    [PROBLEM_INFINITE_SIZE] = {"QNT501", "%s is infinite, and has no size",
                               "test it with `isFinite` first"},
    [PROBLEM_INFINITE_LIST] =
        {"QNT501", "%s is infinite, and cannot be listed",
         "an infinite set only answers membership; use a range such as `0.to(10)`"},
    [PROBLEM_NO_LEAST_INTEGER] = {"QNT501", "Int has no least member",
                                  "use a range such as `1.to(10)`"},
    [PROBLEM_NOT_ONE_MEMBER] = {"QNT505", "%s does not have exactly one member",
                                "guard with `size() == 1`, or use `chooseSome`"},
    [PROBLEM_NOTHING_TO_CHOOSE] = {"QNT505", "the set is empty, so nothing can be chosen",
                                   "guard with `!= Set()`"},
    [PROBLEM_NO_KEY] = {"QNT507", "the map has no key %s; its keys are %s",
                        "guard with `m.keys().contains(key)`, or add the key with `put`"},
    [PROBLEM_REPEATED_KEY] = {"QNT501", "two pairs have the key %s",
                              "a map has one value for each key"},
    [PROBLEM_NO_INDEX] = {"QNT510", "the index %s is outside a list of length %s",
                          "indices run from 0 to the length less one"},
    [PROBLEM_EMPTY_LIST] = {"QNT505", "the list is empty, and has no %s",
                            "guard with `list != []`"},
    [PROBLEM_BAD_SLICE] = {"QNT506", "cannot take the slice from %s to %s of a list of length %s",
                           "`slice(a, b)` needs 0 <= a <= b <= length"},
    [PROBLEM_BACKWARD_RANGE] = {"QNT504", "the range from %s to %s runs backwards",
                                "`range(a, b)` needs a <= b"},
    [PROBLEM_ASSERTION] = {"QNT508", "the assertion is false",
                           "to disable a step instead, drop the `assert`"},
    [PROBLEM_GENERATE] =
        {NULL, "`apalache::generate` gives any value of a type, and those cannot be listed", NULL},
    [PROBLEM_FALSE_BEFORE_THEN] = {"QNT513", "this is false, so nothing can follow it",
                                   "check the guards that come before it"},
    [PROBLEM_FALSE_IN_REPS] = {"QNT513", "a round of `reps` is false",
                               "check the guards that come before it"},
    [PROBLEM_FALSE_BEFORE_EXPECT] = {"QNT508",
                                     "this is false, so there is no state to expect anything of",
                                     "check the guards that come before it"},
    [PROBLEM_UNEXPECTED] = {"QNT508", "the expected condition is false",
                            "check the guards that come before it"},
    [PROBLEM_TEST_BEFORE_THEN] = {"QNT513", "this action is disabled, so the run cannot go on",
                                  "compare it with the last state of the trace"},
    [PROBLEM_TEST_IN_REPS] = {"QNT513", "a round of `reps` is disabled",
                              "compare it with the last state of the trace"},
    [PROBLEM_TEST_BEFORE_EXPECT] = {"QNT508",
                                    "this action is disabled, so nothing can be expected after it",
                                    "compare it with the last state of the trace"},
    [PROBLEM_TEST_UNEXPECTED] = {"QNT508", "the expected condition is false",
                                 "compare it with the last state of the trace"},
    [PROBLEM_TEST_FALSE] = {"QNT511", "the test is false, or its last action is disabled",
                            "compare it with the last state of the trace"},
    [PROBLEM_TEST_FOLD_ORDER] =
        {"FOLD_ORDER",
         "the test passes with the least member first, but not in every order of this `fold`",
         "Quint leaves that open; --order least or --order greatest fixes it"},
    [PROBLEM_TEST_CHOICE] = {"FOLD_ORDER",
                             "the test passes with the least member first, but not with every "
                             "member that this `chooseSome` may take",
                             "Quint leaves that open; --order least or --order greatest fixes it"},
    [PROBLEM_FOLD_ORDER] = {NULL, "the result %s on the order of this `fold`",
                            "Quint leaves that open, and the least member was taken first; to mean "
                            "any member, pick it with `nondet` and `oneOf`"},
    [PROBLEM_CHOICE] = {NULL, "the result %s on the member that this `chooseSome` takes",
                        "Quint leaves that open, and the least member was taken first; to mean any "
                        "member, pick it with `nondet` and `oneOf`"},
    [PROBLEM_SOME_ORDER] =
        {NULL,
         "the result %s on the order of a `fold` or a `chooseSome`, which Quint leaves open: mend "
         "the spec, or fix the order with --order least or --order greatest",
         NULL},
    [PROBLEM_FOLD_SAMPLED] =
        {NULL, "this `fold` has too many orders to try, and those that were tried all agree",
         "--order names the one that is meant"},
    [PROBLEM_CHOICE_SAMPLED] =
        {NULL, "this `chooseSome` has too many orders to try, and those that were tried all agree",
         "--order names the one that is meant"},
    [PROBLEM_NEGATIVE_DIVISION] = {NULL,
                                   "`%s` can meet a negative operand, and then rounds towards zero",
                                   "Quint's simulator does the same, but TLC and Apalache round "
                                   "down, and may give another verdict"},
    [PROBLEM_STUTTERING] =
        {"STUTTERING", "this speaks of a step, and any behaviour may add steps that change nothing",
         "write `always((A).orKeep(vars))` for every step, or `eventually((A).mustChange(vars))` "
         "for some step"},
    [PROBLEM_NOT_TEMPORAL] =
        {NULL, "`%s` has no temporal operator, so it speaks only of the initial states",
         "for every state, pass it to --invariant; for some state, write `eventually`"},
    [PROBLEM_RUN_IN_FORMULA] =
        {NULL, "`then`, `reps`, `expect` and `fail` belong in a test, not in a temporal property",
         NULL},
    [PROBLEM_FAIRNESS_OF_FORMULA] =
        {NULL,
         "fairness needs an action that can be run: write it with `any`, `all`, `nondet` and "
         "assignments, not `or`, `and`, `exists` or `next`",
         NULL},
    [PROBLEM_NEEDS_WEAK_FAIRNESS] = {NULL,
                                     "Assuming `weakFair(%s, %s)` would rule this behaviour out.",
                                     NULL},
    [PROBLEM_NEEDS_STRONG_FAIRNESS] =
        {NULL, "Assuming `strongFair(%s, %s)` would rule this behaviour out.", NULL},
    [PROBLEM_SYMMETRY_NOT_CONSTANT] =
        {"SYMMETRY", "`%s` is not a constant set",
         "name a `const` or a `pure val`, such as the set of processes"},
    [PROBLEM_SYMMETRY_TOLD_APART] =
        {"SYMMETRY", "the members of `%s` are not interchangeable: this tells %s from %s",
         "pick a member with `nondet` and `oneOf`, or name a set without the special ones"},
    [PROBLEM_SYMMETRY_CHOICE] =
        {"SYMMETRY", "the members of `%s` are not interchangeable: `chooseSome` favours one",
         "pick with `nondet` and `oneOf`, or use `getOnlyElement` on a set of one"},
    [PROBLEM_SYMMETRY_FOLD] =
        {"SYMMETRY",
         "the members of `%s` are not interchangeable: this `fold` may depend on their order",
         "only add to its total, with one of `+`, `*`, `union`, `max` or the like; or use "
         "`filter`, `map` and `forall`"},
    [PROBLEM_NOTHING_TO_CHECK] =
        {NULL,
         "there was nothing to check: declare an `invariant`, or pass --invariant or --deadlock",
         NULL},
    [PROBLEM_MAX_STATES] =
        {NULL, "reached the limit on states: raise --max-states, or use smaller constants", NULL},
    [PROBLEM_UNBOUNDED_HYPOTHESIS] =
        {NULL,
         "induction must cover every value of `%s`, and no bound could be proved on what it holds: "
         "state one in %s, with `in`, `subseteq`, `keys` or `length`",
         NULL},
};

Wording quint_word(Problem problem) { return WORDINGS[problem]; }
