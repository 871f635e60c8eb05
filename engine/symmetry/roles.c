// Walks a model's expressions, unifying roles and recording their uses.
#include "symmetry/roles.h"

enum { MOST_STEPS = 4 * LIMIT_MODEL_NODES, MENTIONS_NONE = 1, MENTIONS_SOME };

// How an operator relates the roles of its operands and then its result; a lambda has its
// parameters and then its body. `a` and `b` are any roles, `[` is a set or list of the next, `(` a
// map or pair of the next two, `#` a number, `$` a name, and `.` unrelated. A `*` repeats the first
// for every operand.
static const char *const SIGNATURES[OP_COUNT] = {
    [OP_IF] = ".aaa",
    [OP_AND] = "*..",
    [OP_OR] = "*..",
    [OP_IMPLIES] = "...",
    [OP_ALL] = "*..",
    [OP_ANY] = "*..",
    [OP_PICK] = "[aa..",
    [OP_ENABLED] = "..",
    [OP_THEN] = "...",
    [OP_REPS] = "##..",
    [OP_EXPECT] = "...",
    [OP_FAIL] = "..",
    [OP_EXISTS] = "[aa..",
    [OP_FORALL] = "[aa..",
    [OP_FILTER] = "[aa.[a",
    [OP_MAP] = "[aab[b",
    [OP_MAP_BY] = "[aab(ab",
    [OP_FOLD] = "[abbabb",
    [OP_SELECT] = "[aa.[a",
    [OP_FOLDL] = "[abbabb",
    [OP_FOLDR] = "[ababbb",
    [OP_SET_BY] = "(ababb(ab",
    [OP_ASSERT] = "..",
    [OP_NOT] = "..",
    [OP_EQ] = "aa.",
    [OP_NEQ] = "aa.",
    [OP_LT] = "##.",
    [OP_LE] = "##.",
    [OP_GT] = "##.",
    [OP_GE] = "##.",
    [OP_ADD] = "###",
    [OP_SUB] = "###",
    [OP_MUL] = "###",
    [OP_DIV] = "###",
    [OP_MOD] = "###",
    [OP_POW] = "###",
    [OP_NEGATE] = "##",
    [OP_FIELD_NAMES] = ".[$",
    [OP_SET_OF] = "*a[a",
    [OP_TO] = "##[#",
    [OP_POWERSET] = "a[a",
    [OP_SET_OF_MAPS] = "[a[b[(ab",
    [OP_ALL_LISTS] = "[a[[a",
    [OP_ALL_LISTS_UP_TO] = "[a#[[a",
    [OP_CONTAINS] = "[aa.",
    [OP_IN] = "a[a.",
    [OP_UNION] = "aaa",
    [OP_INTERSECT] = "aaa",
    [OP_EXCLUDE] = "aaa",
    [OP_SUBSETEQ] = "aa.",
    [OP_FLATTEN] = "[aa",
    [OP_SIZE] = ".#",
    [OP_IS_FINITE] = "..",
    [OP_ONLY_ELEMENT] = "[aa",
    [OP_CHOOSE] = "[aa",
    [OP_MAP_OF] = "*(ab(ab",
    [OP_GET] = "(abab",
    [OP_KEYS] = "(ab[a",
    [OP_SET] = "(abab(ab",
    [OP_PUT] = "(abab(ab",
    [OP_SET_TO_MAP] = "[(ab(ab",
    [OP_LIST_OF] = "*a[a",
    [OP_APPEND] = "[aa[a",
    [OP_CONCAT] = "aaa",
    [OP_HEAD] = "[aa",
    [OP_TAIL] = "aa",
    [OP_LENGTH] = ".#",
    [OP_NTH] = "[a#a",
    [OP_INDICES] = ".[#",
    [OP_REPLACE_AT] = "[a#a[a",
    [OP_SLICE] = "a##a",
    [OP_RANGE] = "##[#",
};

// One expansion of a function. Each call has its own, so a helper may serve several roles.
typedef struct {
  Roles *roles;
  const Function *function;
  ValueRole **locals; // NULL while out of scope
} Expansion;

