// Lowers sets, and tests of membership. A test goes by the form of the set, so that `Nat \ {0}` is
// never listed, and `f \in [S -> T]` reads one part of `f` at a time.
#include "front/tla/lowering.h"

#include <string.h>

// The name of the built-in operator that a closure applies, or "".
static const char *primitive_name(Lowering *l, Closure closure, Call *call) {
  if (closure.node->kind != TLA_USE) return "";
  *call = tla_resolve_call(l, closure, NULL, 0);
  return call->symbol->kind == SYMBOL_DEFINITION && !call->meaning.node ? call->symbol->name : "";
}

static Closure bound_set(Closure binder) {
  return (Closure){binder.node->bounds.items[0].set, binder.env};
}

static SetForm widest_form(Lowering *l, Closure closure, uint32_t first, uint32_t stride) {
  SetForm form = FORM_LISTED;
  for (uint32_t i = first; i < closure.node->items.count; i += stride) {
    SetForm part = tla_set_form(l, closure_item(closure, i));
    form = MAX(form, part);
  }
  return form;
}

// An operator that lists its operands cannot be given a lazy one.
static SetForm once_listed(SetForm form) { return form == FORM_LISTED ? FORM_LISTED : FORM_VAST; }

static SetForm at_least_lazy(SetForm form) { return MAX(form, FORM_LAZY); }

static SetForm form_of_unfolded(Lowering *l, Closure set) {
  Call call;
  const char *primitive = primitive_name(l, set, &call);
  if (strcmp(primitive, "Nat") == 0 || strcmp(primitive, "Int") == 0) return FORM_LAZY;
  if (strcmp(primitive, "Any") == 0) return FORM_VAST;
  if (strcmp(primitive, "Seq") == 0) return at_least_lazy(tla_set_form(l, call.args[0]));
  switch (set.node->kind) {
  case TLA_STRINGS: return FORM_VAST;
  case TLA_SUBSET:
  case TLA_PRODUCT:
  case TLA_FUNCTION_SET: return at_least_lazy(widest_form(l, set, 0, 1));
  case TLA_RECORD_SET: return at_least_lazy(widest_form(l, set, 1, 2));
  case TLA_CUP:
  case TLA_CAP:
  case TLA_SET_MINUS: return once_listed(widest_form(l, set, 0, 1));
  case TLA_FILTER: return once_listed(tla_set_form(l, bound_set(set)));
  case TLA_IF: return widest_form(l, set, 1, 1);
  case TLA_CASE: return widest_form(l, set, 0, 1);
  case TLA_UNION: {
    Closure sets = tla_unfolded(l, closure_item(set, 0), NULL);
    bool is_spelt_out = sets.node->kind == TLA_SET || sets.node->kind == TLA_IMAGE;
    return is_spelt_out ? once_listed(widest_form(l, sets, 0, 1)) : FORM_LISTED;
  }
  default: return FORM_LISTED;
  }
}

SetForm tla_set_form(Lowering *l, Closure set) {
  static const SetForm FORMS[] = {FORM_LISTED, FORM_LAZY, FORM_VAST};
  tla_descend(l, closure_span(set));
  set = tla_unfolded(l, set, NULL);
  const SetForm *form = table_get(&l->forms, set.node, set.env);
  if (!form) {
    form = &FORMS[form_of_unfolded(l, set)];
    table_put(l->arena, &l->forms, set.node, set.env, (void *)form);
  }
  l->depth--;
  return *form;
}

// A test that is being put together.
typedef struct {
  const Expr *member; // cheap to evaluate
  Closure set;        // unfolded
  Span span;
  Sharing *sharing;
  Exprs tests; // that must all hold
} Membership;

static void require(Lowering *l, Membership *m, const Expr *test) {
  ARENA_PUSH(l->arena, m->tests, test);
}

static const Expr *part_of(Lowering *l, const Membership *m, const Expr *key) {
  return tla_make(l, OP_AT, m->span, l->any, m->member, key);
}

