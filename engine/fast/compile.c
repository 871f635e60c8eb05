// Compiles expressions. Actions are in compile_action.c.
#include "fast/compile.h"

#include "base/edition.h"

enum { MEMO_ARGUMENTS = COUNT_OF((Memo){0}.args), MEMO_COST = 24, LOOP_COST = 24 };

struct CompiledFunction {
  Value *locals;
  Node *body;
  uint32_t cost;
  bool must_finish; // has a side effect, or may fail, so no evaluation of it may be skipped
};

static Node *compile_tail(Compiler *c, const Expr *expr, Scope scope, const Binding *total);

void fast_init(FastState *f, Runtime *rt, const Tuning *tuning, FastCounters *counters) {
  enum { MOST_MEMO_BITS = 24 };
  *f = (FastState){
      .rt = rt,
      .values = &rt->values,
      .layout = {.cx = rt->cx, .values = &rt->values, .tuning = tuning, .counters = counters},
      .variables = NEW_ARRAY(rt->model->arena, Value, rt->model->variables.count),
      .places = NEW_ARRAY(rt->model->arena, uint32_t,
                          (size_t)rt->model->variables.count + rt->model->spare_places),
      .cost_owner = NO_COST_OWNER,
      .memo_mask = (1U << MIN(tuning->memo_bits, MOST_MEMO_BITS)) - 1,
  };
  f->memos = memory_new_as(rt->cx, MEMORY_DISPOSABLE, (size_t)f->memo_mask + 1, sizeof(Memo));
  VEC_PUSH(rt->cx, f->labels, (Label){0}); // of no action
}

void compiler_begin(Compiler *c, bool is_initial) {
  c->is_initial = is_initial;
  c->functions = NEW_ARRAY(c->arena, CompiledFunction *, c->f->rt->model->functions.count);
}

Scope scope_new(Compiler *c, const Function *function) {
  c->size += function->locals.count;
  return (Scope){NEW_ARRAY(c->arena, Binding, function->locals.count),
                 NEW_ARRAY(c->arena, Value, function->locals.count)};
}

static Node *new_node(Compiler *c, const Expr *expr, Run *run) {
  context_tick(c->arena->cx);
  Node *node = NEW(c->arena, Node);
  *node = (Node){.run = run, .expr = expr};
  c->size++;
  return node;
}

static Node *cell_node(Compiler *c, const Value *cell) {
  Node *node = new_node(c, NULL, NULL);
  node->cell = cell;
  return node;
}

static Node *value_node(Compiler *c, Value value) {
  return cell_node(c, arena_copy(c->arena, &value, 1, sizeof value));
}

// `expr` is NULL if the value is set from outside.
static Node *lazy_node(Compiler *c, const Expr *expr, Node *value) {
  Node *node = new_node(c, NULL, expr && leaves_order(c, expr) ? run_ordered_lazy : run_lazy);
  if (expr && expr->flags & EXPR_PENDING) node->run = run_pending_lazy;
  node->lazy = NEW(c->arena, Lazy);
  node->lazy->node = value;
  for (Fix *fix = c->fix; fix; fix = fix->outer) ARENA_PUSH(c->arena, fix->lazies, node->lazy);
  return node;
}

Value *bind_value(Compiler *c, Scope scope, uint32_t local) {
  scope.bindings[local] = (Binding){cell_node(c, &scope.locals[local]), c->depth++};
  for (Fix *fix = c->fix; fix; fix = fix->outer)
    ARENA_PUSH(c->arena, fix->locals, &scope.locals[local]);
  return &scope.locals[local];
}

Lazy *bind_let(Compiler *c, Scope scope, const Expr *let) {
  Node *value = compile_expr(c, let->operands[0], scope);
  bool is_constant = value->run == run_constant;
  Binding *binding = &scope.bindings[let->index];
  *binding = (Binding){is_constant ? value : lazy_node(c, let->operands[0], value),
                       is_constant ? UINT32_MAX : c->depth};
  c->depth++;
  return binding->node->lazy;
}

static const CompiledFunction *compile_function(Compiler *c, const Function *function);

// Roughly the number of nodes that one evaluation runs.
static uint32_t cost_of(Compiler *c, const Expr *expr) {
  bool repeats = op_is(expr->op, CLASS_LOOP) || op_is(expr->op, CLASS_FOLD) || expr->op == OP_FIX ||
                 expr->op == OP_NATIVE;
  uint32_t cost = repeats ? LOOP_COST : expr->op != OP_CAST;
  if (expr->op == OP_CALL && expr->count > 0) cost += compile_function(c, expr->function)->cost;
  for (uint32_t i = 0; i < expr->count && cost < MEMO_COST; i++)
    cost += cost_of(c, expr->operands[i]);
  return cost;
}

