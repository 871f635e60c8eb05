// Finds an action that a loop enables and never takes, for advice on fairness.
#include "explain/starvation.h"

#include "eval/extra.h"

#include <string.h>

enum { MOST_MOVES = 10 * 1000 };

// An action with its arguments, over the states of the loop.
typedef struct {
  const char *call;
  uint32_t enabled,
      last_enabled; // in how many states it can change something, and the last of them
  bool taken;
} Tally;

typedef struct {
  Plain *plain;
  const Property *lasso;
  uint32_t at, moves;
  VEC(Tally) tallies;
} Survey;

static bool on_successor(void *data, const Value *state) {
  Survey *survey = data;
  Plain *plain = survey->plain;
  const Model *model = plain->rt->model;
  Trace trace = survey->lasso->trace;
  size_t bytes = 0;
  for (uint32_t i = 0; i < model->variables.count && !model->variables.items[i].is_hidden; i++)
    bytes += sizeof *state;
  if (memcmp(state, trace.items[survey->at].state, bytes) == 0) return false;
  Step step = step_describe(plain, &model->step, NULL);
  Text text = {.cx = plain->rt->cx};
  // The advice is an expression, in which a rule goes by its identifier.
  if (model->is_flat && step.calls.count == 1 && step.calls.items->expr->text)
    step.label = step.calls.items->expr->text;
  step_print_call(plain->values, &text, &step);
  const char *call = pool_string(model->types.pool, text_string(&text));
  text_free(&text);

  uint32_t i = 0;
  while (i < survey->tallies.count && survey->tallies.items[i].call != call) i++;
  if (i == survey->tallies.count)
    ARENA_PUSH(model->arena, survey->tallies, (Tally){call, 0, UINT32_MAX, false});
  Tally *tally = &survey->tallies.items[i];
  tally->enabled += tally->last_enabled != survey->at;
  tally->last_enabled = survey->at;
  tally->taken |=
      memcmp(state,
             trace.items[survey->at + 1 < trace.count ? survey->at + 1 : survey->lasso->loop].state,
             bytes) == 0;
  return ++survey->moves == MOST_MOVES;
}

static void survey_loop(void *data) {
  Survey *survey = data;
  Trace trace = survey->lasso->trace;
  for (survey->at = survey->lasso->loop; survey->at < trace.count && survey->moves < MOST_MOVES;
       survey->at++) {
    plain_successors(survey->plain, &survey->plain->rt->model->step, trace.items[survey->at].state,
                     &(ActionHooks){.data = survey, .successor = on_successor});
  }
}

static const char *all_variables(const Model *model) {
  Text text = {.cx = model->arena->cx};
  for (uint32_t i = 0; i < model->variables.count; i++) {
    const Variable *variable = &model->variables.items[i];
    if (variable->is_hidden) continue;
    text_format(&text, "%s%s", i > 0 ? ", " : "",
                model->is_flat ? variable->spelling : variable->short_name);
  }
  const char *names = text_keep(&text, model->arena);
  if (model->is_untyped) return arena_format(model->arena, "<<%s>>", names);
  return model->variables.count > 1 ? arena_format(model->arena, "(%s)", names) : names;
}

const char *starvation_advice(Plain *plain, const Property *lasso) {
  if (!lasso->needs_loop || lasso->loops_in_view) return NULL;
  const Model *model = plain->rt->model;
  Survey survey = {.plain = plain, .lasso = lasso};
  // A symbolic engine's lasso may pick from a set that is vast, or cannot be listed.
  if (!extra_try(plain, "the advice on fairness", survey_loop, &survey)) return NULL;
  if (survey.moves == MOST_MOVES) return NULL; // too many to know what is never taken
  const Tally *starved = NULL;
  for (uint32_t i = 0; i < survey.tallies.count; i++) {
    const Tally *tally = &survey.tallies.items[i];
    if (!tally->taken && (!starved || tally->enabled > starved->enabled)) starved = tally;
  }
  if (!starved)
    return lasso->closing_step ? NULL
                               : "The behaviour stays in its last state for ever, because no step "
                                 "can change that state.";
  bool is_weak = starved->enabled == lasso->trace.count - lasso->loop;
  const char *how = is_weak ? "is enabled all round the loop" : "is enabled again and again";
  Problem need = is_weak ? PROBLEM_NEEDS_WEAK_FAIRNESS : PROBLEM_NEEDS_STRONG_FAIRNESS;
  return arena_format(
      model->arena, "%s`%s` %s, but is never taken. %s",
      lasso->closing_step ? "" : "The behaviour only stutters in its last state. ", starved->call,
      lasso->closing_step ? how : "is enabled there",
      problem_message(model->arena, model->notation, need, starved->call, all_variables(model)));
}
