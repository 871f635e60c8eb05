// The meaning of atoms, by the plain evaluator.
#include "temporal/formula.h"

#include "trace/safety.h"
#include "value/set.h"

#include <string.h>

typedef struct {
  Plain *plain;
  const Atom *atom;
  const Value *state;
  bool changes;
} Attempt;

static bool on_successor(void *data, const Value *successor) {
  Attempt *attempt = data;
  Plain *plain = attempt->plain;
  const Function *subscript = attempt->atom->subscript;
  if (!subscript) {
    attempt->changes |=
        memcmp(successor, attempt->state, plain->rt->model->variables.count * sizeof(Value)) != 0;
    return false;
  }
  Value before = plain_value(plain, subscript, attempt->state);
  attempt->changes |=
      !values_equal(plain->values, before, plain_value(plain, subscript, successor));
  return false;
}

void atom_require_action(const Values *values, const Atom *atom) {
  if (atom->action.function->body->flags & EXPR_TEMPORAL)
    problem_raise(values, FAULT_UNSUPPORTED, atom->action.span, PROBLEM_FAIRNESS_OF_FORMULA);
}

bool atom_holds(Plain *plain, const Atom *atom, const Value *state, const Value *next) {
  if (atom->is_spelt_out && is_step_atom(atom))
    return next &&
           (step_value(plain, atom->entry.function, state, next) == VALUE_TRUE) != atom->inverted;
  if (atom->kind == ATOM_ENABLED && !atom->is_spelt_out) {
    atom_require_action(plain->values, atom);
    Attempt attempt = {plain, atom, state, false};
    // The action need not assign what its subscript does not read.
    ActionHooks hooks = {
        .data = &attempt, .successor = on_successor, .allows_unassigned = atom->subscript != NULL};
    plain_successors(plain, &atom->action, state, &hooks);
    return attempt.changes;
  }
  if (is_step_atom(atom) && !next) return false;
  plain->next_state = next;
  bool holds = plain_value(plain, atom->entry.function, state) == VALUE_TRUE;
  plain->next_state = NULL;
  return holds != atom->inverted;
}

typedef struct {
  Plain *plain;
  const Atom *atom;
  const Value *state, *next;
} Question;

static Value answer(void *data) {
  const Question *q = data;
  return bool_value(atom_holds(q->plain, q->atom, q->state, q->next));
}

bool atom_holds_in_every_order(Plain *plain, const Atom *atom, const Value *state,
                               const Value *next) {
  if (!plain_seeks_order(plain, atom->entry.function->body))
    return atom_holds(plain, atom, state, next);
  return plain_in_every_order(plain, answer, &(Question){plain, atom, state, next}) == VALUE_TRUE;
}
