// An abstract interpreter. A definition is run once with unknown parameters, which checks its
// mode and leaves a summary for ordinary calls. A call that passes an action or an operator runs
// the callee again, with what is passed.
#include "front/quint/effects.h"

#include "front/quint/builtins.h"
#include "front/quint/term.h"

typedef struct {
  Ref variable;
  Span span;
} Update;

typedef struct Scope Scope;

struct Effect {
  const Decl *read; // one of the variables read, if any
  VEC(Update) updates;
  Span temporal;         // where it becomes temporal, if it does
  const Ast *misused;    // the call that made it so by taking an action as a value
  uint64_t parameters;   // those of the top-level definition that it depends on
  bool may_be_action;    // is a parameter's, so it may assign more than `updates`
  bool checks_arguments; // a summary that holds only if the arguments assign the right variables
  const Ast *callable;   // an operator, to be run in `scope`
  const Scope *scope;
};

struct Scope {
  const Scope *parent;
  const Path *path;
  const Decl *decl;
  Effect effect;
};

typedef struct {
  Spec *spec;
  uint32_t depth;
  uint32_t rerunning; // modes are checked only on the first run
  bool checks_arguments;
} Checker;

static const uint64_t LAST_PARAMETER = 1ULL << 63; // shared by all from the 64th on

static Effect check(Checker *c, const Ast *ast, const Scope *scope);

static const Scope *extend(Checker *c, const Scope *parent, const Decl *decl, Effect effect) {
  return arena_copy(c->spec->arena, &(Scope){parent, parent->path, decl, effect}, 1, sizeof(Scope));
}

// Adds all but the updates.
static void absorb(Effect *into, const Effect *other) {
  if (!into->read) into->read = other->read;
  if (!into->temporal.start) {
    into->temporal = other->temporal;
    into->misused = other->misused;
  }
  into->parameters |= other->parameters;
}

// Adds the effect of an operand that `call` uses as a value.
static void absorb_value(Checker *c, Effect *into, Effect operand, const Ast *call) {
  if (operand.callable) {
    report_error(c->spec->sources, "QNT000", call->span, "an operator is used as a value here")
        ->hint = "operators can be called or passed to other operators, but not stored, compared "
                 "or returned";
  }
  if (operand.updates.count > 0 && !operand.temporal.start) {
    operand.temporal = call->name.span;
    operand.misused = call;
  }
  absorb(into, &operand);
}

// Sets of variables are compared by marking one. Marking a variable again takes its old mark away.
static void mark(Checker *c, Ref variable, const void *with) {
  table_put(c->spec->arena, &c->spec->marks, variable.decl, variable.path, (void *)with);
}

static bool is_marked(const Checker *c, Ref variable, const void *with) {
  return table_get(&c->spec->marks, variable.decl, variable.path) == with;
}

static void add_update(Checker *c, Effect *into, Update update) {
  spec_charge(c->spec, 0, update.span, "actions");
  ARENA_PUSH(c->spec->arena, into->updates, update);
}

static const Effect *check_arguments(Checker *c, const Ast *call, const Scope *scope) {
  Effect *args = NEW_ARRAY(c->spec->arena, Effect, call->args.count);
  for (uint32_t i = 0; i < call->args.count; i++) args[i] = check(c, call->args.items[i], scope);
  return args;
}

static Effect check_all(Checker *c, const Ast *call, const Scope *scope) {
  Effect all = {0};
  const Effect *parts = check_arguments(c, call, scope);
  for (uint32_t i = 0; i < call->args.count; i++) {
    Effect part = parts[i];
    absorb(&all, &part);
    all.may_be_action |= part.may_be_action;
    for (uint32_t j = 0; j < part.updates.count; j++) {
      Update update = part.updates.items[j];
      if (!is_marked(c, update.variable, parts)) {
        mark(c, update.variable, parts);
        add_update(c, &all, update);
        continue;
      }
      report_error(c->spec->sources, "QNT202", call->args.items[i]->span,
                   "`%s` is assigned twice in one step", update.variable.decl->name.text)
          ->hint = "a step gives each variable one next value; use `any { ... }` for alternatives";
    }
  }
  return all;
}

