// Lowers temporal formulas, and the actions inside them.
#include "front/tla/lowering.h"

static Mode step_mode(const Lowering *l) { return (Mode){l->state, l->pending, NULL}; }

// The closure's action and subscript, as `[A]_v` or `<<A>>_v`.
static const Expr *step_test(Lowering *l, Closure closure, TlaKind kind) {
  TlaNode *bracket = arena_copy(l->arena, closure.node, 1, sizeof *bracket);
  bracket->kind = kind;
  if (kind != closure.node->kind) bracket->span = closure.node->items.items[0]->span;
  return tla_formula_in(l, (Closure){bracket, closure.env}, step_mode(l));
}

static const Expr *spelt_out(Lowering *l, Op op, Span span, const Expr *const *tests,
                             uint32_t count) {
  return tla_node(l, (Expr){.op = op, .index = STEP_SPELT_OUT, .span = span, .type = l->boolean},
                  tests, count);
}

static const Expr *lower_fairness(Lowering *l, Closure closure) {
  const Expr *tests[2];
  tests[0] = tla_enabled(l, closure, closure_item(closure, 0), closure_item(closure, 1));
  tests[1] = step_test(l, closure, TLA_MUST_CHANGE);
  Op op = closure.node->kind == TLA_WEAK_FAIR ? OP_WEAK_FAIR : OP_STRONG_FAIR;
  return spelt_out(l, op, closure_span(closure), tests, 2);
}

const Expr *tla_lower_temporal(Lowering *l, Closure closure) {
  TlaKind kind = closure.node->kind;
  Span span = closure_span(closure);
  if (l->mode.now != l->state || l->mode.next) {
    tla_refuse(l, "LEVEL", span, "make it a conjunct of the specification, or a PROPERTY",
               "a temporal formula cannot be part of an action or of an initial predicate");
  }
  switch (kind) {
  case TLA_OR_KEEP:
  case TLA_MUST_CHANGE:
    return spelt_out(l, kind == TLA_OR_KEEP ? OP_OR_KEEP : OP_MUST_CHANGE, span,
                     &(const Expr *){step_test(l, closure, kind)}, 1);
  case TLA_WEAK_FAIR:
  case TLA_STRONG_FAIR: return lower_fairness(l, closure);
  case TLA_ALWAYS:
  case TLA_EVENTUALLY: {
    const Expr *formula = tla_formula(l, closure_item(closure, 0));
    return tla_make(l, kind == TLA_ALWAYS ? OP_ALWAYS : OP_EVENTUALLY, span, l->boolean, formula);
  }
  case TLA_LEADS_TO: {
    const Expr *cause = tla_formula(l, closure_item(closure, 0));
    const Expr *effect = tla_formula(l, closure_item(closure, 1));
    return tla_make(l, OP_LEADS_TO, span, l->boolean, cause, effect);
  }
  case TLA_GUARANTEES:
    tla_refuse(l, "UNSUPPORTED", span, "write it with `=>`, `[]` and `<>`",
               "the operator `-+->` cannot be checked, by TLC or here");
  default:
    tla_refuse(l, "UNSUPPORTED", span,
               "give the hidden variable a value, with a refinement mapping and INSTANCE ... WITH",
               "the temporal quantifiers `\\EE` and `\\AA` cannot be checked, by TLC or here");
  }
}
