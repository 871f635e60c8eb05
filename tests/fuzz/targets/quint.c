// Quint text: through the front end, and if that accepts it, through all that reads a model.
#include "../harness.h"

#include <stdio.h>
#include <string.h>

#define LIMITS " --max-memory 64"
#define SEARCH "check input.qnt --max-states 60" LIMITS

static const char *const USES[] = {
    SEARCH " --deadlock --exhaustive --out-itf itf --out-test test",
    SEARCH " --format sarif",
    SEARCH " --format mermaid",
    SEARCH " --format svg",
    SEARCH " --format tla",
    SEARCH " --json --engine symbolic",
    "run input.qnt --max-samples 3 --max-steps 5" LIMITS,
    "test input.qnt --json --max-samples 2 --match ." LIMITS,
    "graph input.qnt --json --max-nodes 10" LIMITS,
    "moves input.qnt --json --explain" LIMITS,
    "eval --file input.qnt result" LIMITS,
};

// A spec's properties are not checked unless they are named, so name the last one of each kind.
static void name_property(char *flags, size_t room, Bytes spec, const char *keyword,
                          const char *flag) {
  enum { LONGEST_NAME = 40 };
  size_t skipped = strlen(keyword);
  for (size_t at = spec.size; at-- > skipped;) {
    if (memcmp(spec.bytes + at - skipped, keyword, skipped) != 0) continue;
    int length = 0;
    while (at + (size_t)length < spec.size && length < LONGEST_NAME &&
           spec.bytes[at + (size_t)length] >= 'A' && spec.bytes[at + (size_t)length] <= 'z')
      length++;
    size_t used = strlen(flags);
    if (length > 0) snprintf(flags + used, room - used, " %s=%.*s", flag, length, spec.bytes + at);
    return;
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes spec = {(const char *)data, size};
  if (size % 8 == 0) harness_run_on("symbols input.qnt --json", spec);
  if (harness_run_on(size % 2 ? "validate input.qnt" : "validate input.qnt --json --outline",
                     spec) != PROVED)
    return 0;
  char flags[160] = "";
  name_property(flags, sizeof flags, spec, "\n  val ", "--invariant");
  name_property(flags, sizeof flags, spec, "\n  temporal ", "--temporal");
  char line[320];
  char other_line[320];
  snprintf(line, sizeof line, SEARCH " --json --explain%s", flags);
  snprintf(other_line, sizeof other_line, SEARCH " --no-optimise%s", flags);
  harness_compare(line, other_line, spec);
  const char *use = CHOOSE(USES, size);
  snprintf(line, sizeof line, "%s%s", use, strstr(use, SEARCH) ? flags : "");
  harness_run_on(line, spec);
  return 0;
}
