// Compiles actions, and predicates in the same form. Expressions are in compile.c.
#include "fast/compile.h"

#include "base/limits.h"
#include "fast/assigned.h"

#include <string.h>

enum { MOST_NODES = 1000 * 1000 };

static Act *compile_action(Compiler *c, const Expr *expr, Scope scope, Act *next);
static Act *compile_seek(Compiler *c, const Expr *expr, Scope scope, bool wanted);
static Act *compile_test(Compiler *c, const Expr *expr, Scope scope, bool wanted);
static Act *compile_possibility(Compiler *c, const Expr *action, Scope scope, bool stops);

// What follows a construct: an action's `next`, or with none a predicate's wanted value.
typedef struct {
  Act *next;
  bool wanted;
  bool is_test; // the predicate is a split guard
} Goal;

typedef struct GuardSource {
  const Expr *expr;
  Scope scope;
  uint32_t depth, cost_owner;
} GuardSource;

static Act *compile_for(Compiler *c, const Expr *expr, Scope scope, Goal goal) {
  if (goal.next) return compile_action(c, expr, scope, goal.next);
  return (goal.is_test ? compile_test : compile_seek)(c, expr, scope, goal.wanted);
}

static Act *new_act(Compiler *c, Act act) {
  c->gave_up |= ++c->size > MOST_NODES;
  return arena_copy(c->arena, &act, 1, sizeof act);
}

static Act *guard(Compiler *c, Node *condition, bool wanted, Act *next) {
  return new_act(c, (Act){.kind = ACT_GUARD, .node = condition, .wanted = wanted, .next = next});
}

uint32_t cost_owner_of(const Expr *expr, uint32_t otherwise) {
  while (expr->op == OP_LET || expr->op == OP_LAMBDA) expr = expr_last(expr);
  return expr->definition ? expr->definition->id : otherwise;
}

static bool is_quantifier(Op op) { return op == OP_PICK || op == OP_EXISTS || op == OP_FORALL; }

static bool comes_apart(Op op) {
  return op_is(op, CLASS_NESTED) || op_is(op, CLASS_CONNECTIVE) || op == OP_ALL || op == OP_NOT ||
         is_quantifier(op);
}

static Act *compile_guard(Compiler *c, const Expr *expr, Scope scope, bool wanted, Act *next) {
  Act *act = guard(c, compile_expr(c, expr, scope), wanted, next);
  // With nothing after it and nothing to take apart, it would gain nothing.
  if (c->is_initial || c->samples || (next->kind == ACT_FOUND && !comes_apart(expr->op)))
    return act;
  if (leaves_order(c, expr)) return act; // orders may cancel out only in the whole
  act->source = arena_copy(c->arena, &(GuardSource){expr, scope, c->depth, c->cost_owner}, 1,
                           sizeof(GuardSource));
  ARENA_PUSH(c->arena, c->guards, act);
  return act;
}

static Act *found(Compiler *c) { return new_act(c, (Act){.kind = ACT_FOUND}); }

uint32_t compiler_add_site(Compiler *c, SiteKind kind) {
  ARENA_PUSH(c->arena, c->sites, (Site){.kind = kind, .first_arm = c->arms.count});
  return c->sites.count - 1;
}

void compiler_add_arm(Compiler *c, uint32_t cost_owner) {
  ARENA_PUSH(c->arena, c->arms, (Arm){.site = c->sites.count - 1, .cost_owner = cost_owner});
}

static uint32_t new_site(Compiler *c, SiteKind kind, const Expr *const *arms, uint32_t count) {
  uint32_t site = compiler_add_site(c, kind);
  for (uint32_t i = 0; i < count; i++) compiler_add_arm(c, cost_owner_of(arms[i], c->cost_owner));
  return site;
}

// For an IF or a MATCH, whose first operand selects a branch.
static Act *compile_branches(Compiler *c, const Expr *expr, Scope scope, Goal goal) {
  bool is_if = expr->op == OP_IF;
  Act act = {.kind = is_if ? ACT_IF : ACT_MATCH,
             .node =
                 is_if ? compile_expr(c, expr->operands[0], scope) : compile_cases(c, expr, scope),
             .count = expr->count - 1,
             .branches = NEW_ARRAY(c->arena, Act *, expr->count)};
  for (uint32_t i = 0; i < act.count; i++) {
    const Expr *branch = expr->operands[i + 1];
    act.branches[i] = compile_for(c, is_if ? branch : lambda_body(branch), scope, goal);
  }
  return new_act(c, act);
}