static void require_updates(Checker *c, const Effect *branch, Span span, const Effect *other) {
  const void *assigned = NEW(c->spec->arena, char);
  for (uint32_t i = 0; i < branch->updates.count; i++)
    mark(c, branch->updates.items[i].variable, assigned);
  for (uint32_t i = 0; i < other->updates.count; i++) {
    Ref variable = other->updates.items[i].variable;
    if (is_marked(c, variable, assigned)) continue;
    c->checks_arguments |= branch->may_be_action;
    if (branch->may_be_action) return;
    const char *name = variable.decl->name.text;
    report_error(c->spec->sources, "QNT000", span,
                 "this does not assign `%s`, but another branch does", name)
        ->hint = arena_format(
        c->spec->arena,
        "all branches must assign the same variables; to keep this one, add `%s' = %s`", name,
        name);
    return;
  }
}

typedef struct {
  Effect effect;
  Span first; // the branch that `effect` has its updates from
} Branches;

static void add_branch(Checker *c, Branches *branches, Effect branch, const Ast *ast) {
  Effect *merged = &branches->effect;
  if (branch.callable) absorb_value(c, merged, branch, ast);
  if (branches->first.start) {
    require_updates(c, &branch, ast->span, merged);
    require_updates(c, merged, branches->first, &branch);
  }
  if (!branches->first.start || merged->may_be_action) {
    merged->updates = branch.updates;
    merged->may_be_action = branch.may_be_action;
    branches->first = ast->span;
  }
  absorb(merged, &branch);
}

static Effect call_operator(Checker *c, Effect callee, const Effect *args, const Ast *call,
                            uint32_t count);

// What a lambda's parameter gets from the collection that it ranges over.
static Effect as_member(Effect collection) {
  Effect member = {0};
  absorb(&member, &collection);
  return member;
}

static Effect check_branching(Checker *c, const Ast *call, const Scope *scope) {
  Op op = call->builtin->op;
  Branches branches = {0};
  Effect subject = {0};
  uint32_t first = op == OP_IF || op == OP_MATCH;
  if (first) absorb_value(c, &subject, check(c, call->args.items[0], scope), call);
  for (uint32_t i = first + (op == OP_MATCH); i < call->args.count; i += 1 + (op == OP_MATCH)) {
    const Ast *ast = call->args.items[i];
    Effect branch = check(c, ast, scope);
    if (op == OP_MATCH) branch = call_operator(c, branch, &subject, call, 1);
    add_branch(c, &branches, branch, ast);
  }
  // Quint counts a match's subject only where a payload is used, and specs rely on it.
  if (op != OP_MATCH) absorb(&branches.effect, &subject);
  return branches.effect;
}

static Effect check_assign(Checker *c, const Ast *call, const Scope *scope) {
  const Ast *target = call->args.items[0];
  Effect effect = {0};
  absorb_value(c, &effect, check(c, call->args.items[1], scope), call);
  if (target->kind != AST_NAME || !target->ref.decl || target->ref.decl->kind != DECL_VAR) {
    report_error(c->spec->sources, "QNT000", target->span, "only a state variable can be assigned")
        ->hint = "declare it with `var`, and check that no parameter or `val` hides it here";
    return effect;
  }
  Ref variable = {target->ref.decl, path_join(c->spec, scope->path, target->ref.path)};
  add_update(c, &effect, (Update){variable, call->span});
  return effect;
}

