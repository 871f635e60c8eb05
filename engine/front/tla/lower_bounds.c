// Lowers quantifiers, CHOOSE and the constructors of sets that bind names.
#include "front/tla/lowering.h"

const Env *tla_bind_member(Lowering *l, const Env *env, const TlaBound *bound, const Expr *member,
                           Sharing *sharing) {
  if (!bound->is_tuple)
    return tla_with_binding(l, env, bound->names.items[0], (Binding){.value = member});
  Span span = member->span;
  const Expr *length = tla_make(l, OP_LENGTH, span, l->integer, member);
  const Expr *tests[] = {
      tla_is(l, member, SORT_LIST),
      tla_equal(l, OP_EQ, length, tla_number(l, bound->names.count, span), span)};
  const Expr *mismatch = tla_raise(l, PROBLEM_NOT_SUCH_A_TUPLE, span, member);
  const Expr *tuple = tla_share(
      l, sharing, NULL, tla_if(l, tla_junction(l, OP_AND, tests, 2, span), member, mismatch, span));
  for (uint32_t i = 0; i < bound->names.count; i++) {
    const TlaSymbol *name = bound->names.items[i];
    const Expr *item = tla_make(l, OP_AT, span, l->any, tuple, tla_number(l, i + 1, span));
    env =
        tla_with_binding(l, env, name, (Binding){.value = tla_share(l, sharing, name->name, item)});
  }
  return env;
}

const Expr *tla_bound_set(Lowering *l, Closure binder, uint32_t bound) {
  const TlaNode *set = binder.node->bounds.items[bound].set;
  const Expr *value = set ? tla_value(l, (Closure){set, binder.env})
                          : tla_raise(l, PROBLEM_UNBOUNDED, closure_span(binder), NULL);
  return tla_cast(l, value, SORT_SET);
}

typedef struct {
  Op op;
  Closure binder;
  const Expr **sets;
  LowerBody *lower;
  const void *data;
} Loops;

static const Expr *loop_from(Lowering *l, const Loops *loops, uint32_t i, const Env *env) {
  const TlaNode *node = loops->binder.node;
  if (i == node->bounds.count)
    return loops->lower(l, (Closure){node->items.items[0], env}, loops->data);
  Span span = closure_span(loops->binder);
  tla_descend(l, span);
  const TlaBound *bound = &node->bounds.items[i];
  const Expr *set = loops->sets[i];
  const Expr *member = tla_local(l, bound->is_tuple ? NULL : bound->names.items[0]->name,
                                 tla_member_type(l, set), set->span);
  Sharing sharing = tla_sharing(l);
  const Expr *body = loop_from(l, loops, i + 1, tla_bind_member(l, env, bound, member, &sharing));
  l->depth--;
  // Only `tla_lower_each` can join actions.
  if (!body || (loops->op == OP_FORALL && body->flags & EXPR_ASSIGNS)) return NULL;
  const Expr *loop = tla_loop(l, loops->op, set, member, tla_with_lets(l, &sharing, body), span);
  bool is_outer_map = loops->op == OP_MAP && i + 1 < node->bounds.count;
  return is_outer_map ? tla_make(l, OP_FLATTEN, span, body->type, loop) : loop;
}

const Expr *tla_loops(Lowering *l, Op op, Closure binder, LowerBody *lower, const void *data) {
  uint32_t count = binder.node->bounds.count;
  Loops loops = {op, binder, NEW_ARRAY(l->arena, const Expr *, count), lower, data};
  Sharing sharing = tla_sharing(l);
  for (uint32_t i = 0; i < count; i++) {
    const Expr *set = tla_bound_set(l, binder, i);
    bool is_shared = i > 0 && !(l->mode.target && set->flags & EXPR_PENDING);
    loops.sets[i] = is_shared ? tla_share(l, &sharing, NULL, set) : set;
  }
  const Expr *loop = loop_from(l, &loops, 0, binder.env);
  return loop ? tla_with_lets(l, &sharing, loop) : NULL;
}

static const Expr *lower_test(Lowering *l, Closure body, const void *data) {
  (void)data;
  return tla_formula(l, body);
}

static const Expr *lower_member(Lowering *l, Closure body, const void *data) {
  (void)data;
  return tla_value(l, body);
}

// Most of those in an action assign nothing, but only lowering shows that.
static const Expr *lower_forall(Lowering *l, Closure forall) {
  Assigned before = tla_copy_assigned(l, l->assigned);
  const Expr *test = tla_loops(l, OP_FORALL, forall, lower_test, NULL);
  l->assigned = before;
  return test ? test : tla_lower_each(l, forall);
}

const Expr *tla_lower_binder(Lowering *l, Closure binder) {
  switch (binder.node->kind) {
  case TLA_FORALL: return lower_forall(l, binder);
  case TLA_EXISTS: return tla_loops(l, OP_EXISTS, binder, lower_test, NULL);
  case TLA_CHOOSE: return tla_loops(l, OP_FIND, binder, lower_test, NULL);
  case TLA_FILTER: return tla_loops(l, OP_FILTER, binder, lower_test, NULL);
  default: return tla_loops(l, OP_MAP, binder, lower_member, NULL);
  }
}
