// Lowers an expression by its kind. Logic and control are here, for values and actions alike.
#include "front/tla/lowering.h"

static const Expr *lower_junction(Lowering *l, Closure closure) {
  uint32_t count = closure.node->items.count;
  bool is_or = closure.node->kind == TLA_OR;
  const Expr **parts = NEW_ARRAY(l->arena, const Expr *, count);
  Branches branches = tla_branches(l);
  for (uint32_t i = 0; i < count; i++) {
    parts[i] = tla_formula(l, closure_item(closure, i));
    if (is_or) tla_end_branch(l, &branches);
  }
  if (is_or) tla_join_branches(l, &branches);
  return tla_junction(l, is_or ? OP_OR : OP_AND, parts, count, closure_span(closure));
}

// An IF is a CASE with one test. Of several tests that hold, TLC takes the first.
static const Expr *lower_case(Lowering *l, Closure closure) {
  uint32_t count = closure.node->items.count;
  Span span = closure_span(closure);
  const Expr **parts = NEW_ARRAY(l->arena, const Expr *, count);
  Branches branches = tla_branches(l);
  for (uint32_t i = 0; i < count; i++) {
    bool is_test = i % 2 == 0 && i + 1 < count;
    Closure part = closure_item(closure, i);
    parts[i] = is_test ? tla_value_of_sort(l, part, SORT_BOOL) : tla_lower_in_mode(l, part);
    if (!is_test) tla_end_branch(l, &branches);
  }
  tla_join_branches(l, &branches);
  const Expr *rest = count % 2 ? parts[count - 1] : tla_raise(l, PROBLEM_NO_CASE, span, NULL);
  for (uint32_t i = count / 2; i-- > 0;)
    rest = tla_if(l, parts[2 * (size_t)i], parts[2 * i + 1], rest, span);
  return rest;
}

static const Expr *lower_implication(Lowering *l, Closure closure) {
  Span span = closure_span(closure);
  const Expr *premise = tla_value_of_sort(l, closure_item(closure, 0), SORT_BOOL);
  Branches branches = tla_branches(l);
  tla_end_branch(l, &branches);
  const Expr *conclusion = tla_formula(l, closure_item(closure, 1));
  tla_end_branch(l, &branches);
  tla_join_branches(l, &branches);
  // An IMPLIES is watched for a premise that never holds, which is no news in a library.
  if (conclusion->flags & EXPR_ASSIGNS || closure.env->blame.start)
    return tla_if(l, premise, conclusion, tla_truth(l, true, span), span);
  return tla_make(l, OP_IMPLIES, span, l->boolean, premise, conclusion);
}

static const Expr *lower_let(Lowering *l, Closure let) {
  Sharing sharing = tla_sharing(l);
  return tla_with_lets(l, &sharing, tla_lower_in_mode(l, tla_enter_let(l, let, &sharing)));
}

static const Expr *lower_relation(Lowering *l, Closure closure) {
  TlaKind kind = closure.node->kind;
  Span span = closure_span(closure);
  const Expr *assignment = l->mode.target ? tla_lower_assignment(l, closure) : NULL;
  if (assignment) return assignment;
  const Expr *left = tla_value(l, closure_item(closure, 0));
  Closure right = closure_item(closure, 1);
  if (kind == TLA_SUBSETEQ) return tla_inclusion(l, left, right, span);
  if (kind == TLA_IN) return tla_membership(l, left, right, span);
  if (kind == TLA_NOT_IN)
    return tla_make(l, OP_NOT, span, l->boolean, tla_membership(l, left, right, span));
  const Expr *other = tla_value(l, right);
  if (kind != TLA_EQUIVALENT)
    return tla_equal(l, kind == TLA_EQUAL ? OP_EQ : OP_NEQ, left, other, span);
  left = tla_cast(l, left, SORT_BOOL);
  return tla_equal(l, OP_EQ, left, tla_cast(l, other, SORT_BOOL), span);
}

static const Expr *lower_model_value(Lowering *l, const char *name, Span span) {
  const Type *unit = type_make(&l->model->types, TYPE_TUPLE, NULL, NULL, 0);
  const Expr *payload = tla_node(l, (Expr){.op = OP_TUPLE, .span = span, .type = unit}, NULL, 0);
  return tla_node(l, (Expr){.op = OP_VARIANT, .text = name, .span = span, .type = l->any}, &payload,
                  1);
}