static ValueRole *infer(const Expansion *e, const Expr *expr);

_Noreturn static void give_up(const Roles *roles, const Expr *expr, const char *why) {
  context_raise_coded(roles->arena->cx, FAULT_RUN_TIME, expr->span, "SYMMETRY", "drop --symmetry",
                      "cannot tell whether the members are interchangeable: %s", why);
}

static void take_step(Roles *roles, const Expr *expr) {
  context_tick(roles->arena->cx);
  if (++roles->steps > MOST_STEPS) give_up(roles, expr, "the spec is too large when expanded");
}

static ValueRole *role_new(Roles *roles, const Type *type) {
  ValueRole *role = NEW(roles->arena, ValueRole);
  role->type = type;
  return role;
}

ValueRole *role_find(ValueRole *role) {
  for (; role->same; role = role->same) {
    if (role->same->same) role->same = role->same->same;
  }
  return role;
}

ValueRole *role_part(Roles *roles, ValueRole *role, uint32_t index) {
  role = role_find(role);
  if (!role->parts) role->parts = NEW_ARRAY(roles->arena, ValueRole *, role->type->count);
  if (!role->parts[index]) role->parts[index] = role_new(roles, type_part(role->type, index));
  return role->parts[index];
}

static void unify(Roles *roles, const Expr *expr, ValueRole *a, ValueRole *b) {
  a = role_find(a);
  b = role_find(b);
  if (a == b) return;
  if (a->type->plain != b->type->plain) give_up(roles, expr, "this has no single type");
  b->same = a;
  for (uint32_t i = 0; b->parts && i < b->type->count; i++) {
    if (!b->parts[i]) continue;
    if (a->parts && a->parts[i]) {
      unify(roles, expr, a->parts[i], b->parts[i]);
    } else {
      if (!a->parts) a->parts = NEW_ARRAY(roles->arena, ValueRole *, a->type->count);
      a->parts[i] = b->parts[i];
    }
  }
}

ValueRole *role_close(ValueRole *role) {
  if (!role) return NULL;
  role = role_find(role);
  if (!role->is_closed) {
    bool has_members = false;
    for (uint32_t i = 0; role->parts && i < role->type->count; i++) {
      role->parts[i] = role_close(role->parts[i]);
      has_members |= role->parts[i] != NULL;
    }
    if (!has_members) role->parts = NULL;
    role->is_closed = true;
  }
  return role->members || role->parts ? role : NULL;
}

static ValueRole *use(const Expansion *e, UseKind kind, ValueRole *role, const Expr *expr) {
  ARENA_PUSH(e->roles->arena, e->roles->uses, (Use){kind, role, expr, e->function});
  return role;
}

bool is_named_set(const Entry *set, const Function *function) {
  for (const Expr *name = set->function->body; name->op == OP_CALL && name->count == 0;
       name = name->function->body) {
    if (name->function == function) return true;
  }
  return false;
}

static bool is_set(const Roles *roles, const Expr *expr) {
  for (uint32_t i = 0; expr->op == OP_CALL && i < roles->sets.count; i++) {
    if (is_named_set(&roles->sets.items[i], expr->function)) return true;
  }
  return false;
}

// Whether it uses a set by name, or one of the locals that are in scope.
static bool varies(Roles *roles, const Expr *expr, ValueRole *const *locals) {
  take_step(roles, expr);
  if (is_set(roles, expr) || (expr->op == OP_LOCAL && locals && locals[expr->index])) return true;
  if (expr->op == OP_CALL) {
    uint8_t *known = &roles->mentions[expr->function->id];
    if (!*known) *known = varies(roles, expr->function->body, NULL) ? MENTIONS_SOME : MENTIONS_NONE;
    if (*known == MENTIONS_SOME) return true;
  }
  for (uint32_t i = 0; i < expr->count; i++) {
    if (varies(roles, expr->operands[i], locals)) return true;
  }
  return false;
}

