// The hidden variables by which a model has TLCGet("level"), a VIEW and ACTION_CONSTRAINTs. They
// are assigned at the end of `init` and of each step, so every engine keeps them like any other.
#include "front/tla/lowering.h"

static bool ask_for_level(Lowering *l, const TlaEntry *entries, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    if (entries[i].formula && tla_traits(l, tla_in_root(l, entries[i].formula)) & TRAIT_LEVEL)
      return true;
  }
  return false;
}

static bool needs_level(Lowering *l) {
  const TlaConfig *c = l->config;
  const TlaEntry single[] = {c->specification, c->next, c->view, c->alias, c->goal};
  const TlaEntries lists[] = {c->invariants,         c->properties,   c->constraints,
                              c->action_constraints, c->observations, c->state_constraints};
  for (size_t i = 0; i < COUNT_OF(lists); i++) {
    if (ask_for_level(l, lists[i].items, lists[i].count)) return true;
  }
  return ask_for_level(l, single, COUNT_OF(single));
}

static uint32_t add_hidden(Lowering *l, const char *name, Holding holds, Span span) {
  Variable variable = {.name = name,
                       .type = l->any,
                       .span = span,
                       .short_name = name,
                       .is_outside_view = holds == HOLDS_LEVEL,
                       .is_hidden = true,
                       .holds = holds};
  return tla_add_variable(l, variable, NULL);
}

static void add_view(Lowering *l) {
  const TlaConfig *config = l->config;
  Table listed = {0};
  bool is_list = tla_lists_variables(l, tla_in_root(l, config->view.formula), &listed);
  for (uint32_t i = 0; i < config->variables.count; i++)
    l->model->variables.items[i].is_outside_view =
        !table_get(&listed, config->variables.items[i], NULL);
  if (!is_list) add_hidden(l, "#view", HOLDS_VIEW, config->view.span);
}

void tla_add_hidden_variables(Lowering *l) {
  const TlaConfig *config = l->config;
  if (needs_level(l)) l->level_variable = add_hidden(l, "#level", HOLDS_LEVEL, NO_SPAN);
  if (config->view.formula) add_view(l);
  // Under a view, a state that is left out must not stand for one that is not.
  if (config->action_constraints.count > 0 ||
      (config->view.formula && config->constraints.count > 0))
    add_hidden(l, "#left out", HOLDS_LEFT_OUT, NO_SPAN);
}

static void add_formulas(Lowering *l, TlaEntries entries, Mode mode, Exprs *into) {
  for (uint32_t i = 0; i < entries.count; i++) {
    const Expr *formula = tla_formula_in(l, tla_in_root(l, entries.items[i].formula), mode);
    ARENA_PUSH(l->arena, *into, formula);
  }
}

// In the state that is being made.
static const Expr *hidden_value(Lowering *l, uint32_t variable, const Moment *made, Span span) {
  const TlaConfig *config = l->config;
  Holding holds = l->model->variables.items[variable].holds;
  l->mode = (Mode){holds == HOLDS_LEVEL ? l->state : made, NULL, NULL};
  if (holds == HOLDS_VIEW) return tla_value(l, tla_in_root(l, config->view.formula));
  if (holds == HOLDS_LEVEL) {
    const Expr *one = tla_number(l, 1, span);
    if (made == l->initial) return one;
    const Expr *level = tla_cast(l, tla_read_variable(l, variable, span), SORT_INT);
    return tla_make(l, OP_ADD, span, l->integer, level, one);
  }
  Exprs bounds = {0};
  add_formulas(l, config->constraints, l->mode, &bounds);
  if (made != l->initial)
    add_formulas(l, config->action_constraints, (Mode){l->state, made, NULL}, &bounds);
  return tla_make(l, OP_NOT, span, l->boolean,
                  tla_junction(l, OP_AND, bounds.items, bounds.count, span));
}

static void assign_hidden(Lowering *l, Entry *action, const Moment *made) {
  Span span = action->span;
  Function *function = tla_begin_entry(l);
  Exprs parts = {0};
  Expr call = {.op = OP_CALL, .span = span, .type = l->boolean, .function = action->function};
  ARENA_PUSH(l->arena, parts, tla_node(l, call, NULL, 0));
  for (uint32_t i = l->config->variables.count; i < l->model->variables.count; i++) {
    const Expr *value = hidden_value(l, i, made, span);
    l->mode.target = made;
    ARENA_PUSH(l->arena, parts, tla_assign_variable(l, i, value, span));
  }
  function->body = tla_junction(l, OP_AND, parts.items, parts.count, span);
  action->function = function;
}

bool tla_assign_hidden_variables(Lowering *l) {
  Model *model = l->model;
  if (model->variables.count == l->config->variables.count || !model->init.function) return false;
  assign_hidden(l, &model->init, l->initial);
  assign_hidden(l, &model->step, l->pending);
  uint32_t left_out = model_holder(model, HOLDS_LEFT_OUT);
  if (left_out == NO_HOLDER) return false;
  const TlaConfig *config = l->config;
  const TlaEntry *first =
      config->constraints.count > 0 ? config->constraints.items : config->action_constraints.items;
  Function *function = tla_begin_entry(l);
  function->body = tla_make(l, OP_NOT, first->span, l->boolean,
                            tla_cast(l, tla_read_variable(l, left_out, first->span), SORT_BOOL));
  ARENA_PUSH(l->arena, model->state_bounds, (Entry){first->name, function, first->span, true});
  return true;
}
