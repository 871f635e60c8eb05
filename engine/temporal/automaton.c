// Builds the automaton of a formula on demand, from the formulas still owed.
#include "temporal/automaton.h"

#include "value/set.h"

enum { MOST_STATES = 4096 };

// What holds at one step. A *way* to satisfy formulas there is the set of those left for the next.
typedef struct {
  Automaton *automaton;
  Value state_label, edge_label;
} Letter;

_Noreturn static void too_large(const Automaton *automaton) {
  context_raise(automaton->values->cx, FAULT_TOO_LARGE, automaton->span,
                "this formula's automaton has more than %d states", MOST_STATES);
}

static uint32_t id_of(Automaton *automaton, Value formulas) {
  uint32_t known = word_table_get(&automaton->ids, formulas, 0);
  if (known) return known - 1;
  if (automaton->states.count == MOST_STATES) too_large(automaton);
  VEC_PUSH(automaton->values->cx, automaton->states, formulas);
  *word_table_entry(automaton->values->cx, &automaton->ids, formulas, 0) = automaton->states.count;
  return automaton->states.count - 1;
}

uint32_t automaton_state(Automaton *automaton, const uint32_t *formulas, uint32_t count) {
  uint32_t base = automaton->values->stack.count;
  for (uint32_t i = 0; i < count; i++) value_push(automaton->values, small_value(formulas[i]));
  return id_of(automaton, set_pop(automaton->values, base));
}

static Value singleton(Values *values, Value member) {
  return value_make(values, KIND_SET, NO_VALUE, &member, 1);
}

// Drops each way that asks for all that another does, and more. Smaller sets are ordered first.
static Value least_demanding(Values *values, Value ways) {
  const Object *all = object_of(values, ways);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < all->count; i++) {
    uint32_t kept = base;
    context_tick(values->cx);
    while (kept < values->stack.count &&
           !set_is_subset(values, values->stack.items[kept], all->items[i]))
      kept++;
    if (kept == values->stack.count) value_push(values, all->items[i]);
  }
  return value_pop(values, KIND_SET, NO_VALUE, base);
}

// Each way of `a` together with each way of `b`.
static Value join(const Automaton *automaton, Value a, Value b) {
  Values *values = automaton->values;
  const Object *x = object_of(values, a);
  const Object *y = object_of(values, b);
  if ((uint64_t)x->count * y->count > MOST_STATES) too_large(automaton);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < (uint32_t)(x->count * y->count); i++)
    value_push(values, set_union(values, x->items[i / y->count], y->items[i % y->count]));
  return least_demanding(values, set_pop(values, base));
}

static Value ways_to_satisfy(const Letter *letter, uint32_t id) {
  Values *values = letter->automaton->values;
  const Temporal *temporal = letter->automaton->temporal;
  const Formula *formula = &temporal->formulas.items[id];
  Value done = singleton(values, values->empty_set);
  context_tick(values->cx);
  if (formula->kind == FORMULA_ATOM) {
    Value label = is_step_atom(&temporal->atoms.items[formula->atom]) ? letter->edge_label
                                                                      : letter->state_label;
    return label_has(values, label, formula->atom) == formula->positive ? done : values->empty_set;
  }
  bool needs_all = formula->kind == FORMULA_AND || formula->kind == FORMULA_ALWAYS;
  Value ways = needs_all ? done : values->empty_set;
  if (formula->kind >= FORMULA_ALWAYS) ways = singleton(values, singleton(values, small_value(id)));
  for (uint32_t i = 0; i < formula->parts.count; i++) {
    Value more = ways_to_satisfy(letter, formula->parts.items[i]);
    ways = needs_all ? join(letter->automaton, ways, more)
                     : least_demanding(values, set_union(values, ways, more));
  }
  return ways;
}

static Value find_moves(const Letter *letter, uint32_t state) {
  Automaton *automaton = letter->automaton;
  Values *values = automaton->values;
  const Object *formulas = object_of(values, automaton->states.items[state]);
  Value ways = singleton(values, values->empty_set);
  for (uint32_t i = 0; i < formulas->count; i++)
    ways = join(automaton, ways, ways_to_satisfy(letter, (uint32_t)small_int(formulas->items[i])));
  const Object *targets = object_of(values, ways);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < targets->count; i++)
    value_push(values, small_value(id_of(automaton, targets->items[i])));
  return set_pop(values, base);
}

const Object *automaton_next(Automaton *automaton, uint32_t state, Value state_label,
                             Value edge_label) {
  Context *cx = automaton->values->cx;
  uint32_t *letter = word_table_entry(cx, &automaton->letters, state_label, edge_label);
  if (!*letter) *letter = automaton->letters.count;
  Value moves = word_table_get(&automaton->moves, state, *letter);
  if (!moves) {
    moves = find_moves(&(Letter){automaton, state_label, edge_label}, state);
    *word_table_entry(cx, &automaton->moves, state, *letter) = moves;
  }
  return object_of(automaton->values, moves);
}

Value automaton_promises(Automaton *automaton, uint32_t state) {
  Values *values = automaton->values;
  const Object *formulas = object_of(values, automaton->states.items[state]);
  uint32_t base = values->stack.count;
  for (uint32_t i = 0; i < formulas->count; i++) {
    if (automaton->temporal->formulas.items[small_int(formulas->items[i])].kind ==
        FORMULA_EVENTUALLY)
      value_push(values, formulas->items[i]);
  }
  return value_pop(values, KIND_SET, NO_VALUE, base);
}

void automaton_free(Automaton *automaton) {
  Context *cx = automaton->values->cx;
  VEC_FREE(cx, automaton->states);
  word_table_free(cx, &automaton->ids);
  word_table_free(cx, &automaton->letters);
  word_table_free(cx, &automaton->moves);
}
