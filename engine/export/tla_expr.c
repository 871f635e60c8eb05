// Actions, and the expressions that bind names or choose what to evaluate.
#include "export/tla.h"

#include <string.h>

static const char AND[] = "/\\";
static const char OR[] = "\\/";

const Doc *tla_operand(Tla *t, const Expr *expr, uint32_t i, Level level) {
  return doc_within(t->arena, level, tla_expr(t, expr->operands[i]));
}

Docs tla_operands(Tla *t, const Expr *expr) {
  Docs docs = {0};
  for (uint32_t i = 0; i < expr->count; i++)
    ARENA_PUSH(t->arena, docs, tla_expr(t, expr->operands[i]));
  return docs;
}

// Looking for successors, TLC goes on to the right of `\/` even if the left is true. It does not
// inside an equation.
const Doc *tla_action(Tla *t, const Expr *expr) {
  const Doc *doc = tla_expr(t, expr);
  bool is_guard = !(expr->flags & (EXPR_ASSIGNS | EXPR_TEMPORAL));
  const Facts *facts = &t->facts[expr->id];
  if (!is_guard || !(facts->multiplies || (facts->branches && tla_may_fail(t, expr)))) return doc;
  return DOC(t, RELATION, "$ = TRUE", WITHIN(t, ATOM, doc));
}

// A part of `whole` that is an action if the whole is one.
static const Doc *part_of(Tla *t, const Expr *whole, const Expr *part) {
  return whole->flags & EXPR_ASSIGNS ? tla_action(t, part) : tla_expr(t, part);
}

static Docs bind_parameters(Tla *t, const Expr *lambda) {
  Docs parameters = {0};
  for (uint32_t i = 0; i < lambda->arity; i++)
    ARENA_PUSH(t->arena, parameters, tla_bind(t, lambda->index + i));
  return parameters;
}

const Doc *tla_lambda(Tla *t, const Expr *lambda) {
  uint32_t in_scope = t->body.in_scope.count;
  const Doc *parameters = tla_list(t, "$", bind_parameters(t, lambda));
  const Doc *body = tla_expr(t, lambda_body(lambda));
  t->body.in_scope.count = in_scope;
  return DOC(t, OPEN, "LAMBDA $ :\t$", parameters, body);
}

static bool keeps_variable(const Tla *t, const Expr *expr) {
  return expr->op == OP_ASSIGN && !t->body.is_initial && expr->operands[0]->op == OP_VARIABLE &&
         expr->operands[0]->index == expr->index;
}

static const Doc *write_variable(Tla *t, const Expr *expr) {
  if (!t->body.is_initial) return t->variables[expr->index];
  const char *message = arena_format(t->arena, "the variable %s has no value yet", expr->text);
  return DOC(t, ATOM, "Assert(FALSE, $)", tla_string(t, message));
}

static const Doc *write_assignment(Tla *t, const Expr *expr) {
  const Doc *variable = t->variables[expr->index];
  if (keeps_variable(t, expr)) return DOC(t, RELATION, "UNCHANGED $", variable);
  return DOC(t, RELATION, t->body.is_initial ? "$ = $" : "$' = $", variable,
             tla_operand(t, expr, 0, LEVEL_INFIX));
}

static const Doc *write_conjunction(Tla *t, const Expr *expr) {
  Docs parts = {0};
  Docs kept = {0};
  bool is_action = expr->flags & EXPR_ASSIGNS;
  for (uint32_t i = 0; i < expr->count; i++) {
    const Expr *part = expr->operands[i];
    if (keeps_variable(t, part)) {
      ARENA_PUSH(t->arena, kept, t->variables[part->index]);
    } else {
      ARENA_PUSH(t->arena, parts, part_of(t, expr, part));
    }
  }
  if (kept.count > 0)
    ARENA_PUSH(t->arena, parts,
               tla_list(t, kept.count > 1 ? "UNCHANGED <<$>>" : "UNCHANGED $", kept));
  return doc_junction(t->arena, AND, parts, is_action);
}

static bool is_plain_condition(const Expr *expr) {
  return !(expr->flags & (EXPR_ASSIGNS | EXPR_TEMPORAL));
}

static const Doc *write_disjunction(Tla *t, const Expr *expr) {
  Docs parts = {0};
  for (uint32_t i = 0; i < expr->count; i++)
    ARENA_PUSH(t->arena, parts, part_of(t, expr, expr->operands[i]));
  // An error in any branch of an `any` counts.
  if (expr->op == OP_ANY && is_plain_condition(expr) && tla_may_fail(t, expr))
    return DOC(t, RELATION, "TRUE \\in $", tla_list(t, "{$}", parts));
  return doc_junction(t->arena, OR, parts, expr->flags & EXPR_ASSIGNS);
}

