// Finds the edges and the labels of one state after another.
#include "search/labelling.h"

#include "fast/assigned.h"
#include "temporal/formula.h"
#include "value/set.h"

#include <stdlib.h>
#include <string.h>

enum { AUDITED_STATES = 256 };

// A fair action that gives whole states labels both its atoms. Otherwise the steps that take it are
// sought among all of the model's.
static bool *choose_actions(const Levels *levels) {
  const Temporal *temporal = levels->options->temporal;
  bool *by_action = NEW_ARRAY(levels->model->arena, bool, temporal->atoms.count);
  for (uint32_t i = 0; i < temporal->atoms.count; i++) {
    const Atom *atom = &temporal->atoms.items[i];
    const Function *action = atom->action.function;
    if (atom->kind == ATOM_ENABLED) {
      by_action[i] = !atom->is_spelt_out ||
                     (action && assigns_every_variable(levels->plain->rt, action->body));
    } else {
      by_action[i] = atom->is_spelt_out && (atom->kind == ATOM_STEP || !by_action[i - 1]);
    }
  }
  return by_action;
}

// Actions come last, since a space may do without those once its code has grown too large.
Labelling labelling_new(Levels *levels) {
  const Temporal *temporal = levels->options->temporal;
  uint32_t *probes = NEW_ARRAY(levels->model->arena, uint32_t, temporal->atoms.count);
  bool *by_action = choose_actions(levels);
  for (int actions = 0; actions < 2; actions++) {
    for (uint32_t i = 0; i < temporal->atoms.count; i++) {
      const Atom *atom = &temporal->atoms.items[i];
      bool is_action = by_action[i];
      if (is_action != actions || (is_step_atom(atom) && !is_action)) continue;
      probes[i] = levels->probes.count;
      ARENA_PUSH(levels->model->arena, levels->probes,
                 (Probe){is_action ? &atom->action : &atom->entry, true, is_action});
    }
  }
  return (Labelling){.levels = levels, .atom_probes = probes, .by_action = by_action};
}

// One state's labels, while they are being found.
typedef struct {
  Labelling *labelling;
  Levels *levels;
  StateId state;
  uint32_t atom; // being looked at
  uint32_t words;
  Words targets;
  Words bits;       // the state's, and then each edge's
  Value *variables; // of the state, once decoded
  bool is_decoded;
} Labeller;

static void set_bit(Labeller *l, uint32_t row, uint32_t atom) {
  l->bits.items[row * l->words + atom / 32] |= 1U << atom % 32;
}

static const Value *own_variables(Labeller *l) {
  if (!l->is_decoded)
    l->levels->space->decode(l->levels->space, store_get(&l->levels->store, l->state),
                             l->variables);
  l->is_decoded = true;
  return l->variables;
}

static int compare_ids(const void *a, const void *b) {
  return (*(const StateId *)a > *(const StateId *)b) - (*(const StateId *)a < *(const StateId *)b);
}

// An action may still be running, so its successors are only put aside here.
static void gather(Batch *batch) {
  Words *gathered = &((Labelling *)batch->owner)->gathered;
  for (uint32_t i = 0; i < batch->count; i++) {
    VEC_PUSH(batch->cx, *gathered, batch->width);
    for (uint32_t j = 0; j < batch->width; j++)
      VEC_PUSH(batch->cx, *gathered, batch_state(batch, i)[j]);
  }
  batch->count = 0;
}

// Takes the gathered state at `*at` into the empty batch, at the batch's width.
static const uint32_t *next_gathered(Labelling *labelling, uint32_t *at) {
  Batch *batch = &labelling->levels->batch;
  uint32_t width = labelling->gathered.items[*at];
  for (uint32_t i = 0; i < batch->width; i++)
    batch->words[i] = i < width ? labelling->gathered.items[*at + 1 + i] : 0;
  *at += width + 1;
  return batch->words;
}

static bool add_own_state(void *data, const Value *state) {
  (void)state;
  Labeller *l = data;
  VEC_PUSH(l->levels->cx, l->targets, l->state);
  return true;
}

// A space leaves out a step that changes nothing, for which stuttering usually stands.
static void find_idle_step(Labeller *l) {
  const Value *state = own_variables(l);
  plain_successors(l->levels->plain, &l->levels->model->step, state,
                   &(ActionHooks){.data = l, .successor = add_own_state, .target = state});
}

