// States and steps to draw, under a verdict, and the three formats that draw them.
#pragma once

#include "explain/graph.h"
#include "report/findings.h"

typedef struct {
  Strings parts; // as `name=value`
  bool is_initial, on_trace;
  bool is_trap;  // the goal is out of its reach
  Strings marks; // the properties that it breaks or shows
} DiagramNode;

typedef struct {
  uint32_t from, to;
  const char *label; // on the trace, it starts with the numbers of its steps
  bool on_trace;
} DiagramEdge;

typedef struct {
  const Findings *findings;
  bool is_partial; // reachable states, steps or marks are left out
  Strings notes;   // a line for each ruling, and one on the trace
  VEC(DiagramNode) nodes;
  VEC(DiagramEdge) edges;
} Diagram;

// In both, `shown` is the property whose trace is drawn, or NULL. Here the nodes are its states,
// in order, and the edge of a lasso comes last.
Diagram diagram_of_trace(Sources *sources, Plain *plain, const Findings *findings,
                         const Property *shown);
// The graph has the states of that trace.
Diagram diagram_of_graph(const Graph *graph, const Result *result, const Findings *findings,
                         const Property *shown);
// For text and for fills: green only for PROVED.
const char *diagram_ink(Verdict verdict);
const char *diagram_wash(Verdict verdict);

// Cuts the labels short if it must. Returns false, with nothing written, if the text is even then
// longer than Mermaid accepts. A diagram with no nodes always fits.
bool mermaid_write(Text *out, const Diagram *diagram);
void dot_write(Text *out, const Diagram *diagram);
void svg_write(Text *out, const Diagram *diagram);
