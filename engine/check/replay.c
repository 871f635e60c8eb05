// Replays the trace that a check was given, and judges the state or the lasso that it ends in.
#include "check/check.h"

#include "check/trace_log.h"
#include "temporal/witness.h"
#include "trace/alias.h"
#include "trace/safety.h"

#include <string.h>

// The spec's own configuration may name the property, and a finite run may break a part of one.
static void require_loop_with_property(const Check *check, uint32_t logged_loop) {
  const CheckRequest *request = check->request;
  const Model *model = check_model(check);
  bool lacks_other = request->loop != NO_LIMIT
                         ? model->temporal.count == 0
                         : request->selection.temporal.count > 0 && logged_loop == NO_LOOP;
  if (model->safety.count == 0 && lacks_other)
    usage_refuse(check->sources, "give both", "--temporal and --loop go together");
}

static Loop choose_loop(const Check *check, FileSteps steps) {
  const Model *model = check_model(check);
  uint32_t start = check->request->loop;
  for (uint32_t i = 0; i < model->variables.count; i++) {
    if (!model->variables.items[i].is_outside_view || steps.loop == NO_LOOP || start != NO_LIMIT)
      continue;
    report_warning(check->sources, "TRACE", NO_SPAN,
                   "the trace's loop was not checked: it may return only to the view of a state")
        ->hint = "to demand the very same state, give its index with --loop";
    steps.loop = NO_LOOP;
  }
  require_loop_with_property(check, steps.loop);
  if (start == NO_LIMIT || start == steps.loop) return (Loop){steps.loop, true};
  if (start >= steps.count)
    usage_refuse(check->sources, "states count from 0", "--loop %u is past the trace's last state",
                 (unsigned)start);
  return (Loop){start, false};
}

static void close_loop(Check *check, Loop loop) {
  Replayed *replayed = &check->replayed;
  Trace trace = replayed->trace;
  replayed->loop = loop.start;
  if (loop.start == NO_LOOP || replayed->outcome != REPLAY_VALID || loop.start == trace.count - 1)
    return;
  const Value *first = trace.items[loop.start].state;
  replayed->repeats_loop =
      loop.may_repeat &&
      memcmp(last_state(trace), first, check_model(check)->variables.count * sizeof *first) == 0;
  if (replayed->repeats_loop) {
    replayed->closing_step = &trace.items[trace.count - 1];
    return;
  }
  replayed->hint = (StepHint){0};
  replayed->place = NO_SPAN;
  replayed->closing_step = NEW(check->sources->arena, Step);
  replayed->outcome =
      replay_step(check->plain, last_state(trace), first, NULL, replayed->closing_step);
  if (replayed->outcome != REPLAY_VALID)
    replayed->reason = "no step was found that closes the loop";
}

void check_replay(Check *check) {
  static const Verdict VERDICTS[] = {[REPLAY_INVALID] = VERDICT_REFUTED,
                                     [REPLAY_VALID] = VERDICT_PROVED,
                                     [REPLAY_UNKNOWN] = VERDICT_UNDETERMINED};
  check_limit_memory(check);
  FileSteps steps = trace_steps_read(check_model(check), check->trace_source);
  trace_compare_constants(check->plain, steps);
  steps = trace_skip_script(check->plain, steps);
  Loop loop = choose_loop(check, steps);
  check->replayed = check->request->is_log ? trace_log_fit(check->plain, steps, loop)
                                           : trace_steps_replay(check->plain, steps);
  close_loop(check, loop);
  const Step *closing = check->replayed.closing_step;
  alias_apply(check->plain, check->replayed.trace, closing ? closing->state : NULL);
  Stops stops = check->replayed.stops ? check->replayed.stops : STOP_BIT(STOP_TOO_LARGE);
  check->outcome =
      (CheckOutcome){VERDICTS[check->replayed.outcome], .stop = first_stop(stops), .stops = stops};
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
  lasso->trace.count -= check->replayed.repeats_loop;
  lasso->loop = check->replayed.loop;
  lasso->closing_step = check->replayed.closing_step;
  if (check->replayed.outcome == REPLAY_VALID)
    lasso->sentence = witness_sentence(check->plain, temporal, temporal->roots.items[formula],
                                       lasso->trace, lasso->loop, &lasso->needs_loop);
}

static void judge_safety(const Check *check, Property *property) {
  Trace run = check->replayed.trace;
  run.capacity = run.count;
  if (check->replayed.closing_step && !check->replayed.repeats_loop &&
      check->replayed.outcome == REPLAY_VALID)
    ARENA_PUSH(check->sources->arena, run, *check->replayed.closing_step);
  for (uint32_t count = 1; count <= run.count && !property->broken; count++)
    safety_take_trace(check->plain, property, (Trace){run.items, count, count});
}

static void judge_temporal(Check *check) {
  Result all = {0};
  result_add_properties(&all, check_model(check), false);
  for (uint32_t i = 0, formula = 0; i < all.properties.count; i++) {
    Property property = all.properties.items[i];
    bool has_lasso = property.has_formula && check->replayed.loop != NO_LOOP;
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
