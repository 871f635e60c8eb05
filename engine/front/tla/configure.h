// Works out what to check, from a spec's configuration file and the user's flags.
#pragma once

#include "front/tla/config_file.h"

typedef struct {
  TlaConfig config;
  TlaConfigFile file;
  const char *guess; // the names that were taken for want of a configuration, or NULL
} TlaSetup;

// For a spec that has been resolved. Reports errors in what was given, but not what is missing.
void tla_configure(TlaSpec *spec, TlaSetup *setup, const Selection *selection);
// Reports what is missing for this selection.
void tla_require_setup(TlaSpec *spec, const TlaSetup *setup, const Selection *selection);