// An `implies` notes that its premise held, so skipping one could raise a false warning.
static bool must_finish(Compiler *c, const Expr *expr) {
  if (expr->flags & (EXPR_MAY_FAIL | EXPR_ASSIGNS) || expr->op == OP_IMPLIES || c->is_initial)
    return true;
  if (expr->op == OP_CALL && compile_function(c, expr->function)->must_finish) return true;
  for (uint32_t i = 0; i < expr->count; i++) {
    if (must_finish(c, expr->operands[i])) return true;
  }
  return false;
}

static const CompiledFunction *compile_function(Compiler *c, const Function *function) {
  if (c->functions[function->id]) return c->functions[function->id];
  Compiler outer = *c;
  c->fix = NULL;
  Scope scope = scope_new(c, function);
  for (uint32_t i = 0; i < function->arity; i++) bind_value(c, scope, i);
  Node *body = compile_expr(c, function->body, scope);
  if (function->arity == 0 && function->body->flags & EXPR_READS && !body->cell)
    body = lazy_node(c, function->body, body);
  c->depth = outer.depth;
  c->lowest = outer.lowest;
  c->fix = outer.fix;
  CompiledFunction compiled = {scope.locals, body, cost_of(c, function->body),
                               must_finish(c, function->body)};
  return c->functions[function->id] = arena_copy(c->arena, &compiled, 1, sizeof compiled);
}

static Node *with_operands(Compiler *c, const Expr *expr, Scope scope, Run *run) {
  Node *node = new_node(c, expr, run);
  node->count = expr->count;
  node->index = expr->index;
  node->operands = NEW_ARRAY(c->arena, Node *, MAX(expr->count, 3));
  for (uint32_t i = 0; i < expr->count; i++) {
    uint32_t position = expr->op == OP_RECORD ? type_find(expr->type, expr->labels[i]) : i;
    const Expr *operand = expr->operands[i];
    if (operand->op == OP_CAST && operand->index == SORT_INT && runner_checks_integers(expr->op))
      operand = operand->operands[0];
    node->operands[position] = compile_expr(c, operand, scope);
  }
  node->a = node->operands[0];
  node->b = node->operands[1];
  node->c = node->operands[2];
  return node;
}

static Node *compile_call(Compiler *c, const Expr *call, Scope scope) {
  const CompiledFunction *callee = compile_function(c, call->function);
  if (call->count == 0) return callee->body;
  bool is_memoised = !(call->function->body->flags & EXPR_READS) && call->count <= MEMO_ARGUMENTS &&
                     callee->cost >= MEMO_COST;
  Node *node = with_operands(c, call, scope, is_memoised ? run_memo_call : run_call);
  node->a = callee->body;
  node->local = callee->locals;
  node->index = call->function->id;
  return node;
}

static Node *compile_apply(Compiler *c, const Expr *apply, Scope scope, const Binding *total) {
  const Expr *lambda = expr_last(apply);
  Node *first = NULL;
  Node **link = &first;
  for (uint32_t i = 0; i < lambda->arity; i++) {
    Node *bind = *link = new_node(c, apply, run_bind);
    bind->a = compile_expr(c, apply->operands[i], scope);
    bind->local = bind_value(c, scope, lambda->index + i);
    link = &bind->b;
  }
  *link = compile_tail(c, lambda_body(lambda), scope, total);
  return first;
}

static Node *compile_let(Compiler *c, const Expr *let, Scope scope, const Binding *total) {
  Node *node = new_node(c, let, run_let);
  node->lazy = bind_let(c, scope, let);
  node->a = compile_tail(c, let->operands[1], scope, total);
  return node->lazy ? node : node->a;
}

Node *compile_cases(Compiler *c, const Expr *match, Scope scope) {
  Node *node = new_node(c, match, run_match);
  node->a = compile_expr(c, match->operands[0], scope);
  node->count = match->count - 1;
  node->operands = NEW_ARRAY(c->arena, Node *, node->count);
  for (uint32_t i = 0; i < node->count; i++) {
    const Expr *lambda = match->operands[i + 1];
    node->operands[i] = new_node(c, lambda, NULL);
    node->operands[i]->value = lambda->text ? runtime_attribute(c->f->rt, lambda) : NO_VALUE;
    node->operands[i]->local = bind_value(c, scope, lambda->index);
  }
  return node;
}

static Node *compile_match(Compiler *c, const Expr *match, Scope scope, const Binding *total) {
  Node *node = compile_cases(c, match, scope);
  for (uint32_t i = 0; i < node->count; i++)
    node->operands[i]->a = compile_tail(c, lambda_body(match->operands[i + 1]), scope, total);
  return node;
}

