// Lowers functions, records and tuples. As in TLC, a function whose definition is in sight is
// evaluated only at the keys that it is applied to, so its domain may be infinite.
#include "front/tla/lowering.h"

#include <stdlib.h>
#include <string.h>

// Unfolds a closure down to a TLA_FUNCTION. `recursive` gets the call if that is a recursive one's.
static bool find_function(Lowering *l, Closure *closure, Sharing *sharing, Call *recursive) {
  *closure = tla_unfolded(l, *closure, sharing);
  *recursive = (Call){0};
  if (closure->node->kind == TLA_USE) {
    Call call = tla_resolve_call(l, *closure, NULL, 0);
    if (call.symbol->kind != SYMBOL_FUNCTION) return false;
    *recursive = call;
    *closure = call.meaning;
  }
  return closure->node->kind == TLA_FUNCTION;
}

static Closure domain_part(Closure function, uint32_t i) {
  return (Closure){function.node->bounds.items[i].set, function.env};
}

bool tla_is_vast_function(Lowering *l, Closure closure) {
  Call recursive;
  if (!find_function(l, &closure, NULL, &recursive)) return false;
  bool is_vast = recursive.symbol != NULL;
  for (uint32_t i = 0; i < closure.node->bounds.count && !is_vast; i++)
    is_vast = tla_set_form(l, domain_part(closure, i)) != FORM_LISTED;
  return is_vast;
}

static const Expr *domain_of(Lowering *l, Closure function) {
  uint32_t count = function.node->bounds.count;
  const Expr **sets = NEW_ARRAY(l->arena, const Expr *, count);
  for (uint32_t i = 0; i < count; i++) sets[i] = tla_bound_set(l, function, i);
  Expr product = {.op = OP_TUPLES, .span = closure_span(function), .type = tla_set_type(l, l->any)};
  return count == 1 ? sets[0] : tla_node(l, product, sets, count);
}

// What the bound numbered `i` takes of a key.
static const Expr *key_part(Lowering *l, Closure function, const Expr *key, uint32_t i) {
  if (function.node->bounds.count == 1) return key;
  return tla_make(l, OP_AT, key->span, l->any, key, tla_number(l, i + 1, key->span));
}

static const Expr *value_at(Lowering *l, Closure function, const Expr *key) {
  Sharing sharing = tla_sharing(l);
  Closure body = closure_item(function, 0);
  for (uint32_t i = 0; i < function.node->bounds.count; i++) {
    const TlaBound *bound = &function.node->bounds.items[i];
    const char *name = bound->is_tuple ? NULL : bound->names.items[0]->name;
    const Expr *part = tla_share(l, &sharing, name, key_part(l, function, key, i));
    body.env = tla_bind_member(l, body.env, bound, part, &sharing);
  }
  return tla_with_lets(l, &sharing, tla_lower_in_mode(l, body));
}

const Expr *tla_function_at(Lowering *l, Closure function, const Expr *key) {
  Span span = closure_span(function);
  uint32_t count = function.node->bounds.count;
  Exprs tests = {0};
  if (count > 1) {
    ARENA_PUSH(l->arena, tests, tla_is(l, key, SORT_LIST));
    const Expr *length = tla_make(l, OP_LENGTH, span, l->integer, key);
    ARENA_PUSH(l->arena, tests, tla_equal(l, OP_EQ, length, tla_number(l, count, span), span));
  }
  for (uint32_t i = 0; i < count; i++) {
    ARENA_PUSH(l->arena, tests,
               tla_membership(l, key_part(l, function, key, i), domain_part(function, i), span));
  }
  const Expr *is_key = tla_junction(l, OP_AND, tests.items, tests.count, span);
  const Expr *value = value_at(l, function, key);
  return tla_if(l, is_key, value, tla_raise(l, PROBLEM_NOT_DEFINED_AT, span, key), span);
}

static const Expr *whole_function(Lowering *l, Closure function, const Call *recursive) {
  const TlaBound *first = &function.node->bounds.items[0];
  const Expr *domain = domain_of(l, function);
  bool is_named = function.node->bounds.count == 1 && !first->is_tuple;
  const Expr *key = tla_local(l, is_named ? first->names.items[0]->name : NULL,
                              tla_member_type(l, domain), domain->span);
  const Expr *value =
      recursive ? tla_apply_recursively(l, recursive, key) : value_at(l, function, key);
  return tla_loop(l, OP_MAP_BY, domain, key, value, closure_span(function));
}

const Expr *tla_defined_function(Lowering *l, const Call *call) {
  Purity outer = tla_stop_assigning(l);
  const Expr *whole = whole_function(l, call->meaning, call->symbol->is_recursive ? call : NULL);
  tla_resume_assigning(l, outer);
  return whole;
}

static const Expr *apply_in_place(Lowering *l, Closure function, const Expr *key) {
  Sharing sharing = tla_sharing(l);
  Call recursive;
  find_function(l, &function, &sharing, &recursive);
  const Expr *value = recursive.symbol
                          ? tla_apply_recursively(l, &recursive, key)
                          : tla_function_at(l, function, tla_share(l, &sharing, NULL, key));
  return tla_with_lets(l, &sharing, value);
}

static const Expr *apply_in_function(Lowering *l, const Call *call, const Expr *const *locals) {
  if (call->is_replaced || !call->symbol->is_recursive)
    return apply_in_place(l, call->meaning, locals[0]);
  return tla_apply_recursively(l, call, locals[0]);
}

