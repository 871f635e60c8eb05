// Lists the actions that a state enables, and the guard that blocks each other one.
#include "explain/moves.h"

#include <string.h>

enum { MOST_MOVES = 500, MOST_ATTEMPTS = 100 * 1000 };

typedef struct {
  Flow *flow;
  Plain *plain;
  const Entry *action;
  Trace trace;
  const StepHint *hint;
  Moves moves;
  uint32_t attempts;
} Finder;

static bool are_same(NamedValues a, NamedValues b) {
  for (uint32_t i = 0; i < a.count && a.count == b.count; i++) {
    if (a.items[i].value != b.items[i].value) return false;
  }
  return a.count == b.count;
}

static bool is_same_call(const Step *a, const Step *b) {
  return steps_share_action(a, b) && are_same(a->args, b->args);
}

static bool on_successor(void *data, const Value *state) {
  Finder *finder = data;
  const Model *model = finder->plain->rt->model;
  Trace *enabled = &finder->moves.enabled;
  if (enabled->count == MOST_MOVES || ++finder->attempts > MOST_ATTEMPTS)
    return finder->moves.truncated = true;
  Step step = step_describe(finder->plain, finder->action, state);
  for (uint32_t i = 0; i < enabled->count; i++) {
    if (is_same_call(&enabled->items[i], &step) &&
        memcmp(enabled->items[i].state, state, model->variables.count * sizeof *state) == 0)
      return false;
  }
  if (step_fits_hint(&step, finder->hint)) ARENA_PUSH(model->arena, *enabled, step);
  return false;
}

static bool is_accounted_for(const Finder *finder, const Step *attempt, const Expr *guard) {
  for (uint32_t i = 0; i < finder->moves.enabled.count; i++) {
    if (is_same_call(&finder->moves.enabled.items[i], attempt)) return true;
  }
  for (uint32_t i = 0; i < finder->moves.blocked.count; i++) {
    const BlockedMove *move = &finder->moves.blocked.items[i];
    if (is_same_call(&move->attempt, attempt) &&
        move->why.reason->expr->span.start == guard->span.start)
      return true;
  }
  return false;
}

static void on_blocked(void *data, const Expr *guard, Frame frame) {
  Finder *finder = data;
  flow_begin(finder->flow);
  finder->moves.truncated |=
      finder->moves.blocked.count == MOST_MOVES || ++finder->attempts > MOST_ATTEMPTS;
  if (finder->moves.truncated) return;
  Step attempt = step_describe(finder->plain, finder->action, NULL);
  if (!step_fits_hint(&attempt, finder->hint) || is_accounted_for(finder, &attempt, guard)) return;
  BlockedMove move = {attempt,
                      why_blocked(finder->flow, finder->plain, guard, frame, finder->trace)};
  ARENA_PUSH(finder->plain->rt->model->arena, finder->moves.blocked, move);
}

static bool once_truncated(void *data, const Value *state) {
  (void)state;
  return ((Finder *)data)->moves.truncated;
}

// A JSON spec's step past the bound on integers is shown as blocked by that bound.
static void block_escapes(Finder *finder) {
  const Model *model = finder->plain->rt->model;
  Trace found = finder->moves.enabled;
  finder->moves.enabled.count = 0;
  for (uint32_t i = 0; i < found.count; i++) {
    Step step = found.items[i];
    if (state_is_within_bound(finder->plain, step.state)) {
      found.items[finder->moves.enabled.count++] = step;
      continue;
    }
    Why why =
        why_predicate(finder->flow, finder->plain, model->constraints.items, (Trace){&step, 1, 1});
    why.sentence = arena_format(model->arena, "It would pass --int-bound: %s", why.sentence);
    ARENA_PUSH(model->arena, finder->moves.blocked, (BlockedMove){step, why});
  }
}

Moves moves_after(Flow *flow, Plain *plain, Trace trace, const StepHint *hint) {
  const Model *model = plain->rt->model;
  const Value *state = trace.count > 0 ? trace.items[trace.count - 1].state : NULL;
  Finder finder = {flow, plain, state ? &model->step : &model->init, trace, hint, {{0}, {0}, false},
                   0};
  plain_successors(plain, finder.action, state,
                   &(ActionHooks){.data = &finder, .successor = on_successor});
  if (!state || finder.moves.truncated) return finder.moves;
  // A second pass, because an action counts as blocked only if no way through it succeeds.
  flow_begin(flow);
  plain_successors(
      plain, finder.action, state,
      &(ActionHooks){.data = &finder, .successor = once_truncated, .blocked = on_blocked});
  flow_end(flow);
  block_escapes(&finder);
  return finder.moves;
}