// NO_VALUE unless `expr` is a literal that is cheap to read.
static Value literal_value(Compiler *c, const Expr *expr) {
  enum { MOST_DIGITS = 100 };
  Runtime *rt = c->f->rt;
  if (expr->op == OP_TUPLE && expr->count == 0) return rt->values.unit;
  if (expr->op == OP_BOOL || expr->op == OP_STR ||
      (expr->op == OP_INT && strlen(expr->text) < MOST_DIGITS))
    return runtime_attribute(rt, expr);
  Value payload = expr->op == OP_VARIANT ? literal_value(c, expr->operands[0]) : NO_VALUE;
  return payload ? value_make(&rt->values, KIND_VARIANT, runtime_attribute(rt, expr), &payload, 1)
                 : NO_VALUE;
}

// The `variable == literal` that an action starts with, or NULL.
static const Expr *opening_test(Compiler *c, const Expr *action) {
  while (action->op == OP_CALL ? action->count == 0 : action->op == OP_ALL && action->count > 0)
    action = action->op == OP_CALL ? action->function->body : action->operands[0];
  bool is_test = action->op == OP_EQ && action->operands[0]->op == OP_VARIABLE &&
                 literal_value(c, action->operands[1]);
  return is_test ? action : NULL;
}

// Whether a value that one of them may be compared with may be compared with both.
static bool test_alike(const Expr *a, const Expr *b) {
  return a->operands[0]->index == b->operands[0]->index && a->index == b->index &&
         (a->index != EQUALITY_CHECKED || a->operands[1]->op == b->operands[1]->op);
}

// How many of the branches, from the first on, start by testing one variable.
static uint32_t switch_length(Compiler *c, const Expr *const *branches, uint32_t count) {
  const Expr *first = opening_test(c, branches[0]);
  uint32_t length = 0;
  for (const Expr *test = first; test && test_alike(test, first);)
    test = ++length < count ? opening_test(c, branches[length]) : NULL;
  return length;
}

static Act *compile_any(Compiler *c, const Expr *const *branches, uint32_t count, Scope scope,
                        Goal goal, bool may_switch);

// A spec with a rule for each edge need not try every rule in every state.
static Act *compile_switch(Compiler *c, const Expr *const *branches, uint32_t count, Scope scope,
                           Goal goal) {
  Values *values = c->f->values;
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < count; i++)
    value_push(values, literal_value(c, opening_test(c, branches[i])->operands[1]));
  const Value *literals = arena_copy(c->arena, values->stack.items + base, count, sizeof(Value));
  Act act = {.kind = ACT_SWITCH,
             .wanted = opening_test(c, branches[0])->index == EQUALITY_CHECKED,
             .cases = set_pop(values, base)};
  const Object *cases = object_of(values, act.cases);
  VEC(const Expr *) *groups = arena_alloc(c->arena, cases->count, sizeof *groups);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t group = set_find(values, cases, literals[i]);
    ARENA_PUSH(c->arena, groups[group], branches[i]);
  }
  act.node = compile_expr(c, opening_test(c, branches[0])->operands[0], scope);
  act.branches = NEW_ARRAY(c->arena, Act *, cases->count);
  for (uint32_t i = 0; i < cases->count; i++)
    act.branches[i] = compile_any(c, groups[i].items, groups[i].count, scope, goal, false);
  return new_act(c, act);
}

