// Formulas over Booleans and integers, as a graph in which equal terms are one node.
//
// The constructors simplify as they go. An integer term knows an interval that holds it. A Boolean
// one knows which cases it leaves open of some *groups*: lists of conditions of which exactly one
// is true, such as the values that a variable may have. That is enough to see that most
// combinations of values cannot occur, before the solver is asked.
#pragma once

#include "value/value.h"

// A node's index, doubled; for a Boolean, plus one if it is negated.
typedef uint32_t Smt;

enum { SMT_FALSE = 0, SMT_TRUE = 1, MOST_GROUP_CASES = 64 };

typedef enum {
  SMT_CONSTANT,
  SMT_BOOL_VARIABLE,
  SMT_EXISTS, // (body), over the bound variables in it
  SMT_AMONG,  // the true case of a group is one of a set
  SMT_AND,
  SMT_EQUAL,
  SMT_AT_MOST,
  // From here on, integers.
  SMT_NUMBER, // `key[0]` is its Value
  SMT_INT_VARIABLE,
  SMT_ITE,
  SMT_ADD,
  SMT_MULTIPLY,
  SMT_DIVIDE, // as in SMT-LIB; only ever of a natural number by a positive one
  SMT_MODULO,
} SmtOp;

// An end at or beyond UNBOUNDED is no end at all, so that the others are small Values.
typedef struct {
  int64_t least, most;
} Interval;

#define UNBOUNDED ((int64_t)1 << 30)
#define ANY_INTEGER ((Interval){-UNBOUNDED, UNBOUNDED})

typedef struct Facts Facts;

typedef struct {
  SmtOp op;
  bool is_bound; // it has a free variable that a quantifier is to bind
  bool has_quantifier;
  uint32_t key[3]; // the operands; for SMT_AMONG, the group and the two halves of a mask
  const char *label;
  union {
    Interval interval;
    const Facts *facts[2]; // of the node and of its negation
  };
} SmtNode;

typedef struct {
  const Smt *cases;
  uint32_t count;
  Smt axiom; // says that no two cases are true
} SmtGroup;

typedef struct {
  Arena *arena;
  Values *values;
  VEC(SmtNode) nodes; // operands come first
  VEC(SmtGroup) groups;
  uint32_t *table, mask;
  uint32_t variables;
  uint32_t named; // the solver may know this many nodes by name, so their labels are final
  bool binds;     // new variables are for a quantifier
} Smts;

void smts_init(Smts *smts, Arena *arena, Values *values);

static inline const SmtNode *smt_node(const Smts *smts, Smt term) {
  return &smts->nodes.items[term >> 1];
}
static inline Smt smt_not(Smt term) { return term ^ 1; }
static inline bool smt_is_integer(const SmtNode *node) { return node->op >= SMT_NUMBER; }
// Returns how many there are. Those of SMT_AMONG are its cases, to be read as a disjunction.
uint32_t smt_operands(const Smts *smts, const SmtNode *node, Smt operands[MOST_GROUP_CASES]);
// Finds the node or adds it. It is new if its index is the last.
Smt smt_intern(Smts *smts, SmtNode node);
// A label only makes the script easier to read.
Smt smt_variable(Smts *smts, SmtOp op, const char *label, Interval interval);
void smt_label(Smts *smts, Smt term, const char *label);

// smt_boolean.c
Smt smt_and(Smts *smts, Smt a, Smt b);
Smt smt_or(Smts *smts, Smt a, Smt b);
Smt smt_implies(Smts *smts, Smt a, Smt b);
Smt smt_iff(Smts *smts, Smt a, Smt b);
Smt smt_choose_bool(Smts *smts, Smt condition, Smt a, Smt b);
// No two of `cases` may be true together, unless they are new variables. The last is replaced by
// "none of the others". Fills `cases` with terms that stand for them.
void smt_group(Smts *smts, Smt *cases, uint32_t count);
// Whether the terms are all cases, or sets of cases, of one group.
bool smt_are_grouped(const Smts *smts, const Smt *cases, uint32_t count);
Smt smt_exists(Smts *smts, Smt body);

// smt_integer.c
Smt smt_number(Smts *smts, Value number);
// NO_VALUE unless the term is a number.
Value smt_number_of(const Smts *smts, Smt term);
Interval smt_interval(const Smts *smts, Smt term);
Interval interval_of(const Values *values, Value number);
Interval interval_join(Interval a, Interval b);
// How many integers it holds, or UNBOUNDED.
int64_t interval_size(Interval interval);
Smt smt_equal(Smts *smts, Smt a, Smt b);
Smt smt_at_most(Smts *smts, Smt a, Smt b);
Smt smt_choose_int(Smts *smts, Smt condition, Smt a, Smt b);
Smt smt_add(Smts *smts, Smt a, Smt b);
Smt smt_subtract(Smts *smts, Smt a, Smt b);
Smt smt_multiply(Smts *smts, Smt a, Smt b);
// SMT_DIVIDE or SMT_MODULO, rounding towards zero as Quint does. Dividing by zero gives something.
Smt smt_truncate(Smts *smts, SmtOp op, Smt a, Smt b);
