// Exhaustive breadth-first search, in slices.
//
// Each level is checked in full, and then expanded in full, so the shallowest finding always wins.
// Of the states that show a finding, the least is reported, and its trace takes the least
// predecessor in each level. So a trace depends on neither the evaluator nor the order of search,
// and states need no parent links.
#pragma once

#include "fast/tuning.h"
#include "temporal/formula.h"
#include "trace/result.h"

#define NO_LIMIT UINT32_MAX

typedef struct {
  uint32_t max_steps, max_states;
  uint32_t workers; // 0 for as many as the host has
  bool exhaustive;  // go on to the last state, whatever is found
  bool settle_all;  // go on until every selected property is settled
  bool deadlock;
  bool measures;            // the cost of each action
  const Temporal *temporal; // NULL unless the model has temporal properties or a goal
  const Tuning *tuning;     // NULL to search with the plain evaluator
} SearchOptions;

typedef struct Search Search;

// Raises a run-time error if the model's symmetries do not hold.
Search *search_new(Plain *plain, SearchOptions options);
// Works until the clock reaches `until`, and returns whether the search is over. Only an internal
// error is raised as a fault.
bool search_run(Search *search, double until);
// What is known so far.
Result *search_result(Search *search);
const FastCounters *search_counters(const Search *search);
// Of FastCounters' payers, which number this many.
const char *search_payer_name(const Search *search, uint32_t payer);
uint32_t search_payer_count(const Search *search);
// The names of sets that --symmetry could be given, all together.
Strings search_symmetric_sets(Search *search);
uint64_t search_state_count(const Search *search);
uint32_t search_depth(const Search *search);