static Act *compile_any(Compiler *c, const Expr *const *branches, uint32_t count, Scope scope,
                        Goal goal, bool may_switch) {
  uint32_t *lengths = NEW_ARRAY(c->arena, uint32_t, count);
  Act act = {.kind = ACT_ANY,
             .stops = c->stops,
             .index = compiler_add_site(c, SITE_ANY),
             .branches = NEW_ARRAY(c->arena, Act *, count)};
  for (uint32_t i = 0; i < count; i += lengths[act.count++]) {
    uint32_t length = may_switch ? switch_length(c, branches + i, count - i) : 0;
    bool switches = length >= MAX(c->f->layout.tuning->switch_arms, 2);
    lengths[act.count] = switches ? length : 1;
    compiler_add_arm(c, switches ? c->cost_owner : cost_owner_of(branches[i], c->cost_owner));
  }
  for (uint32_t i = 0; i < act.count; branches += lengths[i++])
    act.branches[i] = lengths[i] > 1 ? compile_switch(c, branches, lengths[i], scope, goal)
                                     : compile_for(c, *branches, scope, goal);
  return new_act(c, act);
}

// Picking from a filter is picking from its source behind a guard. Each member then depends only on
// its own test. But a pick that stops would miss an error in a later test.
static Act *compile_pick(Compiler *c, const Expr *expr, Scope scope, Goal goal) {
  const Expr *set = expr->operands[0];
  const Expr *lambda = expr_last(expr);
  Scope home = scope; // of the set
  bool may_fuse = !(c->samples && goal.next) && !c->stops;
  while (may_fuse && c->f->values->is_untyped && set->op != OP_FILTER && state_filter(set)) {
    if (set->op == OP_CALL) home = scope_new(c, set->function);
    set = set->op == OP_CALL ? set->function->body : set->operands[0];
  }
  bool is_fused = may_fuse && set->op == OP_FILTER && set->flags & EXPR_READS;
  Act act = {.kind = ACT_PICK,
             .stops = c->stops,
             .choice = expr->id,
             .index = new_site(c, SITE_PICK, &lambda, 1),
             .count = expr->op == OP_PICK && !is_fused ? LIMIT_LISTED : LIMIT_WALKED};
  act.node = compile_expr(c, is_fused ? set->operands[0] : set, home);
  act.local = bind_value(c, scope, lambda->index);
  if (is_fused) home.bindings[expr_last(set)->index] = scope.bindings[lambda->index];
  act.next = compile_for(c, lambda_body(lambda), scope, goal);
  if (is_fused) act.next = compile_guard(c, lambda_body(expr_last(set)), home, true, act.next);
  return new_act(c, act);
}

static Act *compile_call(Compiler *c, const Expr *call, Scope scope, Goal goal) {
  bool is_call = call->op == OP_CALL;
  Scope inner = is_call ? scope_new(c, call->function) : scope;
  uint32_t count = call->count - !is_call;
  Act *first = NULL;
  Act **link = &first;
  for (uint32_t i = 0; i < count; i++) {
    Node *argument = compile_expr(c, call->operands[i], scope);
    *link =
        new_act(c, (Act){.kind = ACT_BIND,
                         .node = argument,
                         .local = bind_value(c, inner, is_call ? i : expr_last(call)->index + i)});
    link = &(*link)->next;
  }
  if (goal.next && call->definition) {
    *link = new_act(c, (Act){.kind = ACT_ENTER, .index = call->definition->id});
    link = &(*link)->next;
  }
  *link =
      compile_for(c, is_call ? call->function->body : lambda_body(expr_last(call)), inner, goal);
  return first;
}

static Act *compile_let(Compiler *c, const Expr *let, Scope scope, Goal goal) {
  Lazy *lazy = bind_let(c, scope, let);
  Act *body = compile_for(c, let->operands[1], scope, goal);
  return lazy ? new_act(c, (Act){.kind = ACT_LET, .lazy = lazy, .next = body}) : body;
}

// The constructs that actions and predicates share.
static Act *compile_structure(Compiler *c, const Expr *expr, Scope scope, Goal goal) {
  uint32_t depth = c->depth;
  uint32_t cost_owner = c->cost_owner;
  if (expr->definition) c->cost_owner = expr->definition->id;
  Act *act = NULL;
  switch (expr->op) {
  case OP_CALL:
  case OP_APPLY: act = compile_call(c, expr, scope, goal); break;
  case OP_LET: act = compile_let(c, expr, scope, goal); break;
  case OP_PICK:
  case OP_EXISTS:
  case OP_FORALL: act = compile_pick(c, expr, scope, goal); break;
  case OP_IF:
  case OP_MATCH: act = compile_branches(c, expr, scope, goal); break;
  default:
    act = compile_any(c, expr->operands, expr->count, scope, goal,
                      goal.next && !c->samples && !c->is_initial);
    act->choice = expr->id;
  }
  c->depth = depth;
  c->cost_owner = cost_owner;
  return act;
}

