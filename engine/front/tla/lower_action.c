// Lowers variables, primes and assignments. A prime is pushed down to the variables under it, which
// are then read from another Moment.
#include "front/tla/lowering.h"

// Where a variable's value is in some moment.
typedef struct {
  uint32_t index; // of a variable, or else of a spare place
  const char *name;
} Place;

uint32_t tla_add_variable(Lowering *l, Variable variable, const TlaSymbol *symbol) {
  Place place = {l->model->variables.count, variable.name};
  ARENA_PUSH(l->arena, l->model->variables, variable);
  if (symbol)
    table_put(l->arena, &l->variables, symbol, NULL, arena_copy(l->arena, &place, 1, sizeof place));
  return place.index;
}

static uint32_t add_spare_places(Lowering *l, uint32_t count) {
  l->model->spare_places += count;
  return l->model->variables.count + l->model->spare_places - count;
}

// NULL if, in this moment, the call is not of a variable with a place of its own.
static const Place *place_of(Lowering *l, const Call *call, const Moment *moment) {
  if (call->symbol->kind != SYMBOL_VARIABLE) return NULL;
  if (!call->is_replaced) return table_get(&l->variables, call->symbol, NULL);
  const Instance *instance = moment ? moment->instance : NULL;
  if (!instance || call->meaning.env != instance->home ||
      call->meaning.node != table_get(&l->substitutions, instance->symbol, call->symbol))
    return NULL;
  Place *place = table_get(&l->spare_places, instance->symbol, call->symbol);
  if (place) return place;
  place =
      arena_copy(l->arena, &(Place){add_spare_places(l, 1), call->symbol->name}, 1, sizeof *place);
  table_put(l->arena, &l->spare_places, instance->symbol, call->symbol, place);
  return place;
}

static uint32_t pending_index(const Lowering *l, const Moment *moment, Place place) {
  return place.index < l->model->variables.count ? moment->first + place.index : place.index;
}

static const Expr *read_place(Lowering *l, const Moment *moment, Place place, Span span) {
  if (!moment) {
    tla_refuse(l, "LEVEL", span, "only an action can have primes, and only one on each variable",
               "`%s` is primed where there is no next state", place.name);
  }
  Expr node = {
      .op = OP_VARIABLE, .index = place.index, .text = place.name, .span = span, .type = l->any};
  if (moment->kind == MOMENT_COPIED) {
    const Expr **copy = &moment->copies[place.index];
    if (!*copy) *copy = tla_local(l, NULL, l->any, span);
    return tla_copy(l, *copy, span);
  }
  if (moment->kind == MOMENT_PENDING) {
    node.op = OP_PENDING;
    node.index = pending_index(l, moment, place);
    if (moment != l->initial) node.text = arena_format(l->arena, "%s'", place.name);
  }
  return tla_node(l, node, NULL, 0);
}

static Place place_of_variable(const Lowering *l, uint32_t variable) {
  return (Place){variable, l->model->variables.items[variable].name};
}

const Expr *tla_read_variable(Lowering *l, uint32_t variable, Span span) {
  return read_place(l, l->mode.now, place_of_variable(l, variable), span);
}

const Expr *tla_read_symbol(Lowering *l, const Call *call) {
  const Place *place = place_of(l, call, l->mode.now);
  return place ? read_place(l, l->mode.now, *place, call->span) : NULL;
}

// Unfolds until the closure is a variable of the moment, or can go no further.
static const Place *find_place(Lowering *l, Closure *closure, const Moment *moment) {
  uint32_t depth = l->depth;
  const Place *place = NULL;
  do {
    tla_descend(l, closure_span(*closure));
    if (closure->node->kind != TLA_USE) continue;
    Call call = tla_resolve_call(l, *closure, NULL, 0);
    place = place_of(l, &call, moment);
  } while (!place && tla_unfold(l, closure, NULL));
  l->depth = depth;
  return place;
}

static Certainty certainty_of(const Lowering *l, Place place) {
  const Moment *target = l->mode.target;
  if (!target || target->kind == MOMENT_COPIED) return ASSIGNED_YES;
  return tla_is_assigned(l, pending_index(l, target, place));
}

