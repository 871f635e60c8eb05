// The built-in modules, whose text is in the folder `library`. They import only each other.
#pragma once

#include "base/embedded.h"
#include "front/tla/spec.h"

// Parses it when it is first asked for. NULL if there is none.
ParsedModule *tla_built_in_module(TlaSpec *spec, const char *name);
// Likewise, of those that a user may import.
ParsedModule *tla_public_module(TlaSpec *spec, const char *name);
// The name of the module in that file, if a user may import it; or NULL.
const char *tla_offered_module(TlaSpec *spec, const EmbeddedFile *file);
