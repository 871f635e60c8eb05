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
  bool is_spurious; // it was found through a view, and is no behaviour
  bool is_whole;    // no bound has cut the graph
  bool never_stutters;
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
  Behaviours graph = *c->graph;
  graph.never_stutters = c->never_stutters;
  c->found = find_behaviour(&graph, c->temporal, fairness, goals, c->property->entry->span);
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

// The first fault of this kind is what the search stops for, once the other properties are settled.
static void put_aside(const Checker *c, FaultKind kind) {
  Context *cx = c->levels->cx;
  if (cx->fault.kind != kind) context_reraise(cx);
  if (c->evidence->failing) return;
  c->evidence->failing = c->property->entry;
  c->evidence->result->fault = cx->fault;
}

// If not, the start of a behaviour is enough to satisfy it, however that goes on or ends.
static bool speaks_of_for_ever(const Checker *c, uint32_t root) {
  bool *needs = memory_new(c->levels->cx, (size_t)root + 1, sizeof *needs);
  for (uint32_t id = 0; id <= root; id++) {
    const Formula *formula = &c->temporal->formulas.items[id];
    needs[id] = formula->kind == FORMULA_ALWAYS || formula->fairness;
    for (uint32_t i = 0; i < formula->parts.count; i++) needs[id] |= needs[formula->parts.items[i]];
  }
  bool answer = needs[root];
  memory_free(c->levels->cx, needs);
  return answer;
}

// Looks for a behaviour that satisfies the formula, and returns false if it is too large.
static bool try_formula(Checker *c, uint32_t root) {
  c->root = root;
  c->never_stutters = c->levels->options->adds_no_stuttering && speaks_of_for_ever(c, root);
  c->cases = 0;
  c->found = (Lasso){0};
  if (plain_try(c->levels->plain, try_every_case, c)) return true;
  put_aside(c, FAULT_TOO_LARGE);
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

// The lasso's path, with its loop taken so many times, and the step that closes it.
static Words unroll(const Checker *c, uint32_t rounds) {
  Words states = c->found.states;
  Arena *arena = c->levels->model->arena;
  Words path = with(arena, states, NULL, 0);
  if (c->found.stutters) return path;
  uint32_t length = states.count - c->found.loop;
  for (uint32_t i = 0; i <= (rounds - 1) * length; i++)
    ARENA_PUSH(arena, path, states.items[c->found.loop + i % length]);
  return path;
}

// Takes an execution along such a path. Its last round counts as the loop.
static const char *witness(const Checker *c, Trace trace, bool *needs_loop) {
  if (trace.count == 0) return NULL;
  const Value *closing = c->found.stutters ? NULL : trace.items[--trace.count].state;
  uint32_t loop = trace.count - (c->found.states.count - c->found.loop);
  return witness_of_round(c->levels->plain, c->temporal, c->root, trace, loop, closing, needs_loop);
}

static void go_round(void *data) {
  enum { MANY_STEPS = 2000, LEAST_ROUNDS = 3 };
  Checker *c = data;
  uint32_t rounds = LEAST_ROUNDS + MANY_STEPS / (c->found.states.count - c->found.loop);
  c->is_spurious = !witness(c, path_follow_view(c->levels, unroll(c, rounds), false), &(bool){0});
}

// Whether the closing step changes a variable that users see from what it was at the loop's start.
static bool loops_in_view(const Checker *c, Trace trace) {
  const Model *model = c->levels->model;
  for (uint32_t i = 0; i < model->variables.count && !c->found.stutters; i++) {
    if (!model->variables.items[i].is_hidden &&
        last_state(trace)[i] != trace.items[c->found.loop].state[i])
      return true;
  }
  return false;
}

// A loop that closes only in a view that may mislead must at least bear many rounds.
static bool lasts(Checker *c) {
  enum { MOST_WORK = 20 * 1000 * 1000 };
  Levels *levels = c->levels;
  if (!levels->view_may_mislead || c->found.stutters) return true;
  uint64_t work_end = levels->cx->work + MOST_WORK;
  c->is_spurious = false;
  if (plain_try_within(levels->plain, MOST_WORK, go_round, c)) return !c->is_spurious;
  return levels->cx->work > work_end;
}

static void replay_lasso(void *data) {
  Checker *c = data;
  Levels *levels = c->levels;
  Property *property = c->property;
  Words path = unroll(c, 1);
  Trace trace =
      levels->has_view ? path_follow_view(levels, path, true) : path_replay(levels, path, true);
  const char *sentence = witness(c, trace, &property->needs_loop);
  if (!sentence && !levels->view_may_mislead && !levels->model->effect)
    context_raise(levels->cx, FAULT_INTERNAL, property->entry->span,
                  "a lasso does not break the property that it was found for");
  if (!sentence || !lasts(c))
    context_raise(levels->cx, FAULT_UNSUPPORTED, property->entry->span,
                  "a loop breaks `%s` among the states that were kept, but no behaviour was "
                  "found that follows it",
                  property->entry->name);
  property->loops_in_view = loops_in_view(c, trace);
  trace.count -= !c->found.stutters;
  property->sentence = sentence;
  property->loop = c->found.loop;
  property->closing_step = c->found.stutters ? NULL : &trace.items[trace.count];
  property->trace = trace;
}

// Without stuttering, a run that ends is no behaviour, and has not been judged.
static bool overlooks_runs(const Checker *c) {
  return c->never_stutters && c->evidence->result->deadlocks > 0;
}

static void check_temporal(Checker *c, uint32_t index) {
  if (c->property->trace.count > 0 || !try_formula(c, c->temporal->roots.items[index])) return;
  if (c->found.states.count > 0) {
    if (!plain_try(c->levels->plain, replay_lasso, c)) put_aside(c, FAULT_UNSUPPORTED);
    VEC_FREE(c->levels->cx, c->found.states);
  } else if (c->is_whole && !overlooks_runs(c)) {
    check_premises(c, c->temporal->premises.items[index]);
  }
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
               .temporal = evidence->levels->options->temporal,
               .is_whole = !(evidence->result->limits & STOP_BIT(STOP_CONSTRAINT)) &&
                           evidence->levels->cut == STOP_PAUSED};
  uint32_t formula = 0;
  for (uint32_t i = 0; i < evidence->result->properties.count; i++) {
    Property *property = c.property = &evidence->result->properties.items[i];
    // The search was complete and audited, whatever becomes of the formulas.
    if (property->kind == PROPERTY_INVARIANT || (property->safety && !property->has_formula))
      property->is_proved = c.is_whole && property->trace.count == 0;
    if (property->has_formula) check_temporal(&c, formula++);
    if (property->kind == PROPERTY_GOAL && c.is_whole) check_goal(&c, &evidence->findings[i].state);
  }
}
