// Infers the types of Quint's declarations and expressions.
#include "front/quint/infer.h"

#include "front/quint/builtins.h"
#include "front/quint/parser.h"

#include <string.h>

void infer_error(Inference *in, Span span, const char *hint, const char *format, ...) {
  if (in->failed) return;
  in->failed = true;
  va_list arguments;
  va_start(arguments, format);
  report_verror(in->terms.spec->sources, "QNT000", span, format, arguments)->hint = hint;
  va_end(arguments);
}

static const char *mismatch_hint(const Inference *in, Term *expected, Term *found) {
  if (in->terms.clash) return in->terms.clash;
  if (term_is(found, TYPE_OPERATOR) && !term_is(expected, TYPE_OPERATOR))
    return "this operator needs its arguments";
  if (term_is(expected, TYPE_LIST) && term_is(found, TYPE_MAP))
    return "read a map with `m.get(key)`";
  if (term_is(expected, TYPE_MAP) && term_is(found, TYPE_LIST))
    return "read a list with `l[i]`, and change it with `replaceAt`";
  if (term_is(expected, TYPE_SET) && term_is(found, TYPE_LIST))
    return "`[a, b]` is a list, and `Set(a, b)` is a set";
  if (term_is(expected, TYPE_LIST) && term_is(found, TYPE_SET))
    return "`[a, b]` is a list, and `Set(a, b)` is a set";
  if (term_is(expected, TYPE_SET) && term_is(found, TYPE_MAP)) return "a map's keys are `m.keys()`";
  if (term_is(expected, TYPE_SET) && !term_is(found, TYPE_SET))
    return "a set of one member is `Set(x)`";
  return "Quint never converts between types: change this, or what it is used with";
}

static void require(Inference *in, Span span, Term *expected, Term *found, const char *role) {
  in->terms.span = span;
  if (term_unify(&in->terms, expected, found) || in->failed) return;
  TermNames names = {0};
  const char *wanted = term_text(&in->terms, expected, &names);
  infer_error(in, span, mismatch_hint(in, expected, found), "%s should be `%s`, but it is `%s`",
              role, wanted, term_text(&in->terms, found, &names));
}

// Takes the parameters' types from `expected` first, so that a fault in the body is blamed there.
static void infer_lambda(Inference *in, Ast *lambda, Term *expected, const char *role) {
  TermParts parts = {0};
  for (uint32_t i = 0; i <= lambda->params.count; i++) {
    ARENA_PUSH(in->terms.spec->arena, parts, (TermPart){NULL, term_variable(&in->terms)});
    if (i < lambda->params.count) lambda->params.items[i]->type = parts.items[i].term;
  }
  lambda->type = term_type(&in->terms, TYPE_OPERATOR, parts, NULL);
  require(in, lambda->span, expected, lambda->type, role);
  infer_as(in, lambda->body, parts.items[lambda->params.count].term, "this result");
}

static void infer_definition(Inference *in, Decl *decl);

static void infer_let(Inference *in, Ast *let, Term *expected, const char *role) {
  infer_definition(in, let->decl);
  let->type = expected;
  if (let->decl->mode != MODE_NONDET) {
    infer_as(in, let->body, expected, role);
    return;
  }
  if (!term_unify(&in->terms, in->terms.boolean, infer_expr(in, let->body)) && !in->failed) {
    in->failed = true;
    report_error(in->terms.spec->sources, "QNT205", let->body->span,
                 "a `nondet` must be followed by an action or a condition")
        ->hint = "move the `nondet` out, in front of the whole action";
  }
  require(in, let->span, expected, in->terms.boolean, role);
}

void infer_as(Inference *in, Ast *ast, Term *expected, const char *role) {
  if (ast->kind == AST_LAMBDA) {
    infer_lambda(in, ast, expected, role);
  } else if (ast->kind == AST_LET) {
    infer_let(in, ast, expected, role);
  } else {
    require(in, ast->span, expected, infer_expr(in, ast), role);
  }
}

static Term *instantiate(Inference *in, const Decl *decl, Term ***instance) {
  *instance = NEW_ARRAY(in->terms.spec->arena, Term *, decl->generics.count);
  for (uint32_t i = 0; i < decl->generics.count; i++) (*instance)[i] = term_variable(&in->terms);
  return term_substitute(&in->terms, decl, *instance);
}

static Term *builtin_type(Inference *in, const Builtin *builtin) {
  Spec *spec = in->terms.spec;
  TypeSyntax *syntax = table_get(&in->signatures, builtin, NULL);
  if (!syntax) {
    Source source = {.text = builtin->signature};
    syntax = parse_whole_type(spec, &source);
    table_put(spec->arena, &in->signatures, builtin, NULL, syntax);
  }
  Inference fresh = *in;
  fresh.type_variables.count = fresh.type_variables.capacity = 0;
  return infer_annotation(&fresh, syntax);
}

