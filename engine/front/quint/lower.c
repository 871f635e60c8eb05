// Turns Quint's expressions into the model's, expanding instances and operator arguments.
#include "front/quint/lower.h"

#include "front/quint/builtins.h"
#include "front/quint/modules.h"

#include <string.h>

// Such an argument is not evaluated before the call, but substituted for the parameter.
enum { PASSED_BY_NAME = EXPR_ASSIGNS | EXPR_TEMPORAL | EXPR_SEQUENCES };

// What a new function costs, in steps: each combination of types brings tables of its own.
enum { FUNCTION_WORK = 40 };

static const Expr *apply(Lowering *l, const Ast *callee, const Scope *scope, Call call,
                         const Decl *named);

void lower_refuse(Lowering *l, Span span, const char *message, const char *hint) {
  report_error(l->spec->sources, "QNT000", span, "%s", message)->hint = hint;
  report_stop(l->spec->sources);
}

static const Scope *keep_scope(Lowering *l, Scope scope) {
  return arena_copy(l->spec->arena, &scope, 1, sizeof scope);
}

static const Scope *bind(Lowering *l, const Scope *scope, const Decl *decl, Argument meaning) {
  Argument *kept = arena_copy(l->spec->arena, &meaning, 1, sizeof meaning);
  return keep_scope(l, (Scope){scope, scope->path, scope->types, decl, kept});
}

static const Type *type_of(Lowering *l, const Ast *ast, const Scope *scope) {
  l->terms.span = ast->span;
  return lower_type(l, ast->type, scope->types);
}

// `home`, the scope that `use` names a definition in, with that use's types for its generics.
static const Scope *instantiate(Lowering *l, const Ast *use, const Scope *at, const Scope *home) {
  const Decl *decl = use->ref.decl;
  if (decl->generics.count == 0) return home;
  const Type **types = NEW_ARRAY(l->spec->arena, const Type *, decl->generics.count);
  for (uint32_t i = 0; i < decl->generics.count; i++)
    types[i] = lower_type(l, use->instance[i], at->types);
  TypeScope generics = {home->types, decl,
                        pool_intern(&l->spec->names, types, decl->generics.count * sizeof *types)};
  Scope scope = *home;
  scope.types = pool_intern(&l->spec->names, &generics, sizeof generics);
  return keep_scope(l, scope);
}

static const Expr *new_local(Lowering *l, Name name, const Type *type, const Expr *lazy_value) {
  Expr node = {.op = OP_LOCAL, .index = l->function->locals.count, .span = name.span, .type = type};
  ARENA_PUSH(l->spec->arena, l->function->locals, (Local){name.text, type});
  if (lazy_value) node.depth = lazy_value->depth + 1;
  return model_node(l->model, node, lazy_value ? lazy_value->flags : 0);
}

static const Expr *lambda_node(Lowering *l, Expr lambda, const Expr *body) {
  lambda.op = OP_LAMBDA;
  lambda.count = 1;
  lambda.operands = &body;
  if (!lambda.type) lambda.type = body->type;
  return model_node(l->model, lambda, 0);
}

static const Definition *definition_of(Lowering *l, const Decl *decl) {
  if (!decl || decl->kind != DECL_DEF || *decl->name.text == '#') return NULL;
  Definition *definition = table_get(&l->definitions, decl, NULL);
  if (definition) return definition;
  definition = NEW(l->spec->arena, Definition);
  *definition = (Definition){decl->name.text,
                             decl->doc,
                             decl->span,
                             decl->name.span,
                             decl->mode == MODE_ACTION,
                             l->model->definitions.count};
  ARENA_PUSH(l->spec->arena, l->model->definitions, definition);
  table_put(l->spec->arena, &l->definitions, decl, NULL, definition);
  return definition;
}