// Gives the parameters these roles.
static ValueRole *infer_lambda(const Expansion *e, const Expr *lambda,
                               ValueRole *const *parameters) {
  for (uint32_t i = 0; i < lambda->arity; i++) e->locals[lambda->index + i] = parameters[i];
  ValueRole *result = infer(e, lambda_body(lambda));
  for (uint32_t i = 0; i < lambda->arity; i++) e->locals[lambda->index + i] = NULL;
  return result;
}

static ValueRole *infer_function(Roles *roles, const Function *function,
                                 ValueRole *const *arguments) {
  if (roles->shared[function->id]) return roles->shared[function->id];
  Expansion inner = {roles, function, NEW_ARRAY(roles->arena, ValueRole *, function->locals.count)};
  for (uint32_t i = 0; arguments && i < function->arity; i++) inner.locals[i] = arguments[i];
  ValueRole *result = infer(&inner, function->body);
  if (function->arity == 0 && function->body->flags & (EXPR_READS | EXPR_ASSIGNS))
    roles->shared[function->id] = result;
  return result;
}

static ValueRole *infer_call(const Expansion *e, const Expr *call) {
  uint32_t count = call->count - (call->op == OP_APPLY);
  ValueRole **arguments = NEW_ARRAY(e->roles->arena, ValueRole *, count);
  for (uint32_t i = 0; i < count; i++) arguments[i] = infer(e, call->operands[i]);
  return call->op == OP_APPLY ? infer_lambda(e, expr_last(call), arguments)
                              : infer_function(e->roles, call->function, arguments);
}

static ValueRole *infer_let(const Expansion *e, const Expr *let) {
  e->locals[let->index] = infer(e, let->operands[0]);
  ValueRole *result = infer(e, let->operands[1]);
  e->locals[let->index] = NULL;
  return result;
}

// The role of the payload of the variant that `tagged` makes or matches.
static ValueRole *use_tag(const Expansion *e, ValueRole *sum, const Expr *tagged) {
  uint32_t index = type_find(sum->type, tagged->text);
  if (index == sum->type->count) give_up(e->roles, tagged, "this has no single type");
  return role_part(e->roles, use(e, USE_TAG, sum, tagged), index);
}

static ValueRole *infer_match(const Expansion *e, const Expr *match, ValueRole *result) {
  ValueRole *subject = infer(e, match->operands[0]);
  for (uint32_t i = 1; i < match->count; i++) {
    const Expr *lambda = match->operands[i];
    ValueRole *payload = lambda->text
                             ? use_tag(e, subject, lambda)
                             : role_new(e->roles, e->function->locals.items[lambda->index].type);
    unify(e->roles, match, result, infer_lambda(e, lambda, &payload));
  }
  return result;
}

// A tuple, a record or a product, from its parts.
static ValueRole *infer_parts(const Expansion *e, const Expr *expr, ValueRole *result) {
  Roles *roles = e->roles;
  bool is_product = expr->op == OP_TUPLES;
  ValueRole *whole = is_product ? role_part(roles, result, 0) : result;
  for (uint32_t i = 0; i < expr->count; i++) {
    ValueRole *part = infer(e, expr->operands[i]);
    uint32_t index = expr->op == OP_RECORD ? type_find(expr->type, expr->labels[i]) : i;
    unify(roles, expr, role_part(roles, whole, index),
          is_product ? role_part(roles, part, 0) : part);
  }
  return result;
}

typedef struct {
  const Expansion *e;
  const Expr *expr;
  const char *rest; // of the signature
  ValueRole *letters[2];
} Fitting;

static void fit(Fitting *f, ValueRole *role) {
  char sign = *f->rest++;
  if (sign == '[' || sign == '(') fit(f, role_part(f->e->roles, role, 0));
  if (sign == '(') fit(f, role_part(f->e->roles, role, 1));
  if (sign == '#' || sign == '$') use(f->e, sign == '#' ? USE_NUMBER : USE_NAME, role, f->expr);
  if (sign != 'a' && sign != 'b') return;
  ValueRole **letter = &f->letters[sign - 'a'];
  if (*letter) unify(f->e->roles, f->expr, *letter, role);
  *letter = role;
}

