// Settles temporal properties and goals on the labelled graph.
#include "search/search_state.h"
#include "temporal/product.h"
#include "temporal/witness.h"
#include "trace/replay.h"

enum { MOST_CASES = 256 };

// One way for the negated property to hold: fairness conditions, and the formulas beside them.
typedef struct {
  Words fairness, goals, pending;
} Case;

typedef struct {
  Search *search;
  const Temporal *temporal;
  Property *property;
  uint32_t root;
  uint32_t cases;
  Lasso found;
} Checker;

static Words with(Arena *arena, Words words, const uint32_t *more, uint32_t count) {
  Words longer = {0};
  for (uint32_t i = 0; i < words.count + count; i++)
    ARENA_PUSH(arena, longer, i < words.count ? words.items[i] : more[i - words.count]);
  return longer;
}

static void try_case(Checker *c, Words fairness, Words goals) {
  if (++c->cases > MOST_CASES) {
    context_raise(c->search->cx, FAULT_TOO_LARGE, c->property->entry->span,
                  "this formula has more than %d combinations of fairness conditions", MOST_CASES);
  }
  c->found = find_behaviour(&c->search->behaviours, c->temporal, fairness, goals,
                            c->property->entry->span);
}

// Takes the pending formulas apart until every fairness condition stands alone. `split` owns its
// lists.
static void split_cases(Checker *c, Case split) {
  Arena *arena = c->search->model->arena;
  while (split.pending.count > 0) {
    uint32_t id = split.pending.items[--split.pending.count];
    const Formula *formula = &c->temporal->formulas.items[id];
    if (formula->fairness || !formula->has_fairness || formula->kind >= FORMULA_ALWAYS) {
      ARENA_PUSH(arena, *(formula->fairness ? &split.fairness : &split.goals), id);
      continue;
    }
    for (uint32_t i = 0; i < formula->parts.count && c->found.states.count == 0; i++) {
      if (formula->kind == FORMULA_AND) {
        ARENA_PUSH(arena, split.pending, formula->parts.items[i]);
      } else {
        split_cases(c,
                    (Case){with(arena, split.fairness, NULL, 0), with(arena, split.goals, NULL, 0),
                           with(arena, split.pending, &formula->parts.items[i], 1)});
      }
    }
    if (formula->kind == FORMULA_OR) return;
  }
  try_case(c, split.fairness, split.goals);
}

static void try_every_case(void *data) {
  Checker *c = data;
  split_cases(c, (Case){.pending = with(c->search->model->arena, (Words){0}, &c->root, 1)});
}

// The first formula that is too large is what the search stops for, once the others are settled.
static void leave_unsettled(Search *search, const Property *property) {
  if (search->cx->fault.kind != FAULT_TOO_LARGE) context_reraise(search->cx);
  if (search->failing) return;
  search->failing = property->entry;
  search->result.fault = search->cx->fault;
}

// Of a property that has no counterexample.
static void check_premises(Search *search, Property *property, Words premises) {
  for (uint32_t i = 0; i < premises.count && !property->is_vacuous; i++) {
    Checker c = {search, search->options.temporal, property, premises.items[i], 0, {{0}, 0}};
    if (!plain_try(search->plain, try_every_case, &c)) {
      leave_unsettled(search, property);
      return;
    }
    property->is_vacuous = c.found.states.count == 0;
    VEC_FREE(search->cx, c.found.states);
  }
  property->is_proved = true;
  if (!property->is_vacuous) return;
  report_warning(search->model->sources, "NO_FAIR_BEHAVIOUR", property->entry->span,
                 "no behaviour meets the fairness conditions of `%s`, so whatever they imply holds",
                 property->entry->name)
      ->hint = "a fair action must be one that the step can take";
}

