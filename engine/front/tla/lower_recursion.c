// Lowers recursive operators and functions. A definition is expanded once, as a FIX, and a use of
// it inside that expansion is a RECUR.
#include "front/tla/lowering.h"

#include <string.h>

// Looks through parameters that only pass an argument on.
static Closure origin_of(Closure closure) {
  while (closure.node->kind == TLA_USE && closure.node->symbol->kind == SYMBOL_BOUND &&
         closure.node->items.count == 0) {
    const Env *env = closure.env;
    while (env && env->symbol != closure.node->symbol) env = env->parent;
    if (!env || !env->binding->closure.node) break;
    closure = env->binding->closure;
  }
  return closure;
}

static bool is_same_argument(Lowering *l, Closure a, Closure b) {
  a = origin_of(a);
  b = origin_of(b);
  if (a.node == b.node && a.env == b.env) return true;
  if (a.node->kind != TLA_USE || b.node->kind != TLA_USE) return false;
  if (a.node->items.count > 0 || b.node->items.count > 0) return false;
  Call x = tla_resolve_call(l, a, NULL, 0);
  Call y = tla_resolve_call(l, b, NULL, 0);
  return x.symbol == y.symbol && x.binding == y.binding && x.meaning.env == y.meaning.env;
}

static bool continues(Lowering *l, const Recursion *recursion, const Call *call) {
  Mode mode = tla_narrowed_mode(l, recursion->traits);
  if (recursion->call.symbol != call->symbol || recursion->call.meaning.env != call->meaning.env ||
      memcmp(&mode, &recursion->mode, sizeof mode) != 0)
    return false;
  for (uint32_t i = 0; i < call->count; i++) {
    if (recursion->by_name[i] && !is_same_argument(l, recursion->call.args[i], call->args[i]))
      return false;
  }
  return true;
}

static Recursion *recursion_of(Lowering *l, const Call *call) {
  Recursion *at = l->recursions;
  while (at && !continues(l, at, call)) at = at->outer;
  return at;
}

static Exprs passed(Lowering *l, Recursion *recursion, Exprs values) {
  Exprs operands = {0};
  for (uint32_t i = 0; i < values.count; i++) {
    const Expr *value = values.items[i];
    bool may_fail = value->flags & EXPR_MAY_FAIL;
    if (may_fail && i < TRACKED_PARAMETERS) recursion->may_fail |= (Parameters)1 << i;
    if (may_fail && has_parameter(recursion->deferred, i))
      value = value->op == OP_DEMAND ? value->operands[0]
                                     : tla_make(l, OP_DEFER, value->span, l->any, value);
    ARENA_PUSH(l->arena, operands, value);
  }
  return operands;
}

// It does what the whole body does, which is not built yet.
static const Expr *recur(Lowering *l, Recursion *recursion, Exprs values, Span span) {
  values = passed(l, recursion, values);
  Mode mode = recursion->mode;
  bool reads = recursion->traits & (TRAIT_READS | TRAIT_PRIMES);
  bool is_pending = reads && (mode.next || (mode.now && mode.now->kind != MOMENT_STATE));
  Expr node = {.op = OP_RECUR,
               .index = recursion->first_local,
               .span = span,
               .type = mode.target ? l->boolean : l->any,
               .count = values.count,
               .operands = values.items};
  if (recursion->assigns) tla_note_unknown(l);
  return model_node(l->model, node,
                    (uint8_t)((reads ? EXPR_READS : 0) | (is_pending ? EXPR_PENDING : 0) |
                              (recursion->assigns ? EXPR_ASSIGNS : 0)));
}

// Returns the mode to go back to. The caller then makes the lambda's locals.
static Mode begin(Lowering *l, Recursion *recursion) {
  Mode outer = l->mode;
  recursion->outer = l->recursions;
  recursion->first_local = l->function->locals.count;
  l->mode = recursion->mode = tla_narrowed_mode(l, recursion->traits);
  l->recursions = recursion;
  if (recursion->assigns) tla_note_unknown(l);
  return outer;
}