KnownVariable *lower_variable(Lowering *l, Ref ref) {
  KnownVariable *known = table_get(&l->variables, ref.decl, ref.path);
  if (known) return known;
  const Decl *decl = ref.decl;
  const char *name = ref_full_name(l->spec, ref);
  l->terms.span = decl->span;
  l->spec->work += strlen(name); // instances inside instances multiply both number and length
  known = NEW(l->spec->arena, KnownVariable);
  *known = (KnownVariable){ref,
                           {.name = name,
                            .doc = decl->doc,
                            .type = lower_type(l, decl->type, NULL),
                            .span = decl->span,
                            .short_name = name,
                            .spelling = table_get(&l->spellings, decl, ref.path)},
                           l->known.count};
  table_put(l->spec->arena, &l->variables, ref.decl, ref.path, known);
  ARENA_PUSH(l->spec->arena, l->known, known);
  return known;
}

static const Expr *variable_node(Lowering *l, Ref variable, Expr node) {
  node.index = lower_variable(l, variable)->index;
  Expr *use = model_node(l->model, node, 0);
  ARENA_PUSH(l->spec->arena, l->variable_uses, use);
  return use;
}

const Expr *lower_assignment(Lowering *l, Ref variable, const Expr *value, Span span) {
  const Type *boolean = lower_type(l, l->terms.boolean, NULL);
  return variable_node(
      l, variable,
      (Expr){.op = OP_ASSIGN, .span = span, .type = boolean, .count = 1, .operands = &value});
}

static Argument constant_value(Lowering *l, Ref constant) {
  const Path *home = NULL;
  const Ast *value = constant_override(l->spec, l->given, constant, &home);
  return (Argument){value, keep_scope(l, (Scope){.path = home}), NULL};
}

static const Expr *unset_node(Lowering *l, const Decl *constant, Span span, const Type *type) {
  return model_node(
      l->model, (Expr){.op = OP_UNSET, .text = constant->name.text, .span = span, .type = type}, 0);
}

static const Expr *lower_body(Lowering *l, const Decl *decl, const Scope *scope) {
  if (decl->kind == DECL_CONST) {
    Argument value = constant_value(l, (Ref){(Decl *)decl, scope->path});
    return value.ast ? lower_value(l, &value)
                     : unset_node(l, decl, decl->name.span, lower_type(l, decl->type, NULL));
  }
  const Ast *body = decl->body;
  if (body->kind != AST_LAMBDA) return lower_expr(l, body, scope);
  l->function->arity = body->params.count;
  for (uint32_t i = 0; i < body->params.count; i++) {
    const Decl *param = body->params.items[i];
    const Expr *local = new_local(l, param->name, lower_type(l, param->type, scope->types), NULL);
    scope = bind(l, scope, param, (Argument){.value = local});
  }
  return lower_expr(l, body->body, scope);
}

static const Function *function_for(Lowering *l, const Decl *decl, const Scope *scope) {
  const void *context[] = {scope->path, scope->types};
  const void *key = pool_intern(&l->spec->names, context, sizeof context);
  Function *function = table_get(&l->functions, decl, key);
  if (function && !function->body) {
    report_error(l->spec->sources, "QNT099", decl->name.span,
                 "`%s` is defined in terms of itself, through a constant's value", decl->name.text)
        ->hint = "a constant's value cannot use definitions that use the constant";
    report_stop(l->spec->sources);
  }
  if (function) return function;
  l->spec->work += FUNCTION_WORK;
  Function *caller = l->function;
  function = l->function = model_function(l->model);
  table_put(l->spec->arena, &l->functions, decl, key, function);
  function->body = lower_body(l, decl, scope);
  l->function = caller;
  return function;
}

const Function *lower_root(Lowering *l, Ref ref) {
  return function_for(l, ref.decl, keep_scope(l, (Scope){.path = ref.path}));
}

const Expr *lower_value(Lowering *l, Argument *argument) {
  const Expr *value = argument->value;
  if (!value) return lower_expr(l, argument->ast, argument->scope);
  // Each use of an action needs locals of its own.
  if (argument->ast) argument->value = NULL;
  return value;
}

// Lowers the argument now, and says whether it must be substituted instead of evaluated.
static bool is_by_name(Lowering *l, Argument *argument, const Decl *callee) {
  if (!argument->value) {
    if (type_of(l, argument->ast, argument->scope)->kind == TYPE_OPERATOR) return true;
    argument->value = lower_expr(l, argument->ast, argument->scope);
  }
  uint8_t flags = argument->value->flags;
  return flags & PASSED_BY_NAME || (flags & EXPR_READS && callee && callee->mode == MODE_TEMPORAL);
}