static Term *with_arity(Inference *in, Term *signature, uint32_t arity) {
  TermParts parts = {0};
  for (uint32_t i = 0; i <= arity; i++)
    ARENA_PUSH(in->terms.spec->arena, parts, signature->parts.items[i == arity]);
  return term_type(&in->terms, TYPE_OPERATOR, parts, NULL);
}

// `arity` matters to a variadic builtin alone.
static Term *infer_name(Inference *in, Ast *ast, uint32_t arity) {
  const Builtin *builtin = ast->builtin;
  in->terms.span = ast->span;
  if (builtin && builtin->form == FORM_SPECIAL) {
    infer_error(in, ast->span, "wrap it in a lambda", "`%s` cannot be passed by name",
                builtin->name);
  } else if (builtin) {
    Term *type = builtin_type(in, builtin);
    return builtin->form == FORM_VARIADIC ? with_arity(in, type, arity) : type;
  } else if (ast->ref.decl && ast->ref.decl->type) {
    return instantiate(in, ast->ref.decl, &ast->instance);
  }
  in->failed = true; // the name, or what it means, has been reported
  return term_variable(&in->terms);
}

bool infer_arity(Inference *in, const Ast *call, uint32_t wanted) {
  if (call->args.count == wanted) return true;
  infer_error(in, call->span, "in `a.f(b)`, the `a` counts as the first argument",
              "`%s` takes %u argument%s, but is given %u", call->name.text, (unsigned)wanted,
              wanted == 1 ? "" : "s", (unsigned)call->args.count);
  return false;
}

static const char *argument_role(const Inference *in, const Ast *call, uint32_t i) {
  Arena *arena = in->terms.spec->arena;
  switch (call->builtin ? call->builtin->op : OP_CALL) {
  case OP_IF: return i == 0 ? "the condition" : "this branch, like the other,";
  case OP_ASSIGN: return "the assigned value";
  case OP_SET_OF:
  case OP_LIST_OF: return "this element, like the others,";
  default:
    if (call->spelling) return arena_format(arena, "this operand of `%s`", call->spelling);
    return arena_format(arena, "argument %u of `%s`", (unsigned)i + 1, call->name.text);
  }
}

static Term *infer_call(Inference *in, Ast *call) {
  Terms *terms = &in->terms;
  if (call->builtin && call->builtin->form == FORM_SPECIAL) return infer_special(in, call);
  Term *callee = term_expand(infer_name(in, call, call->args.count));
  if (callee->form == TERM_VARIABLE) {
    TermParts parts = {0};
    for (uint32_t i = 0; i <= call->args.count; i++) {
      ARENA_PUSH(terms->spec->arena, parts, (TermPart){NULL, term_variable(terms)});
    }
    term_unify(terms, callee, term_type(terms, TYPE_OPERATOR, parts, NULL));
    callee = term_expand(callee);
  }
  if (callee->kind != TYPE_OPERATOR) {
    infer_error(in, call->span,
                term_is(callee, TYPE_MAP) ? "read a map with `m.get(key)`"
                                          : "use it without brackets",
                "`%s` takes no arguments", call->name.text);
    return term_variable(terms);
  }
  if (!infer_arity(in, call, callee->parts.count - 1)) return term_variable(terms);
  for (uint32_t i = 0; i < call->args.count; i++) {
    infer_as(in, call->args.items[i], callee->parts.items[i].term, argument_role(in, call, i));
  }
  return callee->parts.items[call->args.count].term;
}

Term *infer_expr(Inference *in, Ast *ast) {
  switch (ast->kind) {
  case AST_BOOL: return ast->type = in->terms.boolean;
  case AST_INT: return ast->type = in->terms.integer;
  case AST_STR: return ast->type = in->terms.string;
  case AST_NAME: return ast->type = infer_name(in, ast, 2);
  case AST_CALL: return ast->type = infer_call(in, ast);
  default: infer_as(in, ast, term_variable(&in->terms), "this"); return ast->type;
  }
}

static void check_generality(Inference *in, const Decl *decl, uint32_t first_variable) {
  for (uint32_t i = first_variable; i < in->type_variables.count; i++) {
    TypeVariable variable = in->type_variables.items[i];
    if (term_expand(variable.term)->form == TERM_VARIABLE) continue;
    const char *needed = term_text(&in->terms, variable.term, &(TermNames){0});
    infer_error(in, decl->annotation->span,
                "a lower-case type name stands for any type; write the one that is meant",
                "the annotation is too general: `%s` can only be `%s`", variable.name, needed);
  }
}

