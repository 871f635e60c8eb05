// The core model that every front end lowers to and every engine reads.
//
// It is first-order and flat: modules, instances, polymorphism and operator arguments are gone.
// Lambdas appear only as operands of the operators that say so. No function is recursive.
#pragma once

#include "base/source.h"
#include "model/selection.h"
#include "model/type.h"

// X(operator, total): a total operator has a value whenever its operands have one.
// Operands are those of the Quint builtin of that name, except where a comment lists them.
#define OPERATORS(X)                                                                               \
  X(BOOL, true)      /* `index` is 0 or 1 */                                                       \
  X(INT, true)       /* `text` has the digits, in decimal or after 0x */                           \
  X(STR, true)       /* `text` */                                                                  \
  X(VALUE, true)     /* `index` is a value that an engine has computed */                          \
  X(VARIABLE, true)  /* `index` into the variables, named `text` */                                \
  X(LOCAL, true)     /* `index` into the function's locals */                                      \
  X(UNSET, false)    /* a constant with no value, named `text` */                                  \
  X(GENERATE, false) /* any value of a type */                                                     \
  X(CALL, true)      /* (arguments...) of `function`, which the main module may know as `text` */  \
  X(APPLY, true)     /* (arguments..., lambda): a call expanded in place, of `definition` */       \
  X(LAMBDA, true)    /* (body), with `arity` parameters in the locals from `index` on */           \
  X(LET, true)       /* (value, body): local `index` is evaluated on first use */                  \
  X(IF, true)                                                                                      \
  X(MATCH, true) /* (subject, lambdas...): each lambda's `text` is its tag, NULL for any */        \
  X(AND, true)                                                                                     \
  X(OR, true)                                                                                      \
  X(IMPLIES, true)                                                                                 \
  X(ASSIGN, true) /* (value) to variable `index` */                                                \
  X(ALL, true)                                                                                     \
  X(ANY, true)                                                                                     \
  X(PICK, false) /* (set, lambda), for the `nondet` named `text` */                                \
  X(ENABLED, true)                                                                                 \
  X(THEN, false)                                                                                   \
  X(REPS, false)                                                                                   \
  X(EXPECT, false)                                                                                 \
  X(FAIL, true)                                                                                    \
  X(ALWAYS, false)                                                                                 \
  X(EVENTUALLY, false)                                                                             \
  X(NEXT, false)                                                                                   \
  X(LEADS_TO, false)                                                                               \
  X(OR_KEEP, false)                                                                                \
  X(MUST_CHANGE, false)                                                                            \
  X(WEAK_FAIR, false)                                                                              \
  X(STRONG_FAIR, false)                                                                            \
  X(EXISTS, false)                                                                                 \
  X(FORALL, false)                                                                                 \
  X(FILTER, false)                                                                                 \
  X(MAP, false)                                                                                    \
  X(MAP_BY, false)                                                                                 \
  X(FOLD, false) /* `index` is its FoldShape */                                                    \
  X(SELECT, true)                                                                                  \
  X(FOLDL, true)                                                                                   \
  X(FOLDR, true)                                                                                   \
  X(SET_BY, false)                                                                                 \
  X(DEBUG, true)                                                                                   \
  X(ASSERT, false)                                                                                 \
  X(NOT, true)                                                                                     \
  X(EQ, true)                                                                                      \
  X(NEQ, true)                                                                                     \
  X(LT, true)                                                                                      \
  X(LE, true)                                                                                      \
  X(GT, true)                                                                                      \
  X(GE, true)                                                                                      \
  X(ADD, true)                                                                                     \
  X(SUB, true)                                                                                     \
  X(MUL, true)                                                                                     \
  X(DIV, false)                                                                                    \
  X(MOD, false)                                                                                    \
  X(POW, false)                                                                                    \
  X(NEGATE, true)                                                                                  \
  X(TUPLE, true)                                                                                   \
  X(ITEM, true)   /* (tuple), at `index` from 0 */                                                 \
  X(RECORD, true) /* (values...) as written; `labels` names them */                                \
  X(FIELD, true)  /* (record), named `text`, which is part `index` of its type */                  \
  X(WITH, true)   /* (record, value), likewise */                                                  \
  X(FIELD_NAMES, true)                                                                             \
  X(VARIANT, true) /* (payload), tagged `text` */                                                  \
  X(SET_OF, true)                                                                                  \
  X(BOOLS, true)                                                                                   \
  X(INTS, true)                                                                                    \
  X(NATS, true)                                                                                    \
  X(TO, true)                                                                                      \
  X(POWERSET, true)                                                                                \
  X(TUPLES, true)                                                                                  \
  X(SET_OF_MAPS, true)                                                                             \
  X(ALL_LISTS, true)                                                                               \
  X(ALL_LISTS_UP_TO, true)                                                                         \
  X(CONTAINS, true)                                                                                \
  X(IN, true)                                                                                      \
  X(UNION, false)                                                                                  \
  X(INTERSECT, false)                                                                              \
  X(EXCLUDE, false)                                                                                \
  X(SUBSETEQ, false)                                                                               \
  X(FLATTEN, false)                                                                                \
  X(SIZE, false)                                                                                   \
  X(IS_FINITE, true)                                                                               \
  X(ONLY_ELEMENT, false)                                                                           \
  X(CHOOSE, false)                                                                                 \
  X(MAP_OF, true)                                                                                  \
  X(GET, false)                                                                                    \
  X(KEYS, true)                                                                                    \
  X(SET, false)                                                                                    \
  X(PUT, true)                                                                                     \
  X(SET_TO_MAP, false)                                                                             \
  X(LIST_OF, true)                                                                                 \
  X(APPEND, true)                                                                                  \
  X(CONCAT, true)                                                                                  \
  X(HEAD, false)                                                                                   \
  X(TAIL, false)                                                                                   \
  X(LENGTH, true)                                                                                  \
  X(NTH, false)                                                                                    \
  X(INDICES, true)                                                                                 \
  X(REPLACE_AT, false)                                                                             \
  X(SLICE, false)                                                                                  \
  X(RANGE, false)

