// Results as JSON. Each function adds fields to the open object, unless it takes a key.
// wasm/results.ts declares the same shapes for TypeScript.
#pragma once

#include "base/json_reader.h"
#include "base/json_writer.h"
#include "explain/graph.h"
#include "explain/moves.h"
#include "report/state_text.h"
#include "trace/result.h"

typedef struct {
  JsonWriter json;
  Sources *sources;
  Plain *plain; // NULL until there is a model
  Flow *flow;   // likewise
  bool explains;
  bool is_plain;     // a JSON spec's result, with plain values and the other fields of minicheck's
  Literals literals; // along the trace being written, or NULL
} JsonReport;

void json_report_errors(JsonReport *report, Diagnostics errors);
void json_report_order(JsonReport *report);
// `main` is among `stops`.
void json_report_stops(JsonReport *report, Stop main, Stops stops);
void json_report_warnings(JsonReport *report);
// The main module, its constants and its variables.
void json_report_subject(JsonReport *report);
void json_report_named(JsonReport *report, const char *key, NamedValues named);
void json_report_type(JsonWriter *json, const char *key, const Type *type);
// `before` is the state that the step starts from, or NULL.
void json_report_step(JsonReport *report, const Value *before, const Step *step);
void json_report_trace(JsonReport *report, const char *key, Trace trace);
// The loop, and what is said of it.
void json_report_lasso(JsonReport *report, const Property *lasso);
// Which part of a temporal property its finite trace breaks.
void json_report_broken_part(JsonReport *report, const Property *property);
void json_report_result(JsonReport *report, const Result *result);
void json_report_graph(JsonReport *report, const Graph *graph);

void json_report_accesses(JsonReport *report, const Value *before, const Step *step);
void json_report_why(JsonReport *report, Why why);
void json_report_blocked(JsonReport *report, const char *key, const BlockedMove *move);
void json_report_moves(JsonReport *report, const Value *before, const Moves *moves);