static const Expr *domain_of(Lowering *l, const Membership *m) {
  return tla_make(l, OP_DOMAIN, m->span, tla_set_type(l, l->any), m->member);
}

static void require_domain(Lowering *l, Membership *m, const Expr *domain) {
  require(l, m, tla_is(l, m->member, SORT_FUNCTION));
  require(l, m, tla_equal(l, OP_EQ, domain_of(l, m), domain, m->span));
}

static void require_range(Lowering *l, Membership *m, const Expr *domain, Closure range) {
  const Expr *key = tla_local(l, NULL, l->any, m->span);
  const Expr *test = tla_membership(l, part_of(l, m, key), range, m->span);
  require(l, m, tla_loop(l, OP_FORALL, domain, key, test, m->span));
}

// For a set of records or a product.
static void require_parts(Lowering *l, Membership *m) {
  bool is_record = m->set.node->kind == TLA_RECORD_SET;
  uint32_t count = m->set.node->items.count >> is_record;
  const Expr **keys = NEW_ARRAY(l->arena, const Expr *, count);
  for (uint32_t i = 0; i < count; i++)
    keys[i] = is_record ? tla_value(l, closure_item(m->set, 2 * i)) : tla_number(l, i + 1, m->span);
  Expr domain = {.op = OP_SET_OF, .span = m->span, .type = tla_set_type(l, l->any)};
  require_domain(l, m, tla_node(l, domain, keys, count));
  for (uint32_t i = 0; i < count; i++) {
    Closure set = closure_item(m->set, is_record ? 2 * i + 1 : i);
    require(l, m, tla_membership(l, part_of(l, m, keys[i]), set, m->span));
  }
}

static const Expr *test_against(Lowering *l, Closure set, const void *data) {
  const Membership *m = data;
  return tla_membership(l, m->member, set, m->span);
}

static const Expr *test_against_any(Lowering *l, const Membership *m, Closure sets) {
  if (sets.node->kind == TLA_IMAGE) return tla_loops(l, OP_EXISTS, sets, test_against, m);
  uint32_t count = sets.node->items.count;
  const Expr **tests = NEW_ARRAY(l->arena, const Expr *, count);
  for (uint32_t i = 0; i < count; i++) tests[i] = test_against(l, closure_item(sets, i), m);
  return tla_junction(l, OP_OR, tests, count, m->span);
}

static const Expr *test_against_case(Lowering *l, const Membership *m) {
  uint32_t count = m->set.node->items.count;
  const Expr *rest = count % 2 ? test_against(l, closure_item(m->set, count - 1), m)
                               : tla_raise(l, PROBLEM_NO_CASE, closure_span(m->set), NULL);
  for (uint32_t i = count / 2; i-- > 0;) {
    const Expr *test = tla_value_of_sort(l, closure_item(m->set, 2 * i), SORT_BOOL);
    rest = tla_if(l, test, test_against(l, closure_item(m->set, 2 * i + 1), m), rest, m->span);
  }
  return rest;
}

static const Expr *test_against_value(Lowering *l, const Expr *member, Closure set, Span span) {
  return tla_make(l, OP_IN, span, l->boolean, member, tla_value_of_sort(l, set, SORT_SET));
}

