// Turns a path of representatives into an execution. A successor of one representative is only a
// renaming of the next, so the execution follows the successors, and is then renamed as a whole to
// end in the very state that was found.
#include "search/search_state.h"

#include <string.h>

typedef struct {
  const Renamer *renamer;
  const Value *wanted;
  Value *next, *scratch;
  Renaming renaming; // that makes `next` the wanted state
  bool is_found;
} Unfolding;

static bool on_successor(void *data, const Value *state) {
  Unfolding *u = data;
  size_t bytes = u->renamer->symmetry->variable_count * sizeof *state;
  memcpy(u->scratch, state, bytes);
  u->renaming = represent_state(u->renamer, u->scratch);
  u->is_found = memcmp(u->scratch, u->wanted, bytes) == 0;
  if (u->is_found) memcpy(u->next, state, bytes);
  return u->is_found;
}

const Value *search_unfold(Search *search, Words path) {
  const Model *model = search->model;
  size_t count = model->variables.count;
  Renamer renamer = renamer_new(search->symmetry, search->plain->values);
  Value *states = NEW_ARRAY(model->arena, Value, (path.count + 1) * count);
  Unfolding u = {.renamer = &renamer, .scratch = states + path.count * count};
  for (uint32_t i = 0; i < path.count; i++) {
    u.wanted = search_decode(search, path.items[i]);
    u.next = states + i * count;
    u.is_found = false;
    plain_successors(search->plain, i > 0 ? &model->step : &model->init,
                     i > 0 ? u.next - count : NULL,
                     &(ActionHooks){.data = &u, .successor = on_successor});
    if (!u.is_found)
      context_raise(search->cx, FAULT_INTERNAL, NO_SPAN,
                    "a counterexample does not replay: no renaming of one of its states follows");
  }
  for (uint32_t i = 0; i < path.count; i++) rename_state(&renamer, &u.renaming, states + i * count);
  return states;
}
