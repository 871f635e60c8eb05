// Replays the trace that a check was given, and judges the state or the lasso that it ends in.
#include "check/check.h"

#include "check/trace_log.h"
#include "temporal/witness.h"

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

static Property judge_lasso(const Check *check, uint32_t index) {
  const Temporal *temporal = check->request->search.temporal;
  Property lasso = {.kind = PROPERTY_TEMPORAL,
                    .entry = &check_model(check)->temporal.items[index],
                    .trace = check->replayed.trace,
                    .loop = check->request->loop,
                    .closing_step = check->replayed.closing_step};
  if (check->replayed.outcome == REPLAY_VALID)
    lasso.sentence = witness_sentence(check->plain, temporal, temporal->roots.items[index],
                                      lasso.trace, lasso.loop, &lasso.needs_loop);
  return lasso;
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
  ending->lassos = NEW_ARRAY(model->arena, Property, model->temporal.count);
  for (uint32_t i = 0; i < model->temporal.count; i++) ending->lassos[i] = judge_lasso(check, i);
}
