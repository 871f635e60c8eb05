// What an editor needs to know of a TLA+ spec, as JSON.
#pragma once

#include "base/json_writer.h"
#include "front/tla/configure.h"

// For a spec with no errors.
void tla_write_outline(TlaSpec *spec, const TlaSetup *setup, JsonWriter *json);
void tla_write_symbols(TlaSpec *spec, JsonWriter *json);
