// Temporal properties, negated and in negation normal form: a behaviour that satisfies one of these
// formulas is a counterexample.
//
// Quantifiers and definitions around temporal operators are expanded. What is left at the leaves
// becomes an *atom*: a closed function of one state or one step.
#pragma once

#include "trace/trace.h"

typedef enum {
  ATOM_STATE,
  ATOM_STEP,    // `A.mustChange(v)` or, negated, `A.orKeep(v)`
  ATOM_ENABLED, // a step of `action` could change `subscript`
  ATOM_TAKEN,   // this step is one; it follows its ATOM_ENABLED
} AtomKind;

typedef struct {
  AtomKind kind;
  Entry entry;   // named by its text; for the last two kinds, `action.mustChange(subscript)`
  bool inverted; // the function is the atom's opposite, so that every step atom is false when
                 // stuttering
  Entry action;
  const Function *subscript; // NULL if it names every variable, so that any change changes it
  // Of an operator that is STEP_SPELT_OUT: `entry` is one of its tests. The `action` of a step atom
  // takes the model's steps on which it holds. That of an ATOM_ENABLED may have no function,
  // or leave variables out.
  bool is_spelt_out;
} Atom;

typedef enum {
  FORMULA_ATOM,
  FORMULA_AND,
  FORMULA_OR,
  FORMULA_ALWAYS,
  FORMULA_EVENTUALLY
} FormulaKind;

typedef enum { NOT_FAIRNESS, WEAK_FAIRNESS, STRONG_FAIRNESS } Fairness;

typedef struct {
  FormulaKind kind;
  uint32_t atom; // for a fairness condition, its ATOM_ENABLED
  bool positive;
  Words parts;       // which come earlier in the list of formulas
  Fairness fairness; // if it spells one out
  bool has_fairness;
  bool has_recurrence; // a premise that some step is taken again and again: fairness by hand
  bool is_premise; // of the property, so that a counterexample must satisfy it as it was written
  uint32_t size;   // counting a shared part each time that it occurs
} Formula;

typedef struct Temporal {
  VEC(Formula) formulas;
  VEC(Atom) atoms;
  Words roots; // one for each of the model's temporal properties
  // Likewise: for each claim that the property makes under fairness, the formula of that fairness.
  VEC(Words) premises;
  uint32_t goal_atom; // if the model has a goal
} Temporal;

// Adds functions to the model. Reports a formula that stuttering would change the meaning of, and
// raises FAULT_TOO_LARGE or FAULT_UNSUPPORTED for one that cannot be expanded.
Temporal *temporal_translate(Model *model, Runtime *rt);

// atom.c, with the plain evaluator. `next` is NULL for a stuttering step, and for a state atom.
bool atom_holds(Plain *plain, const Atom *atom, const Value *state, const Value *next);
// Likewise, and an order that would change the answer becomes a doubt of the runtime's.
bool atom_holds_in_every_order(Plain *plain, const Atom *atom, const Value *state,
                               const Value *next);
// Refuses an ATOM_ENABLED whose action can only judge a step, and cannot make one.
void atom_require_action(const Values *values, const Atom *atom);

static inline bool is_step_atom(const Atom *atom) {
  return atom->kind == ATOM_STEP || atom->kind == ATOM_TAKEN;
}
