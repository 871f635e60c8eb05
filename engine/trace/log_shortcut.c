// Tries each variable that the step tests or logs, and then all of them, each time with what those
// are made from.
#include "trace/log_shortcut.h"

#include "trace/log_sweep.h"

// With all that is needed to take the steps up to `index`, but for their guards.
static VariableSet with_sources(const Log *log, uint32_t index, VariableSet kept) {
  for (VariableSet known = ~kept; known != kept;) {
    known = kept;
    for (uint32_t i = 0; i <= index; i++) {
      const Routes *routes = log->steps[i].routes;
      kept |= routes->steering;
      for (VariableSet rest = kept; rest; rest &= rest - 1)
        kept |= routes->sources[__builtin_ctzll(rest)];
    }
  }
  return kept;
}

static bool fails_without(const Stepper *whole, uint32_t index, VariableSet ignored,
                          uint64_t expansions) {
  Arena arena = {.cx = whole->plain->rt->cx};
  Stepper *stepper = stepper_new(&arena, whole->plain, whole->log, false);
  stepper->length = index + 1;
  stepper->ignored = ignored;
  stepper->checks_order = whole->checks_order;
  Sweep *sweep = sweep_new(&arena, stepper);
  bool fails = sweep_run(sweep, expansions) && sweep_length(sweep) <= index &&
               !stepper->has_fault && !stepper->has_guessed;
  sweep_free(sweep);
  arena_free(&arena);
  return fails;
}

bool log_step_is_impossible(const Stepper *stepper, uint32_t index, uint64_t expansions) {
  if (!stepper->needs) return false;
  const Log *log = stepper->log;
  uint32_t variables = stepper->plain->rt->model->variables.count;
  VariableSet all = 0;
  VariableSet concerned = log->steps[index].routes->guarded;
  for (uint32_t i = 0; i < variables; i++) {
    all |= (VariableSet)1 << i;
    concerned |= (VariableSet)(log->steps[index].state[i] != NO_VALUE) << i;
  }
  VariableSet tries[MOST_IN_VARIABLE_SET + 1];
  uint32_t count = 0;
  for (uint32_t i = 0; i <= variables; i++) {
    VariableSet seed = i < variables ? concerned & (VariableSet)1 << i : concerned;
    VariableSet ignored = seed ? all & ~with_sources(log, index, seed) : 0;
    for (uint32_t j = 0; j < count; j++) ignored = tries[j] == ignored ? 0 : ignored;
    if (ignored) tries[count++] = ignored;
  }
  for (uint32_t i = 0; i < count; i++) {
    if (fails_without(stepper, index, tries[i], expansions / count)) return true;
  }
  return false;
}
