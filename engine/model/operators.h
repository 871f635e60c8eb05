// The operators of the model, each with its class, its traits and its meaning.
//
// The order of the rows means nothing. Code asks for a class or a trait, or else switches over
// every operator with no `default`, so that the compiler names each place that a new one needs.
#pragma once

#include <stdbool.h>

typedef enum {
  CLASS_LEAF,
  CLASS_NESTED, // has the value of one expression inside it
  CLASS_RECURSION,
  CLASS_CONNECTIVE,
  CLASS_ACTION,
  CLASS_RUN,
  CLASS_TEMPORAL,
  CLASS_LOOP,
  CLASS_FOLD, // a loop whose lambda also takes the total so far
  CLASS_LOGIC,
  CLASS_EQUALITY,
  CLASS_ORDERING,
  CLASS_ARITHMETIC,
  CLASS_PARTS,
  CLASS_SET,
  CLASS_MAP,
  CLASS_LIST,
  CLASS_UNTYPED, // checks the kinds of its own operands
} OpClass;

typedef enum {
  STRICT = 1 << 0,       // is one of STRICT_OPERATORS
  MAY_FAIL = 1 << 1,     // may have no value though its operands have one
  LISTS_SET = 1 << 2,    // likewise, but only for a set that is infinite or too large
  TAKES_LAMBDA = 1 << 3, // as its last operand
  MEMOISED = 1 << 4,     // costs more than looking its result up
  LASTS = 1 << 5,        // speaks of more than one step
  SUBSCRIPTED = 1 << 6,  // takes an action, and a value whose changes count as its steps
} OpTrait;

// clang-format off
// Each of these has a rule of its own for which operands it evaluates.
#define CONTROL_OPERATORS(X)                                                                       \
  X(BOOL, CLASS_LEAF, 0)                    /* `index` is 0 or 1 */                                \
  X(INT, CLASS_LEAF, 0)                     /* `text` has the digits, in decimal or after 0x */    \
  X(STR, CLASS_LEAF, 0)                     /* `text` */                                           \
  X(VALUE, CLASS_LEAF, 0)                   /* `index` is a value that an engine has computed */   \
  X(VARIABLE, CLASS_LEAF, 0)                /* `index` into the variables, named `text` */         \
  X(LOCAL, CLASS_LEAF, 0)                   /* `index` into the function's locals */               \
  X(PENDING, CLASS_LEAF, MAY_FAIL)         /* this step's value for place `index`, named `text` */ \
  X(IS_ASSIGNED, CLASS_LEAF, 0)             /* whether that place has one yet */                   \
  X(UNSET, CLASS_LEAF, MAY_FAIL)            /* a constant with no value, named `text` */           \
  X(GENERATE, CLASS_LEAF, MAY_FAIL)         /* any value of its type */                            \
  X(CALL, CLASS_NESTED, 0)             /* (arguments...) of `function`, perhaps known as `text` */ \
  X(APPLY, CLASS_NESTED, 0)          /* (arguments..., lambda): `definition`, expanded in place */ \
  X(LAMBDA, CLASS_NESTED, 0)                /* (body), with `arity` locals from `index` on */      \
  X(LET, CLASS_NESTED, 0)               /* (value, body): local `index`, evaluated on first use */ \
  X(IF, CLASS_NESTED, 0)                    /* (test, then, else) */                               \
  X(MATCH, CLASS_NESTED, 0)           /* (variant, lambdas...): a `text` is a tag, NULL for any */ \
  X(FIX, CLASS_RECURSION, MAY_FAIL | TAKES_LAMBDA) /* (arguments..., lambda): see expr.h */        \
  X(RECUR, CLASS_RECURSION, MAY_FAIL)       /* (arguments...) of the lambda with its `index` */    \
  X(DEFER, CLASS_UNTYPED, 0)               /* (argument), or else its run-time error as a value */ \
  X(AND, CLASS_CONNECTIVE, 0)               /* (tests...), until one is false */                   \
  X(OR, CLASS_CONNECTIVE, 0)                /* (tests...), until one is true */                    \
  X(IMPLIES, CLASS_CONNECTIVE, 0)           /* (premise, conclusion) */                            \
  X(ASSIGN, CLASS_ACTION, 0)                /* (value) for variable `index` in the next state */   \
  X(ALL, CLASS_ACTION, 0)                   /* (actions...), all in one step */                    \
  X(ANY, CLASS_ACTION, 0)                   /* (actions...), any one of them */                    \
  X(PICK, CLASS_ACTION, LISTS_SET)          /* (set, lambda) for any member, named `text` */       \
  X(ENABLED, CLASS_ACTION, 0)               /* (action) has a successor */                         \
  X(THEN, CLASS_RUN, MAY_FAIL)              /* (actions...), one step after another */             \
  X(REPS, CLASS_RUN, MAY_FAIL | TAKES_LAMBDA) /* (n, lambda) for 0 to n - 1 in turn */             \
  X(EXPECT, CLASS_RUN, MAY_FAIL)            /* (action, test) of the state that it reaches */      \
  X(FAIL, CLASS_RUN, 0)                     /* (action) is disabled */                             \
  X(DEBUG, CLASS_RUN, 0)                    /* ([label,] value), which is also shown */            \
  X(ALWAYS, CLASS_TEMPORAL, MAY_FAIL | LASTS) /* (formula) from every step on */                   \
  X(EVENTUALLY, CLASS_TEMPORAL, MAY_FAIL | LASTS) /* (formula) from some step on */                \
  X(LEADS_TO, CLASS_TEMPORAL, MAY_FAIL | LASTS) /* (p, q): each p is followed by a q */            \
  X(NEXT, CLASS_TEMPORAL, MAY_FAIL)         /* (value) in the next state */                        \
  X(OR_KEEP, CLASS_TEMPORAL, MAY_FAIL | SUBSCRIPTED) /* (action, v), or v stays */                 \
  X(MUST_CHANGE, CLASS_TEMPORAL, MAY_FAIL | SUBSCRIPTED) /* (action, v), and v changes */          \
  X(WEAK_FAIR, CLASS_TEMPORAL, MAY_FAIL | LASTS | SUBSCRIPTED) /* taken if it stays enabled */     \
  X(STRONG_FAIR, CLASS_TEMPORAL, MAY_FAIL | LASTS | SUBSCRIPTED) /* taken if often enabled */

