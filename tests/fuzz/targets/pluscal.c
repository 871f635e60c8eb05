// A module with a PlusCal algorithm: through the translator, and then through what reads its map.
#include "../harness.h"

#define LIMITS " --max-states 60 --max-memory 64"

static const char *const USES[] = {
    "check input.tla --json --explain" LIMITS,
    "check input.tla" LIMITS,
    "check input.tla --format sarif" LIMITS,
    "moves input.tla --json --explain --max-memory 64",
    "symbols input.tla --json",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes module = {(const char *)data, size};
  harness_run_on(size % 2 ? "translate input.tla" : "translate input.tla --print --json", module);
  harness_run_on(CHOOSE(USES, size), module);
  return 0;
}
