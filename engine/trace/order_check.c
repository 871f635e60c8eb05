#include "search/order_check.h"

#include "search/search_state.h"

typedef struct {
  Plain *plain;
  const Value *before;
  const Step *step; // the one to take, or NULL for all
  Words found;
} Stepping;

static const Entry *action_after(const Plain *plain, const Value *state) {
  return state ? &plain->rt->model->step : &plain->rt->model->init;
}

static bool keep_successor(void *data, const Value *state) {
  Stepping *s = data;
  Runtime *rt = s->plain->rt;
  VEC_PUSH(rt->cx, s->found,
           value_make(&rt->values, KIND_TUPLE, NO_VALUE, state, rt->model->variables.count));
  return s->step != NULL;
}

// As a set.
static Value successors(void *data) {
  Stepping *s = data;
  Values *values = s->plain->values;
  ActionHooks hooks = {.data = s, .successor = keep_successor};
  if (s->step) hooks.target = s->step->state;
  if (s->step) hooks.trail = &s->step->trail;
  s->found.count = 0;
  plain_successors(s->plain, action_after(s->plain, s->before), s->before, &hooks);
  uint32_t base = values->stack.count;
  value_push_all(values, s->found.items, s->found.count);
  return set_pop(values, base);
}

static void check_step(Plain *plain, const Value *before, const Step *step) {
  if (!plain_seeks_order(plain, action_after(plain, before)->function->body)) return;
  Stepping s = {plain, before, step, {0}};
  plain_in_every_order(plain, successors, &s);
  VEC_FREE(plain->rt->cx, s.found);
}

void order_check_trace(Plain *plain, const Property *property) {
  Trace trace = property->trace;
  for (uint32_t i = 0; i < trace.count; i++)
    check_step(plain, i > 0 ? trace.items[i - 1].state : NULL, &trace.items[i]);
  if (property->kind <= PROPERTY_OBSERVATION &&
      plain_seeks_order(plain, property->entry->function->body))
    plain_value_in_every_order(plain, property->entry->function, last_state(trace));
}

static void check_probes(Search *search, const Value *state) {
  uint32_t count = is_excluded(search, search->cursor) ? search->model->constraints.count
                                                       : probe_count(search->model);
  for (uint32_t i = 0; i < count; i++) {
    const Entry *entry = search->probes.items[i].entry;
    bool is_constraint = i < search->model->constraints.count;
    bool is_sought = plain_seeks_order(search->plain, entry->function->body);
    if (!is_constraint && (!is_sought || !entry->selected || is_settled(search, i))) continue;
    Value value = plain_value_in_every_order(search->plain, entry->function, state);
    if (is_constraint && value != VALUE_TRUE) return;
  }
}

bool order_pass_is_due(const Search *search, Phase pass) {
  const Model *model = search->model;
  if (!search->plain->rt->order_may_show) return false;
  if (pass != PHASE_CHECK) {
    const Entry *action = pass == PHASE_INITIAL ? &model->init : &model->step;
    // What lies beyond a limit is not claimed, but a deadlock at the step bound is.
    bool is_claimed = search->cut == STOP_MAX_STEPS
                          ? search->options.deadlock
                          : search->cut == STOP_PAUSED && !search->store.overflowed;
    return is_claimed && plain_seeks_order(search->plain, action->function->body);
  }
  for (uint32_t i = 0; i < probe_count(model) && search->cut == STOP_PAUSED; i++) {
    if (plain_seeks_order(search->plain, search->probes.items[i].entry->function->body))
      return true;
  }
  return false;
}

bool order_pass_run(Search *search) {
  if (search->ordered_pass == PHASE_INITIAL) {
    check_step(search->plain, NULL, NULL);
    return true;
  }
  StateId end = level_end(search, search->level);
  for (; search_goes_on(search, end); search->cursor++) {
    if (search->plain->rt->doubts.order) return true;
    const Value *state = search_decode(search, search->cursor);
    if (search->ordered_pass == PHASE_CHECK) {
      check_probes(search, state);
    } else if (!is_excluded(search, search->cursor)) {
      check_step(search->plain, state, NULL);
    }
  }
  return search->cursor == end;
}