static const Expr *lower_by_kind(Lowering *l, Closure closure) {
  const TlaNode *node = closure.node;
  Span span = closure_span(closure);
  switch (node->kind) {
  case TLA_NUMBER:
    return tla_node(l, (Expr){.op = OP_INT, .text = node->text, .span = span, .type = l->integer},
                    NULL, 0);
  case TLA_DECIMAL: return tla_raise(l, PROBLEM_DECIMAL, span, NULL);
  case TLA_STRING: return tla_quoted(l, node->text, span);
  case TLA_MODEL_VALUE: return lower_model_value(l, node->text, span);
  case TLA_TRUE:
  case TLA_FALSE: return tla_truth(l, node->kind == TLA_TRUE, span);
  case TLA_USE: return tla_lower_call(l, tla_resolve_call(l, closure, NULL, 0));
  case TLA_LET: return lower_let(l, closure);
  case TLA_IF:
  case TLA_CASE: return lower_case(l, closure);
  case TLA_AND:
  case TLA_OR: return lower_junction(l, closure);
  case TLA_NOT:
    return tla_node(l, (Expr){.op = OP_NOT, .span = span, .type = l->boolean},
                    &(const Expr *){tla_value_of_sort(l, closure_item(closure, 0), SORT_BOOL)}, 1);
  case TLA_IMPLIES: return lower_implication(l, closure);
  case TLA_EQUIVALENT:
  case TLA_EQUAL:
  case TLA_UNEQUAL:
  case TLA_IN:
  case TLA_NOT_IN:
  case TLA_SUBSETEQ: return lower_relation(l, closure);
  case TLA_FORALL:
  case TLA_EXISTS:
  case TLA_CHOOSE:
  case TLA_FILTER:
  case TLA_IMAGE: return tla_lower_binder(l, closure);
  case TLA_BOOLEANS:
  case TLA_STRINGS:
  case TLA_CUP:
  case TLA_CAP:
  case TLA_SET_MINUS:
  case TLA_SUBSET:
  case TLA_UNION:
  case TLA_SET:
  case TLA_PRODUCT:
  case TLA_FUNCTION_SET: return tla_lower_set(l, closure);
  case TLA_TUPLE:
  case TLA_RECORD:
  case TLA_RECORD_SET:
  case TLA_FUNCTION:
  case TLA_APPLY:
  case TLA_DOMAIN:
  case TLA_EXCEPT: return tla_lower_function(l, closure);
  case TLA_OR_KEEP:
  case TLA_MUST_CHANGE: return (l->mode.next ? tla_lower_step : tla_lower_temporal)(l, closure);
  case TLA_PRIME:
  case TLA_UNCHANGED:
  case TLA_ENABLED:
  case TLA_COMPOSE: return tla_lower_step(l, closure);
  case TLA_WEAK_FAIR:
  case TLA_STRONG_FAIR:
  case TLA_ALWAYS:
  case TLA_EVENTUALLY:
  case TLA_LEADS_TO:
  case TLA_GUARANTEES:
  case TLA_TEMPORAL_FORALL:
  case TLA_TEMPORAL_EXISTS: return tla_lower_temporal(l, closure);
  case TLA_LAMBDA:
  case TLA_CLAUSE:
  case TLA_PROOF_ONLY: break;
  }
  tla_refuse(l, "UNSUPPORTED", span, "use it only in proofs",
             "this has no value that can be checked");
}

static const Expr *lower_node(Lowering *l, Closure closure) {
  tla_descend(l, closure_span(closure));
  const Expr *expr = lower_by_kind(l, closure);
  l->depth--;
  return expr;
}

Purity tla_stop_assigning(Lowering *l) {
  Purity outer = {l->mode.target};
  l->mode.target = NULL;
  return outer;
}

void tla_resume_assigning(Lowering *l, Purity outer) { l->mode.target = outer.target; }

const Expr *tla_value(Lowering *l, Closure closure) {
  Purity outer = tla_stop_assigning(l);
  const Expr *value = lower_node(l, closure);
  tla_resume_assigning(l, outer);
  return value;
}

const Expr *tla_value_of_sort(Lowering *l, Closure closure, Sort sort) {
  return tla_cast(l, tla_value(l, closure), sort);
}

// The kinds of node that TLC looks into for assignments.
static bool can_hold_assignment(TlaKind kind) {
  switch (kind) {
  case TLA_USE:
  case TLA_LET:
  case TLA_IF:
  case TLA_CASE:
  case TLA_AND:
  case TLA_OR:
  case TLA_IMPLIES:
  case TLA_EQUAL:
  case TLA_IN:
  case TLA_SUBSETEQ:
  case TLA_FORALL:
  case TLA_EXISTS:
  case TLA_APPLY:
  case TLA_UNCHANGED:
  case TLA_COMPOSE:
  case TLA_OR_KEEP:
  case TLA_MUST_CHANGE: return true;
  default: return false;
  }
}

const Expr *tla_lower_in_mode(Lowering *l, Closure closure) {
  if (!l->mode.target) return lower_node(l, closure);
  bool may_assign = can_hold_assignment(closure.node->kind) && !tla_has_assigned_all(l) &&
                    tla_traits(l, closure) & assigning_traits(l->mode);
  const Expr *action = tla_cast(l, (may_assign ? lower_node : tla_value)(l, closure), SORT_BOOL);
  if (action->op == OP_RAISE || (action->op == OP_BOOL && !action->index)) tla_note_dead_end(l);
  return action;
}

const Expr *tla_formula(Lowering *l, Closure closure) {
  return tla_cast(l, tla_lower_in_mode(l, closure), SORT_BOOL);
}