static const Expr *end(Lowering *l, Recursion *recursion, Mode outer, Exprs values,
                       const Expr *body, Expr fix) {
  l->recursions = recursion->outer;
  l->mode = outer;
  recursion->needed = tla_needed_parameters(l, body, recursion->first_local, values.count);
  Exprs operands = passed(l, recursion, values);
  ARENA_PUSH(l->arena, operands, tla_lambda_of(l, recursion->first_local, values.count, body));
  fix.op = OP_FIX;
  fix.type = body->type;
  const Expr *node = tla_node(l, fix, operands.items, operands.count);
  table_put(l->arena, &l->needs, node, NULL, &recursion->needed);
  return node;
}

typedef enum { CALLS_NONE, CALLS_PASS_IT_ON, CALLS_MAY_CHANGE_IT } Calls;

// What the definition's calls of itself do with a parameter.
static Calls survey_calls(const TlaNode *node, const TlaSymbol *definition, uint32_t parameter) {
  if (!node) return CALLS_NONE;
  Calls calls = CALLS_NONE;
  if (node->kind == TLA_USE && node->symbol == definition) {
    const TlaNode *argument = parameter < node->items.count ? node->items.items[parameter] : NULL;
    bool is_same = argument && argument->symbol == definition->parameters.items[parameter];
    calls = is_same ? CALLS_PASS_IT_ON : CALLS_MAY_CHANGE_IT;
  } else if (node->kind == TLA_LAMBDA) {
    calls = survey_calls(node->symbol->body, definition, parameter);
  } else if (node->kind == TLA_USE && node->symbol->is_recursive && node->symbol->arity > 0 &&
             node->symbol->span.start > definition->span.start &&
             node->symbol->module == definition->module && !node->symbol->is_nested) {
    calls = CALLS_MAY_CHANGE_IT; // it is defined later, and may call back
  }
  uint32_t items = node->items.count;
  uint32_t bounds = items + node->bounds.count;
  for (uint32_t i = 0; i < bounds + node->definitions.count; i++) {
    const TlaNode *part = i < items    ? node->items.items[i]
                          : i < bounds ? node->bounds.items[i - items].set
                                       : node->definitions.items[i - bounds]->body;
    Calls more = survey_calls(part, definition, parameter);
    calls = MAX(calls, more);
  }
  return calls;
}

static Exprs arguments_for(Lowering *l, Recursion *recursion, const Call *call,
                           const Expr *const *values) {
  Exprs operands = {0};
  for (uint32_t i = 0; i < call->count; i++) {
    if (recursion->by_name[i]) continue;
    ARENA_PUSH(l->arena, operands, values[i] ? values[i] : tla_value(l, call->args[i]));
    recursion->takes_state |=
        !values[i] && tla_traits(l, call->args[i]) & (TRAIT_READS | TRAIT_PRIMES);
  }
  return operands;
}

static const Expr *expand(Lowering *l, Recursion *recursion, Exprs operands) {
  const Call *call = &recursion->call;
  Sharing sharing = tla_sharing(l);
  Mode outer = begin(l, recursion);
  Closure body = call->meaning;
  for (uint32_t i = 0, position = 0; i < call->count; i++) {
    const TlaSymbol *parameter = call->symbol->parameters.items[i];
    Binding binding = {.closure = call->args[i], .sharing = &sharing};
    if (!recursion->by_name[i]) {
      const Expr *value = tla_local(l, parameter->name, l->any, call->span);
      if (has_parameter(recursion->deferred, position++))
        value = tla_make(l, OP_DEMAND, call->span, l->any, value);
      binding = (Binding){.value = value,
                          .recursion = recursion->traits & TRAITS_OF_TIME ? recursion : NULL};
    }
    body.env = tla_with_binding(l, body.env, parameter, binding);
  }
  if (operands.count == 0) tla_local(l, NULL, l->any, call->span);
  const Expr *lowered = tla_lower_in_mode(l, body);
  return tla_with_lets(l, &sharing,
                       end(l, recursion, outer, operands, lowered, (Expr){.span = call->span}));
}

