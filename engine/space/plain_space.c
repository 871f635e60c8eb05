// The plain evaluator's space: a state is its variables' values, a word for each.
#include "space/space.h"

#include <string.h>

typedef struct {
  Space space;
  Plain *plain;
  const Model *model;
  const Probe *probes;
  Value *current;
  bool has_successor;
  Words outside_view;
  uint64_t transitions;
  uint64_t *fired, *last_fired; // by definition: how often, and in which transition last
} PlainSpace;

static size_t state_bytes(const PlainSpace *self) {
  return self->model->variables.count * sizeof(Value);
}

static void decode(Space *space, const uint32_t *state, Value *variables) {
  memcpy(variables, state, state_bytes((PlainSpace *)space));
}

static bool encode(Space *space, const Value *variables, uint32_t *state) {
  state[0] = 0; // a model with no variables still has one word
  memcpy(state, variables, state_bytes((PlainSpace *)space));
  return true;
}

static bool add_initial(void *data, const Value *state) {
  Space *space = data;
  encode(space, state, batch_next(space->batch));
  batch_commit(space->batch);
  return false;
}

static bool add_successor(void *data, const Value *state) {
  PlainSpace *self = data;
  self->has_successor = true;
  self->transitions++;
  self->fired[self->model->definitions.count]++;
  for (uint32_t i = 0; i < self->plain->choices.count; i++) {
    const Definition *definition = self->plain->choices.items[i].expr->definition;
    if (!definition || self->last_fired[definition->id] == self->transitions) continue;
    self->last_fired[definition->id] = self->transitions;
    self->fired[definition->id]++;
  }
  return memcmp(state, self->current, state_bytes(self)) != 0 && add_initial(data, state);
}

static void initial(Space *space) {
  PlainSpace *self = (PlainSpace *)space;
  while (space->batch->width < self->model->variables.count) space->batch->widen(space->batch);
  plain_successors(self->plain, &self->model->init, NULL,
                   &(ActionHooks){.data = self, .successor = add_initial});
}

static bool expand(Space *space, const uint32_t *state) {
  PlainSpace *self = (PlainSpace *)space;
  decode(space, state, self->current);
  self->has_successor = false;
  plain_successors(self->plain, &self->model->step, self->current,
                   &(ActionHooks){.data = self, .successor = add_successor});
  return self->has_successor;
}

static bool finds(Space *space, const uint32_t *state, uint32_t index) {
  PlainSpace *self = (PlainSpace *)space;
  const Probe *probe = &self->probes[index];
  return plain_value(self->plain, probe->entry->function, state) == bool_value(probe->wanted);
}

static void take_firings(Space *space, uint64_t *fired) {
  PlainSpace *self = (PlainSpace *)space;
  for (uint32_t i = 0; i <= self->model->definitions.count; i++) {
    if (fired) fired[i] += self->fired[i];
    self->fired[i] = 0;
  }
}

static void reset(Space *space) { take_firings(space, NULL); }

static bool represent(Space *space, const Renamer *renamer, uint32_t index) {
  represent_state(renamer, batch_state(space->batch, index));
  return true;
}

Space *plain_space_new(Plain *plain, const Probe *probes, Batch *batch) {
  const Model *model = plain->rt->model;
  PlainSpace *self = NEW(model->arena, PlainSpace);
  *self = (PlainSpace){
      .space = {batch, initial, expand, finds, NULL, decode, encode, take_firings, reset, NULL,
                represent, &self->outside_view},
      .plain = plain,
      .model = model,
      .probes = probes,
      .current = NEW_ARRAY(model->arena, Value, model->variables.count),
      .fired = NEW_ARRAY(model->arena, uint64_t, model->definitions.count + 1),
      .last_fired = NEW_ARRAY(model->arena, uint64_t, model->definitions.count),
  };
  for (uint32_t i = 0; i < model->variables.count; i++)
    ARENA_PUSH(model->arena, self->outside_view,
               model->variables.items[i].is_outside_view ? UINT32_MAX : 0);
  return &self->space;
}
