// Reads a check's outcome, and words why it is not the one that was hoped for.
#include "teach/outcome.h"

#include "report/summary.h"

#include <assert.h>

bool outcome_is_open(const Check *check) {
  return check->outcome.verdict == VERDICT_UNDETERMINED && !check->outcome.is_internal;
}

bool outcome_has_verdict(const Check *check) {
  return check->outcome.verdict == VERDICT_PROVED || check->outcome.verdict == VERDICT_REFUTED;
}

bool outcome_blames_spec(const Check *check) {
  Stops doubts = STOP_BIT(STOP_ASSUMPTION) | STOP_BIT(STOP_VACUOUS) | STOP_BIT(STOP_ORDER);
  return check->outcome.verdict == VERDICT_BAD_SPEC || check->outcome.stops & doubts;
}

const char *outcome_error(const Check *check) {
  assert(check->outcome.has_failed);
  Diagnostics errors = check->sources->errors;
  return errors.count > 0 ? errors.items[0].message : "ran out of memory";
}

typedef struct {
  const Check *check;
  const char *text;
} Reason;

static void word_reason(void *data) {
  Reason *reason = data;
  const Check *check = reason->check;
  if (!check->outcome.has_failed) {
    reason->text = incomplete_reason(check_model(check), check->result);
    return;
  }
  const Diagnostic *error = check->sources->errors.items;
  reason->text = diagnostic_line(check->sources, error);
  if (check_has_plain_reports(check) && error->hint)
    reason->text = arena_format(check->sources->arena, "%s; %s", reason->text, error->hint);
}

const char *outcome_reason(Checker *checker) {
  const Check *check = &checker->current.check;
  if (check->outcome.has_failed && check->sources->errors.count == 0) return outcome_error(check);
  Reason reason = {check, NULL};
  checker_inspect(checker, word_reason, &reason);
  return reason.text ? reason.text : "";
}

void outcome_refuse(const Checker *checker, const char *code, const char *message,
                    const char *hint) {
  const Check *check = &checker->current.check;
  if (outcome_blames_spec(check)) {
    report_error(checker->caller, code, NO_SPAN, "%s", message)->hint = hint;
    report_stop(checker->caller);
  }
  context_raise_coded(checker->caller->arena->cx,
                      check->outcome.is_internal ? FAULT_INTERNAL : FAULT_TOO_LARGE, NO_SPAN, code,
                      NULL, "%s", message);
}

const char *outcome_replay_problem(Arena *arena, Checker *checker) {
  const Check *check = &checker->current.check;
  if (check->outcome.has_failed)
    return arena_format(arena, "the trace could not be replayed: %s", outcome_reason(checker));
  if (check->replayed.outcome == REPLAY_VALID) return NULL;
  return arena_format(arena, "the trace does not replay at state %u: %s",
                      (unsigned)check->replayed.trace.count, check->replayed.reason);
}

bool outcome_breaks_invariant(const Check *check) {
  assert(check->outcome.verdict == VERDICT_PROVED && check->ending.holds);
  for (uint32_t i = 0; i < check_model(check)->invariants.count; i++) {
    if (!check->ending.holds[i]) return true;
  }
  return false;
}
