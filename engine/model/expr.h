// The expressions and functions that a model is made of.
#pragma once

#include "base/span.h"
#include "model/operators.h"
#include "model/type.h"

// What an expression does, counting the functions that it calls.
enum {
  EXPR_READS = 1 << 0,     // reads a variable
  EXPR_ASSIGNS = 1 << 1,   // is an action, with successors
  EXPR_TEMPORAL = 1 << 2,  // has no value in a single state
  EXPR_SEQUENCES = 1 << 3, // runs actions one after another, as a test does
  EXPR_LASTS = 1 << 4,     // is temporal, and speaks of more than one step
  EXPR_MAY_FAIL = 1 << 5,  // may raise a run-time error
  EXPR_ORDERED = 1 << 6,   // has a CHOOSE, or a FOLD whose shape lets the order matter
  EXPR_PENDING = 1 << 7,   // reads what its own step has assigned, so a LET of it can go stale
};

// What the shape of a FOLD's lambda says of its order. It is the FOLD's `index`.
typedef enum {
  FOLD_COMMUTES,
  FOLD_IGNORES_TOTAL,
  FOLD_PUTS, // one entry into the total, made from the member alone
  FOLD_MAY_NOT_COMMUTE
} FoldShape;

// The kinds of value that an untyped model tells apart. A sequence is a list or a string, and a
// function is a list, a record or a map.
typedef enum {
  SORT_BOOL,
  SORT_INT,
  SORT_STRING,
  SORT_SET,
  SORT_LIST,
  SORT_SEQUENCE,
  SORT_FUNCTION
} Sort;

// The `index` of an EQ or a NEQ whose operands may be of unlike kinds, which is then an error; and
// of an EXISTS or a FORALL that meets no error past the member that decides it.
enum { EQUALITY_CHECKED = 1, QUANTIFIER_STOPS = 1 };

// Recursion: a FIX applies its lambda, in which a RECUR applies it again, with its own copy of
// every local that the lambda binds. The lambda may use the locals around it, may be an action, and
// has a first local even if it takes no argument. With this `index`, a FIX remembers what its
// lambda gave for each argument, until it ends.
// An argument that may not be needed is a DEFER, and each use of its parameter is then a DEMAND.
enum { FIX_REMEMBERS = 1 };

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

static inline const Expr *expr_last(const Expr *expr) { return expr->operands[expr->count - 1]; }
static inline const Expr *lambda_body(const Expr *lambda) { return lambda->operands[0]; }
static inline bool is_division(const Expr *expr) {
  return expr->op == OP_DIV || expr->op == OP_MOD;
}
// Whether this very operator, and not only an operand, makes it EXPR_ORDERED.
static inline bool expr_leaves_order(const Expr *expr) {
  return expr->op == OP_CHOOSE || (expr->op == OP_FOLD && expr->index != FOLD_COMMUTES);
}
