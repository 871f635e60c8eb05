// Judges whether bounds, a view or a symmetry have hidden anything from a search.
#include "search/reservations.h"

#include "symmetry/symmetry.h"

bool bounds_left_nothing_out(Levels *levels) {
  uint32_t left_out = model_holder(levels->model, HOLDS_LEFT_OUT);
  if (levels->excluded_count == 0) return true;
  if (left_out == NO_HOLDER || levels->options->temporal) return false;
  for (StateId id = 0; id < levels->store.count; id++) {
    if (!is_excluded(levels, id)) continue;
    context_tick(levels->cx);
    levels_decode(levels, id);
    levels->variables[left_out] = VALUE_FALSE;
    StateId twin = levels_find(levels, levels->variables);
    if (twin == NO_STATE || is_excluded(levels, twin)) return false;
  }
  return true;
}

// What an expression may do, as bits.
enum { READS_LEVEL = 1, READS_OUTSIDE = 2, READS = READS_LEVEL | READS_OUTSIDE, RAISES = 4 };

typedef struct {
  const Model *model;
  Arena arena;
  Table traits;  // by function, and by local that an action's LET binds
  Table actions; // the functions that have been followed
} Influence;

static const uint8_t *remember(Influence *f, const void *key, uint8_t traits) {
  uint8_t *kept = arena_copy(&f->arena, &traits, 1, sizeof traits);
  table_put(&f->arena, &f->traits, key, NULL, kept);
  return kept;
}

static uint8_t traits_of(Influence *f, const Function *within, const Expr *expr) {
  uint8_t traits = expr->op == OP_RAISE ? RAISES : 0;
  if ((expr->op == OP_VARIABLE || expr->op == OP_PENDING) &&
      expr->index < f->model->variables.count) {
    const Variable *variable = &f->model->variables.items[expr->index];
    if (variable->is_outside_view)
      traits |= variable->holds == HOLDS_LEVEL ? READS_LEVEL : READS_OUTSIDE;
  }
  const uint8_t *known = NULL;
  if (expr->op == OP_LOCAL) known = table_get(&f->traits, &within->locals.items[expr->index], NULL);
  if (expr->op == OP_CALL) {
    known = table_get(&f->traits, expr->function, NULL);
    if (!known)
      known = remember(f, expr->function, traits_of(f, expr->function, expr->function->body));
  }
  if (known) traits |= *known;
  for (uint32_t i = 0; i < expr->count; i++) traits |= traits_of(f, within, expr->operands[i]);
  return traits;
}

// What is outside the view may flow into what is outside it, and into a bound: if that leaves
// anything out, there is no proof anyway. An assertion about it is something that is checked.
static bool action_is_influenced(Influence *f, const Function *within, const Expr *expr) {
  if (!(expr->flags & EXPR_ASSIGNS)) return traits_of(f, within, expr) & READS;
  if (expr->op == OP_ASSIGN && expr->index < f->model->variables.count) {
    const Variable *variable = &f->model->variables.items[expr->index];
    uint8_t traits = traits_of(f, within, expr->operands[0]);
    bool is_free = variable->is_outside_view || variable->holds == HOLDS_LEFT_OUT;
    return traits & READS && (!is_free || traits & RAISES);
  }
  bool is_let = expr->op == OP_LET;
  if (is_let)
    remember(f, &within->locals.items[expr->index], traits_of(f, within, expr->operands[0]));
  for (uint32_t i = is_let; i < expr->count; i++) {
    if (action_is_influenced(f, within, expr->operands[i])) return true;
  }
  if (expr->op != OP_CALL || table_get(&f->actions, expr->function, NULL)) return false;
  table_put(&f->arena, &f->actions, expr->function, NULL, f);
  return action_is_influenced(f, expr->function, expr->function->body);
}

static uint8_t traits_of_function(Influence *f, const Function *function) {
  return function ? traits_of(f, function, function->body) : 0;
}

static uint8_t traits_of_entries(Influence *f, Entries entries) {
  uint8_t traits = 0;
  for (uint32_t i = 0; i < entries.count; i++)
    traits |= traits_of_function(f, entries.items[i].function);
  return traits;
}

// The level of a state is by definition the one at which a breadth-first search finds it.
bool view_may_mislead(const Model *model) {
  Influence f = {.model = model, .arena = {.cx = model->arena->cx}};
  uint8_t of_states =
      traits_of_entries(&f, model->invariants) | traits_of_entries(&f, model->observations);
  uint8_t of_steps = traits_of_entries(&f, model->temporal) | traits_of_entries(&f, model->goals);
  for (uint32_t i = 0; i < model->safety.count; i++) {
    const Safety *safety = &model->safety.items[i];
    of_states |= traits_of_function(&f, safety->initially) | traits_of_function(&f, safety->always);
    of_steps |= traits_of_function(&f, safety->each_step);
  }
  bool may = of_states & READS_OUTSIDE || of_steps & READS ||
             action_is_influenced(&f, model->step.function, model->step.function->body);
  arena_free(&f.arena);
  return may;
}

Stops search_reservations(const Levels *levels) {
  Stops stops = levels->store.has_merged && levels->view_may_mislead ? STOP_BIT(STOP_VIEW) : 0;
  if (levels->symmetry && symmetry_breaker(levels->symmetry, levels->plain->rt))
    stops |= STOP_BIT(STOP_SYMMETRY);
  return stops;
}
