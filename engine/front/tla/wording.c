// TLA+'s words for each Problem that one of its models can meet.
#include "front/tla/notation.h"

static const char GIVE_EVERY_PRIME[] =
    "every step gives each variable a value; write `UNCHANGED x` to keep one as it is";
static const char FIXED_CHOICE[] =
    "TLA+ does not say which member CHOOSE takes, and TLC's was taken first; to mean any member, "
    "write `\\E x \\in S`";

static const Wording WORDINGS[PROBLEM_COUNT] = {
    [PROBLEM_NO_CONSTANT] = {"NO_CONSTANT", "the constant `%s` has no value",
                             "give it one under CONSTANT in the configuration, or with --const "
                             "NAME=VALUE"},
    [PROBLEM_NO_STATE_YET] = {"UNASSIGNED", "the variable `%s` has no value yet",
                              "the initial predicate is read from left to right, so put `x = ...` "
                              "or `x \\in ...` before any other use of `x`"},
    [PROBLEM_LEFT_UNASSIGNED] = {"UNASSIGNED", "the action before this gave no value to `%s`",
                                 GIVE_EVERY_PRIME},
    [PROBLEM_INIT_LEAVES_OUT] = {"UNASSIGNED", "`%s` gives no value to the variable `%s`",
                                 "the initial predicate needs `x = ...` or `x \\in ...` for each "
                                 "variable"},
    [PROBLEM_STEP_LEAVES_OUT] = {"UNASSIGNED", "`%s` gives no value to the variable `%s`",
                                 GIVE_EVERY_PRIME},
    [PROBLEM_ASSIGNED_TWICE] = {"UNASSIGNED", "`%s` is given two values in one step",
                                "keep one of the two conjuncts"},
    [PROBLEM_NOT_ASSIGNED_YET] = {"UNASSIGNED", "`%s` is read before it has a value",
                                  "conjuncts are read from left to right, so move the one that "
                                  "gives it a value, with `=` or `\\in`, before this"},

    [PROBLEM_DIVISION_BY_ZERO] = {"ARITHMETIC", "division by zero", "guard against a divisor of 0"},
    [PROBLEM_BAD_MODULUS] = {"ARITHMETIC", "the right side of `%%` is %s, which is not positive",
                             "`a % b` is defined only for b > 0"},
    [PROBLEM_NEGATIVE_EXPONENT] = {"ARITHMETIC", "the exponent is negative",
                                   "only integers can be checked; divide with `\\div` instead"},
    [PROBLEM_ZERO_TO_ZERO] = {"ARITHMETIC", "0^0 is undefined", "treat this case apart with IF"},
    [PROBLEM_DECIMAL] = {"ARITHMETIC", "real numbers cannot be checked",
                         "scale the quantity so that it is an integer"},

    [PROBLEM_INFINITE_SIZE] = {"INFINITE", "%s is infinite, and has no cardinality",
                               "test it with IsFiniteSet first"},
    [PROBLEM_INFINITE_LIST] = {"INFINITE", "%s is infinite, and cannot be listed",
                               "an infinite set only answers `\\in`; use a range such as `0..10`, "
                               "or replace the set in the configuration, as in `Nat <- MyNat`"},
    [PROBLEM_NO_LEAST_INTEGER] = {"INFINITE", "Int has no first member to choose",
                                  "use a range such as `-10..10`"},
    [PROBLEM_UNBOUNDED] = {"INFINITE", "this ranges over all values, which cannot be listed",
                           "bound it, as in `x \\in S`; or make a definition such as `None == "
                           "CHOOSE x : x \\notin S` a model value, with `None = None` under "
                           "CONSTANT in the configuration"},
    [PROBLEM_ALL_STRINGS] = {"INFINITE", "STRING is infinite, and cannot be listed",
                             "it only answers `\\in`; use a set such as `{\"a\", \"b\"}`"},

    [PROBLEM_NOT_ONE_MEMBER] = {"CHOOSE", "%s does not have exactly one member",
                                "guard with `Cardinality(S) = 1`"},
    [PROBLEM_NOTHING_TO_CHOOSE] = {"CHOOSE", "the set is empty, so nothing can be chosen",
                                   "guard with `S # {}`"},
    [PROBLEM_NONE_CHOSEN] = {"CHOOSE", "no member of %s meets the condition of this CHOOSE",
                             "guard with `\\E x \\in S : ...` and the same condition"},
    [PROBLEM_NO_CASE] = {"CASE", "no arm of this CASE applies",
                         "add the missing arm, or end with `[] OTHER -> ...`"},

    [PROBLEM_NOT_DEFINED_AT] = {"DOMAIN", "this function is applied to %s, outside its domain",
                                "widen the domain, or guard the application"},
    [PROBLEM_NOT_SUCH_A_TUPLE] = {"TYPE", "%s is not a tuple with an item for each of these names",
                                  "bind one name to the whole member instead"},
    [PROBLEM_NOT_IN_DOMAIN] = {"DOMAIN", "%s is not in the function's domain, %s",
                               "check the spelling of a field, or guard with `x \\in DOMAIN f`; "
                               "a sequence counts from 1"},
    [PROBLEM_NO_KEY] = {"DOMAIN", "%s is not in the function's domain, %s",
                        "guard with `x \\in DOMAIN f`"},
    [PROBLEM_REPEATED_KEY] = {"DOMAIN", "two pairs have the key %s",
                              "a function has one value for each key"},
    [PROBLEM_NO_INDEX] = {"DOMAIN", "the index %s is outside a sequence of length %s",
                          "indices run from 1 to Len(s)"},
    [PROBLEM_EMPTY_LIST] = {"DOMAIN", "the sequence is empty, and has no %s",
                            "guard with `s # <<>>`"},
    [PROBLEM_BAD_SLICE] = {"DOMAIN", "cannot take items %s to %s of a sequence of length %s",
                           "SubSeq(s, m, n) needs 1 <= m and n <= Len(s), unless m > n"},
    [PROBLEM_BACKWARD_RANGE] = {"DOMAIN", "the range from %s to %s runs backwards",
                                "guard with `a <= b`"},

    [PROBLEM_WRONG_SORT] = {"WRONG_KIND", "this needs %s, but the value is %s",
                            "look at where the value comes from; an invariant such as TypeOK "
                            "finds the first state that holds it"},
    [PROBLEM_INCOMPARABLE] = {"WRONG_KIND", "%s cannot be compared with %s",
                              "TLA+ does not say whether values of different kinds are equal; for "
                              "\"no value\", use a model value, which differs from everything"},
    [PROBLEM_BAD_ARGUMENT] = {"WRONG_KIND", "`%s` needs %s, but was given %s",
                              "guard the call, or look at where the value comes from"},
    [PROBLEM_ASSERTION] = {"ASSERT", "the assertion is false",
                           "to disable a step instead, write the condition without Assert"},
    [PROBLEM_ASSERTION_SAYS] = {"ASSERT", "the assertion is false: %s",
                                "to disable a step instead, write the condition without Assert, "
                                "or use `await` in PlusCal"},
    [PROBLEM_REFUSED] = {"UNSUPPORTED", "%s",
                         "the configuration can replace an operator, as in `Op <- MyOp`"},
    [PROBLEM_NO_REGISTER] = {"REGISTER", "TLCGet(%s) has no value",
                             "set it first, as in `ASSUME TLCSet(1, 0)`; a register's key is a "
                             "natural number, or a string that starts with \"s:\""},
    [PROBLEM_BAD_DATA] = {"DATA_FILE", "cannot read %s: %s",
                          "a relative path starts from the folder that the command runs in"},
    [PROBLEM_SPEC_EXITS] = {"EXIT", "the spec ended the search, with TLCSet(\"exit\", TRUE)",
                            "take that out to search to the end"},

    [PROBLEM_FOLD_ORDER] = {NULL, "the result %s on the order in which this takes a set's members",
                            "TLA+ leaves that open, and TLC's order was taken first; sort the "
                            "members, or combine them in a way that commutes"},
    [PROBLEM_CHOICE] = {NULL, "the result %s on the member that this CHOOSE takes", FIXED_CHOICE},
    [PROBLEM_SOME_ORDER] = {NULL,
                            "the result %s on the member that a CHOOSE takes, which TLA+ leaves "
                            "open: mend the spec, or take TLC's with --order least",
                            NULL},
    [PROBLEM_FOLD_SAMPLED] = {NULL,
                              "this has too many orders to try, and those that were tried all "
                              "agree",
                              "--order least takes TLC's"},
    [PROBLEM_CHOICE_SAMPLED] = {NULL,
                                "this CHOOSE has too many members to try, and those that were "
                                "tried all agree",
                                "--order least takes TLC's"},

    [PROBLEM_STUTTERING] = {"STUTTERING",
                            "this speaks of a step, and any behaviour may add steps that change "
                            "nothing",
                            "write `[][A]_vars` for every step, or `<><<A>>_vars` for some step"},
    [PROBLEM_NOT_TEMPORAL] = {NULL,
                              "`%s` has no temporal operator, so it speaks only of the initial "
                              "states",
                              "for every state, list it under INVARIANT; for some state, write "
                              "`<>`"},
    [PROBLEM_FAIRNESS_OF_FORMULA] = {NULL, "fairness needs an action that can be run",
                                     "give each primed variable a value, with `=` or `\\in`"},
    [PROBLEM_NEEDS_WEAK_FAIRNESS] = {NULL,
                                     "Assuming weak fairness (WF) of `%s`, with the subscript "
                                     "`%s`, would rule this behaviour out.",
                                     NULL},
    [PROBLEM_NEEDS_STRONG_FAIRNESS] = {NULL,
                                       "Assuming strong fairness (SF) of `%s`, with the subscript "
                                       "`%s`, would rule this behaviour out.",
                                       NULL},

    [PROBLEM_SYMMETRY_NOT_CONSTANT] = {"SYMMETRY", "`%s` is not a constant set",
                                       "name a constant set of model values, such as the "
                                       "processes"},
    [PROBLEM_SYMMETRY_TOLD_APART] = {"SYMMETRY",
                                     "the members of `%s` are not interchangeable: this tells %s "
                                     "from %s",
                                     "take SYMMETRY out, or permute a set without the special "
                                     "members"},
    [PROBLEM_SYMMETRY_CHOICE] = {"SYMMETRY",
                                 "the members of `%s` are not interchangeable: CHOOSE favours one",
                                 "take SYMMETRY out, or pick the member with `\\E`"},
    [PROBLEM_SYMMETRY_FOLD] = {"SYMMETRY",
                               "the members of `%s` are not interchangeable: this may depend on "
                               "their order",
                               "take SYMMETRY out, or combine them in a way that commutes"},
    [PROBLEM_NOTHING_TO_CHECK] = {NULL,
                                  "there was nothing to check: name an INVARIANT or a PROPERTY in "
                                  "the configuration, or pass --invariant or --deadlock",
                                  NULL},
    [PROBLEM_MAX_STATES] = {NULL,
                            "reached the limit on states: raise --max-states, use smaller "
                            "constants, or add a CONSTRAINT",
                            NULL},
};

// The other problems belong to tests, runs and the solver, which a TLA+ model does not have.
Wording tla_word(Problem problem) {
  if (WORDINGS[problem].message) return WORDINGS[problem];
  return (Wording){.message = "this cannot be evaluated"};
}