void tla_require_listed(Tla *t, const Expr *set) {
  const Expr *value = set;
  while (value->op == OP_CALL) value = value->function->body;
  bool is_wide = value->op == OP_TO &&
                 (tla_is_wide(t, value->operands[0]) || tla_is_wide(t, value->operands[1]));
  if (value->op == OP_INTS || value->op == OP_NATS || value->op == OP_ALL_LISTS || is_wide) {
    remark_refuse(t->model, set->span, "TLC would have to list this set, which is too large",
                  "use a small range, such as `0.to(10)`, or check with --engine symbolic");
  }
}

// `pattern` takes the bound name, the set and the body.
static const Doc *write_binder(Tla *t, const Expr *expr, Level level, const char *pattern) {
  const Doc *set = tla_operand(t, expr, 0, LEVEL_INFIX);
  const Doc *name = tla_bind(t, expr_last(expr)->index);
  const Doc *body = part_of(t, expr, lambda_body(expr_last(expr)));
  return doc_pattern(t->arena, level, pattern, (const Doc *[]){name, set, body});
}

static const Doc *write_quantifier(Tla *t, const Expr *expr) {
  bool is_universal = expr->op == OP_FORALL;
  tla_require_listed(t, expr->operands[0]);
  if (!is_plain_condition(expr) || !tla_may_fail(t, expr_last(expr)))
    return write_binder(t, expr, LEVEL_OPEN,
                        is_universal ? "\\A $ \\in $ :\t$" : "\\E $ \\in $ :\t$");
  const Doc *arguments[] = {tla_expr(t, expr->operands[0]), NULL};
  arguments[1] = tla_lambda(t, expr_last(expr));
  return tla_helper(t, is_universal ? HELPER_FORALL : HELPER_EXISTS, arguments);
}

static const Doc *write_function(Tla *t, const Expr *expr) {
  const Doc *map = write_binder(t, expr, LEVEL_ATOM, "[$ \\in $ |->\t$]");
  return tla_may_fail(t, expr_last(expr)) ? HELP(t, EAGERLY, map) : map;
}

static const Doc *write_image(Tla *t, const Expr *expr) {
  const Doc *set = tla_operand(t, expr, 0, LEVEL_INFIX);
  const Doc *name = tla_bind(t, expr_last(expr)->index);
  return DOC(t, ATOM, "{$ :\t$ \\in $}", tla_operand(t, expr_last(expr), 0, LEVEL_INFIX), name,
             set);
}

// The operators whose last operand is a lambda, and that a helper stands for.
static const Doc *write_higher_order(Tla *t, const Expr *expr) {
  const Doc *arguments[3] = {0};
  for (uint32_t i = 0; i + 1 < expr->count; i++) arguments[i] = tla_expr(t, expr->operands[i]);
  arguments[expr->count - 1] = tla_lambda(t, expr_last(expr));
  switch (expr->op) {
  case OP_SELECT: return tla_call(t, doc_text(t->arena, "SelectSeq"), (Docs){arguments, 2, 2});
  case OP_SET_BY: return tla_helper(t, HELPER_MAP_SET_BY, arguments);
  case OP_FOLDR: return tla_helper(t, HELPER_FOLD_RIGHT, arguments);
  case OP_FOLD:
    tla_require_listed(t, expr->operands[0]);
    arguments[0] =
        HELP(t, SORTED, arguments[0], tla_taking_order(t, type_part(expr->operands[0]->type, 0)));
    return tla_helper(t, HELPER_FOLD_LEFT, arguments);
  default: return tla_helper(t, HELPER_FOLD_LEFT, arguments);
  }
}

static const Doc *write_if(Tla *t, const Expr *expr) {
  Docs cases = {0};
  const Expr *rest = expr;
  for (; rest == expr || (rest->op == OP_IF && !(expr->flags & ~rest->flags & EXPR_ASSIGNS));
       rest = rest->operands[2]) {
    const Doc *condition = tla_expr(t, rest->operands[0]);
    const Doc *then = part_of(t, expr, rest->operands[1]);
    ARENA_PUSH(t->arena, cases,
               DOC(t, OPEN, rest == expr ? "IF $\nTHEN $" : "ELSE IF $\nTHEN $", condition, then));
  }
  ARENA_PUSH(t->arena, cases, DOC(t, OPEN, "ELSE $", part_of(t, expr, rest)));
  return doc_join(t->arena, LEVEL_OPEN, cases, "\n");
}

static const Doc *let_in(Tla *t, Docs definitions, const Doc *body) {
  return DOC(t, OPEN, "LET $\nIN $", doc_lines(t->arena, definitions), body);
}

static const Doc *let_one(Tla *t, const Doc *head, const Doc *value, const Doc *body) {
  const Doc *definition = DOC(t, OPEN, "$ ==\t$", head, value);
  return let_in(t, (Docs){&definition, 1, 1}, body);
}