static Act *compile_action(Compiler *c, const Expr *expr, Scope scope, Act *next) {
  if (c->gave_up) return next;
  if (!(expr->flags & EXPR_ASSIGNS)) return compile_guard(c, expr, scope, true, next);
  if (expr->op == OP_ALL) {
    for (uint32_t i = expr->count; i-- > 0;)
      next = compile_action(c, expr->operands[i], scope, next);
    return next;
  }
  if (op_is(expr->op, CLASS_RECURSION)) { // actions are expanded, and this one would have no end
    c->gave_up = true;
    return next;
  }
  if (expr->op != OP_ASSIGN) return compile_structure(c, expr, scope, (Goal){.next = next});
  const Expr *value = expr->operands[0];
  bool keeps = value->op == OP_VARIABLE && value->index == expr->index && !c->is_initial;
  if (keeps && !c->tracks) return next;
  return new_act(c, (Act){.kind = c->tracks ? ACT_TRACK : ACT_ASSIGN,
                          .assign = expr,
                          .index = expr->index,
                          .node = compile_expr(c, value, scope),
                          .next = next});
}

// Whether one operand, or one member, is enough to give `expr` the wanted value.
static bool one_is_enough(Op op, bool wanted) {
  return wanted ? op == OP_OR || op == OP_ANY || op == OP_EXISTS
                : op == OP_AND || op == OP_ALL || op == OP_FORALL;
}

// Whether what it binds or branches on leaves an order open, which may cancel out in the rest.
static bool starts_with_order(const Compiler *c, const Expr *expr) {
  bool is_call = expr->op == OP_CALL || expr->op == OP_APPLY;
  bool has_subject = expr->op == OP_IF || expr->op == OP_MATCH || is_quantifier(expr->op);
  for (uint32_t i = 0; i < (is_call ? expr->count - (expr->op == OP_APPLY) : has_subject); i++) {
    if (leaves_order(c, expr->operands[i])) return true;
  }
  return false;
}

// Trying each operand of an `and` goes on past a false one, and so may meet an error that plain
// evaluation does not. But that happens only where the wanted value is found anyway.
static Act *compile_seek(Compiler *c, const Expr *expr, Scope scope, bool wanted) {
  Op op = c->gave_up || c->size > MOST_NODES / 2 || starts_with_order(c, expr) ? OP_BOOL : expr->op;
  // A pure function is better off whole, where its calls can be memoised.
  bool is_stateful_call = op == OP_CALL && expr->function->body->flags & EXPR_READS;
  if (one_is_enough(op, wanted) || is_stateful_call || (op != OP_CALL && op_is(op, CLASS_NESTED))) {
    return compile_structure(c, expr, scope, (Goal){.wanted = wanted});
  }
  if (op == OP_NOT) return compile_seek(c, expr->operands[0], scope, !wanted);
  if (op == OP_ENABLED && wanted && c->f->values->is_untyped)
    return compile_possibility(c, expr->operands[0], scope, false);
  if (op == OP_IMPLIES && !wanted)
    return guard(c, compile_premise(c, expr, scope), false,
                 compile_seek(c, expr->operands[1], scope, false));
  if ((op != OP_AND && op != OP_OR) || expr->count == 0)
    return compile_guard(c, expr, scope, wanted, found(c));
  Act *act = compile_seek(c, expr_last(expr), scope, wanted);
  for (uint32_t i = expr->count - 1; i-- > 0;)
    act = compile_guard(c, expr->operands[i], scope, wanted, act);
  return act;
}

// The value of `expr` that steps can find without trying anything that evaluation would not.
static bool findable_value(const Expr *expr) {
  switch (expr->op) {
  case OP_NOT: return !findable_value(expr->operands[0]);
  case OP_CALL: return findable_value(expr->function->body);
  case OP_APPLY:
  case OP_LAMBDA:
  case OP_LET: return findable_value(expr_last(expr));
  default: return expr->op != OP_OR && expr->op != OP_IMPLIES && expr->op != OP_FORALL;
  }
}

