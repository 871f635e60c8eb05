// Each of these writes conjuncts whose bullets are at `column`, and adds to the writer's `changed`.
#pragma once

#include "front/pluscal/writer.h"

void pcal_write_assignments(PcalWriter *w, const Statement *statement, uint32_t column);
void pcal_write_goto(PcalWriter *w, const char *label, uint32_t column);
// `next` is the label after the call.
void pcal_write_call(PcalWriter *w, const Statement *call, const char *next, uint32_t column);
void pcal_write_return(PcalWriter *w, uint32_t column);