static Node *compile_if(Compiler *c, const Expr *expr, Scope scope, const Binding *total) {
  Node *node = new_node(c, expr, run_if);
  node->a = compile_expr(c, expr->operands[0], scope);
  node->b = compile_tail(c, expr->operands[1], scope, total);
  node->c = compile_tail(c, expr->operands[2], scope, total);
  return node;
}

Node *compile_premise(Compiler *c, const Expr *implies, Scope scope) {
  Node *node = new_node(c, implies, run_implies);
  node->a = compile_expr(c, implies->operands[0], scope);
  node->b = value_node(c, VALUE_FALSE);
  return node;
}

const Expr *state_filter(const Expr *set) {
  while (set->op == OP_CAST || (set->op == OP_CALL && set->count == 0))
    set = set->op == OP_CAST ? set->operands[0] : set->function->body;
  return set->op == OP_FILTER && set->flags & EXPR_READS ? set : NULL;
}

// A view of the filter's own source can ignore the members that either test leaves out. That pays
// unless the loop's test reads the state, since it can then ignore none.
static Node *filter_to_join(const Compiler *c, const Expr *loop, Node *source) {
  bool tests = loop->op == OP_FILTER || loop->index == QUANTIFIER_STOPS;
  if (!c->f->values->is_untyped || !op_is(loop->op, CLASS_LOOP) || !tests ||
      expr_last(loop)->flags & EXPR_READS || !state_filter(loop->operands[0]))
    return NULL;
  while (source->run == run_cast || source->run == run_lazy || source->run == run_pending_lazy)
    source = source->lazy ? source->lazy->node : source->a;
  return source->run == run_filter ? source : NULL;
}

static Node *compile_loop(Compiler *c, const Expr *expr, Scope scope) {
  const Expr *lambda = expr_last(expr);
  bool is_ordered = leaves_order(c, expr) && expr_leaves_order(expr);
  Node *node = new_node(c, expr, is_ordered ? run_ordered_fold : loop_runner(expr));
  node->a = compile_expr(c, expr->operands[0], scope);
  node->filter = filter_to_join(c, expr, node->a);
  if (expr->count == 3) node->c = compile_expr(c, expr->operands[1], scope);
  bool is_fold = lambda->arity == 2;
  Binding *total = is_fold ? &scope.bindings[lambda->index + (expr->op == OP_FOLDR)] : NULL;
  if (is_fold) {
    *total = (Binding){lazy_node(c, NULL, NULL), c->depth++};
    node->lazy = total->node->lazy;
  }
  node->local = bind_value(c, scope, lambda->index + (is_fold && expr->op != OP_FOLDR));
  node->b = compile_tail(c, lambda_body(lambda), scope, total);
  node->index = (expr->op == OP_EXISTS || expr->op == OP_FORALL) && !must_finish(c, lambda);
  return node;
}

static Node *compile_recursion(Compiler *c, const Expr *expr, Scope scope) {
  full_edition_only();
  Node *node = new_node(c, expr, run_recursion);
  node->count = expr->count - (expr->op == OP_FIX);
  node->operands = NEW_ARRAY(c->arena, Node *, node->count);
  for (uint32_t i = 0; i < node->count; i++)
    node->operands[i] = compile_expr(c, expr->operands[i], scope);
  const FixPlan *plan = fix_plan(c->f->rt, expr);
  if (expr->op == OP_RECUR) {
    for (node->fix = c->fix; node->fix->plan != plan;) node->fix = node->fix->outer;
    c->lowest = MIN(c->lowest, node->fix->depth);
    return node;
  }
  const Expr *lambda = expr_last(expr);
  Fix *fix = NEW(c->arena, Fix);
  *fix = (Fix){.plan = plan,
               .parameters = scope.locals + lambda->index,
               .outer = c->fix,
               .depth = c->depth++};
  node->fix = c->fix = fix;
  for (uint32_t i = 0; i < node->count; i++) bind_value(c, scope, lambda->index + i);
  fix->body = compile_expr(c, lambda_body(lambda), scope);
  c->fix = fix->outer;
  return node;
}

static Node *compile_strict(Compiler *c, const Expr *expr, Scope scope) {
  static const Kind KINDS[OP_COUNT] = {[OP_TUPLE] = KIND_TUPLE,
                                       [OP_RECORD] = KIND_RECORD,
                                       [OP_VARIANT] = KIND_VARIANT,
                                       [OP_LIST_OF] = KIND_LIST};
  if (expr->op == OP_SIZE && expr->operands[0]->op == OP_FILTER) {
    Node *filter = compile_loop(c, expr->operands[0], scope);
    filter->run = filter->filter ? run_count_joined : run_count;
    return filter;
  }
  Node *node = with_operands(c, expr, scope, strict_runner(expr->op));
  Run *untyped = c->f->values->is_untyped ? untyped_runner(node) : NULL;
  node->run = untyped ? untyped : shortcut_for(node);
  if (KINDS[expr->op]) node->index = KINDS[expr->op];
  if (expr->op == OP_RECORD || expr->op == OP_VARIANT)
    node->value = runtime_attribute(c->f->rt, expr);
  return node;
}