// `args` are the effects of the call's arguments, or of those that a higher-order operator gives.
static Effect apply_builtin(Checker *c, Op op, const Effect *args, const Ast *call,
                            uint32_t count) {
  Effect effect = {0};
  if (op == OP_FAIL || op == OP_EXPECT) effect = args[0];
  if (op == OP_ENABLED) return as_member(args[0]);
  if (op_is(op, CLASS_TEMPORAL) && !op_has(op, SUBSCRIPTED) &&
      (args[0].updates.count > 0 || args[count - 1].updates.count > 0)) {
    report_error(c->spec->sources, "QNT000", call->span, "`%s` cannot take an action",
                 call->name.text)
        ->hint = "say which steps count, with `A.orKeep(vars)` or `A.mustChange(vars)`";
  }
  for (uint32_t i = op == OP_FAIL || op == OP_EXPECT; i + op_has(op, TAKES_LAMBDA) < count; i++) {
    absorb_value(c, &effect, args[i], call);
  }
  if (op_has(op, TAKES_LAMBDA)) {
    Effect members[] = {as_member(effect), as_member(effect)};
    Effect body = call_operator(c, args[count - 1], members, call, op_is(op, CLASS_FOLD) ? 2 : 1);
    if (op == OP_REPS) {
      absorb(&body, &effect);
      return body;
    }
    absorb_value(c, &effect, body, call);
  }
  if (op_is(op, CLASS_TEMPORAL) && (effect.read || effect.parameters || effect.temporal.start)) {
    effect.temporal = call->name.span;
    effect.misused = NULL;
  }
  return effect;
}

static bool is_ordinary(const Effect *args, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (args[i].callable || args[i].updates.count > 0 || args[i].temporal.start) return false;
  }
  return true;
}

static Effect summary_of(Checker *c, const Decl *decl, const Path *path, const Effect *args,
                         uint32_t count) {
  const Effect *summary = decl->effect;
  Effect effect = as_member(*summary);
  effect.parameters = 0;
  effect.misused = NULL;
  for (uint32_t i = 0; i < summary->updates.count; i++) {
    Update update = summary->updates.items[i];
    update.variable.path = path_join(c->spec, path, update.variable.path);
    add_update(c, &effect, update);
  }
  for (uint32_t i = 0; i < count; i++) {
    if (!(summary->parameters & (i < 63 ? 1ULL << i : LAST_PARAMETER))) continue;
    absorb(&effect, &args[i]);
    effect.may_be_action |= summary->may_be_action && args[i].may_be_action;
  }
  return effect;
}

static Effect rerun(Checker *c, const Ast *ast, const Scope *scope) {
  c->rerunning++;
  Effect effect = check(c, ast, scope);
  c->rerunning--;
  return effect;
}

// A definition with an error may assign anything, so that its uses report nothing further.
static Effect unchecked(const Decl *decl) { return (Effect){.may_be_action = decl->body != NULL}; }

static Effect unknown_result(Effect callee, const Effect *args, uint32_t count) {
  Effect effect = as_member(callee);
  effect.may_be_action = callee.may_be_action;
  for (uint32_t i = 0; i < count; i++) absorb(&effect, &args[i]);
  return effect;
}

static Effect call_operator(Checker *c, Effect callee, const Effect *args, const Ast *call,
                            uint32_t count) {
  const Ast *ast = callee.callable;
  // As in Quint, what a parameter does with its arguments counts only once it is known.
  if (!ast) return unknown_result(callee, args, 0);
  if (ast->kind == AST_LAMBDA) {
    const Scope *scope = callee.scope;
    for (uint32_t i = 0; i < ast->params.count && i < count; i++)
      scope = extend(c, scope, ast->params.items[i], args[i]);
    return rerun(c, ast->body, scope);
  }
  if (ast->builtin) return apply_builtin(c, ast->builtin->op, args, call, count);
  const Decl *decl = ast->ref.decl;
  if (!decl->body || !decl->effect) return unknown_result(unchecked(decl), args, count);
  const Path *path = path_join(c->spec, callee.scope->path, ast->ref.path);
  if (decl->body->kind == AST_LAMBDA && is_ordinary(args, count) &&
      !decl->effect->checks_arguments) {
    return summary_of(c, decl, path, args, count);
  }
  const Scope *root = arena_copy(c->spec->arena, &(Scope){.path = path}, 1, sizeof(Scope));
  spec_charge(c->spec, ++c->depth, call->span, "calls");
  Effect effect = call_operator(c, rerun(c, decl->body, root), args, call, count);
  c->depth--;
  return effect;
}

