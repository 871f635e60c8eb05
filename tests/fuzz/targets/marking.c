// Worksheets and hand-ins, as JSON or as links.
#include "../harness.h"

#define WORKSHEET " tests/fuzz/specs/worksheet.json"
#define HAND_IN " tests/fuzz/specs/hand-in.json"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes file = {(const char *)data, size};
  if (harness_run_on("mark input" HAND_IN " --json --explain --max-memory 64", file) == BAD_SPEC)
    harness_run_on("mark" WORKSHEET " input --out-csv csv --max-memory 64", file);
  return 0;
}