// These apply their lambda to parts of a collection.
#define LAMBDA_OPERATORS(X)                                                                        \
  X(EXISTS, CLASS_LOOP, LISTS_SET | TAKES_LAMBDA) /* (set, test) of some member */                 \
  X(FORALL, CLASS_LOOP, LISTS_SET | TAKES_LAMBDA) /* (set, test) of every member */                \
  X(FILTER, CLASS_LOOP, LISTS_SET | TAKES_LAMBDA) /* (set, test): the members that pass */         \
  X(MAP, CLASS_LOOP, LISTS_SET | TAKES_LAMBDA) /* (set, f): the set of results */                  \
  X(MAP_BY, CLASS_LOOP, LISTS_SET | TAKES_LAMBDA) /* (set, f): from each member to its result */   \
  X(SELECT, CLASS_LOOP, TAKES_LAMBDA)       /* (list, test): the items that pass */                \
  X(FIND, CLASS_LOOP, MAY_FAIL | TAKES_LAMBDA) /* (set, test): the first by RANKED that passes */  \
  X(FOLD, CLASS_FOLD, LISTS_SET | TAKES_LAMBDA) /* (set, start, f(total, x)); see FoldShape */     \
  X(FOLDL, CLASS_FOLD, TAKES_LAMBDA)        /* (list, start, f(total, x)), from the first */       \
  X(FOLDR, CLASS_FOLD, TAKES_LAMBDA)        /* (list, start, f(x, total)), from the last */        \
  X(EXCEPT, CLASS_UNTYPED, MAY_FAIL | TAKES_LAMBDA) /* like SET_BY, but ignores a missing key */   \
  X(SET_BY, CLASS_MAP, MAY_FAIL | TAKES_LAMBDA) /* (map, key, f): with f of the key's value */

