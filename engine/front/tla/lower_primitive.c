// Lowers the operators of the standard modules that the model has operators for.
#include "front/tla/lowering.h"

#include <string.h>

enum { ANY_SORT = -1, MOST_OPERANDS = 3 };

typedef enum { GIVES_ANY, GIVES_BOOL, GIVES_INT, GIVES_LIST, GIVES_INTS, GIVES_SET } Gives;

// One that is an operator of the model, applied to its arguments.
typedef struct {
  const char *name;
  Op op;
  Gives gives;
  int sorts[MOST_OPERANDS];
} Direct;

static const Direct DIRECT[] = {
    {"+", OP_ADD, GIVES_INT, {SORT_INT, SORT_INT}},
    {"-", OP_SUB, GIVES_INT, {SORT_INT, SORT_INT}},
    {"*", OP_MUL, GIVES_INT, {SORT_INT, SORT_INT}},
    {"^", OP_POW, GIVES_INT, {SORT_INT, SORT_INT}},
    {"\\div", OP_FLOOR_DIV, GIVES_INT, {SORT_INT, SORT_INT}},
    {"%", OP_FLOOR_MOD, GIVES_INT, {SORT_INT, SORT_INT}},
    {"-.", OP_NEGATE, GIVES_INT, {SORT_INT}},
    {"<", OP_LT, GIVES_BOOL, {SORT_INT, SORT_INT}},
    {">", OP_GT, GIVES_BOOL, {SORT_INT, SORT_INT}},
    {"=<", OP_LE, GIVES_BOOL, {SORT_INT, SORT_INT}},
    {">=", OP_GE, GIVES_BOOL, {SORT_INT, SORT_INT}},
    {"..", OP_TO, GIVES_INTS, {SORT_INT, SORT_INT}},
    {"Nat", OP_NATS, GIVES_INTS, {0}},
    {"Int", OP_INTS, GIVES_INTS, {0}},
    {"Seq", OP_ALL_LISTS, GIVES_SET, {SORT_SET}},
    {"Len", OP_LENGTH, GIVES_INT, {SORT_SEQUENCE}},
    {"\\o", OP_CONCAT, GIVES_ANY, {SORT_SEQUENCE, SORT_SEQUENCE}},
    {"Append", OP_APPEND, GIVES_LIST, {SORT_LIST, ANY_SORT}},
    {"Head", OP_HEAD, GIVES_ANY, {SORT_LIST}},
    {"Tail", OP_TAIL, GIVES_ANY, {SORT_SEQUENCE}},
    {"SubSeq", OP_SUBSEQ, GIVES_ANY, {SORT_SEQUENCE, SORT_INT, SORT_INT}},
    {"Cardinality", OP_SIZE, GIVES_INT, {SORT_SET}},
    {"IsFiniteSet", OP_IS_FINITE, GIVES_BOOL, {SORT_SET}},
    {"@@", OP_MERGE, GIVES_ANY, {ANY_SORT, ANY_SORT}},
    {"Ranked", OP_RANKED, GIVES_LIST, {SORT_SET}},
};

static const Type *type_given(Lowering *l, Gives gives) {
  switch (gives) {
  case GIVES_BOOL: return l->boolean;
  case GIVES_INT: return l->integer;
  case GIVES_LIST: return l->list;
  case GIVES_INTS: return tla_set_type(l, l->integer);
  case GIVES_SET: return tla_set_type(l, l->any);
  default: return l->any;
  }
}

static const Expr *lower_direct(Lowering *l, const Call *call, const Direct *row) {
  const Expr *operands[MOST_OPERANDS];
  for (uint32_t i = 0; i < call->count; i++) {
    operands[i] = tla_value(l, call->args[i]);
    if (row->sorts[i] != ANY_SORT) operands[i] = tla_cast(l, operands[i], (Sort)row->sorts[i]);
  }
  return tla_node(l, (Expr){.op = row->op, .span = call->span, .type = type_given(l, row->gives)},
                  operands, call->count);
}

static const Expr *lower_select(Lowering *l, const Call *call) {
  const Expr *list = tla_value_of_sort(l, call->args[0], SORT_LIST);
  const Expr *item = tla_local(l, NULL, l->any, call->span);
  const Expr *test = tla_cast(l, tla_apply_operator(l, call->args[1], &item, 1), SORT_BOOL);
  return tla_loop(l, OP_SELECT, list, item, test, call->span);
}

static const Expr *lower_single_entry(Lowering *l, const Call *call) {
  const Expr *key = tla_value(l, call->args[0]);
  const Expr *domain = tla_make(l, OP_SET_OF, call->span, tla_set_type(l, l->any), key);
  const Expr *unused = tla_local(l, NULL, l->any, call->span);
  return tla_loop(l, OP_MAP_BY, domain, unused, tla_value(l, call->args[1]), call->span);
}

static const Expr *lower_assert(Lowering *l, const Call *call) {
  const Expr *test = tla_value_of_sort(l, call->args[0], SORT_BOOL);
  const Expr *failure =
      tla_raise(l, PROBLEM_ASSERTION_SAYS, call->span, tla_value(l, call->args[1]));
  if (test->op == OP_BOOL && !test->index) return failure;
  return tla_if(l, test, tla_truth(l, true, call->span), failure, call->span);
}

static const Expr *fold(Lowering *l, const Call *call, Sort sort) {
  const Expr *start = tla_value(l, call->args[1]);
  const Expr *collection = tla_value_of_sort(l, call->args[2], sort);
  const Expr *locals[2];
  locals[0] = tla_local(l, NULL, l->any, call->span);
  locals[1] = tla_local(l, NULL, tla_member_type(l, collection), call->span);
  const Expr *step =
      tla_lambda_of(l, locals[0]->index, 2, tla_apply_operator(l, call->args[0], locals, 2));
  const Type *type = tla_join_types(l, start->type, step->type);
  if (sort == SORT_SET) {
    const Expr *in_any_order = tla_make(l, OP_FOLD, call->span, type, collection, start, step);
    if (in_any_order->index == FOLD_COMMUTES) return in_any_order;
    collection = tla_make(l, OP_RANKED, call->span, l->list, collection);
  }
  return tla_make(l, OP_FOLDL, call->span, type, collection, start, step);
}

static const Expr *lower_list_fold(Lowering *l, const Call *call) {
  return fold(l, call, SORT_LIST);
}

static const Expr *lower_set_fold(Lowering *l, const Call *call) { return fold(l, call, SORT_SET); }

static const struct {
  const char *name;
  const Expr *(*lower)(Lowering *l, const Call *call);
} COMPOSED[] = {
    {"SelectSeq", lower_select},   {":>", lower_single_entry},      {"Assert", lower_assert},
    {"FoldList", lower_list_fold}, {"FoldMembers", lower_set_fold},
};

static const Expr *lower_by_name(Lowering *l, const Call *call) {
  for (size_t i = 0; i < COUNT_OF(DIRECT); i++) {
    if (strcmp(DIRECT[i].name, call->symbol->name) == 0) return lower_direct(l, call, &DIRECT[i]);
  }
  for (size_t i = 0; i < COUNT_OF(COMPOSED); i++) {
    if (strcmp(COMPOSED[i].name, call->symbol->name) == 0) return COMPOSED[i].lower(l, call);
  }
  return tla_lower_library(l, call);
}

const Expr *tla_lower_primitive(Lowering *l, const Call *call) {
  Purity outer = tla_stop_assigning(l);
  const Expr *value = lower_by_name(l, call);
  tla_resume_assigning(l, outer);
  return value;
}
