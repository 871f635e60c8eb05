// What a result says of symmetry.
#pragma once

#include "report/json.h"
#include "search/search.h"

// The sets that the search was reduced by and, when explaining, those that it could be.
void symmetry_write_json(JsonReport *report, Search *search);
void symmetry_write_text(Text *out, const Model *model);