static void find_targets(Labeller *l) {
  Levels *levels = l->levels;
  l->labelling->gathered.count = l->targets.count = 0;
  levels_recall(levels, l->state);
  levels->space->expand(levels->space, store_get(&levels->store, l->state));
  gather(&levels->batch);
  for (uint32_t at = 0; at < l->labelling->gathered.count;)
    VEC_PUSH(levels->cx, l->targets, store_find(&levels->store, next_gathered(l->labelling, &at)));
  if (levels->options->adds_no_stuttering) find_idle_step(l);
  if (l->targets.count > 1) qsort(l->targets.items, l->targets.count, sizeof(StateId), compare_ids);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < l->targets.count; i++) {
    if (l->targets.items[i] == NO_STATE && levels->cut == STOP_MAX_STEPS) continue;
    if (l->targets.items[i] == NO_STATE)
      context_raise(levels->cx, FAULT_INTERNAL, NO_SPAN, "a reachable state was never visited");
    if (is_excluded(levels, l->targets.items[i])) continue;
    if (kept == 0 || l->targets.items[kept - 1] != l->targets.items[i])
      l->targets.items[kept++] = l->targets.items[i];
  }
  l->targets.count = kept;
}

static bool changes_subscript(Labeller *l, const Atom *atom, const uint32_t *successor) {
  Levels *levels = l->levels;
  if (!atom->subscript) return true;
  levels->space->decode(levels->space, successor, levels->variables);
  Value after = plain_value(levels->plain, atom->subscript, levels->variables);
  return !values_equal(levels->plain->values, after,
                       plain_value(levels->plain, atom->subscript, own_variables(l)));
}

// Sets the atom on the edge to this state, if there is one.
static void label_edge(Labeller *l, StateId id, uint32_t atom) {
  const StateId *edge = l->targets.count > 0 ? bsearch(&id, l->targets.items, l->targets.count,
                                                       sizeof id, compare_ids)
                                             : NULL;
  if (edge) set_bit(l, 1 + (uint32_t)(edge - l->targets.items), atom);
}

// Sets a step atom, or an ATOM_ENABLED and its ATOM_TAKEN, from the action's successors, if the
// space can give those.
static bool label_by_action(Labeller *l, const Atom *atom) {
  Levels *levels = l->levels;
  Space *space = levels->space;
  bool is_fairness = atom->kind == ATOM_ENABLED;
  l->labelling->gathered.count = 0;
  if (atom->subscript && plain_seeks_order(levels->plain, atom->subscript->body)) return false;
  if (!space->expand_probe || !space->expand_probe(space, store_get(&levels->store, l->state),
                                                   l->labelling->atom_probes[l->atom]))
    return false;
  gather(&levels->batch);
  for (uint32_t at = 0; at < l->labelling->gathered.count;) {
    const uint32_t *successor = next_gathered(l->labelling, &at);
    if (!changes_subscript(l, atom, successor)) continue;
    if (is_fairness) set_bit(l, 0, l->atom);
    label_edge(l, store_find(&levels->store, successor), l->atom + is_fairness);
  }
  return true;
}

static bool label_successor(void *data, const Value *state) {
  Labeller *l = data;
  label_edge(l, levels_find(l->levels, state), l->atom);
  return false;
}

static void label_plainly(Labeller *l, const Atom *atom) {
  Levels *levels = l->levels;
  const Value *state = own_variables(l);
  if (!is_step_atom(atom)) {
    if (atom_holds_in_every_order(levels->plain, atom, state, NULL)) set_bit(l, 0, l->atom);
  } else if (levels->has_view) {
    // The state at the end of an edge need not be the very successor.
    plain_successors(levels->plain, &atom->action, state,
                     &(ActionHooks){.data = l, .successor = label_successor});
  } else {
    for (uint32_t i = 0; i < l->targets.count; i++) {
      if (atom_holds_in_every_order(levels->plain, atom, state,
                                    levels_decode(levels, l->targets.items[i])))
        set_bit(l, 1 + i, l->atom);
    }
  }
}

// Returns false if the space cannot label this atom.
static bool label_quickly(Labeller *l, const Atom *atom) {
  Levels *levels = l->levels;
  uint32_t before = l->atom - 1;
  // What is not enabled is not taken.
  if (atom->kind == ATOM_TAKEN && atom->is_spelt_out &&
      !(l->bits.items[before / 32] >> before % 32 & 1))
    return true;
  if (l->labelling->by_action[l->atom]) {
    bool is_labelled = label_by_action(l, atom);
    l->atom += is_labelled && atom->kind == ATOM_ENABLED;
    return is_labelled;
  }
  if (is_step_atom(atom)) return false;
  if (levels->space->finds(levels->space, store_get(&levels->store, l->state),
                           l->labelling->atom_probes[l->atom]))
    set_bit(l, 0, l->atom);
  return true;
}

