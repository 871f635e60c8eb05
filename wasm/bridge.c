// Starts a job with the WebAssembly host's clock. The rest of statewalk.h is exported as it is.
#include "statewalk.h"

#include <emscripten.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
EM_JS(int, host_interrupted, (void), { return Module['interrupted']() ? 1 : 0; })
// clang-format on

static bool interrupted(void *context) {
  (void)context;
  return host_interrupted();
}

static double now(void *context) {
  (void)context;
  return emscripten_get_now();
}

// `words` holds `count` strings, one after another.
StatewalkJob *bridge_start(int count, const char *words, bool colour);

EMSCRIPTEN_KEEPALIVE StatewalkJob *bridge_start(int count, const char *words, bool colour) {
  const char **args = calloc((size_t)count + 1, sizeof *args);
  if (!args) return NULL;
  for (int i = 0; i < count; i++, words += strlen(words) + 1) args[i] = words;
  StatewalkHost host = {.now = now, .interrupted = interrupted, .colour = colour};
  StatewalkJob *job = statewalk_start(count, args, &host);
  free(args);
  return job;
}
