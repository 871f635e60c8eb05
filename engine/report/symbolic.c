#include "report/symbolic.h"

#include "report/summary.h"

#include <string.h>

const char *symbolic_reason(Sources *sources, const Result *result) {
  const Proof *proof = result->symbolic;
  if (result->stop != STOP_MAX_STEPS) return proof->reason;
  Text reason = {.cx = sources->arena->cx};
  text_add(&reason, "runs of more than ");
  text_count(&reason, proof->max_steps, "step");
  text_format(&reason, " were not searched: raise --max-steps%s%s", proof->reason ? "; " : "",
              proof->reason ? proof->reason : "");
  return text_keep(&reason, sources->arena);
}

void symbolic_show_evidence(Text *out, const Result *result, const Property *property) {
  text_add(out, result_holds(result, property) == ANSWER_YES
                    ? "holds by induction, for runs of any length"
                    : "is not settled");
}

void symbolic_show_coverage(Text *out, const Result *result, uint32_t levels) {
  text_add(out, "symbolic");
  if (result->engine_reason) {
    text_add(out, " (");
    text_visible(out, result->engine_reason, strlen(result->engine_reason));
    text_char(out, ')');
  }
  if (result->stop == STOP_INDUCTION) {
    text_format(out, "; proved by %u-induction", (unsigned)result->symbolic->k);
  } else if (levels > 0) {
    text_format(out, "; complete to depth %u", (unsigned)levels - 1);
  }
}

void symbolic_show_induction(const Terminal *terminal, const Result *result) {
  const Proof *proof = result->symbolic;
  if (proof->failed == OBLIGATION_NONE) return;
  text_add(terminal->out, "Where induction fails. ");
  terminal_say(terminal, INK_AMBER, "The first state may be unreachable");
  text_add(terminal->out, ", so this is no counterexample:\n");
  terminal_trace(terminal, proof->trace);
  if (proof->broken) {
    terminal_why(terminal,
                 why_predicate(terminal->flow, terminal->plain, proof->broken, proof->trace));
  } else {
    Diagnostic error = fault_diagnostic(terminal->sources, &proof->error);
    terminal_diagnostics(terminal, (Diagnostics){&error, 1, 1}, true);
  }
}

void symbolic_report_induction(JsonReport *report, const Result *result) {
  static const char *const OBLIGATIONS[] = {NULL, "step", "implication", "no-error"};
  const Proof *proof = result->symbolic;
  JsonWriter *json = &report->json;
  json_number(json, "max_steps", proof->max_steps);
  if (proof->k > 0) json_number(json, "induction_depth", proof->k);
  if (proof->failed == OBLIGATION_NONE) return;
  json_open_object(json, "induction", JSON_LINES);
  json_string(json, "fails", OBLIGATIONS[proof->failed]);
  json_string(json, "hypothesis", report->plain->rt->model->inductive->name);
  json_bool(json, "perhaps_unreachable", true);
  json_report_trace(report, "trace", proof->trace);
  if (proof->broken) {
    json_string(json, "property", proof->broken->name);
    json_report_why(report,
                    why_predicate(report->flow, report->plain, proof->broken, proof->trace));
  } else {
    Diagnostic error = fault_diagnostic(report->sources, &proof->error);
    json_report_errors(report, (Diagnostics){&error, 1, 1});
  }
  json_close_object(json);
}
