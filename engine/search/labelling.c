// After a finished search, turns the stored states into a graph labelled with atoms.
#include "search/search_state.h"

#include "value/set.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { AUDITED_STATES = 256 };

static uint32_t probe_of(const Search *search, uint32_t atom) { return search->atom_probes[atom]; }

void labelling_add_probes(Search *search) {
  const Temporal *temporal = search->options.temporal;
  search->atom_probes = NEW_ARRAY(search->model->arena, uint32_t, temporal->atoms.count);
  for (uint32_t i = 0; i < temporal->atoms.count; i++) {
    const Atom *atom = &temporal->atoms.items[i];
    if (is_step_atom(atom)) continue;
    search->atom_probes[i] = search->probes.count;
    bool is_action = atom->kind == ATOM_ENABLED;
    ARENA_PUSH(search->model->arena, search->probes,
               (Probe){is_action ? &atom->action : &atom->entry, true, is_action});
  }
}

// One state's labels, while they are being found.
typedef struct {
  Search *search;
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
    l->search->space->decode(l->search->space, store_get(&l->search->store, l->state),
                             l->variables);
  l->is_decoded = true;
  return l->variables;
}

static int compare_ids(const void *a, const void *b) {
  return (*(const StateId *)a > *(const StateId *)b) - (*(const StateId *)a < *(const StateId *)b);
}

// An action may still be running, so its successors are only put aside here.
static void gather(Batch *batch) {
  Search *search = batch->owner;
  for (uint32_t i = 0; i < batch->count; i++) {
    VEC_PUSH(search->cx, search->gathered, batch->width);
    for (uint32_t j = 0; j < batch->width; j++)
      VEC_PUSH(search->cx, search->gathered, batch->words[(size_t)i * batch->width + j]);
  }
  batch->count = 0;
}

// Takes the gathered state at `*at` into the empty batch, at today's width.
static const uint32_t *next_gathered(Search *search, uint32_t *at) {
  uint32_t width = search->gathered.items[*at];
  for (uint32_t i = 0; i < search->batch.width; i++)
    search->batch.words[i] = i < width ? search->gathered.items[*at + 1 + i] : 0;
  *at += width + 1;
  return search->batch.words;
}

static void find_targets(Labeller *l) {
  Search *search = l->search;
  search->gathered.count = l->targets.count = 0;
  search->space->expand(search->space, store_get(&search->store, l->state));
  gather(&search->batch);
  for (uint32_t at = 0; at < search->gathered.count;)
    VEC_PUSH(search->cx, l->targets, store_find(&search->store, next_gathered(search, &at)));
  if (l->targets.count > 1) qsort(l->targets.items, l->targets.count, sizeof(StateId), compare_ids);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < l->targets.count; i++) {
    if (l->targets.items[i] == NO_STATE)
      context_raise(search->cx, FAULT_INTERNAL, NO_SPAN, "a reachable state was never visited");
    if (kept == 0 || l->targets.items[kept - 1] != l->targets.items[i])
      l->targets.items[kept++] = l->targets.items[i];
  }
  l->targets.count = kept;
}

static bool changes_subscript(Labeller *l, const Atom *atom, const uint32_t *successor) {
  Search *search = l->search;
  if (!atom->subscript) return true;
  search->space->decode(search->space, successor, search->variables);
  Value after = plain_value(search->plain, atom->subscript, search->variables);
  return !values_equal(search->plain->values, after,
                       plain_value(search->plain, atom->subscript, own_variables(l)));
}

// Sets an ATOM_ENABLED and its ATOM_TAKEN from the action's successors, if the space can give
// those.
static bool label_fairness(Labeller *l, const Atom *atom) {
  Search *search = l->search;
  Space *space = search->space;
  search->gathered.count = 0;
  if (atom->subscript && plain_seeks_order(search->plain, atom->subscript->body)) return false;
  if (!space->expand_probe ||
      !space->expand_probe(space, store_get(&search->store, l->state), probe_of(search, l->atom)))
    return false;
  gather(&search->batch);
  for (uint32_t at = 0; at < search->gathered.count;) {
    const uint32_t *successor = next_gathered(search, &at);
    if (!changes_subscript(l, atom, successor)) continue;
    set_bit(l, 0, l->atom);
    StateId id = store_find(&search->store, successor);
    const StateId *edge = l->targets.count > 0 ? bsearch(&id, l->targets.items, l->targets.count,
                                                         sizeof id, compare_ids)
                                               : NULL;
    if (edge) set_bit(l, 1 + (uint32_t)(edge - l->targets.items), l->atom + 1);
  }
  return true;
}

