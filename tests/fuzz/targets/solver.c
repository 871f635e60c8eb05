// The solver's replies. The first byte chooses the question; seeds.ts records Z3's answers to each.
#include "../harness.h"

#include <stdio.h>

static const struct {
  const char *flags;
  int never; // a verdict that no reply can earn, since counterexamples are replayed
} QUESTIONS[] = {
    {"--invariant short", BAD_SPEC},
    {"--step leap --invariant positive", REFUTED},
    {"--step leap --invariant small", BAD_SPEC},
    {"--temporal settles", PROVED},
    {"--inductive-invariant short --invariant positive", BAD_SPEC},
    {"--deadlock --observation not(short)", PROVED},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (size == 0) return 0;
  size_t choice = (size_t)data[0] % (sizeof QUESTIONS / sizeof *QUESTIONS);
  char line[256];
  snprintf(line, sizeof line,
           "check tests/fuzz/specs/values.qnt --engine symbolic --max-steps 3 --json %s",
           QUESTIONS[choice].flags);
  int code = harness_run((Run){.line = line, .replies = {(const char *)data + 1, size - 1}});
  if (code == QUESTIONS[choice].never) harness_fail("an unearned verdict", line);
  return 0;
}
