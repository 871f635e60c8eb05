// JSON specs.
#include "../harness.h"

#define SEARCH "check input.json --max-states 60 --max-memory 64"

static const char *const USES[] = {
    SEARCH " --format junit",
    SEARCH " --format sarif",
    SEARCH " --format dot",
    SEARCH " --format svg",
    SEARCH " --format promela",
    SEARCH " --format tla",
    SEARCH " --json --itf-values --invariant true --int-bound 99999999999999999999",
    SEARCH " --json --engine symbolic --no-goal",
    "convert input.json --json",
    "graph input.json --json --max-nodes 10",
    "moves input.json --json --explain",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes spec = {(const char *)data, size};
  if (harness_run_on(size % 2 ? "validate input.json" : "validate input.json --json", spec) !=
      PROVED)
    return 0;
  harness_compare(SEARCH " --json --explain", SEARCH " --no-optimise", spec);
  harness_run_on(CHOOSE(USES, size), spec);
  return 0;
}
