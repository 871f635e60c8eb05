// Replays the trace that a check was given, and judges the state or the lasso that it ends in.
#include "check/check.h"

#include "check/trace_log.h"
#include "temporal/witness.h"
#include "trace/alias.h"
#include "trace/safety.h"

static void close_loop(Check *check) {
  Replayed *replayed = &check->replayed;
  uint32_t loop = check->request->loop;
  Trace trace = replayed->trace;
  if (loop == NO_LIMIT || replayed->outcome != REPLAY_VALID || loop == trace.count - 1) return;
  if (loop >= trace.count) {
    usage_refuse(check->sources, "states count from 0", "--loop %u is past the trace's last state",
                 (unsigned)loop);
  }
  replayed->hint = (StepHint){0};
  replayed->closing_step = NEW(check->sources->arena, Step);
  replayed->outcome = replay_step(check->plain, last_state(trace), trace.items[loop].state, NULL,
                                  replayed->closing_step);
  if (replayed->outcome != REPLAY_VALID)
    replayed->reason = "no step was found that closes the loop";
}

void check_replay(Check *check) {
  static const Verdict VERDICTS[] = {[REPLAY_INVALID] = VERDICT_REFUTED,
                                     [REPLAY_VALID] = VERDICT_PROVED,
                                     [REPLAY_UNKNOWN] = VERDICT_UNDETERMINED};
  check_limit_memory(check);
  check->replayed = check->request->is_log
                        ? trace_log_fit(check->plain, check->trace_source, check->request->loop)
                        : trace_file_replay(check->plain, check->trace_source);
  close_loop(check);
  const Step *closing = check->replayed.closing_step;
  alias_apply(check->plain, check->replayed.trace, closing ? closing->state : NULL);
  // A replay is left open only by a pick from a set that is too large to list.
  check->outcome = (CheckOutcome){VERDICTS[check->replayed.outcome], .stop = STOP_TOO_LARGE,
                                  .stops = STOP_BIT(STOP_TOO_LARGE)};
}

bool check_try(const Check *check, void (*work)(void *data), void *data) {
  if (plain_try(check->plain, work, data)) return true;
  if (!fault_is_repeatable(check_context(check)->fault.kind)) context_reraise(check_context(check));
  return false;
}

static void test_deadlock(void *data) {
  Check *check = data;
  bool is_deadlocked = state_is_deadlocked(check->plain, last_state(check->replayed.trace));
  check->ending.is_deadlocked = is_deadlocked ? ANSWER_YES : ANSWER_NO;
}

static void judge_lasso(const Check *check, Property *lasso, uint32_t formula) {
  const Temporal *temporal = check->request->search.temporal;
  lasso->trace = check->replayed.trace;
  lasso->loop = check->request->loop;
  lasso->closing_step = check->replayed.closing_step;
  if (check->replayed.outcome == REPLAY_VALID)
    lasso->sentence = witness_sentence(check->plain, temporal, temporal->roots.items[formula],
                                       lasso->trace, lasso->loop, &lasso->needs_loop);
}

static void judge_safety(const Check *check, Property *property) {
  Trace run = check->replayed.trace;
  run.capacity = run.count;
  if (check->replayed.closing_step && check->replayed.outcome == REPLAY_VALID)
    ARENA_PUSH(check->sources->arena, run, *check->replayed.closing_step);
  for (uint32_t count = 1; count <= run.count && !property->broken; count++)
    safety_take_trace(check->plain, property, (Trace){run.items, count, count});
}

static void judge_temporal(Check *check) {
  Result all = {0};
  result_add_properties(&all, check_model(check), false);
  for (uint32_t i = 0, formula = 0; i < all.properties.count; i++) {
    Property property = all.properties.items[i];
    bool has_lasso = property.has_formula && check->request->loop != NO_LIMIT;
    if (property.safety) judge_safety(check, &property);
    if (has_lasso && !property.broken) judge_lasso(check, &property, formula);
    formula += property.has_formula;
    if (has_lasso || property.safety)
      ARENA_PUSH(check->sources->arena, check->ending.temporal, property);
  }
}

void check_judge_ending(Check *check, bool tests_deadlock) {
  const Model *model = check_model(check);
  const Value *state = last_state(check->replayed.trace);
  Ending *ending = &check->ending;
  if (state) ending->holds = NEW_ARRAY(model->arena, bool, model->invariants.count);
  for (uint32_t i = 0; state && i < model->invariants.count; i++)
    ending->holds[i] =
        plain_value(check->plain, model->invariants.items[i].function, state) == VALUE_TRUE;
  if (state && tests_deadlock) check_try(check, test_deadlock, check);
  judge_temporal(check);
}
