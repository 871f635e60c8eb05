// The part of a translation that says what a procedure, a process or the main body does.
#pragma once

#include "front/pluscal/steps.h"
#include "front/pluscal/writer.h"

// Defines an action for each step and, but for the main body, one for all of them.
Runs pcal_write_actions(PcalWriter *w, const Body *body);
// The disjunction of those steps.
void pcal_put_any_step(PcalWriter *w, const Body *body, Runs steps);
