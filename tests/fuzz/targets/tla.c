// TLA+ text: through the front end, and if that accepts it, through all that reads a model.
#include "../harness.h"

#define LIMITS " --max-memory 64"
#define SEARCH "check input --max-states 40" LIMITS

static const char *const USES[] = {
    SEARCH " --exhaustive --out-itf itf",
    SEARCH " --format sarif",
    "run input --max-samples 3 --max-steps 5" LIMITS,
    "graph input --json --max-nodes 10" LIMITS,
    "moves input --json --explain" LIMITS,
};

// The file has no extension, so its module may have any name. Its configuration follows its footer.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes spec = {(const char *)data, size};
  if (size % 8 == 0) harness_run_on("symbols input --json", spec);
  if (harness_run_on(size % 2 ? "validate input" : "validate input --json --outline", spec) !=
      PROVED)
    return 0;
  harness_compare(SEARCH " --json --explain", SEARCH " --no-optimise", spec);
  harness_run_on(CHOOSE(USES, size), spec);
  return 0;
}
