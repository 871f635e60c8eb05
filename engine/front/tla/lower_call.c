// Lowers the use of a name: as a call of a function where that keeps its meaning, and else by
// expanding its definition in place.
#include "front/tla/lowering.h"

#include <string.h>

typedef struct {
  Function *function;
  Assigned assigned; // once it has run
  Parameters needed; // the parameters that it always evaluates
} Specialised;

Mode tla_narrowed_mode(const Lowering *l, Traits traits) {
  Mode mode = l->mode;
  if (!(traits & TRAITS_OF_STATE)) mode.now = l->state;
  if (!(traits & TRAIT_PRIMES)) mode.next = NULL;
  return mode;
}

static bool is_state(const Moment *moment) { return !moment || moment->kind == MOMENT_STATE; }

static bool is_copied(const Moment *moment) { return moment && moment->kind == MOMENT_COPIED; }

static const Expr *lower_in(Lowering *l, Closure closure, Mode mode) {
  Mode outer = l->mode;
  l->mode = mode;
  const Expr *expr = tla_lower_in_mode(l, closure);
  l->mode = outer;
  return expr;
}

// What reads pending values cannot be shared with an ENABLED, which has its own.
static bool can_share(const Lowering *l, const Binding *binding, Mode mode, Traits traits) {
  if (!binding->sharing || mode.target || traits & TRAIT_TEMPORAL) return false;
  if (traits & TRAIT_PRIMES && !mode.next) return false;
  return (is_state(mode.now) && !mode.next) || binding->sharing->epoch == l->epoch;
}

static void keep_shared(Lowering *l, Binding *binding, const char *name, Mode mode,
                        const Expr *value) {
  ARENA_PUSH(l->arena, binding->shared,
             (Shared){mode, tla_share(l, binding->sharing, name, value)});
}

static const Expr *lower_binding(Lowering *l, const Call *call) {
  Binding *binding = call->binding;
  if (binding->recursion) binding->recursion->moves |= l->mode.now != binding->recursion->mode.now;
  if (binding->value) return tla_copy(l, binding->value, call->span);
  Traits traits = tla_callee_traits(l, call);
  Mode mode = tla_narrowed_mode(l, traits);
  if (!can_share(l, binding, mode, traits)) return tla_lower_in_mode(l, binding->closure);
  uint32_t i = 0;
  while (i < binding->shared.count &&
         memcmp(&binding->shared.items[i].mode, &mode, sizeof mode) != 0)
    i++;
  if (i == binding->shared.count) {
    // Its let lies outside any recursion that has begun since.
    Recursion *recursions = l->recursions;
    l->recursions = binding->sharing->recursions;
    const Expr *value = lower_in(l, binding->closure, mode);
    l->recursions = recursions;
    i = binding->shared.count;
    keep_shared(l, binding, call->symbol->name, mode, value);
  }
  return tla_copy(l, binding->shared.items[i].value, call->span);
}

static const char *qualified_name(Lowering *l, const char *name, const Instance *instance) {
  for (; instance; instance = instance->home->instance) {
    if (instance->symbol->name)
      name = arena_format(l->arena, "%s!%s", instance->symbol->name, name);
  }
  return name;
}

// NULL for what the user has not defined by name.
static const Definition *definition_of(Lowering *l, const Call *call, const Expr *body) {
  const TlaSymbol *symbol = call->symbol;
  if (!symbol->name || call->meaning.env->blame.start || symbol->kind == SYMBOL_VARIABLE)
    return NULL;
  const char *name = pool_string(
      l->model->types.pool,
      qualified_name(l, symbol->name, symbol->is_nested ? NULL : call->meaning.env->instance));
  Definition *definition = table_get(&l->definitions, symbol, name);
  if (!definition) {
    definition = NEW(l->arena, Definition);
    *definition = (Definition){
        name, symbol->doc, symbol->span, symbol->name_span, false, l->model->definitions.count};
    ARENA_PUSH(l->arena, l->model->definitions, definition);
    table_put(l->arena, &l->definitions, symbol, name, definition);
  }
  definition->is_action |= (body->flags & EXPR_ASSIGNS) != 0;
  return definition;
}

static void build_function(Lowering *l, Specialised *known, const Call *call, LowerFunction *lower,
                           uint32_t arity, Mode mode) {
  Function *caller = l->function;
  Mode outer = l->mode;
  Assigned before = l->assigned;
  Recursion *recursions = l->recursions;
  Function *function = known->function = l->function = model_function(l->model);
  l->mode = mode;
  l->assigned = tla_copy_assigned(l, before);
  l->recursions = NULL;
  const Expr **locals = NEW_ARRAY(l->arena, const Expr *, arity);
  for (uint32_t i = 0; i < arity; i++) {
    const char *name = i < call->count ? call->symbol->parameters.items[i]->name : NULL;
    locals[i] = tla_local(l, name, l->any, call->span);
  }
  function->arity = arity;
  function->body = lower(l, call, locals);
  known->assigned = l->assigned;
  known->needed = tla_needed_parameters(l, function->body, 0, arity);
  l->function = caller;
  l->mode = outer;
  l->assigned = before;
  l->recursions = recursions;
}