static void require_by_form(Lowering *l, Membership *m) {
  Closure set = m->set;
  Call call;
  if (strcmp(primitive_name(l, set, &call), "Seq") == 0) {
    require(l, m, tla_is(l, m->member, SORT_LIST));
    require_range(l, m, domain_of(l, m), call.args[0]);
    return;
  }
  if (strcmp(primitive_name(l, set, &call), "Any") == 0) return;
  switch (set.node->kind) {
  case TLA_STRINGS: require(l, m, tla_is(l, m->member, SORT_STRING)); break;
  case TLA_SUBSET:
    require(l, m, tla_is(l, m->member, SORT_SET));
    require(l, m, tla_inclusion(l, m->member, closure_item(set, 0), m->span));
    break;
  case TLA_FUNCTION_SET: {
    const Expr *domain =
        tla_share(l, m->sharing, NULL, tla_value_of_sort(l, closure_item(set, 0), SORT_SET));
    require_domain(l, m, domain);
    require_range(l, m, domain, closure_item(set, 1));
    break;
  }
  case TLA_PRODUCT:
  case TLA_RECORD_SET: require_parts(l, m); break;
  case TLA_CAP:
  case TLA_SET_MINUS: {
    require(l, m, test_against(l, closure_item(set, 0), m));
    const Expr *second = test_against(l, closure_item(set, 1), m);
    require(l, m,
            set.node->kind == TLA_CAP ? second : tla_make(l, OP_NOT, m->span, l->boolean, second));
    break;
  }
  case TLA_FILTER: {
    require(l, m, test_against(l, bound_set(set), m));
    set.env = tla_bind_member(l, set.env, &set.node->bounds.items[0], m->member, m->sharing);
    require(l, m, tla_value_of_sort(l, closure_item(set, 0), SORT_BOOL));
    break;
  }
  case TLA_CUP: require(l, m, test_against_any(l, m, set)); break;
  case TLA_UNION:
    require(l, m, test_against_any(l, m, tla_unfolded(l, closure_item(set, 0), m->sharing)));
    break;
  case TLA_IF:
  case TLA_CASE: require(l, m, test_against_case(l, m)); break;
  default: require(l, m, test_against_value(l, m->member, set, m->span));
  }
}

static const Expr *test_by_form(Lowering *l, const Expr *member, Closure set, Span span) {
  Sharing sharing = tla_sharing(l);
  member = tla_share(l, &sharing, NULL, member);
  Membership m = {member, tla_unfolded(l, set, &sharing), span, &sharing, {0}};
  require_by_form(l, &m);
  return tla_with_lets(l, &sharing, tla_junction(l, OP_AND, m.tests.items, m.tests.count, span));
}

static const Expr *test_in_function(Lowering *l, const Call *call, const Expr *const *locals) {
  return test_by_form(l, locals[0], call->meaning, call->meaning.node->span);
}

// A set that is built from the state only to be asked about one member need not be built.
static bool is_worth_taking_apart(Lowering *l, Closure set) {
  TlaKind kind = set.node->kind;
  bool is_combined =
      kind == TLA_CUP || kind == TLA_CAP || kind == TLA_SET_MINUS || kind == TLA_FILTER;
  return tla_set_form(l, set) != FORM_LISTED || (is_combined && tla_traits(l, set) & TRAIT_READS);
}

static const Expr *test_membership(Lowering *l, const Expr *member, Closure set, Span span) {
  if (!is_worth_taking_apart(l, set)) return test_against_value(l, member, set, span);
  // As a function of its own, the test of a named set is remembered for each member.
  if (set.node->kind == TLA_USE && !(member->flags & EXPR_READS)) {
    Call call = tla_resolve_call(l, set, NULL, 0);
    call.span = span;
    if (call.count == 0 && tla_can_be_function(l, &call) && !call.meaning.env->blame.start)
      return tla_call_function(l, &call, test_in_function, &member, 1);
  }
  return test_by_form(l, member, set, span);
}

const Expr *tla_membership(Lowering *l, const Expr *member, Closure set, Span span) {
  Purity outer = tla_stop_assigning(l);
  tla_descend(l, span);
  const Expr *test = test_membership(l, member, set, span);
  l->depth--;
  tla_resume_assigning(l, outer);
  return test;
}

// The engine compares two lazy sets without going through either.
static bool is_lazy_set(const Expr *set) {
  while (set->op == OP_CALL) set = set->function->body;
  Op op = set->op;
  return op == OP_NATS || op == OP_INTS || op == OP_TO || op == OP_ALL_LISTS || op == OP_POWERSET ||
         op == OP_TUPLES || op == OP_SET_OF_MAPS || op == OP_RECORDS;
}

