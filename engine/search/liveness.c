// Looks for a fair behaviour that breaks each formula, and for states that cannot reach the goal.
#include "search/liveness.h"

#include "search/path.h"
#include "temporal/product.h"
#include "temporal/witness.h"
#include "trace/replay.h"

enum { MOST_CASES = 256 };

// One way for the negated property to hold: fairness conditions, and the formulas beside them.
typedef struct {
  Words fairness, goals, pending;
} Case;

typedef struct {
  Evidence *evidence;
  Levels *levels;
  const Behaviours *graph;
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
    context_raise(c->levels->cx, FAULT_TOO_LARGE, c->property->entry->span,
                  "this formula has more than %d combinations of fairness conditions", MOST_CASES);
  }
  c->found = find_behaviour(c->graph, c->temporal, fairness, goals, c->property->entry->span);
}

// Takes the pending formulas apart until every fairness condition stands alone. `split` owns its
// lists.
static void split_cases(Checker *c, Case split) {
  Arena *arena = c->levels->model->arena;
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
  split_cases(c, (Case){.pending = with(c->levels->model->arena, (Words){0}, &c->root, 1)});
}

// Looks for a behaviour that satisfies the formula, and returns false if it is too large. The first
// such formula is what the search stops for, once the others are settled.
static bool try_formula(Checker *c, uint32_t root) {
  Context *cx = c->levels->cx;
  c->root = root;
  c->cases = 0;
  c->found = (Lasso){0};
  if (plain_try(c->levels->plain, try_every_case, c)) return true;
  if (cx->fault.kind != FAULT_TOO_LARGE) context_reraise(cx);
  if (c->evidence->failing) return false;
  c->evidence->failing = c->property->entry;
  c->evidence->result->fault = cx->fault;
  return false;
}

// Of a property that has no counterexample.
static void check_premises(Checker *c, Words premises) {
  Property *property = c->property;
  for (uint32_t i = 0; i < premises.count && !property->is_vacuous; i++) {
    if (!try_formula(c, premises.items[i])) return;
    property->is_vacuous = c->found.states.count == 0;
    VEC_FREE(c->levels->cx, c->found.states);
  }
  property->is_proved = true;
  if (!property->is_vacuous) return;
  report_warning(c->levels->model->sources, "NO_FAIR_BEHAVIOUR", property->entry->span,
                 "no behaviour meets the fairness conditions of `%s`, so whatever they imply holds",
                 property->entry->name)
      ->hint = "a fair action must be one that the step can take";
}

static void check_temporal(Checker *c, uint32_t index) {
  Levels *levels = c->levels;
  Property *property = c->property;
  if (!try_formula(c, c->temporal->roots.items[index])) return;
  Words states = c->found.states;
  if (states.count == 0) {
    check_premises(c, c->temporal->premises.items[index]);
    return;
  }

  bool stutters = c->found.loop == states.count - 1;
  if (!stutters) VEC_PUSH(levels->cx, states, states.items[c->found.loop]);
  Trace trace = path_replay(levels, states);
  trace.count -= !stutters;
  property->loop = c->found.loop;
  property->closing_step = stutters ? NULL : &trace.items[trace.count];
  property->sentence = witness_sentence(levels->plain, c->temporal, c->root, trace, c->found.loop,
                                        &property->needs_loop);
  if (!property->sentence)
    context_raise(levels->cx, FAULT_INTERNAL, property->entry->span,
                  "a lasso does not break the property that it was found for");
  property->trace = trace;
  VEC_FREE(levels->cx, states);
}

// Marks the states from which a state with this atom can be reached, by a search backwards.
static bool *find_reaching(const Behaviours *graph, uint32_t atom) {
  Context *cx = graph->values->cx;
  uint32_t count = graph->state_labels.count;
  uint32_t *ends = memory_new(cx, (size_t)count + 1, sizeof *ends); // of each state's sources
  uint32_t *sources = memory_new(cx, graph->targets.count, sizeof *sources);
  for (uint32_t edge = 0; edge < graph->targets.count; edge++)
    ends[graph->targets.items[edge] + 1]++;
  for (uint32_t state = 0; state < count; state++) ends[state + 1] += ends[state];
  bool *can_reach = memory_new(cx, count, sizeof *can_reach);
  Words waiting = {0};
  for (uint32_t state = 0; state < count; state++) {
    for (uint32_t edge = graph->first_edge.items[state]; edge < graph->first_edge.items[state + 1];
         edge++)
      sources[ends[graph->targets.items[edge]]++] = state;
    can_reach[state] = label_has(graph->values, graph->state_labels.items[state], atom);
    if (can_reach[state]) VEC_PUSH(cx, waiting, state);
  }
  while (waiting.count > 0) {
    uint32_t state = waiting.items[--waiting.count];
    for (uint32_t i = state > 0 ? ends[state - 1] : 0; i < ends[state]; i++) {
      if (!can_reach[sources[i]]) VEC_PUSH(cx, waiting, sources[i]);
      can_reach[sources[i]] = true;
    }
  }
  memory_free(cx, ends);
  memory_free(cx, sources);
  VEC_FREE(cx, waiting);
  return can_reach;
}

// Offers the states of the first level that has any from which the goal is out of reach.
static void check_goal(const Checker *c, Least *least) {
  Levels *levels = c->levels;
  const Behaviours *graph = c->graph;
  uint32_t atom = c->temporal->goal_atom;
  bool *can_reach = find_reaching(graph, atom);
  for (uint32_t state = 0; state < graph->state_labels.count; state++)
    c->property->goal_states += label_has(graph->values, graph->state_labels.items[state], atom);
  for (uint32_t level = 0; level < level_count(levels) && least->id == NO_STATE; level++) {
    levels->current = level;
    for (StateId id = level_start(levels, level); id < level_end(levels, level); id++) {
      if (!can_reach[id]) evidence_offer(c->evidence, least, id);
    }
  }
  c->property->is_proved = least->id == NO_STATE;
  memory_free(levels->cx, can_reach);
}

void liveness_check(Evidence *evidence, const Behaviours *graph) {
  Checker c = {.evidence = evidence,
               .levels = evidence->levels,
               .graph = graph,
               .temporal = evidence->levels->options->temporal};
  uint32_t formula = 0;
  for (uint32_t i = 0; i < evidence->result->properties.count; i++) {
    Property *property = c.property = &evidence->result->properties.items[i];
    // The search was complete and audited, whatever becomes of the formulas.
    if (property->kind == PROPERTY_INVARIANT) property->is_proved = property->trace.count == 0;
    if (property->kind == PROPERTY_TEMPORAL) check_temporal(&c, formula++);
    if (property->kind == PROPERTY_GOAL) check_goal(&c, &evidence->findings[i].state);
  }
}
