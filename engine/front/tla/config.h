// What to check of a TLA+ spec: its configuration file and the user's flags together, with every
// name resolved in the root module.
#pragma once

#include "front/tla/ast.h"
#include "model/selection.h"

// A name, or a flag's expression. An entry that is not given has no formula.
typedef struct {
  const char *name; // as results are to show it
  const TlaNode *formula;
  Span span;
} TlaEntry;

typedef VEC(TlaEntry) TlaEntries;

// `name = value` or `name <- other`, for a constant or a definition.
typedef struct {
  const TlaSymbol *target;
  const TlaNode *value; // for a target with parameters, an operator as an argument would name it
} TlaOverride;

typedef struct {
  const TlaModule *root;
  TlaSymbols constants, variables; // that the root declares or extends, in order
  VEC(TlaOverride) overrides;      // every constant has one, if the selection needs a machine
  TlaEntries assumptions;          // those that TLC checks, in its order
  TlaEntry specification, init, next;
  TlaEntries invariants, properties, constraints, action_constraints, postconditions;
  TlaEntry symmetry, view, alias;
  bool checks_deadlock;
  // From the flags alone:
  TlaEntries observations, state_constraints, symmetric_sets;
  TlaEntry goal, inductive, expression;
  // Every string and name, in the order in which TLC first meets it, and so orders it.
  Strings appearances;
} TlaConfig;