static Node *compile_debug(Compiler *c, const Expr *expr, Scope scope) {
  Node *node = with_operands(c, expr, scope, run_bind);
  node->local = NEW(c->arena, Value); // the label is evaluated, and dropped
  return expr->count == 1 ? node->a : node;
}

static Node *compile_operator(Compiler *c, const Expr *expr, Scope scope, const Binding *total) {
  switch (expr->op) {
    STRICT_OPERATORS(OP_CASE)
    return compile_strict(c, expr, scope);
    LAMBDA_OPERATORS(OP_CASE)
  case OP_PICK: return compile_loop(c, expr, scope);
  case OP_BOOL:
  case OP_VALUE:
  case OP_STR: return value_node(c, runtime_attribute(c->f->rt, expr));
  case OP_INT: return new_node(c, expr, run_literal); // a literal can be too large
  case OP_VARIABLE:
    return c->is_initial ? new_node(c, expr, run_refuse)
                         : cell_node(c, &c->f->variables[expr->index]);
  case OP_UNSET:
  case OP_GENERATE: return new_node(c, expr, run_refuse);
  case OP_LOCAL: {
    const Binding *binding = &scope.bindings[expr->index];
    c->lowest = MIN(c->lowest, binding->depth);
    return binding == total ? value_node(c, NO_VALUE) : binding->node;
  }
  case OP_PENDING: return with_operands(c, expr, scope, run_pending);
  case OP_IS_ASSIGNED: return with_operands(c, expr, scope, run_is_assigned);
  case OP_DEFER: return with_operands(c, expr, scope, run_defer);
  case OP_FIX:
  case OP_RECUR: return compile_recursion(c, expr, scope);
  case OP_CALL: return compile_call(c, expr, scope);
  case OP_APPLY: return compile_apply(c, expr, scope, total);
  case OP_LET: return compile_let(c, expr, scope, total);
  case OP_IF: return compile_if(c, expr, scope, total);
  case OP_MATCH: return compile_match(c, expr, scope, total);
  case OP_AND:
  case OP_ALL: return with_operands(c, expr, scope, run_and);
  case OP_OR: return with_operands(c, expr, scope, run_or);
  case OP_ANY: return with_operands(c, expr, scope, run_any);
  case OP_IMPLIES: return with_operands(c, expr, scope, run_implies);
  case OP_FAIL: return with_operands(c, expr, scope, strict_runner(OP_NOT));
  case OP_DEBUG: return compile_debug(c, expr, scope);
  case OP_ENABLED: {
    Node *node = new_node(c, expr, run_enabled);
    node->act = compile_enabled(c, expr->operands[0], scope);
    return node;
  }
  case OP_LAMBDA:
  case OP_ASSIGN:
  case OP_THEN:
  case OP_REPS:
  case OP_EXPECT:
  case OP_ALWAYS:
  case OP_EVENTUALLY:
  case OP_LEADS_TO:
  case OP_NEXT:
  case OP_OR_KEEP:
  case OP_MUST_CHANGE:
  case OP_WEAK_FAIR:
  case OP_STRONG_FAIR: break;
  }
  c->gave_up = true;
  return value_node(c, VALUE_FALSE);
}

static Node *in_every_order(Compiler *c, const Expr *expr, Node *inner, bool is_closed) {
  Node *node = new_node(c, expr, run_in_every_order);
  node->a = inner;
  if (!is_closed) return node;
  Node *constant = lazy_node(c, expr, node);
  constant->index = true;
  return constant;
}

// Where the fold's `total` is itself the result, the node gives NO_VALUE.
static Node *compile_tail(Compiler *c, const Expr *expr, Scope scope, const Binding *total) {
  uint32_t depth = c->depth;
  uint32_t outer_lowest = c->lowest;
  c->lowest = UINT32_MAX;
  Node *node = compile_operator(c, expr, scope, total);
  bool is_closed = c->lowest >= depth && !(expr->flags & EXPR_READS);
  c->depth = depth;
  c->lowest = MIN(c->lowest, outer_lowest);
  if (leaves_order(c, expr)) return in_every_order(c, expr, node, is_closed);
  if (!is_closed || node->cell || node->run == run_constant) return node;
  Node *constant = new_node(c, expr, run_constant);
  constant->a = node;
  return constant;
}

Node *compile_expr(Compiler *c, const Expr *expr, Scope scope) {
  return compile_tail(c, expr, scope, NULL);
}
