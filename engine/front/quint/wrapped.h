// Values on several lines.
#pragma once

#include "value/notation.h"

// Breaks lines where Quint's own tools do. It starts at column `indent`.
void wrapped_print(const Values *values, Text *out, Value value, size_t indent);