static bool is_applied_by_form(Lowering *l, Closure function) {
  Call recursive;
  if (!find_function(l, &function, NULL, &recursive)) return false;
  return recursive.symbol || !(tla_traits(l, function) & TRAIT_EFFECT);
}

// Unfolding would lose the difference between a variable of an instance and what it stands for.
static bool may_hide_variable(const Lowering *l) { return l->mode.now && l->mode.now->instance; }

static const Expr *lower_application(Lowering *l, Closure closure) {
  Closure function = closure_item(closure, 0);
  Span span = closure_span(closure);
  if (may_hide_variable(l) || !is_applied_by_form(l, function)) {
    const Expr *value = tla_value(l, function);
    return tla_make(l, OP_AT, span, l->any, value, tla_value(l, closure_item(closure, 1)));
  }
  const Expr *key = tla_value(l, closure_item(closure, 1));
  if (function.node->kind == TLA_USE) {
    Call call = tla_resolve_call(l, function, NULL, 0);
    call.span = span;
    if (call.count == 0 && tla_can_be_function(l, &call))
      return tla_call_function(l, &call, apply_in_function, &key, 1);
  }
  // The key is evaluated here, before the function's body can assign anything.
  const Expr *local = tla_local(l, NULL, key->type, key->span);
  const Expr *value = apply_in_place(l, function, local);
  return tla_make(l, OP_APPLY, span, value->type, key, tla_lambda_of(l, local->index, 1, value));
}

static const Expr *lower_domain(Lowering *l, Closure closure) {
  Closure function = closure_item(closure, 0);
  if (may_hide_variable(l) || !is_applied_by_form(l, function)) {
    const Expr *value = tla_value(l, function);
    return tla_make(l, OP_DOMAIN, closure_span(closure), tla_set_type(l, l->any), value);
  }
  Sharing sharing = tla_sharing(l);
  Call recursive;
  find_function(l, &function, &sharing, &recursive);
  return tla_with_lets(l, &sharing, domain_of(l, function));
}

// `whole`, changed at the clause's keys from the one numbered `i` on.
static const Expr *change(Lowering *l, const Expr *whole, Closure clause, uint32_t i, Span span) {
  if (i + 1 == clause.node->items.count) {
    if (clause.node->symbol)
      clause.env = tla_with_binding(l, clause.env, clause.node->symbol, (Binding){.value = whole});
    return tla_value(l, closure_item(clause, i));
  }
  tla_descend(l, span);
  const Expr *key = tla_value(l, closure_item(clause, i));
  const Expr *old = tla_local(l, NULL, l->any, span);
  const Expr *lambda = tla_lambda_of(l, old->index, 1, change(l, old, clause, i + 1, span));
  l->depth--;
  return tla_make(l, OP_EXCEPT, span, l->any, whole, key, lambda);
}

static int compare_parts(const void *a, const void *b) {
  return strcmp(((const TypePart *)a)->name, ((const TypePart *)b)->name);
}

static const Expr *lower_record(Lowering *l, Closure closure) {
  bool is_set = closure.node->kind == TLA_RECORD_SET;
  uint32_t count = closure.node->items.count / 2;
  const char **labels = NEW_ARRAY(l->arena, const char *, count);
  const Expr **values = NEW_ARRAY(l->arena, const Expr *, count);
  TypePart *parts = NEW_ARRAY(l->arena, TypePart, count);
  for (uint32_t i = 0; i < count; i++) {
    labels[i] = pool_string(l->model->types.pool, closure_item(closure, 2 * i).node->text);
    values[i] = tla_value(l, closure_item(closure, 2 * i + 1));
    if (is_set) values[i] = tla_cast(l, values[i], SORT_SET);
    parts[i] = (TypePart){labels[i], l->any};
  }
  qsort(parts, count, sizeof *parts, compare_parts);
  for (uint32_t i = 1; i < count; i++) {
    if (parts[i].name != parts[i - 1].name) continue;
    tla_refuse(l, "DUPLICATE", closure_span(closure), "give each field once",
               "this record has the field `%s` twice", parts[i].name);
  }
  Expr node = {.op = is_set ? OP_RECORDS : OP_RECORD,
               .span = closure_span(closure),
               .type = is_set ? tla_set_type(l, l->any)
                              : type_make(&l->model->types, TYPE_RECORD, NULL, parts, count),
               .labels = labels};
  return tla_node(l, node, values, count);
}

const Expr *tla_lower_function(Lowering *l, Closure closure) {
  uint32_t count = closure.node->items.count;
  Span span = closure_span(closure);
  switch (closure.node->kind) {
  case TLA_RECORD:
  case TLA_RECORD_SET: return lower_record(l, closure);
  case TLA_FUNCTION: return whole_function(l, closure, NULL);
  case TLA_APPLY: return lower_application(l, closure);
  case TLA_DOMAIN: return lower_domain(l, closure);
  case TLA_EXCEPT: {
    const Expr *whole = tla_value(l, closure_item(closure, 0));
    for (uint32_t i = 1; i < count; i++)
      whole = change(l, whole, closure_item(closure, i), 0, span);
    return whole;
  }
  default: {
    const Expr **items = NEW_ARRAY(l->arena, const Expr *, count);
    for (uint32_t i = 0; i < count; i++) items[i] = tla_value(l, closure_item(closure, i));
    return tla_node(l, (Expr){.op = OP_LIST_OF, .span = span, .type = l->list}, items, count);
  }
  }
}
