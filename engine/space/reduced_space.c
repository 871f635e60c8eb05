// A space whose states are the representatives of another's.
#include "space/reduced_space.h"

#include <string.h>

typedef struct {
  Space space;
  Space *inner;
  Batch gathered; // the inner space's: the state being expanded, and then its successors
  Renamer renamer;
  Value *variables;
} ReducedSpace;

static void widen_both(Batch *gathered) {
  Batch *batch = ((ReducedSpace *)gathered->owner)->space.batch;
  // Memory is taken first, so that running out leaves both at one width.
  batch_reserve_word(gathered);
  batch->widen(batch);
  spread_states(gathered->words, gathered->count, gathered->width++);
}

// Passes on the representatives of the states from `first` on, unless they equal one before it.
static void pass_on(ReducedSpace *self, uint32_t first) {
  Batch *gathered = &self->gathered;
  Batch *batch = self->space.batch;
  for (uint32_t i = first; i < gathered->count; i++) {
    if (!self->inner->represent(self->inner, &self->renamer, i)) {
      gathered->withheld++;
      continue;
    }
    size_t bytes = gathered->width * sizeof(uint32_t);
    if (first > 0 && memcmp(batch_state(gathered, i), gathered->words, bytes) == 0) continue;
    memcpy(batch_next(batch), batch_state(gathered, i), bytes);
    batch_commit(batch);
  }
  batch->withheld += gathered->withheld;
}

static void begin(ReducedSpace *self) {
  self->gathered.count = self->gathered.withheld = 0;
  self->gathered.is_frozen = self->space.batch->is_frozen;
}

static void initial(Space *space) {
  ReducedSpace *self = (ReducedSpace *)space;
  begin(self);
  self->inner->initial(self->inner);
  pass_on(self, 0);
}

static bool expand(Space *space, const uint32_t *state) {
  ReducedSpace *self = (ReducedSpace *)space;
  begin(self);
  memcpy(self->gathered.words, state, self->gathered.width * sizeof *state);
  self->gathered.count = 1;
  bool has_successor = self->inner->expand(self->inner, state);
  pass_on(self, 1);
  return has_successor;
}

static Space *inner_of(const Space *space) { return ((const ReducedSpace *)space)->inner; }

static bool finds(Space *space, const uint32_t *state, uint32_t probe) {
  return inner_of(space)->finds(inner_of(space), state, probe);
}

static void decode(Space *space, const uint32_t *state, Value *variables) {
  inner_of(space)->decode(inner_of(space), state, variables);
}

// By way of whole values, so the audit also checks the inner space's representatives.
static bool encode(Space *space, const Value *variables, uint32_t *state) {
  ReducedSpace *self = (ReducedSpace *)space;
  begin(self);
  memcpy(self->variables, variables, self->renamer.symmetry->variable_count * sizeof *variables);
  represent_state(&self->renamer, self->variables);
  return self->inner->encode(self->inner, self->variables, state);
}

static void take_firings(Space *space, uint64_t *fired) {
  inner_of(space)->take_firings(inner_of(space), fired);
}

static void reset(Space *space) {
  ReducedSpace *self = (ReducedSpace *)space;
  self->gathered.width = 1;
  self->inner->reset(self->inner);
}

static void follow(Space *space, const Space *leader) {
  inner_of(space)->follow(inner_of(space), inner_of(leader));
}

Space *reduced_space_new(Runtime *rt, const Symmetry *symmetry, Batch *batch, SpaceMaker make,
                         void *data) {
  ReducedSpace *self = NEW(rt->model->arena, ReducedSpace);
  self->gathered = batch_new(rt->cx, MEMORY_SCANNED);
  self->gathered.owner = self;
  self->gathered.widen = widen_both;
  self->inner = make(data, &self->gathered);
  self->renamer = renamer_new(symmetry, &rt->values);
  renamer_remember(&self->renamer);
  self->variables = NEW_ARRAY(rt->model->arena, Value, symmetry->variable_count);
  self->space = (Space){.batch = batch,
                        .initial = initial,
                        .expand = expand,
                        .finds = finds,
                        .decode = decode,
                        .encode = encode,
                        .take_firings = take_firings,
                        .reset = reset,
                        .follow = self->inner->follow ? follow : NULL,
                        .outside_view = self->inner->outside_view};
  return &self->space;
}
