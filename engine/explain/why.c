// Builds the tree of reasons why a formula has its value in a state.
#include "explain/why.h"

#include "base/limits.h"
#include "explain/path.h"
#include "value/set.h"

enum { MOST_REASONS = 200, MOST_MEMBERS_SHOWN = 12 };

typedef struct {
  uint32_t cell;
  const Expr *value;
} Let;

typedef struct {
  Flow *flow;
  Plain *plain;
  Arena *arena;
  VEC(Let) lets; // around the formula being explained
  uint32_t count;
  const Reason *outer; // of which a cause is being sought
} Explainer;

// A frame, with the names of its locals; those of a blocked guard's own frame are not known.
typedef struct {
  Frame frame;
  const Local *locals;
} Scope;

static Reason *explain(Explainer *e, const Expr *expr, Scope scope);

static bool holds(Explainer *e, const Expr *expr, Scope scope) {
  return plain_eval(e->plain, expr, scope.frame) == VALUE_TRUE;
}

// Whether `part` has no text of its own, but that of `whole`.
static bool is_made_up(const Explainer *e, const Expr *part, const Expr *whole) {
  return e->plain->rt->model->is_untyped && part != whole && spans_equal(part->span, whole->span);
}

static const Expr *uncast(const Expr *expr) {
  return expr->op == OP_CAST ? expr->operands[0] : expr;
}

static void add_cause(Explainer *e, Reason *reason, const Expr *expr, Scope scope) {
  e->outer = reason;
  Reason *cause = explain(e, expr, scope);
  ARENA_PUSH(e->arena, reason->because, cause);
}

static void add_binding(Explainer *e, Reason *reason, Scope scope, uint32_t local, Value value) {
  if (!scope.locals || *scope.locals[local].name == '#') return;
  NamedValue binding = {scope.locals[local].name, scope.locals[local].type, value};
  ARENA_PUSH(e->arena, reason->bindings, binding);
}

// The number in `size(s) + 1` says less than the set does.
static bool is_mere_arithmetic(Op op) {
  return op_is(op, CLASS_ARITHMETIC) || op == OP_SIZE || op == OP_LENGTH;
}

static bool mentions_local(const Expr *expr) {
  for (uint32_t i = 0; i < expr->count; i++) {
    if (mentions_local(expr->operands[i])) return true;
  }
  return expr->op == OP_LOCAL;
}

static void add_facts(Explainer *e, Reason *leaf, const Expr *expr, Scope scope) {
  for (uint32_t i = 0; i < expr->count && is_mere_arithmetic(expr->op); i++)
    add_facts(e, leaf, expr->operands[i], scope);
  bool reads = expr->flags & (EXPR_READS | EXPR_PENDING);
  if (is_mere_arithmetic(expr->op) || !(reads || mentions_local(expr))) return;
  flow_begin(e->flow);
  Value value = plain_eval(e->plain, expr, scope.frame);
  Value path = flow_path(e->flow, expr);
  if (!path && is_made_up(e, expr, leaf->expr)) {
    for (uint32_t i = 0; i < expr->count && op_has(expr->op, STRICT); i++)
      add_facts(e, leaf, expr->operands[i], scope);
  } else if (path || reads || flow_accesses(e->flow).reads.count > 0) {
    ARENA_PUSH(e->arena, leaf->facts, (Fact){expr, value, path});
  }
}

static void read_afresh(Explainer *e, Reason *leaf, const Expr *expr, Scope scope) {
  for (uint32_t i = 0; i < e->lets.count; i++)
    e->plain->cells.items[e->lets.items[i].cell] = (Cell){.lazy = e->lets.items[i].value};
  flow_begin(e->flow);
  plain_eval(e->plain, expr, scope.frame);
  leaf->reads = flow_accesses(e->flow).reads;
}

static void explain_leaf(Explainer *e, Reason *leaf, Scope scope) {
  const Expr *expr = leaf->expr;
  bool is_relation = op_compares(expr->op) || expr->op == OP_CONTAINS || expr->op == OP_IN ||
                     expr->op == OP_SUBSETEQ;
  bool is_quantifier = expr->op == OP_FORALL || expr->op == OP_EXISTS || expr->op == OP_PICK;
  bool is_about_first = is_quantifier || expr->op == OP_IS;
  read_afresh(e, leaf, expr, scope);
  if (!is_relation) add_facts(e, leaf, is_about_first ? expr->operands[0] : expr, scope);
  for (uint32_t i = 0; i < 2 && is_relation; i++) {
    add_facts(e, leaf, expr->operands[i], scope);
    leaf->operands[i] = plain_eval(e->plain, expr->operands[i], scope.frame);
  }
}