static void infer_definition(Inference *in, Decl *decl) {
  Terms *terms = &in->terms;
  uint32_t outer_variables = in->type_variables.count;
  bool is_polymorphic = decl->mode != MODE_NONDET;
  terms->level += is_polymorphic;
  decl->type = decl->annotation ? infer_annotation(in, decl->annotation) : term_variable(terms);
  const char *role = arena_format(terms->spec->arena, "`%s`", decl->name.text);
  if (decl->kind == DECL_ASSUME || decl->mode >= MODE_INVARIANT) {
    role = decl->kind == DECL_ASSUME ? "an assumption" : "a property";
    require(in, decl->name.span, terms->boolean, decl->type, role);
  }
  if (decl->body->kind == AST_LAMBDA && decl->annotation &&
      decl->annotation->kind != SYNTAX_OPERATOR && !term_is(decl->type, TYPE_OPERATOR)) {
    infer_error(in, decl->annotation->span,
                "give a type to every parameter and to the result, or to none",
                "the result has a type, but the parameters have none");
  }
  infer_as(in, decl->body, decl->type, role);
  if (decl->annotation) check_generality(in, decl, outer_variables);
  in->type_variables.count = outer_variables;
  terms->level -= is_polymorphic;
  term_generalise(terms, decl);
}

static void infer_type_declaration(Inference *in, Decl *decl) {
  Terms *terms = &in->terms;
  Arena *arena = terms->spec->arena;
  TermParts arguments = {0};
  terms->level++;
  for (uint32_t i = 0; i < decl->type_params.count; i++) {
    ARENA_PUSH(arena, arguments, (TermPart){NULL, term_variable(terms)});
    ARENA_PUSH(arena, in->type_variables,
               (TypeVariable){decl->type_params.items[i].text, arguments.items[i].term});
  }
  if (decl->annotation) {
    decl->type =
        term_alias(terms, decl->name.text, arguments, infer_annotation(in, decl->annotation));
  } else {
    decl->type = term_type(terms, TYPE_OPAQUE, arguments, NULL);
    decl->type->name = decl->name.text;
  }
  terms->level--;
  // The arguments are met first, so they become the first generic variables, in order.
  term_generalise(terms, decl);
}

static void infer_constructor(Inference *in, Decl *decl) {
  Terms *terms = &in->terms;
  Term **instance = NULL;
  if (!decl->sum->type) return;
  terms->level++;
  Term *sum = decl->type = instantiate(in, decl->sum, &instance);
  const TermPart *variant = term_find_part(term_expand(sum)->parts, decl->name.text);
  if (variant && decl->annotation) {
    TermParts parts = {0};
    ARENA_PUSH(terms->spec->arena, parts, (TermPart){NULL, variant->term});
    ARENA_PUSH(terms->spec->arena, parts, (TermPart){NULL, sum});
    decl->type = term_type(terms, TYPE_OPERATOR, parts, NULL);
  }
  terms->level--;
  term_generalise(terms, decl);
}

static void infer_overrides(Inference *in, const Import *import) {
  for (uint32_t i = 0; i < import->overrides.count; i++) {
    const Override *override = &import->overrides.items[i];
    const Decl *constant = override->constant.decl;
    in->failed |= !constant || !constant->type; // and has been reported
    if (!constant || !constant->type) continue;
    infer_as(in, override->value, constant->type,
             arena_format(in->terms.spec->arena, "the constant `%s`", override->name.text));
  }
}

void infer_decl(Inference *inference, Decl *decl) {
  inference->failed = false;
  inference->type_variables.count = 0;
  inference->terms.span = decl->name.span;
  switch (decl->kind) {
  case DECL_CONST:
  case DECL_VAR: decl->type = infer_annotation(inference, decl->annotation); break;
  case DECL_ASSUME:
  case DECL_DEF: infer_definition(inference, decl); break;
  case DECL_TYPE: infer_type_declaration(inference, decl); break;
  case DECL_CONSTRUCTOR: infer_constructor(inference, decl); break;
  default: infer_overrides(inference, decl->import);
  }
  if (decl->kind == DECL_VAR && term_is(decl->type, TYPE_OPERATOR)) {
    infer_error(inference, decl->annotation->span, "a map's type is written with `->`",
                "a variable cannot hold an operator");
  }
  // With no type, its uses report nothing further. A full annotation is still worth trusting.
  if (inference->failed && !(decl->kind == DECL_DEF && decl->annotation && decl->type->is_ground))
    decl->type = NULL;
}