// Like `compile_seek`, but it meets exactly the errors that evaluation does. It takes one operator
// apart, and leaves the operands as guards that may be split in their turn.
static Act *compile_test(Compiler *c, const Expr *expr, Scope scope, bool wanted) {
  Op op = c->gave_up ? OP_BOOL : expr->op;
  if (op == OP_NOT) return compile_test(c, expr->operands[0], scope, !wanted);
  bool ends_alike = is_quantifier(op) && c->stops == (expr->index == QUANTIFIER_STOPS);
  if (op_is(op, CLASS_NESTED) || (ends_alike && one_is_enough(op, wanted)))
    return compile_structure(c, expr, scope, (Goal){.wanted = wanted, .is_test = true});
  Act *act = found(c);
  if (op == OP_IMPLIES && !wanted)
    return guard(c, compile_premise(c, expr, scope), false,
                 compile_guard(c, expr->operands[1], scope, false, act));
  if (wanted ? op != OP_AND && op != OP_ALL : op != OP_OR)
    return compile_guard(c, expr, scope, wanted, act);
  for (uint32_t i = expr->count; i-- > 0;)
    act = compile_guard(c, expr->operands[i], scope, wanted, act);
  return act;
}

bool compile_split(Compiler *c, Act *guard) {
  GuardSource source = *guard->source;
  bool sought = findable_value(source.expr);
  guard->source = NULL;
  c->depth = source.depth;
  c->cost_owner = source.cost_owner;
  c->stops = c->f->values->is_untyped;
  Act *steps = compile_test(c, source.expr, source.scope, sought);
  c->stops = false;
  if (c->gave_up) return false;
  guard->index = new_site(c, sought == guard->wanted ? SITE_TEST_FINDS : SITE_TEST_LACKS,
                          (const Expr *[]){source.expr, source.expr}, 2);
  guard->branches = arena_copy(c->arena, &steps, 1, sizeof steps);
  return true;
}

// Leaves it to run time to see that no place is assigned twice, unless `is_proved`. A typed model
// has no need of that, and is left to the plain evaluator.
static Act *compile_whole(Compiler *c, const Expr *action, Scope scope, bool is_proved, bool stops,
                          Act *end) {
  bool outer_tracks = c->tracks;
  bool outer_stops = c->stops;
  c->gave_up |= !is_proved && !c->f->values->is_untyped;
  c->tracks = !is_proved || action->flags & EXPR_PENDING;
  c->stops = stops;
  Act *act = compile_action(c, action, scope, end);
  c->tracks = outer_tracks;
  c->stops = outer_stops;
  return act;
}

static Act *compile_possibility(Compiler *c, const Expr *action, Scope scope, bool stops) {
  bool is_proved = assigned_places(c->f->rt, action) != NO_VALUE;
  return compile_whole(c, action, scope, is_proved, stops, found(c));
}

Act *compile_enabled(Compiler *c, const Expr *action, Scope scope) {
  return compile_possibility(c, action, scope, c->f->values->is_untyped);
}

Act *compile_entry(Compiler *c, const Entry *action) {
  const Function *function = action->function;
  bool is_proved = assigns_every_variable(c->f->rt, function->body);
  Act *end = new_act(c, (Act){.kind = c->is_initial ? ACT_INITIAL : ACT_SUCCESSOR});
  if (!is_proved) end = new_act(c, (Act){.kind = ACT_COMPLETE, .entry = action, .next = end});
  return compile_whole(c, function->body, scope_new(c, function), is_proved, false, end);
}

// The search can do without this one, so giving it up is no reason to give up the rest.
static Act *compile_other_action(Compiler *c, const Entry *action) {
  bool gave_up = c->gave_up;
  Act *act = compile_entry(c, action);
  if (c->gave_up) {
    act = NULL;
    compiler_begin(c, false); // a function compiled meanwhile may be incomplete
  }
  c->gave_up = gave_up;
  return act;
}

Act *compile_probe(Compiler *c, const Probe *probe) {
  if (probe->is_action) return compile_other_action(c, probe->entry);
  return compile_seek(c, probe->entry->function->body, scope_new(c, probe->entry->function),
                      probe->wanted);
}
