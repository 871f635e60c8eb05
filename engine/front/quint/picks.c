// Quint takes a `oneOf` wherever the last definition to have begun, in the order of the text, is a
// `nondet`. So `nondet a = S.oneOf()  put({ a: a, b: T.oneOf() })` has two picks.
#include "front/quint/picks.h"

#include "front/quint/builtins.h"
#include "front/quint/term.h"

typedef struct {
  Spec *spec;
  bool follows_nondet;
} Walker;

static Op op_of(const Ast *ast) { return ast->builtin ? ast->builtin->op : OP_CALL; }

static bool is_pick(const Ast *ast) {
  return ast->kind == AST_CALL && (op_of(ast) == OP_PICK || op_of(ast) == OP_GENERATE);
}

// Moves the call into a new definition, and leaves that definition's name in its place.
static void name_pick(Walker *w, Ast *pick, Decls *named) {
  Decl *decl = NEW(w->spec->arena, Decl);
  *decl = (Decl){.kind = DECL_DEF,
                 .mode = MODE_NONDET,
                 .name = {"#", pick->span},
                 .span = pick->span,
                 .body = arena_copy(w->spec->arena, pick, 1, sizeof *pick),
                 .type = pick->type};
  *pick = (Ast){.kind = AST_NAME,
                .span = pick->span,
                .name = decl->name,
                .ref = {decl, NULL},
                .type = pick->type};
  ARENA_PUSH(w->spec->arena, *named, decl);
}

static void walk_action(Walker *w, Ast *action);

// Whether the operand is run as an action, if the call is.
static bool is_branch(const Ast *call, uint32_t i) {
  switch (op_of(call)) {
  case OP_ALL:
  case OP_ANY:
  case OP_THEN: return true;
  case OP_IF:
  case OP_MATCH: return i > 0;
  default: return false;
  }
}

// A Boolean argument may be an action, which is not run where it is written.
static bool is_always_evaluated(const Ast *call, uint32_t i) {
  const Ast *operand = call->args.items[i];
  if (!call->builtin) return is_pick(operand) || !term_is(operand->type, TYPE_BOOL);
  Op op = op_of(call);
  if (op == OP_IF || op == OP_MATCH || op_is(op, CLASS_CONNECTIVE)) return i == 0;
  return op_has(op, STRICT) || op_has(op, TAKES_LAMBDA) || op == OP_ASSIGN || is_pick(call);
}

// `named` takes the picks that can go in front of the enclosing action; NULL if none can.
static void walk(Walker *w, Ast *ast, Decls *named, bool is_action);

static void walk_operands(Walker *w, Ast *call, Decls *named, bool is_action) {
  for (uint32_t i = 0; i < call->args.count; i++) {
    Ast *operand = call->args.items[i];
    if (is_action && is_branch(call, i) && operand->kind != AST_STR) {
      walk_action(w, operand->kind == AST_LAMBDA ? operand->body : operand);
    } else {
      walk(w, operand, named && is_always_evaluated(call, i) ? named : NULL, false);
    }
  }
}

static void walk_let(Walker *w, Ast *let, Decls *named, bool is_action) {
  Ast *value = let->decl->body;
  bool picks = w->follows_nondet = let->decl->mode == MODE_NONDET;
  if (picks) {
    walk_operands(w, value, named, false);
  } else {
    walk(w, value, NULL, false);
  }
  if (picks || is_action) {
    walk_action(w, let->body);
  } else {
    walk(w, let->body, NULL, false);
  }
}

static void walk(Walker *w, Ast *ast, Decls *named, bool is_action) {
  if (ast->kind == AST_LET) walk_let(w, ast, named, is_action);
  if (ast->kind == AST_LAMBDA) walk(w, ast->body, NULL, false);
  if (ast->kind != AST_CALL) return;
  if (is_pick(ast) && !w->follows_nondet) {
    report_error(w->spec->sources, "QNT203", ast->name.span,
                 "`%s` can only be the value of a `nondet`", ast->name.text)
        ->hint = "write `nondet v = S.oneOf()` in front of the action, and use `v`";
    named = NULL;
  }
  walk_operands(w, ast, named, is_action || op_of(ast) == OP_ALL || op_of(ast) == OP_ANY);
  if (is_pick(ast) && named) name_pick(w, ast, named);
}

static void walk_action(Walker *w, Ast *action) {
  Decls named = {0};
  walk(w, action, &named, true);
  for (uint32_t i = named.count; i-- > 0;) {
    Ast *rest = arena_copy(w->spec->arena, action, 1, sizeof *action);
    *action = (Ast){.kind = AST_LET,
                    .span = rest->span,
                    .decl = named.items[i],
                    .body = rest,
                    .type = rest->type};
  }
}

void picks_settle(Spec *spec, Decl *decl) {
  Walker w = {.spec = spec, .follows_nondet = decl->mode == MODE_NONDET};
  if (decl->body) walk(&w, decl->body, NULL, false);
  for (uint32_t i = 0; decl->import && i < decl->import->overrides.count; i++)
    walk(&w, decl->import->overrides.items[i].value, NULL, false);
}
