// A depth-first search over pairs of a step and a state. A pair is first asked for one successor,
// since most logs need no more, and for the rest only when that one has led nowhere.
#include "trace/fitting.h"

#include "value/collector.h"

#include <string.h>

enum { LEAST_COLLECTED_WORDS = 1 << 20 };

typedef struct Node {
  struct Node *parent;
  const Value *state;      // interned; NULL before the first
  const Value *loop_state; // once the log's loop has begun
  uint32_t length;         // of the execution that ends here
  bool has_given_one;
} Node;

typedef struct {
  Plain *plain;
  const Log *log;
  Arena arena;
  Pool states;
  Table *seen; // for each length: by state and loop state
  VEC(Node *) pending;
  Node *from;
  const Node *to; // while a step of the answer is being described
  Step step;
  bool has_guessed, is_beyond_bound, has_fault;
  Fault fault;
} Fitting;

static bool has_loop(const Log *log) { return log->loop < log->count - 1; }

// The step that closes a loop comes after the log's own.
static bool is_closing(const Fitting *f) { return f->from->length == f->log->count; }

static const Value *target_of(const Fitting *f) {
  return is_closing(f) ? f->from->loop_state : f->log->states[f->from->length];
}

static const Entry *action_of(const Fitting *f) {
  const Model *model = f->plain->rt->model;
  return f->from->state ? &model->step : &model->init;
}

static size_t state_size(const Fitting *f) {
  return f->plain->rt->model->variables.count * sizeof(Value);
}

static bool is_admitted(const Fitting *f) {
  return is_closing(f) || f->log->admits(f->log->data, f->from->length);
}

static bool on_successor(void *data, const Value *successor) {
  Fitting *f = data;
  if (!is_admitted(f)) return false;
  uint32_t index = f->from->length;
  const Value *state = pool_intern(&f->states, successor, state_size(f));
  const Value *loop_state = index == f->log->loop ? state : f->from->loop_state;
  if (table_get(&f->seen[index], state, loop_state)) return false;
  Node *node = NEW(&f->arena, Node);
  *node = (Node){f->from, state, loop_state, index + 1, false};
  table_put(&f->arena, &f->seen[index], state, loop_state, node);
  bool is_first = !f->from->has_given_one;
  f->from->has_given_one = true;
  if (is_first) ARENA_PUSH(&f->arena, f->pending, f->from);
  ARENA_PUSH(&f->arena, f->pending, node);
  return is_first;
}

static bool describe_if_taken(void *data, const Value *successor) {
  Fitting *f = data;
  if (memcmp(successor, f->to->state, state_size(f)) != 0 || !is_admitted(f)) return false;
  f->step = step_describe(f->plain, action_of(f), successor);
  return true;
}

static void on_guess(void *data, const Local *picked) {
  Fitting *f = data;
  if (!is_closing(f) && f->log->suggest(f->log->data, f->from->length, picked)) return;
  f->has_guessed = true;
  replay_push_guesses(f->plain, f->from->state, target_of(f), picked);
}

static void expand(void *data) {
  Fitting *f = data;
  ActionHooks hooks = {.data = f,
                       .successor = f->to ? describe_if_taken : on_successor,
                       .guess = on_guess,
                       .target = target_of(f)};
  plain_successors(f->plain, action_of(f), f->from->state, &hooks);
}

static void try_to_expand(Fitting *f, Node *node) {
  Context *cx = f->plain->rt->cx;
  f->from = node;
  if (plain_try(f->plain, expand, f)) return;
  if (!fault_is_repeatable(cx->fault.kind)) context_reraise(cx);
  if (!f->has_fault) f->fault = cx->fault;
  f->has_fault = true;
}

// Returns the end of an execution of `length` states, or else of a longest one.
static const Node *search(Fitting *f, uint32_t length) {
  Node *root = NEW(&f->arena, Node);
  const Node *furthest = root;
  ARENA_PUSH(&f->arena, f->pending, root);
  while (f->pending.count > 0 && furthest->length < length) {
    context_tick(f->plain->rt->cx);
    values_collect(f->plain->values, LEAST_COLLECTED_WORDS);
    Node *node = f->pending.items[--f->pending.count];
    if (node->state && !state_is_within_bound(f->plain, node->state)) {
      f->is_beyond_bound = true;
      continue;
    }
    if (node->length > furthest->length) furthest = node;
    if (node->length < length) try_to_expand(f, node);
  }
  return furthest;
}

static Trace trace_to(Fitting *f, const Node *end) {
  if (end->length > f->log->count) end = end->parent;
  Trace trace = {NEW_ARRAY(f->plain->rt->model->arena, Step, end->length), end->length,
                 end->length};
  for (f->to = end; f->to->parent; f->to = f->from) {
    f->from = f->to->parent;
    expand(f);
    trace.items[f->from->length] = f->step;
  }
  return trace;
}

Fit fit_log(Plain *plain, const Log *log) {
  Context *cx = plain->rt->cx;
  // Not on the stack, where the collector would not see its values.
  Fitting *f = NEW(plain->rt->model->arena, Fitting);
  *f = (Fitting){.plain = plain, .log = log, .arena = {.cx = cx}, .states = {.arena = &f->arena}};
  uint32_t length = log->count + has_loop(log);
  f->seen = NEW_ARRAY(&f->arena, Table, length);
  const Node *end = search(f, length);
  Fit fit = {.outcome = REPLAY_VALID};
  if (end->length < length && f->has_fault) {
    cx->fault = f->fault;
    context_reraise(cx);
  }
  if (end->length < length) {
    fit.outcome = f->has_guessed || f->is_beyond_bound ? REPLAY_UNKNOWN : REPLAY_INVALID;
    fit.is_beyond_bound = f->is_beyond_bound;
  }
  fit.trace = trace_to(f, end);
  arena_free(&f->arena);
  return fit;
}