static const Expr *apply_node(Lowering *l, const Expr **operands, Expr lambda, const Expr *body,
                              Span span, const Decl *named) {
  operands[lambda.arity] = lambda_node(l, lambda, body);
  Expr node = {.op = OP_APPLY,
               .span = span,
               .type = body->type,
               .definition = definition_of(l, named),
               .count = lambda.arity + 1,
               .operands = operands};
  return model_node(l->model, node, 0);
}

static const Expr *expand_with(Lowering *l, const Ast *lambda, const Scope *scope, Call call,
                               const Decl *named, const bool *by_name) {
  const Expr **operands = NEW_ARRAY(l->spec->arena, const Expr *, call.count + 1);
  Expr head = {.index = l->function->locals.count, .span = lambda->span};
  for (uint32_t i = 0; i < call.count; i++) {
    const Decl *param = lambda->params.items[i];
    Argument meaning = call.args[i];
    if (!by_name[i]) {
      operands[head.arity++] = meaning.value;
      meaning = (Argument){
          .value = new_local(l, param->name, lower_type(l, param->type, scope->types), NULL)};
    }
    scope = bind(l, scope, param, meaning);
  }
  return apply_node(l, operands, head, lower_expr(l, lambda->body, scope), call.span, named);
}

// A temporal body may read its parameters in other states, as `v => next(v) > v` does, so a value
// taken in this one will not do. No mode need say so: only the lowered body shows it.
static bool would_go_stale(const Argument *argument, const Expr *body) {
  return body->flags & EXPR_TEMPORAL && argument->value->flags & EXPR_READS;
}

static const Expr *expand(Lowering *l, const Ast *lambda, const Scope *scope, Call call,
                          const Decl *named) {
  bool *by_name = NEW_ARRAY(l->spec->arena, bool, call.count);
  for (uint32_t i = 0; i < call.count; i++) by_name[i] = is_by_name(l, &call.args[i], named);
  const Expr *expanded = expand_with(l, lambda, scope, call, named, by_name);
  bool is_stale = false;
  for (uint32_t i = 0; i < call.count; i++) {
    if (!by_name[i] && would_go_stale(&call.args[i], expanded)) is_stale = by_name[i] = true;
  }
  return is_stale ? expand_with(l, lambda, scope, call, named, by_name) : expanded;
}

static const Expr *variant_node(Lowering *l, const Decl *constructor, const Expr *payload,
                                Span span, const Type *type) {
  Expr node = {.op = OP_VARIANT,
               .text = constructor->name.text,
               .span = span,
               .type = type,
               .count = 1,
               .operands = &payload};
  return model_node(l->model, node, 0);
}

static const Expr *call_node(Lowering *l, const Decl *decl, const Scope *home, Call call) {
  const Expr **operands = NEW_ARRAY(l->spec->arena, const Expr *, call.count);
  for (uint32_t i = 0; i < call.count; i++) operands[i] = call.args[i].value;
  Expr node = {.op = OP_CALL,
               .span = call.span,
               .type = call.type,
               .function = function_for(l, decl, home),
               .definition = definition_of(l, decl),
               .text = table_get(&l->spellings, decl, home->path),
               .count = call.count,
               .operands = operands};
  return model_node(l->model, node, 0);
}

static Ref absolute(Lowering *l, const Ast *name, const Scope *scope) {
  return (Ref){name->ref.decl, path_join(l->spec, scope->path, name->ref.path)};
}

static const Scope *home_of(Lowering *l, const Ast *name, const Scope *scope) {
  return instantiate(l, name, scope, keep_scope(l, (Scope){.path = absolute(l, name, scope).path}));
}

static Argument *meaning_of(const Decl *local, const Scope *scope) {
  while (scope->decl != local) scope = scope->parent;
  return scope->meaning;
}

