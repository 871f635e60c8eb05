// Undoes what an evaluation has done to the FastState.
#include "fast/state.h"

void fast_put_back(FastState *f, uint32_t locals, uint32_t lazies) {
  while (f->saved_locals.count > locals) {
    const SavedLocal *saved = &f->saved_locals.items[--f->saved_locals.count];
    *saved->local = saved->value;
  }
  while (f->saved_lazies.count > lazies) {
    const SavedLazy *saved = &f->saved_lazies.items[--f->saved_lazies.count];
    *saved->lazy = saved->value;
  }
}

void fast_resume_pending(FastState *f, uint32_t first) {
  f->first_pending = first;
  for (uint32_t i = first; i < f->assignments.count; i++)
    f->places[f->assignments.items[i].variable] = i;
}

bool fast_attempt(void *evaluator, void (*work)(void *data), void *data) {
  FastState *f = evaluator;
  uint32_t stack = f->values->stack.count;
  uint32_t members = f->members.count;
  uint32_t assignments = f->assignments.count;
  uint32_t first_pending = f->first_pending;
  uint32_t locals = f->saved_locals.count;
  uint32_t lazies = f->saved_lazies.count;
  uint32_t activations = f->calls.activations.count;
  CallDepth depth = f->calls.depth;
  uint32_t probing = f->probing;
  uint32_t label = f->label;
  bool found = f->found;
  if (context_try(f->rt->cx, work, data)) return true;
  f->values->stack.count = stack;
  f->members.count = members;
  f->assignments.count = assignments;
  fast_resume_pending(f, first_pending);
  fast_put_back(f, locals, lazies);
  recursion_unwind(f->rt->cx, &f->calls, activations);
  f->calls.depth = depth;
  f->probing = probing;
  f->label = label;
  f->found = found;
  f->latest = f->reads;
  return false;
}