static const Doc *write_let(Tla *t, const Expr *expr) {
  Docs definitions = {0};
  const Expr *rest = expr;
  for (; rest->op == OP_LET; rest = rest->operands[1]) {
    const Doc *name = tla_bind(t, rest->index);
    const Doc *value = tla_expr(t, rest->operands[0]);
    ARENA_PUSH(t->arena, definitions, DOC(t, OPEN, "$ ==\t$", name, value));
  }
  return let_in(t, definitions, part_of(t, expr, rest));
}

// In TLA+ a prime reaches into a definition, where Quint's `next` leaves a bound value alone.
static bool would_be_primed(const Expr *source, const Expr *body) {
  return source->flags & EXPR_READS && body->flags & EXPR_TEMPORAL;
}

static const Doc *bind_value(Tla *t, const Doc *name, const Doc *value, const Doc *body) {
  return HELP(t, BIND, value, DOC(t, OPEN, "LAMBDA $ :\t$", name, body));
}

// A local operator, or one that takes an operator or an action, defined where it is used.
static const Doc *write_application(Tla *t, const Expr *expr) {
  const Expr *lambda = expr_last(expr);
  const Expr *body = lambda_body(lambda);
  if (lambda->arity == 0) return tla_expr(t, body);
  const Doc *name = tla_fresh(t, expr->definition ? expr->definition->name : "apply");
  Docs arguments = {0};
  for (uint32_t i = 0; i < lambda->arity; i++)
    ARENA_PUSH(t->arena, arguments, tla_expr(t, expr->operands[i]));
  Docs parameters = bind_parameters(t, lambda);
  bool *is_forced = t->routines[t->body.function->id].is_forced_within;
  memset(is_forced + lambda->index, 0, lambda->arity * sizeof *is_forced);
  tla_mark_forced(t, body, is_forced);
  Docs unforced = {0};
  for (uint32_t i = 0; i < lambda->arity; i++) {
    if (tla_may_fail(t, expr->operands[i]) && !is_forced[lambda->index + i])
      ARENA_PUSH(t->arena, unforced, parameters.items[i]);
  }
  const Doc *written = tla_strictly(t, unforced, body, tla_expr(t, body));
  const Doc *head = tla_call(t, name, parameters);
  bool is_by_value = false;
  for (uint32_t i = 0; i < lambda->arity; i++)
    is_by_value |= would_be_primed(expr->operands[i], body);
  if (!is_by_value) return let_one(t, head, written, tla_call(t, name, arguments));
  for (uint32_t i = lambda->arity; i-- > 0;)
    written = bind_value(t, parameters.items[i], arguments.items[i], written);
  return written;
}

static bool is_path(const Expr *expr) {
  if (expr->op == OP_FIELD || expr->op == OP_ITEM) return is_path(expr->operands[0]);
  return expr->op == OP_LOCAL || expr->op == OP_VARIABLE;
}

static bool mentions(const Expr *expr, uint32_t local) {
  for (uint32_t i = 0; i < expr->count; i++) {
    if (mentions(expr->operands[i], local)) return true;
  }
  return expr->op == OP_LOCAL && expr->index == local;
}

static const Doc *write_case(Tla *t, const Expr *match, const Expr *lambda, const Doc *subject) {
  const Type *type = match->operands[0]->type;
  uint32_t in_scope = t->body.in_scope.count;
  bool binds = mentions(lambda_body(lambda), lambda->index);
  const Doc *name = binds ? tla_bind(t, lambda->index) : NULL;
  const Doc *body = part_of(t, match, lambda_body(lambda));
  t->body.in_scope.count = in_scope;
  if (!binds) return WITHIN(t, JUNCTION, body);
  const Doc *payload = lambda->text && tla_has_payload(type, lambda->text)
                           ? DOC(t, ATOM, "$.$", subject, tla_payload_field(t, lambda->text))
                           : doc_text(t->arena, "<<>>");
  return WITHIN(t, JUNCTION, let_one(t, name, payload, body));
}