static const Expr *apply_name(Lowering *l, const Ast *name, const Scope *scope, Call call) {
  const Decl *decl = name->ref.decl;
  if (name->builtin && (name->builtin->op == OP_PICK || name->builtin->op == OP_GENERATE))
    lower_refuse(l, name->span, "a pick cannot be made here, where it may run often or not at all",
                 "write `nondet v = S.oneOf()` in front of the action, and use `v`");
  if (name->builtin) return lower_builtin(l, name->builtin, call);
  if (!decl->module) {
    const Argument *meaning = meaning_of(decl, scope);
    if (!meaning->ast)
      lower_refuse(l, name->span, "an operator is used as a value here", "pass it directly");
    return apply(l, meaning->ast, instantiate(l, name, scope, meaning->scope), call, decl);
  }
  if (decl->kind == DECL_CONSTRUCTOR)
    return variant_node(l, decl, lower_value(l, &call.args[0]), call.span, call.type);
  if (decl->kind != DECL_DEF) {
    Argument value = constant_value(l, absolute(l, name, scope));
    return value.ast ? apply(l, value.ast, value.scope, call, NULL)
                     : unset_node(l, decl, name->span, call.type);
  }
  bool is_first_order = decl->body->kind == AST_LAMBDA;
  for (uint32_t i = 0; i < call.count; i++) is_first_order &= !is_by_name(l, &call.args[i], decl);
  const Scope *home = home_of(l, name, scope);
  for (uint32_t i = 0; i < call.count && is_first_order; i++)
    is_first_order = !would_go_stale(&call.args[i], function_for(l, decl, home)->body);
  return is_first_order ? call_node(l, decl, home, call) : apply(l, decl->body, home, call, decl);
}

static const Expr *lower_rest(Lowering *l, const Ast *let, const Scope *scope, const Call *call) {
  return call ? apply(l, let->body, scope, *call, NULL) : lower_expr(l, let->body, scope);
}

static const Expr *lower_pick(Lowering *l, const Ast *let, const Scope *scope) {
  const Ast *pick = let->decl->body;
  const Type *member = type_of(l, pick, scope);
  Argument source = {pick->args.items[0], scope, NULL};
  Call generate = {&source, 1, pick->span,
                   type_make(&l->model->types, TYPE_SET, NULL, &(TypePart){NULL, member}, 1)};
  const Expr *operands[2];
  operands[0] = pick->builtin->op == OP_GENERATE ? lower_builtin(l, pick->builtin, generate)
                                                 : lower_value(l, &source);
  const Expr *local = new_local(l, let->decl->name, member, NULL);
  const Expr *body =
      lower_expr(l, let->body, bind(l, scope, let->decl, (Argument){.value = local}));
  operands[1] =
      lambda_node(l, (Expr){.index = local->index, .arity = 1, .span = let->decl->span}, body);
  return model_node(l->model,
                    (Expr){.op = OP_PICK,
                           .text = let->decl->name.text,
                           .span = let->span,
                           .type = body->type,
                           .count = 2,
                           .operands = operands},
                    0);
}

// With a `call`, the let's body is an operator, and is applied.
static const Expr *lower_let(Lowering *l, const Ast *let, const Scope *scope, const Call *call) {
  const Decl *decl = let->decl;
  if (decl->mode == MODE_NONDET) return lower_pick(l, let, scope);
  Argument value = {decl->body, scope, NULL};
  if (decl->generics.count > 0 || is_by_name(l, &value, decl))
    return lower_rest(l, let, bind(l, scope, decl, value), call);

  const Expr *local = new_local(l, decl->name, value.value->type, value.value);
  const Expr *operands[] = {
      value.value, lower_rest(l, let, bind(l, scope, decl, (Argument){.value = local}), call)};
  Expr node = {.op = OP_LET,
               .index = local->index,
               .span = let->span,
               .type = operands[1]->type,
               .count = 2,
               .operands = operands};
  return model_node(l->model, node, 0);
}

// `named` is the definition that `callee` is the body of, if any.
static const Expr *apply(Lowering *l, const Ast *callee, const Scope *scope, Call call,
                         const Decl *named) {
  spec_charge(l->spec, ++l->depth, call.span, "calls");
  const Expr *result = NULL;
  switch (callee->kind) {
  case AST_LAMBDA: result = expand(l, callee, scope, call, named); break;
  case AST_NAME: result = apply_name(l, callee, scope, call); break;
  case AST_LET: result = lower_let(l, callee, scope, &call); break;
  default:
    lower_refuse(l, callee->span, "an operator cannot be the result of an expression",
                 "call the operator where it is chosen");
  }
  l->depth--;
  return result;
}

