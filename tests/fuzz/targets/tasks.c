// Task files, and the submissions that answer them.
#include "../harness.h"

#define LIMITS " --max-memory 64"

static const char *const AS_TASKS[] = {
    "forge --tasks input --no-answers" LIMITS,
    "forge --tasks input --prompts --lines" LIMITS,
    "forge --tasks input --worksheet" LIMITS,
    "score --tasks input --baseline bfs --json" LIMITS,
    "score --tasks input --baseline always-violated" LIMITS,
};

static const char *const AS_SUBMISSION[] = {
    "score input --tasks tests/fuzz/specs/tasks.json --json" LIMITS,
    "score input --tasks tests/fuzz/specs/tasks.json --completions" LIMITS,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Bytes file = {(const char *)data, size};
  if (harness_run_on(CHOOSE(AS_TASKS, size), file) == BAD_SPEC)
    harness_run_on(CHOOSE(AS_SUBMISSION, size), file);
  return 0;
}
