// The operators that go through a collection: the body is encoded once for each possible member.
#include "symbolic/encoder.h"

typedef struct {
  Encoder *e;
  const Expr *expr;
  SymFrame frame;
  uint32_t first, end; // of the members on the stack, as keys
} Loop;

static void push_members(Encoder *e, const Expr *expr, const Sym *collection) {
  Syms *s = e->syms;
  if (expr_leaves_order(expr)) {
    encode_fold_order(e, expr, collection);
    return;
  }
  bool is_list = expr->operands[0]->type->kind == TYPE_LIST;
  bool counts_repeats = expr->op == OP_FOLD || expr->op == OP_MAP_BY;
  collection = (is_list ? sym_open : counts_repeats ? sym_distinct : sym_listed)(s, collection);
  for (uint32_t i = 0; i < collection->count; i++) {
    uint32_t at = expr->op == OP_FOLDR ? collection->count - 1 - i : i;
    sym_push(s, is_list ? (Part){sym_part(collection, at), NULL, sym_reaches(s, collection, at)}
                        : collection->parts[at]);
  }
}

// The member at `index` on the stack, with the body's value for it.
static Part visit(const Loop *loop, uint32_t index) {
  const Expr *lambda = expr_last(loop->expr);
  Part member = loop->e->syms->stack.items[index];
  encoder_bind(loop->e, loop->frame,
               lambda->index + (loop->expr->op == OP_FOLD || loop->expr->op == OP_FOLDL),
               member.key);
  member.value = encode_under(loop->e, member.guard, lambda_body(lambda), loop->frame);
  loop->e->syms->values->site = loop->expr->span;
  return member;
}

static const Sym *quantify(const Loop *loop) {
  Smts *smts = loop->e->syms->smts;
  Smt negated = loop->expr->op == OP_FORALL;
  Smt found = SMT_FALSE;
  for (uint32_t i = loop->first; i < loop->end; i++) {
    Part member = visit(loop, i);
    found = smt_or(smts, found, smt_and(smts, member.guard, sym_truth(member.value) ^ negated));
  }
  return sym_bool(loop->e->syms, found ^ negated);
}

static const Sym *collect(const Loop *loop) {
  Syms *s = loop->e->syms;
  for (uint32_t i = loop->first; i < loop->end; i++) {
    Part member = visit(loop, i);
    if (loop->expr->op == OP_MAP) {
      sym_push_member(s, member.guard, member.value);
    } else if (loop->expr->op == OP_MAP_BY) {
      sym_push(s, (Part){member.key, sym_settle(s, member.value), member.guard});
    } else {
      sym_push(s,
               (Part){member.key, NULL, smt_and(s->smts, member.guard, sym_truth(member.value))});
    }
  }
  return sym_pop(s, loop->expr->op == OP_MAP_BY ? SYM_MAP : SYM_SET, 0, loop->end);
}

static const Sym *select_items(const Loop *loop) {
  Syms *s = loop->e->syms;
  const Sym *list = sym_empty(s, SYM_LIST);
  for (uint32_t i = loop->first; i < loop->end; i++) {
    Part item = visit(loop, i);
    list = sym_append(s, smt_and(s->smts, item.guard, sym_truth(item.value)), list, item.key);
  }
  return list;
}

static const Sym *fold(const Loop *loop) {
  const Expr *expr = loop->expr;
  const Sym *total = encode(loop->e, expr->operands[1], loop->frame);
  for (uint32_t i = loop->first; i < loop->end; i++) {
    encoder_bind(loop->e, loop->frame, expr_last(expr)->index + (expr->op == OP_FOLDR), total);
    Part member = visit(loop, i);
    total = sym_merge(loop->e->syms, member.guard, member.value, total);
  }
  return total;
}

static const Sym *set_by(Encoder *e, const Expr *expr, const Sym *map, SymFrame frame) {
  const Sym *key = encode(e, expr->operands[1], frame);
  e->syms->values->site = expr->span;
  const Sym *old = sym_get(e->syms, map, key);
  if (!old) return NULL;
  encoder_bind(e, frame, expr_last(expr)->index, old);
  const Sym *value = encode(e, lambda_body(expr_last(expr)), frame);
  return sym_put(e->syms, SMT_TRUE, map, key, value, false);
}

const Sym *encode_loop(Encoder *e, const Expr *expr, SymFrame frame) {
  Syms *s = e->syms;
  const Sym *collection = encode(e, expr->operands[0], frame);
  if (expr->op == OP_SET_BY) return set_by(e, expr, collection, frame);
  s->values->site = expr->operands[0]->span;
  if (sym_as_lazy(s, collection) && !sym_is_finite(s, collection)) return NULL;
  Loop loop = {e, expr, frame, s->stack.count, 0};
  push_members(e, expr, collection);
  loop.end = s->stack.count;
  const Sym *value = NULL;
  switch (expr->op) {
    CONTROL_OPERATORS(OP_CASE)
    STRICT_OPERATORS(OP_CASE)
  case OP_SET_BY: assert(!"a loop"); break;
  case OP_FIND:
  case OP_EXCEPT: sym_refuse(s, "an untyped operator");
  case OP_EXISTS:
  case OP_FORALL: value = quantify(&loop); break;
  case OP_FILTER:
  case OP_MAP:
  case OP_MAP_BY: value = collect(&loop); break;
  case OP_SELECT: value = select_items(&loop); break;
  case OP_FOLD:
  case OP_FOLDL:
  case OP_FOLDR: value = fold(&loop); break;
  }
  s->stack.count = loop.first;
  return value;
}