static Effect check_name(Checker *c, const Ast *ast, const Scope *scope) {
  const Decl *decl = ast->ref.decl;
  Effect as_operator = {.callable = ast, .scope = scope};
  if (ast->builtin)
    return ast->kind == AST_CALL || term_is(ast->type, TYPE_OPERATOR) ? as_operator : (Effect){0};
  if (!decl->module) {
    while (scope->decl != decl) scope = scope->parent;
    return scope->effect;
  }
  if (decl->kind == DECL_VAR) return (Effect){.read = decl};
  if (decl->type && term_is(decl->type, TYPE_OPERATOR)) return as_operator;
  if (!decl->effect) return unchecked(decl);
  return summary_of(c, decl, path_join(c->spec, scope->path, ast->ref.path), NULL, 0);
}

static Effect check_call(Checker *c, const Ast *call, const Scope *scope) {
  switch (call->builtin ? call->builtin->op : OP_CALL) {
  case OP_ALL: return check_all(c, call, scope);
  case OP_ASSIGN: return check_assign(c, call, scope);
  case OP_ANY:
  case OP_THEN:
  case OP_IF:
  case OP_MATCH: return check_branching(c, call, scope);
  default: break;
  }
  const Effect *args = check_arguments(c, call, scope);
  return call_operator(c, check_name(c, call, scope), args, call, call->args.count);
}

static const char *action_hint(Op op) {
  switch (op) {
  case OP_AND:
    return "join actions with `all { ... }`; if this is an assigned value, put it in brackets";
  case OP_OR:
    return "offer alternatives with `any { ... }`; if this is an assigned value, put it in "
           "brackets";
  case OP_EXISTS: return "pick a value with `nondet v = S.oneOf()`";
  case OP_FORALL: return "assign the whole collection at once, for instance with `mapBy`";
  default: return "actions combine with `all`, `any`, `if`, `match` and `nondet`";
  }
}

static void check_mode(Checker *c, const Decl *decl, const Effect *effect, bool has_parameters) {
  Mode needed = effect->read ? MODE_VAL : MODE_PURE_VAL;
  if (has_parameters) needed = effect->read || decl->mode == MODE_VAL ? MODE_DEF : MODE_PURE_DEF;
  if (effect->updates.count > 0) needed = MODE_ACTION;
  if (effect->temporal.start) needed = MODE_TEMPORAL;
  if (needed <= (decl->mode >= MODE_INVARIANT ? MODE_VAL : decl->mode)) return;

  Arena *arena = c->spec->arena;
  const Ast *misused = effect->misused;
  if (misused) {
    report_error(c->spec->sources, "QNT200", misused->name.span,
                 "an action cannot be an operand of `%s`, except in a `temporal` definition",
                 misused->spelling ? misused->spelling : misused->name.text)
        ->hint = action_hint(misused->builtin ? misused->builtin->op : OP_CALL);
    return;
  }
  const char *deed = "has parameters";
  if (needed == MODE_TEMPORAL) {
    deed = "uses a temporal operator";
  } else if (needed == MODE_ACTION) {
    deed = arena_format(arena, "assigns `%s`", effect->updates.items[0].variable.decl->name.text);
  } else if (effect->read && decl->mode != MODE_VAL) {
    deed = arena_format(arena, "reads the variable `%s`", effect->read->name.text);
  }
  report_error(c->spec->sources, "QNT200", decl->name.span, "`%s` is declared `%s`, but it %s",
               decl->name.text, mode_spelling(decl->mode), deed)
      ->hint = arena_format(arena, "declare it `%s`", mode_spelling(needed));
}

// The first run of a lambda's body.
static Effect check_body(Checker *c, const Ast *lambda, const Scope *scope, bool is_top_level) {
  for (uint32_t i = 0; i < lambda->params.count; i++) {
    uint64_t bit = is_top_level && i < 63 ? 1ULL << i : LAST_PARAMETER;
    scope = extend(c, scope, lambda->params.items[i],
                   (Effect){.parameters = bit, .may_be_action = true});
  }
  Effect effect = check(c, lambda->body, scope);
  if (effect.callable) absorb_value(c, &effect, effect, lambda->body);
  return effect;
}

