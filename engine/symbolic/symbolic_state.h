// The symbolic engine's state, shared by its parts.
//
// The engine must return to its host for each question to the solver. So it is written as stages:
// each ends by naming the next, or by asking a question and naming the stage that takes the answer.
#pragma once

#include "symbolic/shape.h"
#include "symbolic/solver.h"
#include "symbolic/unrolling.h"
#include "temporal/formula.h"
#include "trace/engine.h"

typedef struct Symbolic Symbolic;
typedef void (*SymbolicStage)(Symbolic *s);

typedef struct {
  Shape **shapes;
  Unrolling window;
  Words facts;      // none: each question stands alone
  bool *is_claimed; // by property: it is part of the hypothesis at hand
  Smt assumed;      // of all but the last state of the window
  bool is_over;     // no further attempt is to be made
  SymbolicStage then;
} Induction;

// Something that may happen in a state that satisfies what was proved: an operator meets what it is
// watched for, an action fires, or with neither a step changes the state.
typedef struct {
  const Expr *expr;
  const Definition *action;
  Smt where;
  bool is_seen;
} Event;

typedef struct {
  Smt assumed;
  VEC(Event) events;
  bool has_steps; // their events are all there
} Vacuity;

struct Symbolic {
  Engine engine;
  Context *cx;
  Plain *plain;
  const Model *model;
  EngineOptions options;
  Encoder *encoder;
  Smts *smts;
  Solver solver;
  Text log;

  Result result;
  Proof proof;
  SymbolicStage stage; // NULL once it is over
  SymbolicStage on_found, on_none, on_unsure;

  Unrolling run; // from the initial states
  Words facts;   // that it gets as far as the depth at hand, and what is known of it
  bool is_cut;   // a state constraint leaves a reachable state out
  uint32_t cursor;
  Smt *loops;         // which state the lasso returns to
  VEC(Truth *) atoms; // by depth
  Induction induction;
  SymbolicStage review; // the first stage of looking into doubts and warnings
  Stop reviewed;        // the stop that is to be, meanwhile
  Vacuity vacuity;
};

// Without `on_unsure`, an `unknown` ends the check. With it, the question gets a small budget.
void symbolic_ask(Symbolic *s, Query query, SymbolicStage on_found, SymbolicStage on_none,
                  SymbolicStage on_unsure);
void symbolic_end(Symbolic *s, Stop stop);
void symbolic_end_review(Symbolic *s);
// Ends with the context's run-time error, which `trace` reaches.
void symbolic_end_in_error(Symbolic *s, Trace trace);
// Says that what has been found may depend on an order, if one was open.
void symbolic_doubt_order(Symbolic *s);
// Selected, and neither found nor proved.
bool property_is_open(const Property *property);
// Ends the check, and returns true, if what has been found is reason enough.
bool symbolic_is_settled(Symbolic *s);
// Warns that a fact about a replayed trace rests on the solver, because of the context's fault.
void symbolic_vouch(Symbolic *s, const char *fact);

// bounded.c
void bounded_begin(Symbolic *s);
// Asks about the runs of the depth at hand. `topic` completes "a run of N steps that".
void bounded_ask(Symbolic *s, Smt goal, const char *topic, SymbolicStage on_found,
                 SymbolicStage on_none);
void bounded_cover_depth(Symbolic *s);

// lasso.c: goes on with `bounded_cover_depth`.
void lasso_search(Symbolic *s);

// induction.c: assumes as many states in a row as have been searched.
void induction_attempt(Symbolic *s, SymbolicStage then);

// any_order.c: starts the review, which goes on with `vacuity_begin`.
void any_order_begin(Symbolic *s);

// vacuity.c
void vacuity_begin(Symbolic *s);

static inline Smt entry_holds(Symbolic *s, const Entry *entry, SymState state) {
  return truth_holds(s->smts, encode_predicate(s->encoder, entry->function, state, NULL));
}