static void label_plainly(Labeller *l, const Atom *atom) {
  Search *search = l->search;
  if (!is_step_atom(atom) && atom_holds_in_every_order(search->plain, atom, own_variables(l), NULL))
    set_bit(l, 0, l->atom);
  for (uint32_t i = 0; i < l->targets.count && is_step_atom(atom); i++) {
    const Value *state = own_variables(l);
    if (atom_holds_in_every_order(search->plain, atom, state,
                                  search_decode(search, l->targets.items[i])))
      set_bit(l, 1 + i, l->atom);
  }
}

// Leaves the labels on the values' stack: the state's, and then each edge's.
static void find_labels(Labeller *l, bool is_plain) {
  Search *search = l->search;
  const Temporal *temporal = search->options.temporal;
  size_t words = ((size_t)l->targets.count + 1) * l->words;
  VEC_RESERVE(search->cx, l->bits, words);
  assert(l->bits.items);
  memset(l->bits.items, 0, words * sizeof *l->bits.items);
  for (l->atom = 0; l->atom < temporal->atoms.count; l->atom++) {
    const Atom *atom = &temporal->atoms.items[l->atom];
    if (!is_plain && atom->kind == ATOM_STATE) {
      if (search->space->finds(search->space, store_get(&search->store, l->state),
                               probe_of(search, l->atom)))
        set_bit(l, 0, l->atom);
    } else if (!is_plain && atom->kind == ATOM_ENABLED && label_fairness(l, atom)) {
      l->atom++;
    } else {
      label_plainly(l, atom);
    }
  }
  for (size_t at = 0; at < words; at += l->words)
    value_push(search->plain->values, value_make(search->plain->values, KIND_TUPLE, NO_VALUE,
                                                 l->bits.items + at, l->words));
}

static bool order_may_show(const Search *search) {
  const Temporal *temporal = search->options.temporal;
  for (uint32_t i = 0; i < temporal->atoms.count && search->plain->rt->order_may_show; i++) {
    if (plain_seeks_order(search->plain, temporal->atoms.items[i].entry.function->body))
      return true;
  }
  return false;
}

static void label_state(Labeller *l) {
  Search *search = l->search;
  Behaviours *graph = &search->behaviours;
  Words *stack = &search->plain->values->stack;
  uint32_t base = stack->count;
  l->is_decoded = false;
  find_targets(l);
  find_labels(l, search->relabelling == l->state);
  // The plain evaluator audits the labels of evenly spaced states, and of all in a small graph.
  if (l->state % (search->store.count / AUDITED_STATES + 1) == 0 || order_may_show(search)) {
    find_labels(l, true);
    if (memcmp(stack->items + base, stack->items + base + l->targets.count + 1,
               (l->targets.count + 1) * sizeof(Value)) != 0) {
      context_raise(search->cx, FAULT_INTERNAL, NO_SPAN,
                    "the two evaluators disagree on a part of a temporal property");
    }
  }
  VEC_PUSH(search->cx, graph->state_labels, stack->items[base]);
  for (uint32_t i = 0; i < l->targets.count; i++) {
    VEC_PUSH(search->cx, graph->targets, l->targets.items[i]);
    VEC_PUSH(search->cx, graph->edge_labels, stack->items[base + 1 + i]);
  }
  VEC_PUSH(search->cx, graph->first_edge, graph->targets.count);
  stack->count = base;
}

void labelling_begin(Search *search) {
  Behaviours *graph = &search->behaviours;
  graph->values = search->plain->values;
  graph->initial_count = level_end(search, 0);
  graph->state_labels.count = graph->first_edge.count = graph->targets.count =
      graph->edge_labels.count = 0;
  VEC_PUSH(search->cx, graph->first_edge, 0);
  search->batch.flush = gather;
  search->relabelling = NO_STATE;
  search->cursor = 0;
}

bool labelling_run(Search *search) {
  Labeller l = {.search = search, .words = search->options.temporal->atoms.count / 32 + 1};
  l.variables = memory_new(search->cx, search->model->variables.count, sizeof(Value));
  search->batch.count = 0;
  for (; search_goes_on(search, search->store.count); search->cursor++) {
    l.state = search->cursor;
    label_state(&l);
  }
  memory_free(search->cx, l.variables);
  VEC_FREE(search->cx, l.targets);
  VEC_FREE(search->cx, l.bits);
  return search->cursor == search->store.count;
}