static Effect check_pick(Checker *c, const Ast *value, const Scope *scope) {
  Effect effect = {0};
  Op op = value->kind == AST_CALL && value->builtin ? value->builtin->op : OP_CALL;
  if (op == OP_PICK || op == OP_GENERATE) {
    absorb_value(c, &effect, check(c, value->args.items[0], scope), value);
  } else {
    report_error(c->spec->sources, "QNT204", value->span,
                 "the value of a `nondet` must be a call of `oneOf`")
        ->hint = "pick with `nondet v = S.oneOf()`, then compute with `v` in a `val`";
  }
  return effect;
}

static Effect check_let(Checker *c, const Ast *let, const Scope *scope) {
  const Decl *decl = let->decl;
  bool is_pick = decl->mode == MODE_NONDET;
  Effect value = {.callable = decl->body, .scope = scope};
  if (decl->body->kind != AST_LAMBDA || is_pick) {
    value = is_pick ? check_pick(c, decl->body, scope) : check(c, decl->body, scope);
    if (!c->rerunning) check_mode(c, decl, &value, false);
  } else if (!c->rerunning) {
    Effect result = check_body(c, decl->body, scope, false);
    check_mode(c, decl, &result, true);
  }
  return check(c, let->body, extend(c, scope, decl, value));
}

// The first run of a lambda checks the modes of the definitions inside it.
static bool defines_something(const Ast *ast) {
  for (uint32_t i = 0; i < ast->args.count; i++) {
    if (defines_something(ast->args.items[i])) return true;
  }
  return ast->kind == AST_LET || (ast->body && defines_something(ast->body));
}

static Effect check(Checker *c, const Ast *ast, const Scope *scope) {
  Effect effect = {0};
  spec_charge(c->spec, c->depth += ast->kind != AST_LAMBDA, ast->span, "calls");
  switch (ast->kind) {
  case AST_NAME: effect = check_name(c, ast, scope); break;
  case AST_CALL: effect = check_call(c, ast, scope); break;
  case AST_LET: effect = check_let(c, ast, scope); break;
  case AST_LAMBDA:
    if (!c->rerunning && defines_something(ast)) check_body(c, ast, scope, false);
    effect = (Effect){.callable = ast, .scope = scope};
    break;
  default: break;
  }
  c->depth -= ast->kind != AST_LAMBDA;
  return effect;
}

static void check_overrides(Checker *c, const Import *import, const Scope *root) {
  for (uint32_t i = 0; i < import->overrides.count; i++) {
    const Override *override = &import->overrides.items[i];
    const Ast *value = override->value;
    Effect effect =
        value->kind == AST_LAMBDA ? check_body(c, value, root, true) : check(c, value, root);
    if (!effect.read && effect.updates.count == 0 && !effect.temporal.start) continue;
    report_error(c->spec->sources, "QNT201", value->span,
                 "the value of the constant `%s` depends on a state variable", override->name.text)
        ->hint =
        "constants are fixed before the first state; pass the variable as an argument instead";
  }
}

void effects_check(Spec *spec, Decl *decl) {
  Checker c = {.spec = spec};
  const Scope *root = NEW(spec->arena, Scope);
  if (decl->import) check_overrides(&c, decl->import, root);
  if (!decl->body) return;
  if (decl->mode == MODE_NONDET) {
    report_error(spec->sources, "QNT206", decl->name.span,
                 "`nondet` cannot be used at the top level")
        ->hint = "move it inside the action that uses it";
    return;
  }
  uint32_t errors = spec->sources->errors.count;
  bool has_parameters = decl->body->kind == AST_LAMBDA;
  Effect effect =
      has_parameters ? check_body(&c, decl->body, root, true) : check(&c, decl->body, root);
  if (decl->kind == DECL_DEF && spec->sources->errors.count == errors)
    check_mode(&c, decl, &effect, has_parameters);
  effect.checks_arguments = c.checks_arguments;
  if (spec->sources->errors.count == errors)
    decl->effect = arena_copy(spec->arena, &effect, 1, sizeof effect);
}

bool effects_reads_state(const Decl *decl) { return decl->effect && decl->effect->read; }
