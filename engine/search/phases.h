// A search as a whole: its parts, and the phases that it takes them through.
#pragma once

#include "search/audit.h"
#include "search/backtrack.h"
#include "search/labelling.h"

typedef struct {
  Engine engine;
  EngineOptions options;
  Result result;
  Strings symmetric_sets;
  uint64_t grown_states; // when `growing` was last worked out; UINT64_MAX once it is final

  Levels levels;
  Evidence evidence;
  Workers *workers;
  Backtrack backtrack;
  Audit audit;
  Labelling labelling;

  Phase phase;
  Phase pass;             // the phase that PHASE_TRACE or PHASE_ORDER follows
  StateId cursor;         // in the current level
  uint32_t probe;         // within the state being checked
  StateId expanded;       // the states before it have been
  uint64_t initial_found; // with repeats
  bool is_exhausted;      // every state has been expanded once
  Value registers;        // of the runtime, while states are expanded again
  double deadline;        // the context's, which is lifted while findings are traced
} Search;

// Works until the slice's time is up. Raises any fault.
void search_run_slice(void *data);
// Forgets every state, but keeps the traces found.
void search_start_over(Search *search);
// Goes on with the states added since the newest level ended.
void search_begin_level(Search *search);
// The probe has its wanted value in the state at the cursor.
void search_note_found(Search *search, uint32_t probe);
// Ends the current pass, once its findings have their traces.
void search_trace_findings(Search *search);
void search_end(Search *search, Stop stop);