static const Specialised *specialise(Lowering *l, const Call *call, LowerFunction *lower,
                                     uint32_t arity) {
  Pool *pool = l->model->types.pool;
  Mode mode = tla_narrowed_mode(l, tla_callee_traits(l, call));
  struct {
    const Env *env;
    LowerFunction *lower;
    Mode mode;
    const void *assigned;
  } use = {call->meaning.env, lower, mode, NULL};
  if (mode.target && l->assigned.count > 0)
    use.assigned = pool_intern(pool, l->assigned.items, l->assigned.count * sizeof(uint32_t));
  const void *key = pool_intern(pool, &use, sizeof use);
  Specialised *known = table_get(&l->functions, call->meaning.node, key);
  if (!known) {
    table_put(l->arena, &l->functions, call->meaning.node, key, known = NEW(l->arena, Specialised));
    build_function(l, known, call, lower, arity, mode);
  }
  if (known->function->body) return known;
  tla_refuse(l, "CONFIG", call->span, "what replaces a name cannot use that name",
             "`%s` is defined in terms of itself, through the configuration", call->symbol->name);
}

static const Expr *call_node(Lowering *l, const Call *call, const Specialised *callee,
                             const Expr *const *values, const Definition *definition) {
  const Function *function = callee->function;
  if (l->mode.target) l->assigned = tla_copy_assigned(l, callee->assigned);
  Expr node = {.op = OP_CALL,
               .span = call->span,
               .type = function->body->type,
               .function = function,
               .definition = definition,
               .text = definition ? definition->name : NULL};
  return tla_node(l, node, values, function->arity);
}

const Expr *tla_call_function(Lowering *l, const Call *call, LowerFunction *lower,
                              const Expr *const *values, uint32_t count) {
  return call_node(l, call, specialise(l, call, lower, count), values, NULL);
}

// A definition that is not itself recursive may still lie on the way back to one that is.
static bool may_reenter(const Lowering *l, Traits traits) {
  for (const Recursion *at = l->recursions; at && traits & TRAIT_RECURS; at = at->outer) {
    if (at->call.symbol && !at->call.symbol->is_nested) return true;
  }
  return false;
}

bool tla_can_be_function(Lowering *l, const Call *call) {
  if (!call->meaning.node || !call->meaning.env->is_closed || call->binding) return false;
  Traits traits = tla_callee_traits(l, call);
  Mode mode = tla_narrowed_mode(l, traits);
  return !is_copied(mode.now) && !is_copied(mode.next) && !may_reenter(l, traits);
}

bool tla_needs_name(Lowering *l, const Call *call, uint32_t i, Traits callee) {
  if (call->symbol->parameters.items[i]->arity > 0) return true;
  Traits traits = tla_traits(l, call->args[i]);
  if (traits & TRAIT_TEMPORAL || (traits & TRAIT_PRIMES && !l->mode.next)) return true;
  if (l->mode.target && traits & assigning_traits(l->mode)) return true;
  if (traits & TRAITS_OF_STATE && callee & TRAITS_OF_TIME) return true;
  return tla_set_form(l, call->args[i]) == FORM_VAST || tla_is_vast_function(l, call->args[i]);
}

static const Expr *lower_body(Lowering *l, const Call *call, const Expr *const *locals) {
  if (!call->is_replaced && call->symbol->kind == SYMBOL_FUNCTION)
    return tla_defined_function(l, call);
  if (!call->is_replaced && call->symbol->is_recursive) return tla_lower_recursion(l, call, locals);
  Closure body = call->meaning;
  for (uint32_t i = 0; i < call->count; i++)
    body.env = tla_with_binding(l, body.env, call->symbol->parameters.items[i],
                                (Binding){.value = locals[i]});
  return tla_lower_in_mode(l, body);
}

