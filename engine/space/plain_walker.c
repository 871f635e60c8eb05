// The plain evaluator's random steps.
#include "space/walker.h"

#include <string.h>

typedef struct {
  Walker walker;
  Plain *plain;
  Entries predicates;
  Value *next;
  Words *trail;
  bool found;
} PlainWalker;

static bool on_successor(void *data, const Value *state) {
  PlainWalker *self = data;
  memcpy(self->next, state, self->plain->rt->model->variables.count * sizeof *state);
  plain_trail(self->plain, self->trail);
  return self->found = true;
}

static bool step(Walker *walker, const Value *state, Value *next, Random *random, Words *trail) {
  PlainWalker *self = (PlainWalker *)walker;
  const Model *model = self->plain->rt->model;
  self->next = next;
  self->trail = trail;
  self->found = false;
  plain_successors(self->plain, state ? &model->step : &model->init, state,
                   &(ActionHooks){.data = self, .successor = on_successor, .random = random});
  return self->found;
}

static bool holds(Walker *walker, const Value *state, uint32_t predicate) {
  PlainWalker *self = (PlainWalker *)walker;
  return plain_value(self->plain, self->predicates.items[predicate].function, state) == VALUE_TRUE;
}

Walker *plain_walker_new(Plain *plain, Entries predicates) {
  PlainWalker *self = NEW(plain->rt->model->arena, PlainWalker);
  *self = (PlainWalker){.walker = {step, holds}, .plain = plain, .predicates = predicates};
  return &self->walker;
}
