// The configuration of a TLA+ spec.
#include "../harness.h"

#define FORMS " tests/fuzz/specs/Forms.tla --config input"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes configuration = {(const char *)data, size};
  if (harness_run_on("validate" FORMS " --json --outline", configuration) == PROVED)
    harness_run_on("check" FORMS " --json --explain --max-states 20 --max-memory 64",
                   configuration);
  return 0;
}
