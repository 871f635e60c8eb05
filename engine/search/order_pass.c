// Checks and expands a level again, with the plain evaluator.
#include "search/order_pass.h"

#include "trace/order_check.h"

static void check_probes(const Evidence *evidence, StateId id, const Value *state) {
  const Levels *levels = evidence->levels;
  for (uint32_t i = 0; i < levels->tests.count; i++) {
    const Entry *entry = levels->probes.items[i].entry;
    Test test = levels->tests.items[i];
    bool is_constraint = test.kind == TEST_CONSTRAINT;
    bool is_sought = plain_seeks_order(levels->plain, entry->function->body);
    if (!is_constraint && (is_excluded(levels, id) || !is_sought || !entry->selected ||
                           !is_due(evidence, test, false)))
      continue;
    Value value = plain_value_in_every_order(levels->plain, entry->function, state);
    if (is_constraint && value != VALUE_TRUE) return;
  }
}

bool order_pass_is_due(const Levels *levels, Phase pass) {
  const Model *model = levels->model;
  if (!levels->plain->rt->order_may_show) return false;
  if (pass != PHASE_CHECK) {
    const Entry *action = pass == PHASE_INITIAL ? &model->init : &model->step;
    // What lies beyond a limit is not claimed, but a deadlock at the step bound is.
    bool is_claimed = levels->cut == STOP_MAX_STEPS
                          ? levels->options->deadlock
                          : levels->cut == STOP_PAUSED && !levels->store.overflowed;
    return is_claimed && plain_seeks_order(levels->plain, action->function->body);
  }
  for (uint32_t i = 0; i < levels->tests.count && levels->cut == STOP_PAUSED; i++) {
    if (plain_seeks_order(levels->plain, levels->probes.items[i].entry->function->body))
      return true;
  }
  return false;
}

bool order_pass_run(const Evidence *evidence, Phase pass, StateId *cursor) {
  Levels *levels = evidence->levels;
  if (pass == PHASE_INITIAL) {
    order_check_step(levels->plain, NULL, NULL);
    return true;
  }
  StateId end = level_end(levels, levels->current);
  for (; levels_may_visit(levels, *cursor, end); ++*cursor) {
    if (levels->plain->rt->doubts.order) return true;
    const Value *state = levels_decode(levels, *cursor);
    if (pass == PHASE_CHECK) {
      check_probes(evidence, *cursor, state);
    } else if (!is_excluded(levels, *cursor)) {
      order_check_step(levels->plain, state, NULL);
    }
  }
  return *cursor == end;
}
