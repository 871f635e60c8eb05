// Gives constants their values, and replaces definitions, as a configuration and --const ask.
#pragma once

#include "front/tla/config_file.h"

// Comes after all else is resolved, since it changes the uses of a definition that is replaced.
void tla_apply_overrides(TlaSpec *spec, const TlaConfigFile *file, TlaConfig *config);
// The override of a constant, or NULL.
const TlaOverride *tla_find_override(const TlaConfig *config, const TlaSymbol *constant);
