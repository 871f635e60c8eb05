// What --stats adds to a result.
#pragma once

#include "report/json.h"
#include "search/search.h"

void stats_write_json(JsonReport *report, Search *search, const Result *result);
void stats_write_text(Text *out, Search *search, const Result *result);
