// Takes a SPECIFICATION and a PROPERTY apart into what a search checks, as TLC does.
#include "front/tla/lowering.h"

// What a conjunct speaks of.
typedef enum { PART_START, PART_STATES, PART_STEPS, PART_REST } Part;

static bool is_temporal(Lowering *l, Closure closure) {
  return tla_traits(l, closure) & TRAIT_TEMPORAL;
}

// Also moves the closure on to the part's own formula. A conjunction counts as PART_REST.
static Part classify(Lowering *l, Closure *closure) {
  if (!is_temporal(l, *closure)) return PART_START;
  Closure formula = tla_unfolded(l, *closure, NULL);
  if (formula.node->kind != TLA_ALWAYS) return PART_REST;
  Closure inner = closure_item(formula, 0);
  Closure bracket = tla_unfolded(l, inner, NULL);
  if (bracket.node->kind == TLA_OR_KEEP) {
    *closure = bracket;
    return PART_STEPS;
  }
  if (tla_traits(l, inner) & (TRAIT_TEMPORAL | TRAIT_PRIMES)) return PART_REST;
  *closure = inner;
  return PART_STATES;
}

bool tla_lists_variables(Lowering *l, Closure closure, Table *listed) {
  closure = tla_unfolded(l, closure, NULL);
  const TlaNode *node = closure.node;
  bool is_variable = node->kind == TLA_USE && node->symbol->kind == SYMBOL_VARIABLE;
  if (is_variable) table_put(l->arena, listed, node->symbol, NULL, l);
  if (node->kind != TLA_TUPLE) return is_variable;
  bool has_only_those = true;
  tla_descend(l, closure_span(closure));
  for (uint32_t i = 0; i < node->items.count; i++)
    has_only_those &= tla_lists_variables(l, closure_item(closure, i), listed);
  l->depth--;
  return has_only_those;
}

static void warn_of_missing_variables(Lowering *l, Closure subscript) {
  Table marked = {0};
  bool is_clear = tla_lists_variables(l, subscript, &marked);
  for (uint32_t i = 0; i < l->config->variables.count && is_clear; i++) {
    const TlaSymbol *variable = l->config->variables.items[i];
    if (table_get(&marked, variable, NULL)) continue;
    report_warning(l->sources, "SUBSCRIPT", closure_span(subscript),
                   "this subscript leaves out `%s`; as in TLC, it still changes only by the action",
                   variable->name)
        ->hint = "list every variable in it";
  }
}

void tla_split_specification(Lowering *l, Closure formula, Specification *into) {
  Closure part = formula;
  Span span = closure_span(formula);
  switch (classify(l, &part)) {
  case PART_START: ARENA_PUSH(l->arena, into->init, part); return;
  case PART_STATES:
    tla_refuse(l, "CONFIG", span,
               "make it part of the initial predicate and of the action, or an INVARIANT",
               "a specification cannot have `[]` of a state predicate as a conjunct");
  case PART_STEPS:
    if (into->next.node) {
      tla_refuse(l, "CONFIG", span, "join them into one action, or make one of them a PROPERTY",
                 "the specification has a second conjunct of the form `[][Next]_vars`");
    }
    into->next = closure_item(part, 0);
    warn_of_missing_variables(l, closure_item(part, 1));
    return;
  case PART_REST: break;
  }
  Closure unfolded = tla_unfolded(l, formula, NULL);
  if (unfolded.node->kind != TLA_AND) {
    ARENA_PUSH(l->arena, into->fairness, formula);
    return;
  }
  tla_descend(l, span);
  for (uint32_t i = 0; i < unfolded.node->items.count; i++)
    tla_split_specification(l, closure_item(unfolded, i), into);
  l->depth--;
}

// The conjuncts of one part, or NULL if there are none.
static const Expr *lower_part(Lowering *l, Closure formula, const void *data) {
  Part wanted = *(const Part *)data;
  Closure part = formula;
  Part found = classify(l, &part);
  Closure unfolded = tla_unfolded(l, formula, NULL);
  bool is_conjunction = found == PART_REST && unfolded.node->kind == TLA_AND;
  bool is_universal = found == PART_REST && unfolded.node->kind == TLA_FORALL;
  for (uint32_t i = 0; is_universal && i < unfolded.node->bounds.count; i++) {
    const TlaNode *set = unfolded.node->bounds.items[i].set;
    is_universal = set && !(tla_traits(l, (Closure){set, unfolded.env}) & TRAITS_OF_STATE);
  }
  if (!is_conjunction && !is_universal) {
    if (found != wanted) return NULL;
    return tla_formula_in(l, part, (Mode){l->state, found == PART_STEPS ? l->pending : NULL, NULL});
  }
  tla_descend(l, closure_span(formula));
  Exprs parts = {0};
  for (uint32_t i = 0; i < unfolded.node->items.count; i++) {
    const Expr *lowered = is_universal ? tla_loops(l, OP_FORALL, unfolded, lower_part, data)
                                       : lower_part(l, closure_item(unfolded, i), data);
    if (lowered) ARENA_PUSH(l->arena, parts, lowered);
  }
  l->depth--;
  return parts.count > 0 ? tla_junction(l, OP_AND, parts.items, parts.count, closure_span(formula))
                         : NULL;
}

static const Function *function_of_part(Lowering *l, Closure formula, Part part,
                                        const Function *fairness) {
  Function *function = tla_begin_entry(l);
  const Expr *body = lower_part(l, formula, &part);
  Span span = closure_span(formula);
  function->body = body ? body : tla_truth(l, true, span);
  if (!body) return NULL;
  if (fairness) {
    Expr call = {
        .op = OP_CALL, .span = fairness->body->span, .type = l->boolean, .function = fairness};
    function->body = tla_make(l, OP_IMPLIES, span, l->boolean, tla_node(l, call, NULL, 0), body);
  }
  return function;
}

void tla_split_property(Lowering *l, const TlaEntry *property, const Function *fairness) {
  Closure formula = tla_in_root(l, property->formula);
  Safety safety = {.name = property->name, .span = property->span};
  safety.initially = function_of_part(l, formula, PART_START, NULL);
  safety.always = function_of_part(l, formula, PART_STATES, NULL);
  safety.each_step = function_of_part(l, formula, PART_STEPS, NULL);
  if (safety.initially || safety.always || safety.each_step)
    ARENA_PUSH(l->arena, l->model->safety, safety);
  const Function *rest = function_of_part(l, formula, PART_REST, fairness);
  if (rest)
    ARENA_PUSH(l->arena, l->model->temporal, (Entry){property->name, rest, property->span, true});
}
