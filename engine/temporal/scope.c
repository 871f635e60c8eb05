// Closes a part of a temporal formula over the values of its locals.
#include "temporal/scope.h"

#include "value/notation.h"

#include <string.h>

enum { LONGEST_TEXT = 70 };

static const Scope *intern(Scopes *scopes, Scope scope) {
  _Static_assert(sizeof scope == 3 * sizeof(void *) + 2 * sizeof(uint32_t), "it has no padding");
  return pool_intern(&scopes->pool, &scope, sizeof scope);
}

const Scope *scope_enter(Scopes *scopes, const Function *function) {
  return intern(scopes, (Scope){.function = function});
}

const Scope *scope_fix(Scopes *scopes, const Scope *scope, uint32_t local, Value value) {
  return intern(scopes, (Scope){scope, scope->function, NULL, local, value});
}

const Scope *scope_let(Scopes *scopes, const Scope *scope, const Expr *let) {
  return intern(scopes, (Scope){scope, scope->function, let->operands[0], let->index, NO_VALUE});
}

static void mark_locals(Scopes *scopes, const Expr *expr) {
  context_tick(scopes->rt->cx);
  if (expr->op == OP_LOCAL) scopes->is_used.items[expr->index] = true;
  for (uint32_t i = 0; i < expr->count; i++) mark_locals(scopes, expr->operands[i]);
}

const Scope *scope_narrow(Scopes *scopes, const Scope *scope, const Expr *expr) {
  if (!scope->parent) return scope;
  VEC_RESERVE(scopes->rt->cx, scopes->is_used, scope->function->locals.count);
  memset(scopes->is_used.items, 0, scope->function->locals.count * sizeof(bool));
  mark_locals(scopes, expr);
  for (; scope->parent; scope = scope->parent) {
    if (!scopes->is_used.items[scope->local]) continue;
    if (scope->lazy) mark_locals(scopes, scope->lazy);
    VEC_PUSH(scopes->rt->cx, scopes->kept, *scope);
  }
  while (scopes->kept.count > 0) {
    Scope inner = scopes->kept.items[--scopes->kept.count];
    inner.parent = scope;
    scope = intern(scopes, inner);
  }
  return scope;
}

// The scope's locals are bound by lets around the expression.
const Function *scope_close(Scopes *scopes, const Scope *scope, const Expr *expr) {
  Function *function = model_function(scopes->model);
  function->locals = scope->function->locals;
  for (scope = scope_narrow(scopes, scope, expr); scope->parent; scope = scope->parent) {
    Expr fixed = {
        .op = OP_VALUE, .index = scope->fixed, .type = function->locals.items[scope->local].type};
    const Expr *operands[] = {scope->lazy ? scope->lazy : model_node(scopes->model, fixed, 0),
                              expr};
    Expr let = {.op = OP_LET,
                .index = scope->local,
                .span = expr->span,
                .type = expr->type,
                .count = 2,
                .operands = operands};
    expr = model_node(scopes->model, let, 0);
  }
  function->body = expr;
  runtime_grow(scopes->rt);
  return function;
}

Entry scope_entry(Scopes *scopes, const Scope *scope, const Expr *expr) {
  Model *model = scopes->model;
  Text text = {.cx = scopes->rt->cx};
  text_format(&text, "`%s`", sources_excerpt(model->sources, expr->span, LONGEST_TEXT));
  bool has_values = false;
  for (const Scope *at = scope_narrow(scopes, scope, expr); at->parent; at = at->parent) {
    const char *name = at->function->locals.items[at->local].name;
    if (at->lazy || *name == '#') continue;
    text_format(&text, "%s%s = %s", has_values ? ", " : " (", name,
                value_brief(&scopes->rt->values, at->fixed).text);
    has_values = true;
  }
  if (has_values) text_char(&text, ')');
  return (Entry){text_keep(&text, model->arena), scope_close(scopes, scope, expr), expr->span,
                 true};
}