static void fit_lambda(Fitting *f, const Expr *lambda) {
  ValueRole **parameters = NEW_ARRAY(f->e->roles->arena, ValueRole *, lambda->arity);
  for (uint32_t i = 0; i < lambda->arity; i++) {
    parameters[i] = role_new(f->e->roles, f->e->function->locals.items[lambda->index + i].type);
    fit(f, parameters[i]);
  }
  fit(f, infer_lambda(f->e, lambda, parameters));
}

static ValueRole *infer_by_signature(const Expansion *e, const Expr *expr, ValueRole *result) {
  const char *signature = SIGNATURES[expr->op];
  if (!signature) give_up(e->roles, expr, "this has no value in a single state");
  if (*signature == '*' && expr->count == 0) return result;
  Fitting f = {e, expr, signature, {NULL, NULL}};
  for (uint32_t i = 0; i < expr->count; i++) {
    if (*signature == '*') f.rest = signature + 1;
    if (expr->operands[i]->op == OP_LAMBDA) {
      fit_lambda(&f, expr->operands[i]);
    } else {
      fit(&f, infer(e, expr->operands[i]));
    }
  }
  fit(&f, result);
  if (expr_leaves_order(expr)) use(e, USE_ORDER, f.letters[0], expr);
  return result;
}

static ValueRole *infer(const Expansion *e, const Expr *expr) {
  Roles *roles = e->roles;
  take_step(roles, expr);
  if (expr->op == OP_LOCAL) return e->locals[expr->index];
  if (expr->op == OP_VARIABLE) return roles->variables[expr->index];
  ValueRole *result = role_new(roles, expr->type);
  if (is_set(roles, expr)) return use(e, USE_SET, result, expr);
  if (!(expr->flags & (EXPR_READS | EXPR_ASSIGNS)) && !varies(roles, expr, e->locals))
    return use(e, USE_CONSTANT, result, expr);
  switch (expr->op) {
  case OP_CALL:
  case OP_APPLY: return infer_call(e, expr);
  case OP_LET: return infer_let(e, expr);
  case OP_MATCH: return infer_match(e, expr, result);
  case OP_TUPLE:
  case OP_RECORD:
  case OP_TUPLES: return infer_parts(e, expr, result);
  case OP_ITEM:
  case OP_FIELD: return role_part(roles, infer(e, expr->operands[0]), expr->index);
  case OP_WITH:
    result = infer(e, expr->operands[0]);
    unify(roles, expr, role_part(roles, result, expr->index), infer(e, expr->operands[1]));
    return result;
  case OP_VARIANT:
    unify(roles, expr, use_tag(e, result, expr), infer(e, expr->operands[0]));
    return result;
  case OP_ASSIGN:
    unify(roles, expr, roles->variables[expr->index], infer(e, expr->operands[0]));
    return result;
  case OP_DEBUG:
    if (expr->count > 1) infer(e, expr->operands[0]);
    return infer(e, expr_last(expr));
  default: return infer_by_signature(e, expr, result);
  }
}

void roles_infer(Roles *roles) {
  const Model *model = roles->model;
  roles->variables = NEW_ARRAY(roles->arena, ValueRole *, model->variables.count);
  roles->shared = NEW_ARRAY(roles->arena, ValueRole *, model->functions.count);
  roles->mentions = NEW_ARRAY(roles->arena, uint8_t, model->functions.count);
  for (uint32_t i = 0; i < model->variables.count; i++)
    roles->variables[i] = role_new(roles, model->variables.items[i].type);
  infer_function(roles, model->init.function, NULL);
  infer_function(roles, model->step.function, NULL);
  const Entries predicates[] = {model->invariants, model->constraints, model->observations};
  for (size_t kind = 0; kind < COUNT_OF(predicates); kind++) {
    for (uint32_t i = 0; i < predicates[kind].count; i++)
      infer_function(roles, predicates[kind].items[i].function, NULL);
  }
}
