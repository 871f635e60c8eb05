// Starts a job with the WebAssembly host's callbacks. The rest of statewalk.h is exported as it is.
#include "statewalk.h"

#include <emscripten.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// clang-format off
EM_JS(int, host_interrupted, (void), { return Module['interrupted']() ? 1 : 0; })
EM_JS(int, host_identify, (const char *path, char *identity, int size),
      { return Module['identify'](path, identity, size); })
// clang-format on

static StatewalkFileState identify_file(void *context, const char *path,
                                        char identity[STATEWALK_IDENTITY_SIZE]) {
  (void)context;
  return (StatewalkFileState)host_identify(path, identity, STATEWALK_IDENTITY_SIZE);
}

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
  StatewalkHost host = {.now = now,
                        .interrupted = interrupted,
                        .colour = colour,
                        .identify_file = identify_file,
                        .date = (double)time(NULL)};
  StatewalkJob *job = statewalk_start(count, args, &host);
  free(args);
  return job;
}