typedef enum {
#define X(name, total) OP_##name,
  OPERATORS(X)
#undef X
} Op;

// From here on, operators are functions of their operands' values (eval/builtins.h).
#define OP_FIRST_STRICT OP_ASSERT

// What an expression does, counting the functions that it calls.
enum {
  EXPR_READS = 1 << 0,     // reads a variable
  EXPR_ASSIGNS = 1 << 1,   // is an action, with successors
  EXPR_TEMPORAL = 1 << 2,  // has no value in a single state
  EXPR_SEQUENCES = 1 << 3, // runs actions one after another, as a test does
  EXPR_LASTS = 1 << 4,     // is temporal, and speaks of more than one step
  EXPR_MAY_FAIL = 1 << 5,  // may raise a run-time error
  EXPR_ORDERED = 1 << 6,   // has a CHOOSE, or a FOLD whose shape lets the order matter
};

// What the shape of a FOLD's lambda says of its order.
typedef enum {
  FOLD_COMMUTES,
  FOLD_IGNORES_TOTAL,
  FOLD_PUTS, // one entry into the total, made from the member alone
  FOLD_MAY_NOT_COMMUTE
} FoldShape;

// The index of a variable that is not part of the state. Nothing that a search runs mentions one.
#define NO_VARIABLE UINT32_MAX

typedef struct Expr Expr;
typedef struct Function Function;
typedef VEC(const Expr *) Exprs;

// What the user wrote to define an operator.
typedef struct {
  const char *name, *doc;
  Span span, name_span;
  bool is_action;
  uint32_t id; // its index in the model
} Definition;