// Leaves the labels on the values' stack: the state's, and then each edge's.
static void find_labels(Labeller *l, bool is_plain) {
  Levels *levels = l->levels;
  const Temporal *temporal = levels->options->temporal;
  size_t words = ((size_t)l->targets.count + 1) * l->words;
  VEC_RESERVE(levels->cx, l->bits, words);
  assert(l->bits.items);
  memset(l->bits.items, 0, words * sizeof *l->bits.items);
  for (l->atom = 0; l->atom < temporal->atoms.count; l->atom++) {
    const Atom *atom = &temporal->atoms.items[l->atom];
    if (is_plain || !label_quickly(l, atom)) label_plainly(l, atom);
  }
  for (size_t at = 0; at < words; at += l->words)
    value_push(levels->plain->values, value_make(levels->plain->values, KIND_TUPLE, NO_VALUE,
                                                 l->bits.items + at, l->words));
}

static bool order_may_show(const Levels *levels) {
  const Temporal *temporal = levels->options->temporal;
  for (uint32_t i = 0; i < temporal->atoms.count && levels->plain->rt->order_may_show; i++) {
    if (plain_seeks_order(levels->plain, temporal->atoms.items[i].entry.function->body))
      return true;
  }
  return false;
}

static void label_state(Labeller *l) {
  Levels *levels = l->levels;
  Behaviours *graph = &l->labelling->graph;
  Words *stack = &levels->plain->values->stack;
  uint32_t base = stack->count;
  if (is_excluded(levels, l->state)) {
    VEC_PUSH(levels->cx, graph->state_labels, NO_VALUE);
    VEC_PUSH(levels->cx, graph->first_edge, graph->targets.count);
    return;
  }
  l->is_decoded = false;
  find_targets(l);
  find_labels(l, l->labelling->plain_state == l->state);
  // The plain evaluator audits the labels of evenly spaced states, and of all in a small graph.
  bool is_audited = l->state % (levels->store.count / AUDITED_STATES + 1) == 0;
  if ((is_audited && !levels->model->effect) || order_may_show(levels)) {
    find_labels(l, true);
    if (memcmp(stack->items + base, stack->items + base + l->targets.count + 1,
               (l->targets.count + 1) * sizeof(Value)) != 0) {
      context_raise(levels->cx, FAULT_INTERNAL, NO_SPAN,
                    "the two evaluators disagree on a part of a temporal property");
    }
  }
  VEC_PUSH(levels->cx, graph->state_labels, stack->items[base]);
  for (uint32_t i = 0; i < l->targets.count; i++) {
    VEC_PUSH(levels->cx, graph->targets, l->targets.items[i]);
    VEC_PUSH(levels->cx, graph->edge_labels, stack->items[base + 1 + i]);
  }
  VEC_PUSH(levels->cx, graph->first_edge, graph->targets.count);
  stack->count = base;
}

void labelling_begin(Labelling *labelling) {
  Levels *levels = labelling->levels;
  Behaviours *graph = &labelling->graph;
  graph->values = levels->plain->values;
  graph->initial_count = level_end(levels, 0);
  graph->state_labels.count = graph->first_edge.count = graph->targets.count =
      graph->edge_labels.count = 0;
  VEC_PUSH(levels->cx, graph->first_edge, 0);
  batch_redirect(&levels->batch, (Receiver){gather, labelling});
  labelling->plain_state = NO_STATE;
  labelling->cursor = 0;
}

bool labelling_run(Labelling *labelling) {
  Levels *levels = labelling->levels;
  Labeller l = {.labelling = labelling,
                .levels = levels,
                .words = levels->options->temporal->atoms.count / 32 + 1};
  l.variables = memory_new(levels->cx, levels->model->variables.count, sizeof(Value));
  levels->batch.count = 0;
  for (; levels_may_visit(levels, labelling->cursor, levels->store.count); labelling->cursor++) {
    l.state = labelling->cursor;
    label_state(&l);
  }
  memory_free(levels->cx, l.variables);
  VEC_FREE(levels->cx, l.targets);
  VEC_FREE(levels->cx, l.bits);
  return labelling->cursor == levels->store.count;
}
