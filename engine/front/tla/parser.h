// Parses TLA+ text into trees whose names are still to be resolved.
#pragma once

#include "front/tla/spec.h"

// The module whose header is at `start`. Reports its errors, and keeps what it can of the rest.
// Returns NULL if the header is malformed.
ParsedModule *tla_parse_module(TlaSpec *spec, const Source *source, uint32_t start);
// A source that is one expression, operator or LAMBDA, as if it stood in `module`.
TlaNode *tla_parse_whole(TlaSpec *spec, ParsedModule *module, const Source *source);