static const Expr *target_node(Lowering *l, Op op, Place place, const Expr *value, Span span) {
  Expr node = {.op = op,
               .index = pending_index(l, l->mode.target, place),
               .text = place.name,
               .span = span,
               .type = l->boolean};
  if (op == OP_ASSIGN) tla_note_assigned(l, node.index);
  return tla_node(l, node, &value, value != NULL);
}

static const Expr *test_or_assign(Lowering *l, Place place, const Expr *test,
                                  const Expr *assignment, Span span) {
  if (!test || !assignment) return test ? test : assignment;
  return tla_if(l, target_node(l, OP_IS_ASSIGNED, place, NULL, span), test, assignment, span);
}

static const Expr *assign(Lowering *l, Place place, const Expr *value, Span span) {
  Certainty certainty = certainty_of(l, place);
  const Expr *test = NULL;
  if (certainty != ASSIGNED_NO)
    test = tla_equal(l, OP_EQ, read_place(l, l->mode.target, place, span), value, span);
  return test_or_assign(
      l, place, test,
      certainty == ASSIGNED_YES ? NULL : target_node(l, OP_ASSIGN, place, value, span), span);
}

const Expr *tla_assign_variable(Lowering *l, uint32_t variable, const Expr *value, Span span) {
  return assign(l, place_of_variable(l, variable), value, span);
}

static const Expr *pick(Lowering *l, Place place, Closure relation) {
  Span span = closure_span(relation);
  Closure source = closure_item(relation, 1);
  bool is_member = relation.node->kind == TLA_IN;
  const Expr *test = NULL;
  if (certainty_of(l, place) == ASSIGNED_MAYBE) {
    const Expr *value = read_place(l, l->mode.target, place, span);
    test = (is_member ? tla_membership : tla_inclusion)(l, value, source, span);
  }
  const Expr *set = tla_value_of_sort(l, source, SORT_SET);
  if (!is_member) set = tla_make(l, OP_POWERSET, set->span, tla_set_type(l, l->any), set);
  const Expr *member = tla_local(l, NULL, tla_member_type(l, set), span);
  const Expr *assignment = target_node(l, OP_ASSIGN, place, member, span);
  return test_or_assign(l, place, test, tla_loop(l, OP_EXISTS, set, member, assignment, span),
                        span);
}

const Expr *tla_lower_assignment(Lowering *l, Closure relation) {
  Closure left = closure_item(relation, 0);
  if (l->mode.target != l->mode.now) {
    left = tla_unfolded(l, left, NULL);
    if (left.node->kind != TLA_PRIME) return NULL;
    left = closure_item(left, 0);
  }
  const Place *place = find_place(l, &left, l->mode.target);
  if (!place || certainty_of(l, *place) == ASSIGNED_YES) return NULL;
  if (relation.node->kind != TLA_EQUAL) return pick(l, *place, relation);
  return assign(l, *place, tla_value(l, closure_item(relation, 1)), closure_span(relation));
}

static const Expr *primed(Lowering *l, Closure closure) {
  Mode mode = l->mode;
  l->mode = (Mode){mode.next, NULL, mode.target};
  const Expr *value = tla_value(l, closure);
  l->mode = mode;
  return value;
}

// Values of unlike kinds simply differ here, as they do inside a tuple.
static const Expr *compare_across_step(Lowering *l, Op op, Closure closure, Span span) {
  const Expr *after = primed(l, closure);
  return tla_make(l, op, span, l->boolean, after, tla_value(l, closure));
}

typedef const Expr *LowerPart(Lowering *l, Closure part, const Place *place, Span span);

// Goes through nested tuples, whose items may or may not be variables.
static const Expr *join_parts(Lowering *l, Op op, Closure whole, LowerPart *lower, Span span) {
  Closure unfolded = whole;
  const Place *place = find_place(l, &unfolded, l->mode.next);
  if (unfolded.node->kind != TLA_TUPLE) return lower(l, whole, place, span);
  tla_descend(l, span);
  uint32_t count = unfolded.node->items.count;
  const Expr **parts = NEW_ARRAY(l->arena, const Expr *, count);
  for (uint32_t i = 0; i < count; i++)
    parts[i] = join_parts(l, op, closure_item(unfolded, i), lower, span);
  l->depth--;
  return tla_junction(l, op, parts, count, span);
}

