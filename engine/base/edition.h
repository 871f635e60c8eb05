// Whether this build has everything. The engine that the page starts with lacks TLA+, and the
// commands and reports that only a terminal asks for.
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

// Leaves the rest of a function out of the small engine. Nothing that the page asks of that engine
// may lead here.
static inline void full_edition_only(void) {
  if (!IS_FULL_EDITION) __builtin_trap();
}
