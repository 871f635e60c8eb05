// What a result says of symmetry.
#pragma once

#include "report/json.h"

// The sets that the search was reduced by and, if it was asked, those that it could be.
void symmetry_write_json(JsonReport *report, const Result *result);
void symmetry_write_text(Text *out, const Result *result);