static const Expr *keep_part(Lowering *l, Closure part, const Place *place, Span span) {
  if (!place || l->mode.target != l->mode.next || certainty_of(l, *place) == ASSIGNED_YES)
    return compare_across_step(l, OP_EQ, part, span);
  return assign(l, *place, tla_copy(l, tla_value(l, part), span), span);
}

const Expr *tla_unchanged(Lowering *l, Closure closure, Span span) {
  return join_parts(l, OP_AND, closure, keep_part, span);
}

static const Expr *change_part(Lowering *l, Closure part, const Place *place, Span span) {
  (void)place;
  return compare_across_step(l, OP_NEQ, part, span);
}

// At the end of an action under ENABLED, a variable with no value is free to take another one.
static const Expr *may_change_part(Lowering *l, Closure part, const Place *place, Span span) {
  Certainty certainty = place ? certainty_of(l, *place) : ASSIGNED_YES;
  if (certainty == ASSIGNED_NO) return tla_truth(l, true, span);
  const Expr *changes = change_part(l, part, place, span);
  if (certainty == ASSIGNED_YES) return changes;
  return test_or_assign(l, *place, changes, tla_truth(l, true, span), span);
}

static const Expr *with_change(Lowering *l, Closure action, Closure subscript, LowerPart *lower,
                               Span span) {
  const Expr *parts[2];
  parts[0] = tla_formula(l, action);
  parts[1] = join_parts(l, OP_OR, subscript, lower, span);
  return tla_junction(l, OP_AND, parts, 2, span);
}

// As a test, it starts with the subscript: that is cheap, and the action may have no value then.
static const Expr *or_unchanged(Lowering *l, Closure closure) {
  Span span = closure_span(closure);
  const Expr *parts[2];
  bool is_run = l->mode.target != NULL;
  Branches branches = tla_branches(l);
  parts[!is_run] = tla_formula(l, closure_item(closure, 0));
  tla_end_branch(l, &branches);
  parts[is_run] = tla_unchanged(l, closure_item(closure, 1), span);
  tla_end_branch(l, &branches);
  tla_join_branches(l, &branches);
  return tla_junction(l, OP_OR, parts, 2, span);
}

typedef struct {
  Mode mode;
  Assigned assigned;
  uint32_t epoch;
} Outer;

static Outer enter_mode(Lowering *l, Mode mode) {
  Outer outer = {l->mode, l->assigned, l->epoch};
  l->mode = mode;
  l->assigned = (Assigned){0};
  l->epoch = ++l->epochs;
  return outer;
}

static void leave_mode(Lowering *l, Outer outer) {
  l->mode = outer.mode;
  l->assigned = outer.assigned;
  l->epoch = outer.epoch;
}

const Expr *tla_formula_in(Lowering *l, Closure closure, Mode mode) {
  Outer outer = enter_mode(l, mode);
  const Expr *formula = tla_formula(l, closure);
  leave_mode(l, outer);
  return formula;
}

// The same moment, as it can be read under an ENABLED.
static const Moment *copied(Lowering *l, const Moment *moment) {
  if (!moment || moment->kind != MOMENT_PENDING) return moment;
  Moment copy = {.kind = MOMENT_COPIED,
                 .copies = NEW_ARRAY(l->arena, const Expr *, l->model->variables.count)};
  return arena_copy(l->arena, &copy, 1, sizeof copy);
}

static const Expr *with_copies(Lowering *l, const Moment *copy, const Moment *moment,
                               const Expr *body) {
  for (uint32_t i = 0; copy != moment && i < l->model->variables.count; i++) {
    const Expr *local = copy->copies[i];
    if (!local) continue;
    const Expr *value = read_place(l, moment, place_of_variable(l, i), local->span);
    body = tla_make(l, OP_APPLY, body->span, body->type, value,
                    tla_lambda_of(l, local->index, 1, body));
  }
  return body;
}

