// Traces, in ITF or as the JSON result of a check.
#include "../harness.h"

#define VALUES " tests/fuzz/specs/values.qnt"
#define MACHINE " tests/fuzz/specs/machine.json"
#define FORMS " tests/fuzz/specs/Forms.tla --config tests/fuzz/specs/Forms.cfg"

static const char *const USES[] = {
    "replay" FORMS " input --json --explain",
    "replay" FORMS " input --partial",
    "replay" VALUES " input --out-itf itf --out-test test",
    "replay" VALUES " input --json --partial",
    "replay" VALUES " input --json --temporal settles --loop 1",
    "replay" VALUES " input --json --step leap",
    "replay" MACHINE " input --json",
    "moves" VALUES " --trace input --json --explain",
    "graph" VALUES " --trace input --json --max-nodes 4",
    "eval --file" VALUES " --trace input (count,seen,queue,owners,mode)",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes trace = {(const char *)data, size};
  harness_run_on("replay" VALUES " input --json --explain --invariant short", trace);
  harness_run_on(CHOOSE(USES, size), trace);
  return 0;
}
