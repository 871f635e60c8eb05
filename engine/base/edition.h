// Whether this build has TLA+. Only the page's first download lacks it.
//
// Both WebAssembly engines are linked from the same objects. Each gets its own value from
// wasm/edition.c, and the linker's optimiser drops whatever a false one leaves unreachable.
#pragma once

#include <stdbool.h>

#ifdef __EMSCRIPTEN__
extern const bool IS_FULL_EDITION;
#else
#define IS_FULL_EDITION true
#endif