// Whether each variable of the instance stands for a variable, and no two for the same.
static bool only_renames(Lowering *l, const Instance *instance) {
  if (!instance) return true;
  bool *is_taken = NEW_ARRAY(l->arena, bool, l->model->variables.count);
  for (uint32_t i = 0; i < instance->symbol->substitutions.count; i++) {
    TlaSubstitution substitution = instance->symbol->substitutions.items[i];
    if (substitution.declared->kind != SYMBOL_VARIABLE) continue;
    const Place *place = find_place(l, &(Closure){substitution.value, instance->home}, NULL);
    if (!place || is_taken[place->index]) return false;
    is_taken[place->index] = true;
  }
  return true;
}

static const Moment *pending_moment(Lowering *l, uint32_t first, const Instance *instance) {
  Moment moment = {.kind = MOMENT_PENDING, .first = first, .instance = instance};
  return pool_intern(l->model->types.pool, &moment, sizeof moment);
}

const Expr *tla_enabled(Lowering *l, Closure whole, Closure action, Closure subscript) {
  Span span = closure_span(whole);
  const Instance *instance = whole.env->instance;
  const Moment *next = only_renames(l, instance) ? l->pending : pending_moment(l, 0, instance);
  const Moment *now = copied(l, l->mode.now);
  Outer outer = enter_mode(l, (Mode){now, next, next});
  const Expr *run = subscript.node ? with_change(l, action, subscript, may_change_part, span)
                                   : tla_formula(l, action);
  leave_mode(l, outer);
  return with_copies(l, now, l->mode.now, tla_make(l, OP_ENABLED, span, l->boolean, run));
}

static const Expr *lower_enabled(Lowering *l, Closure closure) {
  Closure action = tla_unfolded(l, closure_item(closure, 0), NULL);
  if (action.node->kind != TLA_MUST_CHANGE)
    return tla_enabled(l, closure, closure_item(closure, 0), (Closure){0});
  return tla_enabled(l, closure, closure_item(action, 0), closure_item(action, 1));
}

// The state between the two actions has spare places.
static const Expr *run_in_turn(Lowering *l, Closure closure) {
  Mode mode = l->mode;
  const Moment *middle = pending_moment(l, add_spare_places(l, l->model->variables.count), NULL);
  const Expr *parts[2];
  l->mode = (Mode){mode.now, middle, middle};
  parts[0] = tla_formula(l, closure_item(closure, 0));
  l->mode = (Mode){middle, mode.next, mode.next};
  parts[1] = tla_formula(l, closure_item(closure, 1));
  l->mode = mode;
  return tla_junction(l, OP_AND, parts, 2, closure_span(closure));
}

static const Expr *lower_composition(Lowering *l, Closure closure) {
  Span span = closure_span(closure);
  if (!l->mode.next || !only_renames(l, closure.env->instance)) {
    tla_refuse(l, "UNSUPPORTED", span, "write the two steps as one action",
               "`\\cdot` works only between actions on the spec's own variables");
  }
  if (l->mode.target) return run_in_turn(l, closure);
  const Moment *now = copied(l, l->mode.now);
  const Moment *next = copied(l, l->mode.next);
  Outer outer = enter_mode(l, (Mode){now, next, next});
  const Expr *exists = tla_make(l, OP_ENABLED, span, l->boolean, run_in_turn(l, closure));
  leave_mode(l, outer);
  return with_copies(l, now, l->mode.now, with_copies(l, next, l->mode.next, exists));
}

const Expr *tla_lower_step(Lowering *l, Closure closure) {
  Span span = closure_span(closure);
  Closure operand = closure_item(closure, 0);
  switch (closure.node->kind) {
  case TLA_PRIME: {
    const Expr *value = primed(l, operand);
    return value->count == 0 ? tla_copy(l, value, span) : value;
  }
  case TLA_UNCHANGED: return tla_unchanged(l, operand, span);
  case TLA_ENABLED: return lower_enabled(l, closure);
  case TLA_COMPOSE: return lower_composition(l, closure);
  case TLA_OR_KEEP: return or_unchanged(l, closure);
  default: return with_change(l, operand, closure_item(closure, 1), change_part, span);
  }
}
