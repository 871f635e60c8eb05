// What --stats adds to a result. An engine that keeps no counters adds nothing.
#pragma once

#include "report/json.h"

void stats_write_json(JsonReport *report, const Result *result);
void stats_write_text(Text *out, const Result *result);
