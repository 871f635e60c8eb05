// Tries the orders that a spec leaves open: that of a `fold`, and the member of a `chooseSome`.
//
// An order is a function of the set, so one evaluation takes a set in one order throughout. Taking
// a set in an order that may matter adds a *choice*. An evaluator that finds new choices after an
// expression calls `order_settle`, which evaluates it again under their other options. If its value
// stays the same, those choices are dropped. Otherwise they stay, for the enclosing expression to
// settle. So the cost of independent choices adds up, and does not multiply.
#pragma once

#include "eval/runtime.h"
#include "value/set.h"

typedef enum {
  CHOICE_OF_PERMUTATION,
  CHOICE_OF_LAST, // for a fold that ignores its total
  CHOICE_OF_MEMBER,
} OrderChoiceKind;

typedef struct {
  Value set;
  OrderChoiceKind kind;
  uint32_t options;
  uint32_t taken; // 0 for the least member first, and 1 for the greatest
  const Expr *site;
} OrderChoice;

typedef struct {
  Runtime *rt;
  // Like `context_try`, and leaves the evaluator fit for use after a fault.
  bool (*attempt)(void *evaluator, void (*work)(void *data), void *data);
  void *evaluator;
  VEC(OrderChoice) choices;
  uint64_t changes;    // to the choices, other than adding one
  const Expr *culprit; // the site of a choice that last changed a value
} Orders;

// What a cached value is to be tagged with, if it was computed by an EXPR_ORDERED expression.
static inline uint64_t order_version(const Orders *orders) {
  return orders->choices.count > 0 ? orders->changes + 1 : 0;
}

static inline bool order_is_stale(const Orders *orders, uint64_t version) {
  return version != 0 && version != orders->changes + 1;
}

// Drops the choices from `base` up.
void order_drop(Orders *orders, uint32_t base);

// The body of a fold: the next total.
typedef Value FoldStep(void *data, Value total, Value member);

Value order_fold(Orders *orders, const Expr *fold, Walk walk, Value start, FoldStep *step,
                 void *data);
// `least` is the least member of the set.
Value order_choose(Orders *orders, const Expr *choose, Value set, Value least);
// `evaluate` has just given `value`, and made the choices from `base` up.
void order_settle(Orders *orders, uint32_t base, Value value, Value (*evaluate)(void *data),
                  void *data);
