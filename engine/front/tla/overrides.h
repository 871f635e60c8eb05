// Gives constants their values, and replaces definitions, as a configuration and --const ask.
#pragma once

#include "front/tla/config_file.h"

typedef struct Overrider Overrider;

// Fills in the configuration's constants, variables and overrides.
Overrider *tla_add_overrides(TlaSpec *spec, const TlaConfigFile *file, TlaConfig *config);
// Points the uses of each definition that is replaced at its override, once all of them are
// resolved.
void tla_redirect_uses(const Overrider *overrider);
// The override of a constant, or NULL.
const TlaOverride *tla_find_override(const TlaConfig *config, const TlaSymbol *constant);
