// Finds what a name stands for where it is used: through instances, overrides and parameters.
#include "front/tla/lowering.h"

#include "base/limits.h"

#include <string.h>

// Each takes a few hundred bytes at most.
enum { MOST_STEPS = 10 * LIMIT_MODEL_NODES };

void tla_refuse(Lowering *l, const char *code, Span span, const char *hint, const char *format,
                ...) {
  va_list arguments;
  va_start(arguments, format);
  Diagnostic *error = report_verror(l->sources, code, span, format, arguments);
  va_end(arguments);
  error->hint = hint;
  report_stop(l->sources);
}

void tla_descend(Lowering *l, Span span) {
  context_tick(l->arena->cx);
  if (++l->depth > LIMIT_DEPTH) {
    tla_refuse(l, "LIMIT", span,
               "break up a long chain; and pass a recursive operator the same operators each time",
               "this expression, with the definitions it uses, nests more than %d levels deep",
               LIMIT_DEPTH);
  }
  if (++l->work > MOST_STEPS) {
    tla_refuse(l, "LIMIT", span,
               "operators that take operators, and local ones, are expanded at each use",
               "expanding the spec's operators takes more than %d steps", MOST_STEPS);
  }
}

// The scope of a module's own definitions.
static const Env *top_env(Lowering *l, const Instance *instance, Span blame) {
  Env env;
  memset(&env, 0, sizeof env); // its padding is part of the key
  env.instance = instance;
  env.blame = blame;
  env.is_closed = !instance || instance->home->is_closed;
  return pool_intern(l->model->types.pool, &env, sizeof env);
}

Closure tla_in_root(Lowering *l, const TlaNode *node) {
  return (Closure){node, top_env(l, NULL, NO_SPAN)};
}

const Env *tla_with_binding(Lowering *l, const Env *env, const TlaSymbol *symbol, Binding binding) {
  Env inner = {env,        env->instance, symbol, arena_copy(l->arena, &binding, 1, sizeof binding),
               env->blame, false};
  return arena_copy(l->arena, &inner, 1, sizeof inner);
}

// NULL for a name whose binder is only being looked through.
static Binding *binding_of(Lowering *l, const Env *env, const TlaSymbol *symbol) {
  uint32_t passed = 0;
  for (; env && env->symbol != symbol; env = env->parent) passed++;
  l->work += passed / WORDS_PER_TICK;
  return env ? env->binding : NULL;
}

Closure tla_enter_let(Lowering *l, Closure let, Sharing *sharing) {
  const Env *env = let.env;
  for (uint32_t i = 0; i < let.node->definitions.count; i++)
    env = tla_with_binding(l, env, let.node->definitions.items[i], (Binding){.sharing = sharing});
  // A RECURSIVE one may be used before its definition.
  for (const Env *at = env; at != let.env; at = at->parent)
    at->binding->closure = (Closure){at->symbol->body, env};
  return (Closure){let.node->items.items[0], env};
}

// Where the body of a definition or the substitutions of an instance are to be read.
static const Env *home_of(Lowering *l, const TlaSymbol *symbol, const Env *env, Span call) {
  if (!symbol->is_nested)
    return top_env(l, env->instance, symbol->module->is_built_in ? call : NO_SPAN);
  const Binding *binding = binding_of(l, env, symbol);
  return binding ? binding->closure.env : env;
}

static const Env *enter_instance(Lowering *l, const TlaSymbol *symbol, const Env *env,
                                 const Closure *args) {
  if (symbol->substitutions.count == 0) return env;
  const Env *home = home_of(l, symbol, env, NO_SPAN);
  for (uint32_t i = 0; i < symbol->parameters.count; i++)
    home = tla_with_binding(l, home, symbol->parameters.items[i], (Binding){.closure = args[i]});
  const Instance *instance =
      pool_intern(l->model->types.pool, &(Instance){symbol, home}, sizeof(Instance));
  if (!table_get(&l->instances, symbol, NULL)) {
    table_put(l->arena, &l->instances, symbol, NULL, l);
    for (uint32_t i = 0; i < symbol->substitutions.count; i++) {
      const TlaSubstitution *substitution = &symbol->substitutions.items[i];
      table_put(l->arena, &l->substitutions, symbol, substitution->declared, substitution->value);
    }
  }
  return top_env(l, instance, NO_SPAN);
}

// A nested module also sees the parameters of the one around it.
static Closure substitute_for(const Lowering *l, const TlaSymbol *declared,
                              const Instance *instance) {
  for (; instance; instance = instance->home->instance) {
    const TlaNode *value = table_get(&l->substitutions, instance->symbol, declared);
    if (value) return (Closure){value, instance->home};
  }
  return (Closure){0};
}