const Expr *lower_lambda(Lowering *l, const Argument *argument, const char *tag) {
  const Ast *ast = argument->ast;
  const Scope *scope = argument->scope;
  const Type *type = type_of(l, ast, scope);
  Expr head = {.index = l->function->locals.count,
               .arity = type->count - 1,
               .text = tag,
               .span = ast->span,
               .type = type};
  Call call = {NEW_ARRAY(l->spec->arena, Argument, head.arity), head.arity, ast->span,
               type_part(type, head.arity)};
  bool is_literal = ast->kind == AST_LAMBDA;
  for (uint32_t i = 0; i < head.arity; i++) {
    Name name = is_literal ? ast->params.items[i]->name : (Name){"#", ast->span};
    call.args[i].value = new_local(l, name, type_part(type, i), NULL);
    if (is_literal) scope = bind(l, scope, ast->params.items[i], call.args[i]);
  }
  return lambda_node(
      l, head, is_literal ? lower_expr(l, ast->body, scope) : apply(l, ast, scope, call, NULL));
}

static const Expr *lower_local(Lowering *l, const Ast *name, const Scope *scope) {
  const Decl *decl = name->ref.decl;
  Argument *meaning = meaning_of(decl, scope);
  if (!meaning->ast) {
    Expr use = *meaning->value;
    use.span = name->span;
    return model_node(l->model, use, use.flags);
  }
  const Expr *value = decl->generics.count > 0
                          ? lower_expr(l, meaning->ast, instantiate(l, name, scope, meaning->scope))
                          : lower_value(l, meaning);
  if (decl->kind != DECL_DEF || decl->mode != MODE_ACTION) return value;
  const Expr *operands[1];
  return apply_node(l, operands, (Expr){.span = decl->span}, value, name->span, decl);
}

static const Expr *lower_name(Lowering *l, const Ast *name, const Scope *scope, Call call) {
  const Decl *decl = name->ref.decl;
  if (name->builtin) return lower_builtin(l, name->builtin, call);
  if (!decl->module) return lower_local(l, name, scope);
  if (decl->kind == DECL_VAR) {
    return variable_node(l, absolute(l, name, scope),
                         (Expr){.op = OP_VARIABLE, .span = name->span, .type = call.type});
  }
  if (decl->kind != DECL_CONSTRUCTOR) return call_node(l, decl, home_of(l, name, scope), call);
  Expr unit = {.op = OP_TUPLE,
               .span = name->span,
               .type = type_make(&l->model->types, TYPE_TUPLE, NULL, NULL, 0)};
  return variant_node(l, decl, model_node(l->model, unit, 0), name->span, call.type);
}

static const Expr *lower_literal(Lowering *l, const Ast *ast, const Type *type) {
  static const Op OPS[] = {[AST_BOOL] = OP_BOOL, [AST_INT] = OP_INT, [AST_STR] = OP_STR};
  bool is_true = ast->kind == AST_BOOL && strcmp(ast->name.text, "true") == 0;
  return model_node(l->model,
                    (Expr){.op = OPS[ast->kind],
                           .index = is_true,
                           .text = ast->name.text,
                           .span = ast->span,
                           .type = type},
                    0);
}

const Expr *lower_expr(Lowering *l, const Ast *ast, const Scope *scope) {
  spec_charge(l->spec, ++l->depth, ast->span, "calls");
  Call call = {NEW_ARRAY(l->spec->arena, Argument, ast->args.count), ast->args.count, ast->span,
               type_of(l, ast, scope)};
  if (call.type->kind == TYPE_OPERATOR)
    lower_refuse(l, ast->span, "an operator is used as a value here", "give it its arguments");
  for (uint32_t i = 0; i < call.count; i++)
    call.args[i] = (Argument){ast->args.items[i], scope, NULL};
  const Expr *result = NULL;
  switch (ast->kind) {
  case AST_NAME: result = lower_name(l, ast, scope, call); break;
  case AST_CALL: result = apply_name(l, ast, scope, call); break;
  case AST_LET: result = lower_let(l, ast, scope, NULL); break;
  default: result = lower_literal(l, ast, call.type);
  }
  l->depth--;
  return result;
}
