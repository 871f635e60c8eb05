// A model as the input of another checker. What cannot be kept is reported with its place.
#pragma once

#include "eval/plain.h"

typedef struct {
  const char *source; // the spec's path
  const char *module; // the TLA+ module's name, or NULL to name it after the model
  bool deadlock;
  bool configuration_apart; // in a file of its own, and not after the module
} ExportOptions;

typedef struct {
  const char *module, *configuration;
} TlaExport;

TlaExport export_tla(Plain *plain, ExportOptions options);
// The nearest name that a module can have.
const char *export_tla_module_name(Arena *arena, const char *wanted);

// Only for a model that came from a JSON spec.
const char *export_promela(Plain *plain, ExportOptions options);
