// Temporal formulas. The engine has already refused those that stuttering would change.
#include "export/tla.h"

typedef enum { UNKNOWN, ALWAYS_TRUE, ALWAYS_FALSE } Truth;

static Truth opposite(Truth truth) {
  if (truth == UNKNOWN) return truth;
  return truth == ALWAYS_TRUE ? ALWAYS_FALSE : ALWAYS_TRUE;
}

// The expression that a call, an application or a let stands for; else NULL.
static const Expr *meaning(const Expr *expr) {
  switch (expr->op) {
  case OP_CALL: return expr->function->body;
  case OP_APPLY: return lambda_body(expr_last(expr));
  case OP_LET: return expr->operands[1];
  default: return NULL;
  }
}

static bool is_conjunction(Op op) { return op == OP_AND || op == OP_ALL || op == OP_FORALL; }
static bool is_disjunction(Op op) {
  return op == OP_OR || op == OP_ANY || op == OP_EXISTS || op == OP_PICK;
}

// The value of a formula about a step, on a step that changes nothing.
static Truth when_stuttering(Tla *t, const Expr *expr) {
  context_tick(t->arena->cx);
  if (!(expr->flags & EXPR_TEMPORAL)) return UNKNOWN;
  if (meaning(expr)) return when_stuttering(t, meaning(expr));
  const Expr *const *parts = expr->operands;
  switch (expr->op) {
  case OP_OR_KEEP: return ALWAYS_TRUE;
  case OP_MUST_CHANGE: return ALWAYS_FALSE;
  case OP_NOT: return opposite(when_stuttering(t, parts[0]));
  case OP_IMPLIES: {
    Truth premise = when_stuttering(t, parts[0]);
    Truth conclusion = when_stuttering(t, parts[1]);
    if (premise == ALWAYS_FALSE || conclusion == ALWAYS_TRUE) return ALWAYS_TRUE;
    return premise == ALWAYS_TRUE ? conclusion : UNKNOWN;
  }
  case OP_IF: {
    Truth then = when_stuttering(t, parts[1]);
    return then == when_stuttering(t, parts[2]) ? then : UNKNOWN;
  }
  default: break;
  }
  if (!is_conjunction(expr->op) && !is_disjunction(expr->op)) return UNKNOWN;
  Truth neutral = is_conjunction(expr->op) ? ALWAYS_TRUE : ALWAYS_FALSE;
  if (expr_last(expr)->op == OP_LAMBDA)
    return when_stuttering(t, lambda_body(expr_last(expr))) == neutral ? neutral : UNKNOWN;
  Truth whole = neutral;
  for (uint32_t i = 0; i < expr->count; i++) {
    Truth part = when_stuttering(t, parts[i]);
    if (part == opposite(neutral)) return part;
    if (part == UNKNOWN) whole = UNKNOWN;
  }
  return whole;
}

static bool is_about_a_step(const Expr *expr) {
  return expr->flags & (EXPR_TEMPORAL | EXPR_ASSIGNS) && !(expr->flags & EXPR_LASTS);
}

// Whether `always` or `eventually` of `expr` has to be written of each of its operands.
static bool is_spread(Tla *t, const Expr *expr, bool is_always) {
  if (!(is_always ? is_conjunction(expr->op) : is_disjunction(expr->op))) return false;
  if (expr_last(expr)->op == OP_LAMBDA) return false;
  bool has_step = false;
  for (uint32_t i = 0; i < expr->count; i++) has_step |= is_about_a_step(expr->operands[i]);
  return has_step && (expr->flags & EXPR_LASTS ||
                      when_stuttering(t, expr) != (is_always ? ALWAYS_TRUE : ALWAYS_FALSE));
}

static const Doc *subscript(Tla *t, const Expr *expr) {
  const Expr *value = expr->operands[1];
  const Doc *doc = tla_expr(t, value);
  bool is_bare = value->op == OP_VARIABLE || value->op == OP_TUPLE ||
                 (value->op == OP_CALL && value->count == 0);
  return is_bare ? doc : DOC(t, ATOM, "($)", doc);
}

// TLA+ wants `[][A]_v` and `<><<A>>_v` spelt just so.
static const Doc *lasting(Tla *t, const Expr *expr, bool is_always) {
  if (is_spread(t, expr, is_always)) {
    Docs parts = {0};
    for (uint32_t i = 0; i < expr->count; i++)
      ARENA_PUSH(t->arena, parts, lasting(t, expr->operands[i], is_always));
    return doc_junction(t->arena, is_always ? "/\\" : "\\/", parts, false);
  }
  const Doc *doc = tla_expr(t, expr);
  if (is_about_a_step(expr) && expr->op != (is_always ? OP_OR_KEEP : OP_MUST_CHANGE))
    doc = DOC(t, ATOM, is_always ? "[$]_$" : "<<$>>_$", doc, t->all_variables);
  bool is_prefixed = !is_about_a_step(expr) && (expr->op == OP_ALWAYS || expr->op == OP_EVENTUALLY);
  return DOC(t, RELATION, is_always ? "[]$" : "<>$",
             doc_within(t->arena, is_prefixed ? LEVEL_RELATION : LEVEL_ATOM, doc));
}