const Expr *tla_inclusion(Lowering *l, const Expr *subset, Closure set, Span span) {
  subset = tla_cast(l, subset, SORT_SET);
  SetForm form = tla_set_form(l, set);
  bool bounds_state = subset->flags & EXPR_READS && !(tla_traits(l, set) & TRAITS_OF_STATE);
  if (form == FORM_LISTED ? !bounds_state : form == FORM_LAZY && is_lazy_set(subset))
    return tla_make(l, OP_SUBSETEQ, span, l->boolean, subset, tla_value_of_sort(l, set, SORT_SET));
  Sharing sharing = tla_sharing(l);
  if (form == FORM_LISTED)
    set = tla_closure_of(l, tla_share(l, &sharing, NULL, tla_value_of_sort(l, set, SORT_SET)));
  const Expr *member = tla_local(l, NULL, tla_member_type(l, subset), span);
  const Expr *test = tla_membership(l, member, set, span);
  return tla_with_lets(l, &sharing, tla_loop(l, OP_FORALL, subset, member, test, span));
}

// The members of one operand that the other has, or for a difference lacks.
static const Expr *filter_operand(Lowering *l, Closure set, uint32_t listed) {
  Span span = closure_span(set);
  const Expr *source = tla_value_of_sort(l, closure_item(set, listed), SORT_SET);
  const Expr *member = tla_local(l, NULL, tla_member_type(l, source), span);
  const Expr *test = tla_membership(l, member, closure_item(set, !listed), span);
  if (set.node->kind == TLA_SET_MINUS) test = tla_make(l, OP_NOT, span, l->boolean, test);
  return tla_loop(l, OP_FILTER, source, member, test, span);
}

const Expr *tla_lower_set(Lowering *l, Closure set) {
  static const Op OPS[] = {[TLA_BOOLEANS] = OP_BOOLS,
                           [TLA_CUP] = OP_UNION,
                           [TLA_CAP] = OP_INTERSECT,
                           [TLA_SET_MINUS] = OP_EXCLUDE,
                           [TLA_SUBSET] = OP_POWERSET,
                           [TLA_UNION] = OP_FLATTEN,
                           [TLA_SET] = OP_SET_OF,
                           [TLA_PRODUCT] = OP_TUPLES,
                           [TLA_FUNCTION_SET] = OP_SET_OF_MAPS};
  TlaKind kind = set.node->kind;
  Span span = closure_span(set);
  if (kind == TLA_STRINGS) return tla_raise(l, PROBLEM_ALL_STRINGS, span, NULL);
  if (kind == TLA_CAP || kind == TLA_SET_MINUS) {
    SetForm first = tla_set_form(l, closure_item(set, 0));
    SetForm second = tla_set_form(l, closure_item(set, 1));
    if (kind == TLA_CAP && first == FORM_VAST && second == FORM_LISTED)
      return filter_operand(l, set, 1);
    if (first == FORM_LISTED && second == FORM_VAST) return filter_operand(l, set, 0);
  }
  uint32_t count = set.node->items.count;
  const Expr **operands = NEW_ARRAY(l->arena, const Expr *, count);
  const Type *member = kind == TLA_BOOLEANS ? l->boolean : l->any;
  bool keeps_members = kind == TLA_CUP || kind == TLA_CAP || kind == TLA_SET_MINUS;
  for (uint32_t i = 0; i < count; i++) {
    operands[i] = tla_value(l, closure_item(set, i));
    if (kind != TLA_SET) operands[i] = tla_cast(l, operands[i], SORT_SET);
    if (kind != TLA_SET && !keeps_members) continue;
    const Type *type = kind == TLA_SET ? operands[i]->type : tla_member_type(l, operands[i]);
    member = i == 0 ? type : tla_join_types(l, member, type);
  }
  return tla_node(l, (Expr){.op = OPS[kind], .span = span, .type = tla_set_type(l, member)},
                  operands, count);
}