// One operand with the deciding value explains the whole; without one, all of them do.
static void explain_connective(Explainer *e, Reason *reason, Scope scope) {
  const Expr *expr = reason->expr;
  bool decisive = expr->op == OP_OR || expr->op == OP_ANY;
  bool has_written_part = false;
  for (uint32_t i = 0; i < expr->count; i++)
    has_written_part |= !is_made_up(e, expr->operands[i], expr);
  for (uint32_t i = 0; i < expr->count; i++) {
    // That a step changes the subscript of `[A]_v` goes without saying.
    if (decisive && !reason->value && has_written_part && is_made_up(e, expr->operands[i], expr))
      continue;
    if (reason->value == decisive && holds(e, expr->operands[i], scope) != decisive) continue;
    add_cause(e, reason, expr->operands[i], scope);
    if (reason->value == decisive) return;
  }
}

static void explain_implication(Explainer *e, Reason *reason, Scope scope) {
  const Expr *const *sides = reason->expr->operands;
  bool premise = holds(e, sides[0], scope);
  if (!premise || !reason->value) add_cause(e, reason, sides[0], scope);
  if (premise) add_cause(e, reason, sides[1], scope);
}

// Whether it is an item of that local, or else a test of its shape that gives the local back.
static bool takes_apart(const Expr *expr, uint32_t local) {
  if (expr->op != OP_ITEM && expr->op != OP_AT && expr->op != OP_IF) return false;
  const Expr *whole = expr->operands[expr->op == OP_IF];
  return whole->op == OP_LOCAL && whole->index == local &&
         (expr->op != OP_IF || expr->operands[2]->op == OP_RAISE);
}

// A lambda such as `((p, q)) => ...` names the items of its parameter, in lets.
static void add_witness(Explainer *e, Reason *reason, Scope scope, Value member) {
  const Expr *lambda = expr_last(reason->expr);
  const Expr *let = lambda_body(lambda);
  // The names inside a built-in operator mean nothing to the user.
  if (is_made_up(e, let, reason->expr) && let->op != OP_LET && let->op != reason->expr->op) return;
  add_binding(e, reason, scope, lambda->index, member);
  if (reason->bindings.count > 0) return;
  for (uint32_t whole = lambda->index; let->op == OP_LET && takes_apart(let->operands[0], whole);
       let = let->operands[1]) {
    if (let->operands[0]->op == OP_IF) whole = let->index;
    add_binding(e, reason, scope, let->index, plain_eval(e->plain, let->operands[0], scope.frame));
  }
}

static void explain_quantifier(Explainer *e, Reason *reason, Scope scope) {
  const Expr *expr = reason->expr;
  const Expr *lambda = expr_last(expr);
  Walk walk = set_walk(e->plain->values, plain_eval(e->plain, expr->operands[0], scope.frame),
                       LIMIT_WALKED);
  Value path = flow_path(e->flow, expr->operands[0]);
  bool has_witness = reason->value == (expr->op != OP_FORALL);
  if (!has_witness && (walk.count == 0 || walk.count > MOST_MEMBERS_SHOWN)) {
    explain_leaf(e, reason, scope);
    return;
  }
  for (uint32_t i = 0; i < walk.count; i++) {
    Value member = walk_at(e->plain->values, &walk, i);
    plain_bind(e->plain, scope.frame + lambda->index, member, expr->operands[0], member);
    if (holds(e, lambda_body(lambda), scope) != reason->value) continue;
    add_cause(e, reason, lambda_body(lambda), scope);
    if (!has_witness) continue;
    add_witness(e, reason, scope, member);
    if (!path) return;
    reason->operands[1] = member;
    ARENA_PUSH(e->arena, reason->facts, (Fact){expr->operands[0], walk.set, path});
    ARENA_PUSH(e->arena, reason->reads, path_extend(e->plain->values, path, member));
    return;
  }
}

static void explain_nested(Explainer *e, Reason *reason, Scope scope) {
  const Expr *expr = reason->expr;
  uint32_t cells = e->plain->cells.count;
  uint32_t lets = e->lets.count;
  if (expr->op == OP_IF) add_cause(e, reason, expr->operands[0], scope);
  if (expr->op == OP_MATCH) {
    read_afresh(e, reason, expr->operands[0], scope);
    add_facts(e, reason, expr->operands[0], scope);
  }
  // Inside a pure function, what its arguments had to do with the state is out of sight.
  for (uint32_t i = 0; i < expr->count && expr->op == OP_CALL; i++) {
    const Expr *argument = expr->operands[i];
    if (argument->flags & EXPR_READS && argument->type->kind == TYPE_INT)
      add_facts(e, reason, argument, scope);
  }
  const Expr *inner = plain_descend(e->plain, expr, &scope.frame);
  if (expr->op == OP_CALL) scope.locals = expr->function->locals.items;
  if (expr->op == OP_LET)
    ARENA_PUSH(e->arena, e->lets, (Let){scope.frame + expr->index, expr->operands[0]});
  for (uint32_t i = 0; i < expr->count && expr->op == OP_CALL; i++)
    add_binding(e, reason, scope, i, e->plain->cells.items[scope.frame + i].value);
  if (inner->op != OP_BOOL) add_cause(e, reason, inner, scope);
  e->plain->cells.count = cells;
  e->lets.count = lets;
}