const Doc *tla_temporal(Tla *t, const Expr *expr) {
  const Expr *first = expr->operands[0];
  if (expr->op == OP_ALWAYS || expr->op == OP_EVENTUALLY)
    return lasting(t, first, expr->op == OP_ALWAYS);
  if (expr->op == OP_NEXT) return DOC(t, ATOM, "$'", tla_operand(t, expr, 0, LEVEL_ATOM));
  if (expr->op == OP_LEADS_TO) {
    const Doc *cause = tla_operand(t, expr, 0, LEVEL_RELATION);
    return DOC(t, OPEN, "$ ~>\t$", cause, tla_operand(t, expr, 1, LEVEL_RELATION));
  }
  const Doc *action = tla_action(t, first);
  const Doc *value = subscript(t, expr);
  switch (expr->op) {
  case OP_OR_KEEP: return DOC(t, ATOM, "[$]_$", WITHIN(t, ATOM, action), value);
  case OP_MUST_CHANGE: return DOC(t, ATOM, "<<$>>_$", action, value);
  default: return DOC(t, RELATION, expr->op == OP_WEAK_FAIR ? "WF_$($)" : "SF_$($)", value, action);
  }
}

// Where a part of a property stands.
typedef enum {
  PLACE_CONJUNCT,   // of the whole property
  PLACE_BOOLEAN,    // under no temporal operator
  PLACE_ALWAYS,     // right under one `always`
  PLACE_EVENTUALLY, // likewise
  PLACE_NESTED,
} Place;

_Noreturn static void refuse_step(Tla *t, const Expr *expr) {
  remark_refuse(t->model, expr->span,
                "TLC cannot check a formula that speaks of steps in this position",
                "it takes `always(A.orKeep(v))` as a whole property; fairness, "
                "`always(eventually(A.mustChange(v)))` and `eventually(always(A.orKeep(v)))` under "
                "Boolean operators; and no other use of an action");
}

static void check(Tla *t, const Expr *expr, Place place);

static void check_lasting(Tla *t, const Expr *whole, const Expr *part, Place place) {
  bool is_always = whole->op == OP_ALWAYS;
  if (place == PLACE_CONJUNCT && is_always && is_spread(t, part, true)) {
    for (uint32_t i = 0; i < part->count; i++) check_lasting(t, whole, part->operands[i], place);
  } else if (is_about_a_step(part)) {
    bool is_placed =
        is_always ? place == PLACE_CONJUNCT || place == PLACE_EVENTUALLY : place == PLACE_ALWAYS;
    if (!is_placed || when_stuttering(t, part) != (is_always ? ALWAYS_TRUE : ALWAYS_FALSE))
      refuse_step(t, whole);
  } else if (place <= PLACE_BOOLEAN) {
    check(t, part, is_always ? PLACE_ALWAYS : PLACE_EVENTUALLY);
  } else {
    check(t, part, PLACE_NESTED);
  }
}

static void check(Tla *t, const Expr *expr, Place place) {
  context_tick(t->arena->cx);
  if (is_about_a_step(expr)) refuse_step(t, expr);
  if (!(expr->flags & EXPR_LASTS)) return;
  if (meaning(expr) || expr->op == OP_LAMBDA) {
    check(t, expr->op == OP_LAMBDA ? lambda_body(expr) : meaning(expr), place);
  } else if (expr->op == OP_ALWAYS || expr->op == OP_EVENTUALLY) {
    check_lasting(t, expr, expr->operands[0], place);
  } else if (expr->op == OP_WEAK_FAIR || expr->op == OP_STRONG_FAIR) {
    if (place > PLACE_BOOLEAN) refuse_step(t, expr);
  } else {
    Place inner = place <= PLACE_BOOLEAN && expr->op != OP_LEADS_TO ? PLACE_BOOLEAN : PLACE_NESTED;
    if (place == PLACE_CONJUNCT && is_conjunction(expr->op)) inner = place;
    for (uint32_t i = 0; i < expr->count; i++) check(t, expr->operands[i], inner);
  }
}

void tla_check_property(Tla *t, const Expr *property) { check(t, property, PLACE_CONJUNCT); }