// Only an argument that stays the same can be substituted. Any other is evaluated at the call.
const Expr *tla_lower_recursion(Lowering *l, const Call *call, const Expr *const *values) {
  Recursion *known = recursion_of(l, call);
  if (known) return recur(l, known, arguments_for(l, known, call, values), call->span);

  const TlaSymbol *symbol = call->symbol;
  bool *by_name = NEW_ARRAY(l->arena, bool, call->count);
  Recursion *recursion = NEW(l->arena, Recursion);
  *recursion = (Recursion){.call = *call, .by_name = by_name, .traits = tla_callee_traits(l, call)};
  for (uint32_t i = 0; i < call->count; i++) {
    by_name[i] = symbol->parameters.items[i]->arity > 0 ||
                 (!values[i] && survey_calls(symbol->body, symbol, i) == CALLS_PASS_IT_ON);
    if (by_name[i]) recursion->traits |= tla_traits(l, call->args[i]);
  }
  Exprs operands = arguments_for(l, recursion, call, values);
  Assigned before = tla_copy_assigned(l, l->assigned);
  const Expr *fix = expand(l, recursion, operands);
  // Most assign nothing, and need every argument that may fail. Only lowering shows the others.
  recursion->assigns = fix->flags & EXPR_ASSIGNS;
  if (recursion->may_fail & ~recursion->needed) recursion->deferred = ~recursion->needed;
  if (recursion->assigns || recursion->deferred) {
    l->assigned = before;
    fix = expand(l, recursion, operands);
  }
  if (recursion->takes_state && recursion->moves) {
    tla_refuse(l, "UNSUPPORTED", call->span, "prime the argument at the call instead",
               "the recursive operator `%s` primes a parameter that changes from call to call",
               symbol->name);
  }
  return fix;
}

static const Expr *apply(Lowering *l, const Call *function, Exprs operands) {
  Recursion *known = recursion_of(l, function);
  if (known) return recur(l, known, operands, function->span);
  Recursion *recursion = NEW(l->arena, Recursion);
  *recursion = (Recursion){.call = *function, .traits = tla_callee_traits(l, function)};
  Mode outer = begin(l, recursion);
  const Expr *key = tla_local(l, NULL, l->any, operands.items[0]->span);
  Expr fix = {.index = recursion->traits & TRAIT_EFFECT ? 0 : FIX_REMEMBERS,
              .span = function->span};
  return end(l, recursion, outer, operands, tla_function_at(l, function->meaning, key), fix);
}

const Expr *tla_apply_recursively(Lowering *l, const Call *function, const Expr *key) {
  Purity outer = tla_stop_assigning(l);
  const Expr *value = apply(l, function, (Exprs){&key, 1, 1});
  tla_resume_assigning(l, outer);
  return value;
}

// The action for one member of what is left of the set, and then for the rest.
static const Expr *each_from(Lowering *l, Closure forall, uint32_t bound, const Env *env) {
  if (bound == forall.node->bounds.count)
    return tla_formula(l, (Closure){forall.node->items.items[0], env});
  Span span = closure_span(forall);
  tla_descend(l, span);
  Exprs sets = {0};
  ARENA_PUSH(l->arena, sets, tla_bound_set(l, forall, bound));
  Recursion *recursion = NEW(l->arena, Recursion);
  *recursion = (Recursion){.traits = tla_traits(l, forall), .assigns = true};
  Mode outer = begin(l, recursion);
  const Type *type = sets.items[0]->type;
  const Expr *left = tla_local(l, NULL, type, span);
  Sharing sharing = tla_sharing(l);
  const Expr *candidate = tla_local(l, NULL, l->any, span);
  const Expr *member = tla_share(
      l, &sharing, NULL, tla_loop(l, OP_FIND, left, candidate, tla_truth(l, true, span), span));
  env = tla_bind_member(l, env, &forall.node->bounds.items[bound], member, &sharing);

  Branches branches = tla_branches(l);
  tla_end_branch(l, &branches);
  const Expr *parts[2];
  parts[0] = each_from(l, forall, bound + 1, env);
  const Expr *rest =
      tla_make(l, OP_EXCLUDE, span, type, left, tla_make(l, OP_SET_OF, span, type, member));
  parts[1] = recur(l, recursion, (Exprs){&rest, 1, 1}, span);
  tla_end_branch(l, &branches);
  tla_join_branches(l, &branches);
  const Expr *none = tla_node(l, (Expr){.op = OP_SET_OF, .span = span, .type = type}, NULL, 0);
  const Expr *step = tla_with_lets(l, &sharing, tla_junction(l, OP_AND, parts, 2, span));
  const Expr *is_done = tla_equal(l, OP_EQ, left, none, span);
  l->depth--;
  return end(l, recursion, outer, sets, tla_if(l, is_done, tla_truth(l, true, span), step, span),
             (Expr){.span = span});
}

const Expr *tla_lower_each(Lowering *l, Closure forall) {
  return each_from(l, forall, 0, forall.env);
}