static void check_temporal(Search *search, Property *property, uint32_t index) {
  uint32_t root = search->options.temporal->roots.items[index];
  Checker c = {search, search->options.temporal, property, root, 0, {{0}, 0}};
  if (!plain_try(search->plain, try_every_case, &c)) {
    leave_unsettled(search, property);
    return;
  }
  Words states = c.found.states;
  if (states.count == 0) {
    check_premises(search, property, search->options.temporal->premises.items[index]);
    return;
  }

  bool stutters = c.found.loop == states.count - 1;
  if (!stutters) VEC_PUSH(search->cx, states, states.items[c.found.loop]);
  Trace trace = search_replay(search, states);
  trace.count -= !stutters;
  property->loop = c.found.loop;
  property->closing_step = stutters ? NULL : &trace.items[trace.count];
  property->sentence =
      witness_sentence(search->plain, c.temporal, root, trace, c.found.loop, &property->needs_loop);
  if (!property->sentence)
    context_raise(search->cx, FAULT_INTERNAL, property->entry->span,
                  "a lasso does not break the property that it was found for");
  property->trace = trace;
  VEC_FREE(search->cx, states);
}

// Marks the states from which a state with this atom can be reached, by a search backwards.
static bool *find_hopeful(const Behaviours *graph, uint32_t atom) {
  Context *cx = graph->values->cx;
  uint32_t count = graph->state_labels.count;
  uint32_t *ends = memory_new(cx, (size_t)count + 1, sizeof *ends); // of each state's sources
  uint32_t *sources = memory_new(cx, graph->targets.count, sizeof *sources);
  for (uint32_t edge = 0; edge < graph->targets.count; edge++)
    ends[graph->targets.items[edge] + 1]++;
  for (uint32_t state = 0; state < count; state++) ends[state + 1] += ends[state];
  bool *is_hopeful = memory_new(cx, count, sizeof *is_hopeful);
  Words waiting = {0};
  for (uint32_t state = 0; state < count; state++) {
    for (uint32_t edge = graph->first_edge.items[state]; edge < graph->first_edge.items[state + 1];
         edge++)
      sources[ends[graph->targets.items[edge]]++] = state;
    is_hopeful[state] = label_has(graph->values, graph->state_labels.items[state], atom);
    if (is_hopeful[state]) VEC_PUSH(cx, waiting, state);
  }
  while (waiting.count > 0) {
    uint32_t state = waiting.items[--waiting.count];
    for (uint32_t i = state > 0 ? ends[state - 1] : 0; i < ends[state]; i++) {
      if (!is_hopeful[sources[i]]) VEC_PUSH(cx, waiting, sources[i]);
      is_hopeful[sources[i]] = true;
    }
  }
  memory_free(cx, ends);
  memory_free(cx, sources);
  VEC_FREE(cx, waiting);
  return is_hopeful;
}

// Offers the states of the first level that has any from which the goal is out of reach.
static void check_goal(Search *search, Property *property, Finding *finding) {
  bool *is_hopeful = find_hopeful(&search->behaviours, search->options.temporal->goal_atom);
  const Behaviours *graph = &search->behaviours;
  for (uint32_t state = 0; state < graph->state_labels.count; state++)
    property->goal_states += label_has(graph->values, graph->state_labels.items[state],
                                       search->options.temporal->goal_atom);
  for (uint32_t level = 0; level + 1 < search->levels.count && finding->state.id == NO_STATE;
       level++) {
    search->level = level;
    for (StateId id = level_start(search, level); id < level_end(search, level); id++) {
      if (!is_hopeful[id]) search_offer(search, &finding->state, id);
    }
  }
  property->is_proved = finding->state.id == NO_STATE;
  memory_free(search->cx, is_hopeful);
}

void liveness_check(Search *search) {
  uint32_t formula = 0;
  for (uint32_t i = 0; i < search->result.properties.count; i++) {
    Property *property = &search->result.properties.items[i];
    // The search was complete and audited, whatever becomes of the formulas.
    if (property->kind == PROPERTY_INVARIANT) property->is_proved = property->trace.count == 0;
    if (property->kind == PROPERTY_TEMPORAL) check_temporal(search, property, formula++);
    if (property->kind == PROPERTY_GOAL) check_goal(search, property, &search->findings[i]);
  }
}