// An argument that cannot fail is evaluated first, and the others where they are used.
static const Expr *expand(Lowering *l, const Call *call, const Expr *const *values) {
  const Expr **operands = NEW_ARRAY(l->arena, const Expr *, call->count + 1);
  uint32_t first = l->function->locals.count;
  uint32_t arity = 0;
  bool shows_all = true;
  for (uint32_t i = 0; i < call->count; i++)
    shows_all &= values[i] && !(values[i]->flags & EXPR_MAY_FAIL);
  Sharing sharing = tla_sharing(l);
  Closure body = call->meaning;
  for (uint32_t i = 0; i < call->count; i++) {
    if (!values[i] || values[i]->flags & EXPR_MAY_FAIL) continue;
    const TlaSymbol *parameter = call->symbol->parameters.items[i];
    operands[arity++] = values[i];
    const Expr *local =
        tla_local(l, shows_all ? parameter->name : NULL, values[i]->type, call->span);
    body.env = tla_with_binding(l, body.env, parameter, (Binding){.value = local});
  }
  for (uint32_t i = 0; i < call->count; i++) {
    if (values[i] && !(values[i]->flags & EXPR_MAY_FAIL)) continue;
    const TlaSymbol *parameter = call->symbol->parameters.items[i];
    body.env = tla_with_binding(l, body.env, parameter,
                                (Binding){.closure = call->args[i], .sharing = &sharing});
    if (!values[i]) continue;
    Mode mode = tla_narrowed_mode(l, tla_traits(l, call->args[i]));
    mode.target = NULL;
    keep_shared(l, body.env->binding, parameter->name, mode, values[i]);
  }
  const Expr *expanded = tla_with_lets(l, &sharing, tla_lower_in_mode(l, body));
  const Definition *definition = definition_of(l, call, expanded);
  if (arity == 0 && !definition) return expanded;
  operands[arity] = tla_lambda_of(l, first, arity, expanded);
  Expr node = {
      .op = OP_APPLY, .span = call->span, .type = expanded->type, .definition = definition};
  return tla_node(l, node, operands, arity + 1);
}

static bool is_literal(const Expr *expr) {
  return expr->op == OP_BOOL || expr->op == OP_INT || expr->op == OP_STR || expr->op == OP_VARIANT;
}

// NULL if an argument might fail where TLC would not have evaluated it.
static const Expr *call_by_value(Lowering *l, const Call *call, const Expr *const *values) {
  const Specialised *callee = specialise(l, call, lower_body, call->count);
  const Expr *body = callee->function->body;
  bool stands_for_leaf = call->is_replaced && (body->op == OP_VARIABLE || body->op == OP_PENDING);
  if (stands_for_leaf || (call->is_replaced && is_literal(body)))
    return tla_copy(l, body, call->span);
  for (uint32_t i = 0; i < call->count; i++) {
    if (!has_parameter(callee->needed, i) && values[i]->flags & EXPR_MAY_FAIL) return NULL;
  }
  return call_node(l, call, callee, values, definition_of(l, call, body));
}

static const Expr *lower_definition(Lowering *l, const Call *call) {
  Traits callee = tla_callee_traits(l, call);
  for (uint32_t i = 0; i < call->count; i++) {
    if (call->symbol->parameters.items[i]->arity > 0) callee |= tla_traits(l, call->args[i]);
  }
  const Expr **values = NEW_ARRAY(l->arena, const Expr *, call->count);
  bool has_values = true;
  for (uint32_t i = 0; i < call->count; i++) {
    if (!tla_needs_name(l, call, i, callee)) values[i] = tla_value(l, call->args[i]);
    has_values &= values[i] != NULL;
  }
  const Expr *result =
      has_values && tla_can_be_function(l, call) ? call_by_value(l, call, values) : NULL;
  if (result) return result;
  if (call->is_replaced) return tla_lower_in_mode(l, call->meaning);
  bool is_plain = call->symbol->kind == SYMBOL_DEFINITION && !call->symbol->is_recursive;
  return is_plain ? expand(l, call, values) : lower_body(l, call, values);
}

const Expr *tla_lower_call(Lowering *l, Call call) {
  const TlaSymbol *symbol = call.symbol;
  if (symbol->kind == SYMBOL_VARIABLE) {
    const Expr *variable = tla_read_symbol(l, &call);
    if (variable) return variable;
  }
  // An action in a LET is expanded instead, so that steps can be named after it.
  bool is_shared = symbol->kind == SYMBOL_BOUND ||
                   (symbol->arity == 0 && !symbol->is_recursive && !l->mode.target);
  if (call.binding && is_shared) return lower_binding(l, &call);
  if (call.meaning.node) return lower_definition(l, &call);
  if (symbol->kind == SYMBOL_DEFINITION) return tla_lower_primitive(l, &call);
  return tla_node(
      l, (Expr){.op = OP_UNSET, .text = symbol->name, .span = call.span, .type = l->any}, NULL, 0);
}

const Expr *tla_apply_operator(Lowering *l, Closure op, const Expr *const *values, uint32_t count) {
  Closure *args = NEW_ARRAY(l->arena, Closure, count);
  for (uint32_t i = 0; i < count; i++) args[i] = tla_closure_of(l, values[i]);
  tla_descend(l, closure_span(op));
  const Expr *result = tla_lower_call(l, tla_resolve_call(l, op, args, count));
  l->depth--;
  return result;
}
