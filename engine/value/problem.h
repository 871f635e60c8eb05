// What the engine may have to tell a user in the terms of their language. A Notation has the words.
// A comment lists the strings that go into the message.
#pragma once

typedef enum {
  PROBLEM_NONE,
  // Run-time errors.
  PROBLEM_NO_CONSTANT,     // name
  PROBLEM_NO_STATE_YET,    // variable
  PROBLEM_LEFT_UNASSIGNED, // variable
  PROBLEM_INIT_LEAVES_OUT, // action, variable
  PROBLEM_STEP_LEAVES_OUT, // action, variable
  PROBLEM_ASSIGNED_TWICE,  // variable
  PROBLEM_DIVISION_BY_ZERO,
  PROBLEM_NEGATIVE_EXPONENT,
  PROBLEM_ZERO_TO_ZERO,
  PROBLEM_INFINITE_SIZE, // set
  PROBLEM_INFINITE_LIST, // set
  PROBLEM_NO_LEAST_INTEGER,
  PROBLEM_NOT_ONE_MEMBER, // set
  PROBLEM_NOTHING_TO_CHOOSE,
  PROBLEM_NO_KEY,         // key, keys
  PROBLEM_REPEATED_KEY,   // key
  PROBLEM_NO_INDEX,       // index, length
  PROBLEM_EMPTY_LIST,     // "head" or "tail"
  PROBLEM_BAD_SLICE,      // start, end, length
  PROBLEM_BACKWARD_RANGE, // start, end
  PROBLEM_ASSERTION,
  PROBLEM_GENERATE,
  // Those of an untyped model.
  PROBLEM_WRONG_SORT,       // what was needed, value
  PROBLEM_INCOMPARABLE,     // value, value
  PROBLEM_NOT_IN_DOMAIN,    // key, domain
  PROBLEM_NOT_ASSIGNED_YET, // variable, as the spec writes it
  PROBLEM_BAD_MODULUS,      // value
  PROBLEM_NONE_CHOSEN,      // set
  PROBLEM_NOT_DEFINED_AT,   // key
  PROBLEM_NOT_SUCH_A_TUPLE, // value
  PROBLEM_NO_CASE,
  PROBLEM_ASSERTION_SAYS, // value
  PROBLEM_UNBOUNDED,      // a quantifier or a CHOOSE has no set
  PROBLEM_ALL_STRINGS,    // are wanted as a set
  PROBLEM_DECIMAL,
  PROBLEM_BAD_ARGUMENT, // operator, what it needs, value
  PROBLEM_REFUSED,      // the library's whole message
  PROBLEM_NO_REGISTER,  // its key
  PROBLEM_BAD_DATA,     // file, what is wrong with it
  PROBLEM_SPEC_EXITS,   // the spec asks for its search to end
  // Runs, inside an action and then as tests.
  PROBLEM_FALSE_BEFORE_THEN,
  PROBLEM_FALSE_IN_REPS,
  PROBLEM_FALSE_BEFORE_EXPECT,
  PROBLEM_UNEXPECTED,
  PROBLEM_TEST_BEFORE_THEN,
  PROBLEM_TEST_IN_REPS,
  PROBLEM_TEST_BEFORE_EXPECT,
  PROBLEM_TEST_UNEXPECTED,
  PROBLEM_TEST_FALSE,
  // Where the language leaves a choice to the tool.
  PROBLEM_TEST_FOLD_ORDER,
  PROBLEM_TEST_CHOICE,
  PROBLEM_FOLD_ORDER, // "depends" or "may depend"
  PROBLEM_CHOICE,     // likewise
  PROBLEM_SOME_ORDER, // likewise
  PROBLEM_FOLD_SAMPLED,
  PROBLEM_CHOICE_SAMPLED,
  PROBLEM_NEGATIVE_DIVISION, // "/" or "%"
  // Temporal formulas.
  PROBLEM_STUTTERING,
  PROBLEM_NOT_TEMPORAL, // property
  PROBLEM_RUN_IN_FORMULA,
  PROBLEM_FAIRNESS_OF_FORMULA,
  PROBLEM_NEEDS_WEAK_FAIRNESS,   // action, variables
  PROBLEM_NEEDS_STRONG_FAIRNESS, // likewise
  // Symmetry.
  PROBLEM_SYMMETRY_NOT_CONSTANT, // set
  PROBLEM_SYMMETRY_TOLD_APART,   // set, member, member
  PROBLEM_SYMMETRY_CHOICE,       // set
  PROBLEM_SYMMETRY_FOLD,         // set
  // Why a search gives no proof.
  PROBLEM_MAX_STATES,
  PROBLEM_NOTHING_TO_CHECK,
  PROBLEM_UNBOUNDED_HYPOTHESIS, // variable, where to bound it
  PROBLEM_COUNT
} Problem;

typedef struct {
  const char *code;    // NULL to leave it to whoever reports the problem
  const char *message; // with a `%s` for each string
  const char *hint;    // or NULL
} Wording;
