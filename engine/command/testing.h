// What has become of a spec's tests, for the commands that run them.
#pragma once

#include "command/job.h"

typedef enum { TEST_PASSED, TEST_FAILED, TEST_UNDETERMINED } TestStatus;

typedef struct {
  TestStatus status;
  uint32_t samples;
  uint64_t seed; // of the last sample
  Trace trace;
  bool lacks_trace; // a limit kept it from being made
  Diagnostic error;
  uint64_t reruns; // in other orders
} TestOutcome;

typedef struct {
  TestOutcome *outcomes; // by the model's tests
  uint32_t current;
  Stops stops;
  uint32_t counts[TEST_UNDETERMINED + 1]; // by status, once all have run
} Testing;

static inline Testing *testing_of(const Job *job) { return job->state; }

// Works for a slice of time. Once every test has run, writes their traces if --out-itf asks, and
// returns true.
bool testing_run(Job *job);