// These are functions of their operands' values, and eval/builtins.c computes them.
#define STRICT_OPERATORS(X)                                                                        \
  X(ASSERT, CLASS_LOGIC, MAY_FAIL)          /* (test), and an error if it is false */              \
  X(NOT, CLASS_LOGIC, 0)                    /* (test) is false */                                  \
  X(EQ, CLASS_EQUALITY, 0)                  /* a = b */                                            \
  X(NEQ, CLASS_EQUALITY, 0)                 /* a differs from b */                                 \
  X(LT, CLASS_ORDERING, 0)                  /* a < b, of integers */                               \
  X(LE, CLASS_ORDERING, 0)                  /* a <= b */                                           \
  X(GT, CLASS_ORDERING, 0)                  /* a > b */                                            \
  X(GE, CLASS_ORDERING, 0)                  /* a >= b */                                           \
  X(ADD, CLASS_ARITHMETIC, 0)               /* a + b, of unbounded integers */                     \
  X(SUB, CLASS_ARITHMETIC, 0)               /* a - b */                                            \
  X(MUL, CLASS_ARITHMETIC, 0)               /* a * b */                                            \
  X(DIV, CLASS_ARITHMETIC, MAY_FAIL)        /* a / b, rounded towards zero */                      \
  X(MOD, CLASS_ARITHMETIC, MAY_FAIL)        /* what DIV leaves, with the sign of a */              \
  X(POW, CLASS_ARITHMETIC, MAY_FAIL)        /* a to the power b, which is not negative */          \
  X(FLOOR_DIV, CLASS_ARITHMETIC, MAY_FAIL)  /* a / b, rounded down */                              \
  X(FLOOR_MOD, CLASS_ARITHMETIC, MAY_FAIL)  /* what that leaves, for a positive b */               \
  X(NEGATE, CLASS_ARITHMETIC, 0)            /* -a */                                               \
  X(TUPLE, CLASS_PARTS, 0)                  /* (items...) */                                       \
  X(ITEM, CLASS_PARTS, 0)                   /* (tuple), at `index` from 0 */                       \
  X(RECORD, CLASS_PARTS, 0)                 /* (values...) as written; `labels` names them */      \
  X(FIELD, CLASS_PARTS, 0)                  /* (record), named `text`: part `index` of its type */ \
  X(WITH, CLASS_PARTS, 0)                   /* (record, value), with that field replaced */        \
  X(FIELD_NAMES, CLASS_PARTS, 0)            /* (record): a set of strings */                       \
  X(VARIANT, CLASS_PARTS, 0)                /* (payload), tagged `text` */                         \
  X(SET_OF, CLASS_SET, 0)                   /* (members...) */                                     \
  X(BOOLS, CLASS_SET, 0)                    /* both Booleans */                                    \
  X(INTS, CLASS_SET, 0)                     /* all integers */                                     \
  X(NATS, CLASS_SET, 0)                     /* the integers from 0 up */                           \
  X(TO, CLASS_SET, 0)                       /* (a, b): the integers from a to b, both included */  \
  X(POWERSET, CLASS_SET, 0)                 /* (set): its subsets */                               \
  X(TUPLES, CLASS_SET, 0)                   /* (sets...): their product */                         \
  X(RECORDS, CLASS_SET, 0)                  /* (sets...): the records that `labels` names */       \
  X(SET_OF_MAPS, CLASS_SET, 0)              /* (keys, values): every map between them */           \
  X(ALL_LISTS, CLASS_SET, 0)                /* (set): every list of its members */                 \
  X(ALL_LISTS_UP_TO, CLASS_SET, 0)          /* (set, n): those of at most n items */               \
  X(CONTAINS, CLASS_SET, 0)                 /* (set, x) */                                         \
  X(IN, CLASS_SET, 0)                       /* (x, set) */                                         \
  X(UNION, CLASS_SET, LISTS_SET | MEMOISED) /* (a, b): the members of either */                    \
  X(INTERSECT, CLASS_SET, LISTS_SET | MEMOISED) /* (a, b): the members of both */                  \
  X(EXCLUDE, CLASS_SET, LISTS_SET | MEMOISED) /* (a, b): the members of a alone */                 \
  X(SUBSETEQ, CLASS_SET, LISTS_SET | MEMOISED) /* (a, b): b has every member of a */               \
  X(FLATTEN, CLASS_SET, LISTS_SET | MEMOISED) /* (set of sets): their union */                     \
  X(SIZE, CLASS_SET, LISTS_SET)             /* (finite set): its number of members */              \
  X(IS_FINITE, CLASS_SET, 0)                /* (set) */                                            \
  X(ONLY_ELEMENT, CLASS_SET, MAY_FAIL)      /* (set of one): that member */                        \
  X(CHOOSE, CLASS_SET, MAY_FAIL)            /* (set): its first member in the model's order */     \
  X(RANKED, CLASS_SET, LISTS_SET)           /* (set): a list of it, as eval/ranking.h says */      \
  X(MAP_OF, CLASS_MAP, 0)                 /* (pairs...); of those with one key, the last counts */ \
  X(GET, CLASS_MAP, MAY_FAIL)               /* (map, key) */                                       \
  X(KEYS, CLASS_MAP, 0)                     /* (map): a set */                                     \
  X(SET, CLASS_MAP, MAY_FAIL)               /* (map, key, value), for a key that it has */         \
  X(PUT, CLASS_MAP, MEMOISED)               /* (map, key, value), for any key */                   \
  X(SET_TO_MAP, CLASS_MAP, MAY_FAIL)        /* (set of pairs), no two with one key */              \
  X(CAST, CLASS_UNTYPED, MAY_FAIL)          /* (value), which must be of the Sort `index` */       \
  X(DEMAND, CLASS_UNTYPED, MAY_FAIL)        /* (parameter), or the error that DEFER made it */     \
  X(IS, CLASS_UNTYPED, 0)                   /* (value): whether it is */                           \
  X(AT, CLASS_UNTYPED, MAY_FAIL)            /* (function, key): a list counts from 1 */            \
  X(DOMAIN, CLASS_UNTYPED, MAY_FAIL)        /* (function) */                                       \
  X(MERGE, CLASS_UNTYPED, MAY_FAIL | MEMOISED) /* (f, g): f, and g at its other keys */            \
  X(SUBSEQ, CLASS_UNTYPED, MAY_FAIL | MEMOISED) /* (sequence, i, j), from 1 and with j */          \
  X(RAISE, CLASS_UNTYPED, MAY_FAIL)         /* (values...) for the words of Problem `index` */     \
  X(NATIVE, CLASS_UNTYPED, MAY_FAIL)        /* (values...) for row `index` of eval/natives.h */    \
  X(LIST_OF, CLASS_LIST, 0)                 /* (items...) */                                       \
  X(APPEND, CLASS_LIST, MEMOISED)           /* (list, item), at its end */                         \
  X(CONCAT, CLASS_LIST, MEMOISED)           /* (a, b): a, then b */                                \
  X(HEAD, CLASS_LIST, MAY_FAIL)             /* (list): its first item */                           \
  X(TAIL, CLASS_LIST, MAY_FAIL | MEMOISED)  /* (list): the others */                               \
  X(LENGTH, CLASS_LIST, 0)                  /* (list) */                                           \
  X(NTH, CLASS_LIST, MAY_FAIL)              /* (list, i), counting from 0 */                       \
  X(INDICES, CLASS_LIST, MEMOISED)          /* (list): the set of those */                         \
  X(REPLACE_AT, CLASS_LIST, MAY_FAIL | MEMOISED) /* (list, i, item) */                             \
  X(SLICE, CLASS_LIST, MAY_FAIL | MEMOISED) /* (list, i, j): from i up to, but not including, j */ \
  X(RANGE, CLASS_LIST, MAY_FAIL | MEMOISED) /* (a, b): the list of the integers, likewise */
