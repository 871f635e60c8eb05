// Results as text for people.
#pragma once

#include "explain/why.h"
#include "trace/result.h"

typedef struct {
  Text *out;
  Sources *sources;
  Plain *plain; // NULL until there is a model
  Flow *flow;   // likewise
  bool colour;
  bool omits_traces; // of properties; why each fails is still shown
  Strings hidden;    // variables that traces leave out
} Terminal;

typedef enum { INK_PLAIN, INK_BOLD, INK_FAINT, INK_GREEN, INK_RED, INK_AMBER, INK_BLUE } Ink;

Ink terminal_verdict_ink(Verdict verdict);
void terminal_ink(const Terminal *terminal, Ink ink);
// Adds text that may come from a user, and returns to plain ink.
void terminal_say(const Terminal *terminal, Ink ink, const char *text);
// With the source line, a caret and the hint.
void terminal_diagnostics(const Terminal *terminal, Diagnostics list, bool are_errors);
// As in `send(to = 2)`.
void terminal_label(const Terminal *terminal, const Step *step);
// Whether `name`, in full or by an ending, is one of those that the terminal hides.
bool terminal_hides(const Terminal *terminal, const char *name);
// The first state, what each step changed, and the last state.
void terminal_trace(const Terminal *terminal, Trace trace);
// Likewise from the state at `first` on.
void terminal_trace_from(const Terminal *terminal, Trace trace, uint32_t first);
// The sentence, and the formula that decides it.
void terminal_why(const Terminal *terminal, Why why);
// What follows a lasso's trace.
void terminal_lasso(const Terminal *terminal, const Property *lasso);
// With what follows it: the loop, or why an invariant fails.
void terminal_property_trace(const Terminal *terminal, const Property *property);
// What follows a property's name, as in "fails after 2 steps".
void terminal_evidence(const Terminal *terminal, const Result *result, const Property *property);
void terminal_result(const Terminal *terminal, const Result *result);