static const Doc *write_match(Tla *t, const Expr *expr) {
  const Expr *source = expr->operands[0];
  bool is_by_value = false;
  for (uint32_t i = 1; i < expr->count; i++)
    is_by_value |= would_be_primed(source, expr->operands[i]);
  const Doc *name = is_path(source) && !is_by_value ? NULL : tla_fresh(t, "subject");
  const Doc *value = tla_expr(t, source);
  const Doc *subject = name ? name : value;
  const Doc *tag = tla_is_enumeration(source->type) ? subject : DOC(t, ATOM, "$.tag", subject);
  Docs cases = {0};
  Table seen = {0};
  for (uint32_t i = 1; i < expr->count; i++) {
    const Expr *lambda = expr->operands[i];
    const char *key = pool_string(&t->pool, lambda->text ? lambda->text : "");
    if (table_get(&seen, key, NULL)) continue; // the first case for a tag wins
    table_put(t->arena, &seen, key, NULL, t);
    const Doc *test = lambda->text ? DOC(t, RELATION, "$ = $", tag, tla_string(t, lambda->text))
                                   : doc_text(t->arena, "OTHER");
    if (!lambda->text && i == 1) test = HELP(t, EVALUATED, subject);
    ARENA_PUSH(t->arena, cases,
               DOC(t, OPEN, i == 1 ? "CASE $ ->\t$" : "  [] $ ->\t$", test,
                   write_case(t, expr, lambda, subject)));
    if (!lambda->text) break;
  }
  const Doc *whole = doc_lines(t->arena, cases);
  if (is_by_value) return bind_value(t, name, value, whole);
  return name ? let_one(t, name, value, whole) : whole;
}

static const Doc *write_call(Tla *t, const Expr *expr) {
  const Doc *name = tla_operator(t, expr->function, t->body.is_initial);
  return tla_call(t, name, tla_operands(t, expr));
}

static const Doc *write_enabled(Tla *t, const Expr *expr) {
  if (t->body.is_initial) {
    remark_refuse(t->model, expr->span,
                  "TLA+ cannot ask whether an action is enabled before the first state",
                  "write out the action's guards");
  }
  return DOC(t, RELATION, "ENABLED $", WITHIN(t, ATOM, tla_action(t, expr->operands[0])));
}

static const Doc *write_implication(Tla *t, const Expr *expr) {
  const Doc *premise = tla_operand(t, expr, 0, LEVEL_RELATION);
  return DOC(t, OPEN, "$ =>\t$", premise, tla_operand(t, expr, 1, LEVEL_RELATION));
}

static const Doc *write(Tla *t, const Expr *expr) {
  switch (expr->op) {
  case OP_BOOL: return doc_text(t->arena, expr->index ? "TRUE" : "FALSE");
  case OP_INT: return tla_integer(t, expr);
  case OP_STR: return tla_string(t, expr->text);
  case OP_VARIABLE: return write_variable(t, expr);
  case OP_LOCAL: return t->body.locals[expr->index];
  case OP_CALL: return tla_is_wide(t, expr) ? tla_integer(t, expr) : write_call(t, expr);
  case OP_APPLY: return write_application(t, expr);
  case OP_LET: return write_let(t, expr);
  case OP_IF: return write_if(t, expr);
  case OP_MATCH: return write_match(t, expr);
  case OP_AND:
  case OP_ALL: return write_conjunction(t, expr);
  case OP_OR:
  case OP_ANY: return write_disjunction(t, expr);
  case OP_IMPLIES: return write_implication(t, expr);
  case OP_ASSIGN: return write_assignment(t, expr);
  case OP_PICK:
  case OP_EXISTS:
  case OP_FORALL: return write_quantifier(t, expr);
  case OP_ENABLED: return write_enabled(t, expr);
  case OP_FAIL: return DOC(t, RELATION, "~$", tla_operand(t, expr, 0, LEVEL_ATOM));
  case OP_FILTER: return write_binder(t, expr, LEVEL_ATOM, "{$ \\in $ :\t$}");
  case OP_MAP_BY: return write_function(t, expr);
  case OP_MAP: return write_image(t, expr);
  case OP_FOLD:
  case OP_SELECT:
  case OP_FOLDL:
  case OP_FOLDR:
  case OP_SET_BY: return write_higher_order(t, expr);
  case OP_DEBUG: return tla_expr(t, expr_last(expr));
  case OP_UNSET:
    remark_refuse(t->model, expr->span,
                  arena_format(t->arena, "the constant `%s` has no value", expr->text),
                  "give it one with --const NAME=VALUE, or use --main with a module that "
                  "instantiates this one");
  case OP_GENERATE:
    remark_refuse(t->model, expr->span, "TLC cannot list the values of `apalache::generate`",
                  "pick from a finite set, or check with --engine symbolic");
  case OP_THEN:
  case OP_REPS:
  case OP_EXPECT:
    remark_refuse(t->model, expr->span, "TLA+ has nothing like `then`, `reps` and `expect`",
                  "keep them in a `run`, and use `and` or `assert` here");
  default: return op_has(expr->op, STRICT) ? tla_builtin(t, expr) : tla_temporal(t, expr);
  }
}

const Doc *tla_expr(Tla *t, const Expr *expr) {
  uint32_t in_scope = t->body.in_scope.count;
  const Doc *doc = write(t, expr);
  t->body.in_scope.count = in_scope;
  return doc;
}