// clang-format on

#define OPERATORS(X)                                                                               \
  CONTROL_OPERATORS(X)                                                                             \
  LAMBDA_OPERATORS(X)                                                                              \
  STRICT_OPERATORS(X)

#define X(name, class, traits) OP_##name,
typedef enum { OPERATORS(X) } Op;
#undef X

#define X(name, class, traits) 0,
enum { OP_COUNT = sizeof((char[]){OPERATORS(X)}) };
#undef X

// In a switch, `STRICT_OPERATORS(OP_CASE)` stands for the labels of that whole list. It goes first.
#define OP_CASE(name, class, traits) case OP_##name:

typedef struct {
  unsigned char class, traits;
} Operator;

extern const Operator OPERATOR_TABLE[OP_COUNT];

static inline bool op_is(Op op, OpClass class) { return OPERATOR_TABLE[op].class == class; }
static inline bool op_has(Op op, OpTrait trait) { return OPERATOR_TABLE[op].traits & trait; }
static inline bool op_compares(Op op) {
  return op_is(op, CLASS_EQUALITY) || op_is(op, CLASS_ORDERING);
}
// Whether a comparison holds of two values, given the sign of the first less the second.
static inline bool comparison_holds(Op op, int sign) {
  if (sign == 0) return op == OP_EQ || op == OP_LE || op == OP_GE;
  return op == OP_NEQ || (sign < 0 ? op == OP_LT || op == OP_LE : op == OP_GT || op == OP_GE);
}