static const Expr *let_value(const Explainer *e, const Expr *local, Scope scope) {
  for (uint32_t i = e->lets.count; i-- > 0;) {
    if (e->lets.items[i].cell == scope.frame + local->index) return e->lets.items[i].value;
  }
  return NULL;
}

static Reason *explain(Explainer *e, const Expr *expr, Scope scope) {
  Reason *reason = NEW(e->arena, Reason);
  reason->value = holds(e, expr, scope);
  reason->expr = expr = uncast(expr);
  bool is_part = e->outer && is_made_up(e, expr, e->outer->expr);
  reason->text_value = is_part ? e->outer->text_value : reason->value;
  const Expr *named = expr->op == OP_LOCAL ? let_value(e, expr, scope) : NULL;
  bool is_iff = (expr->op == OP_EQ || expr->op == OP_NEQ) &&
                expr->operands[0]->type->kind == TYPE_BOOL &&
                expr->operands[1]->type->kind == TYPE_BOOL;
  Op op = ++e->count > MOST_REASONS ? OP_BOOL : expr->op;
  if (op == OP_AND || op == OP_OR || op == OP_ALL || op == OP_ANY) {
    explain_connective(e, reason, scope);
  } else if (op == OP_IMPLIES) {
    explain_implication(e, reason, scope);
  } else if (op == OP_FORALL || op == OP_EXISTS || op == OP_PICK) {
    explain_quantifier(e, reason, scope);
  } else if (op_is(op, CLASS_NESTED)) {
    explain_nested(e, reason, scope);
  } else if (op == OP_NOT || (op != OP_BOOL && is_iff)) {
    for (uint32_t i = 0; i < expr->count; i++) add_cause(e, reason, expr->operands[i], scope);
  } else if (named) {
    add_cause(e, reason, named, scope);
  } else {
    explain_leaf(e, reason, scope);
  }
  return reason;
}

// In the last state of the trace, and with the state after it if the predicate speaks of a step.
static Why why_in_state(Flow *flow, Plain *plain, const Entry *predicate, Trace trace,
                        const Value *next) {
  Explainer e = {flow, plain, plain->rt->model->arena, {0}, 0, NULL};
  const Function *function = predicate->function;
  const Value *outer = plain->state;
  Scope scope = {plain_frame(plain, function->locals.count), function->locals.items};
  Frame first = scope.frame;
  const Expr *expr = function->body;
  plain->state = trace.items[trace.count - 1].state;
  // The name given on the command line has no place in the spec.
  if (expr->op == OP_CALL && expr->count == 0) {
    scope.locals = expr->function->locals.items;
    expr = plain_descend(plain, expr, &scope.frame);
  }
  flow_begin(flow);
  plain->next_state = next;
  const Reason *reason = explain(&e, expr, scope);
  plain->next_state = NULL;
  flow_end(flow);
  plain->state = outer;
  plain->cells.count = first;
  return (Why){reason, why_sentence(flow, plain, reason, trace)};
}

Why why_predicate(Flow *flow, Plain *plain, const Entry *predicate, Trace trace) {
  return why_in_state(flow, plain, predicate, trace, NULL);
}

Why why_step(Flow *flow, Plain *plain, const Entry *test, Trace trace) {
  trace.count--;
  return why_in_state(flow, plain, test, trace, trace.items[trace.count].state);
}

Why why_blocked(Flow *flow, Plain *plain, const Expr *guard, Frame frame, Trace trace) {
  Explainer e = {flow, plain, plain->rt->model->arena, {0}, 0, NULL};
  Scope scope = {frame, NULL};
  Reason *reason = NULL;
  if (guard->op == OP_PICK && guard->flags & EXPR_ASSIGNS) {
    reason = NEW(e.arena, Reason);
    reason->expr = guard->operands[0];
    read_afresh(&e, reason, reason->expr, scope);
  } else {
    reason = explain(&e, guard, scope);
  }
  return (Why){reason, why_sentence(NULL, plain, reason, trace)};
}
