// The talk with the solver: one question at a time, by way of the host.
#pragma once

#include "symbolic/script.h"
#include "symbolic/solution.h"

typedef enum {
  SOLVER_WAITING,
  SOLVER_FOUND,  // the solution is ready
  SOLVER_NONE,   // there is certainly none
  SOLVER_UNSURE, // it gave up, and can be asked something else
  SOLVER_BROKEN,
} SolverAnswer;

typedef struct {
  // Assumed from now on: a list that only grows. The solver starts afresh for another list.
  const Words *facts;
  // To be read off a solution. The value of a quantifier is known only if the solver has heard of
  // it.
  const Words *read;
  Smt goal;
  uint32_t budget;   // in Z3's own steps, which are the same on every machine; 0 for none
  const char *topic; // a comment for people; never a user's text
} Query;

typedef struct {
  Script script; // its text is the query
  Solution solution;
  Query query;
  const Words *facts; // that the solver has been told the first of
  uint32_t told;
  bool is_general; // it uses Z3's default arithmetic, and not the older one
  uint32_t turn;   // at this query, from 0; or LAST_TURN
  bool awaits_reply, reads_values, is_lost;
  Text reply;
  Text *log;           // or NULL
  char complaint[400]; // for the last two answers
} Solver;

void solver_init(Solver *solver, Smts *smts, Text *log);
void solver_ask(Solver *solver, Query query);
// Call it until it gives another answer than SOLVER_WAITING.
SolverAnswer solver_answer(Solver *solver);

// These raise no fault.
void solver_take_reply(Solver *solver, const char *bytes, size_t size);
void solver_lose(Solver *solver, const char *reason);
