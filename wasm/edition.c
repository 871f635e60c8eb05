// Compiled once for each WebAssembly engine, with its own EDITION_IS_FULL.
#include "base/edition.h"

const bool IS_FULL_EDITION = EDITION_IS_FULL;
