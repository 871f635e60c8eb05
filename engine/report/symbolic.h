// The parts of a report that only the symbolic engine's results have.
#pragma once

#include "report/json.h"
#include "report/terminal.h"

// NULL if the general words for the stop will do.
const char *symbolic_reason(Sources *sources, const Result *result);
// Follows the name of a property that has no trace.
void symbolic_show_evidence(Text *out, const Result *result, const Property *property);
void symbolic_show_coverage(Text *out, const Result *result, uint32_t levels);
// Where induction fails, if it does.
void symbolic_show_induction(const Terminal *terminal, const Result *result);
void symbolic_report_induction(JsonReport *report, const Result *result);
