// Replay guards a REFUTED, but a lost successor would give a false PROVED. So before a search
// counts as complete, the plain evaluator derives a sample of it again: every state of a small
// space, and of a large one as many as fit a budget that is the same on every host.
#pragma once

#include "search/evidence.h"

typedef struct {
  const Evidence *evidence;
  uint32_t count;    // of states audited
  uint64_t work_end; // on the context's work clock
} Audit;

// Returns whether it is over. A disagreement is an internal error.
bool audit_run(Audit *audit);