struct Expr {
  Op op;
  uint8_t flags;
  uint32_t id;    // below the model's `node_count`
  uint32_t depth; // how far evaluation may nest, at most LIMIT_DEPTH
  uint32_t index, arity;
  Span span;
  const Type *type;
  const char *text;
  const char *const *labels;
  const Function *function;
  const Definition *definition; // of a CALL or an APPLY, if it has a name
  uint32_t count;
  const Expr *const *operands;
};

typedef struct {
  const char *name;
  const Type *type;
} Local;

struct Function {
  uint32_t id;    // its index in the model
  uint32_t arity; // the parameters are its first locals
  VEC(Local) locals;
  const Expr *body;
};

typedef struct {
  const char *name, *doc;
  const Type *type;
  Span span;
  const char *short_name; // the shortest tail of `name` that is unambiguous, for people
  const char *spelling;   // in the main module, or NULL if that cannot name it
} Variable;

// A function of no parameters, under the name that results use for it.
typedef struct {
  const char *name;
  const Function *function;
  Span span;
  bool selected; // by the user; false for an observation that is only reported
} Entry;

typedef VEC(Entry) Entries;

// What is known of a model that came from a JSON spec. Its step is an ANY with a CALL for each
// rule, whose body is an ALL of guards and then one ASSIGN for each variable. Its names and strings
// may be any text, with U+0000 and lone surrogates encoded as base/json_reader.h says.
typedef struct {
  const char *int_bound; // in decimal: integers are to stay between it and its negation
  // False of a state that a step has taken past the bound. It is also the model's first
  // constraint, so no such state gives a proof. NULL if no rule can pass the bound.
  const Function *within_bound;
  Strings unbounded;      // the short names of the variables that it tests
  Table spellings;        // by action definition and variable: the Json that is assigned
  const uint8_t *scalars; // for each variable, the kinds of value that it holds, as bits
} JsonOrigin;

typedef struct {
  Arena *arena;
  Sources *sources;
  TypeTable types;
  const char *name;
  VEC(Variable) variables;
  VEC(Function *) functions;
  VEC(const Definition *) definitions;
  Entry init, step;
  Entries invariants, observations, constraints, assumptions, constants;
  Entries temporal, goals, tests;
  Entries symmetries;     // constant sets whose members are said to be interchangeable
  const Entry *inductive; // one of the invariants, which is to be proved by induction; or NULL
  Entry expression;       // to evaluate, or to project states onto
  Table constructors;     // how the main module spells the variant with each interned tag; "" if
                          // ambiguous
  uint32_t node_count;
  SetOrder order;
  Strings strings; // that the spec has outside its properties, beyond those of `init` and `step`
  const JsonOrigin *json; // NULL for Quint
} Model;

// Completes `node` with its flags and depth, and copies it and its operands into the model.
// `inherited` are flags that no operand shows, such as those of a local's value.
Expr *model_node(Model *model, Expr node, uint8_t inherited);
Function *model_function(Model *model);

static inline const Expr *expr_last(const Expr *expr) { return expr->operands[expr->count - 1]; }
static inline const Expr *lambda_body(const Expr *lambda) { return lambda->operands[0]; }
static inline bool is_division(const Expr *expr) {
  return expr->op == OP_DIV || expr->op == OP_MOD;
}
// Whether this very operator, and not only an operand, makes it EXPR_ORDERED.
static inline bool expr_leaves_order(const Expr *expr) {
  return expr->op == OP_CHOOSE || (expr->op == OP_FOLD && expr->index != FOLD_COMMUTES);
}
// Whether a FOLD, FOLDL or FOLDR starts from the end of its collection.
static inline bool fold_goes_backwards(const Model *model, const Expr *fold) {
  return fold->op == OP_FOLDR || (fold->op == OP_FOLD && model->order == ORDER_GREATEST);
}
// The innermost expression, looking through calls, that is to blame for `flag`.
const Expr *expr_blame(const Expr *expr, uint8_t flag);