static Closure replacement_of(Lowering *l, const TlaSymbol *symbol, const Env *env) {
  if (symbol->kind == SYMBOL_BOUND) {
    const Binding *binding = symbol->arity > 0 ? binding_of(l, env, symbol) : NULL;
    return binding ? binding->closure : (Closure){0};
  }
  bool is_declared = symbol->kind == SYMBOL_CONSTANT || symbol->kind == SYMBOL_VARIABLE;
  Closure value = is_declared ? substitute_for(l, symbol, env->instance) : (Closure){0};
  return value.node ? value : tla_in_root(l, table_get(&l->overrides, symbol, NULL));
}

static void put_arguments_first(Lowering *l, Call *call, Closure use) {
  uint32_t own = use.node->items.count;
  if (own == 0) return;
  Closure *args = NEW_ARRAY(l->arena, Closure, own + call->count);
  for (uint32_t i = 0; i < own + call->count; i++)
    args[i] = i < own ? closure_item(use, i) : call->args[i - own];
  call->args = args;
  call->count += own;
}

static Call follow(Lowering *l, Closure use, Call call) {
  call.symbol = use.node->symbol;
  if (use.node->kind == TLA_LAMBDA) {
    call.meaning = (Closure){call.symbol->body, use.env};
    return call;
  }
  put_arguments_first(l, &call, use);
  const Env *env = use.env;
  for (uint32_t i = 0; i < use.node->path.count; i++) {
    const TlaSymbol *instance = use.node->path.items[i];
    // An operator that is only named may lack its instance's arguments too.
    uint32_t given = MIN(instance->parameters.count, call.count);
    Closure *args = NEW_ARRAY(l->arena, Closure, instance->parameters.count);
    for (uint32_t j = 0; j < instance->parameters.count; j++)
      args[j] = j < given ? call.args[j] : tla_closure_of(l, tla_truth(l, true, call.span));
    env = enter_instance(l, instance, env, args);
    if (given > 0) call.args += given;
    call.count -= given;
  }
  Closure replacement = replacement_of(l, call.symbol, env);
  if (replacement.node && call.symbol->arity > 0 &&
      (replacement.node->kind == TLA_USE || replacement.node->kind == TLA_LAMBDA)) {
    tla_descend(l, call.span);
    call = follow(l, replacement, call);
    l->depth--;
    return call;
  }
  if (replacement.node) {
    return (Call){
        .symbol = call.symbol, .meaning = replacement, .is_replaced = true, .span = call.span};
  }
  if (call.symbol->stand_in) call.symbol = call.symbol->stand_in;
  if (call.symbol->kind == SYMBOL_BOUND || call.symbol->is_nested)
    call.binding = binding_of(l, env, call.symbol);
  if (call.symbol->kind == SYMBOL_BOUND) {
    if (call.binding) call.meaning = call.binding->closure;
  } else if (call.symbol->body) {
    call.meaning = (Closure){call.symbol->body, home_of(l, call.symbol, env, call.span)};
  }
  return call;
}

Call tla_resolve_call(Lowering *l, Closure use, const Closure *args, uint32_t count) {
  return follow(l, use, (Call){.args = args, .count = count, .span = closure_span(use)});
}

bool tla_unfold(Lowering *l, Closure *closure, Sharing *sharing) {
  if (closure->node->kind == TLA_LET) {
    *closure = tla_enter_let(l, *closure, sharing);
    return true;
  }
  if (closure->node->kind != TLA_USE) return false;
  Call call = tla_resolve_call(l, *closure, NULL, 0);
  bool is_defined = !call.is_replaced && call.symbol->kind != SYMBOL_BOUND;
  if (!call.meaning.node || (is_defined && call.symbol->is_recursive)) return false;
  *closure = call.meaning;
  for (uint32_t i = 0; i < call.count; i++) {
    closure->env = tla_with_binding(l, closure->env, call.symbol->parameters.items[i],
                                    (Binding){.closure = call.args[i], .sharing = sharing});
  }
  return true;
}

Closure tla_unfolded(Lowering *l, Closure closure, Sharing *sharing) {
  uint32_t depth = l->depth;
  while (tla_unfold(l, &closure, sharing)) tla_descend(l, closure_span(closure));
  l->depth = depth;
  return closure;
}

Closure tla_closure_of(Lowering *l, const Expr *value) {
  TlaSymbol *symbol = NEW(l->arena, TlaSymbol);
  symbol->kind = SYMBOL_BOUND;
  TlaNode *use = NEW(l->arena, TlaNode);
  *use = (TlaNode){.kind = TLA_USE, .span = value->span, .symbol = symbol};
  return (Closure){
      use, tla_with_binding(l, top_env(l, NULL, NO_SPAN), symbol, (Binding){.value = value})};
}
