// What a submission says of each task. A bad entry never stops the others from being read.
#pragma once

#include "check/checker.h"
#include "teach/task.h"

// For one trace, and for one reply of a language model.
enum { LIMIT_ENTRY_BYTES = 1 << 20 };

typedef struct {
  bool is_violated, has_trace;
  const char *trace; // as `replay` reads it; if NULL, `problem` says why
  const char *problem;
  uint32_t length; // in states
} Claim;

// Returns an object whose entries are hollow: each is read from its span when its turn comes. If
// the file is no object, that is reported, and raises FAULT_REPORTED.
const Json *submission_read(Sources *sources, const char *path, const char *bytes, size_t size);
// These two empty the arena of `sources`, and their results live there. NULL if it is not JSON.
const Json *entry_read(Sources *sources, const char *start, const char *end);
// The first object in a reply that has "violated", looking in fenced blocks first; or NULL.
const Json *completion_read(Sources *sources, const char *reply);
// `entry` is from `sources`, or is NULL.
Claim claim_read(Arena *arena, const Sources *sources, const Task *task, const Json *entry);
Claim claim_of_trace(Arena *arena, const Sources *sources, const Task *task, const Json *trace);
// Hands in the counterexample of the check that has just ended, as a submission would.
Claim claim_of_counterexample(Arena *arena, Checker *checker, Trace trace);
