// Finds a state's representative, by swapping members.
#include "symmetry/renaming.h"

typedef struct {
  const Renamer *r;
  Arrangement *state;
  // By position. Swapping two members of one kind leaves the state as it is.
  uint8_t kinds[LIMIT_SYMMETRIC_MEMBERS], tie_ends[LIMIT_SYMMETRIC_MEMBERS];
  bool has_best;
  uint64_t best;
} Ties;

static void sort_members(const Symmetry *symmetry, Arrangement *state) {
  uint64_t *signatures = state->signatures;
  for (uint32_t i = 0; i < symmetry->count; i++) {
    // The last of the least, so that one member passes a run of equals in one swap.
    uint32_t least = i;
    for (uint32_t j = i + 1; j < symmetry->set_ends[i]; j++)
      least = signatures[j] <= signatures[least] ? j : least;
    uint64_t swapped = signatures[i];
    if (signatures[least] == swapped) continue;
    signatures[i] = signatures[least];
    signatures[least] = swapped;
    if ((state->related >> i ^ state->related >> least) & 1)
      state->related ^= 1ULL << i | 1ULL << least;
    state->swap(state, i, least);
  }
}

static bool are_alike(Arrangement *state, uint32_t i, uint32_t j) {
  if (!((state->related >> i | state->related >> j) & 1)) return true;
  uint64_t before = state->hash(state);
  state->swap(state, i, j);
  if (state->hash(state) == before) return true;
  state->swap(state, i, j);
  return false;
}

// Returns whether any members that tie are of different kinds.
static bool find_kinds(Ties *ties) {
  const Symmetry *symmetry = ties->r->symmetry;
  const uint64_t *signatures = ties->state->signatures;
  bool differ = false;
  for (uint32_t first = 0, end = 0; first < symmetry->count; first = end) {
    while (end < symmetry->set_ends[first] && signatures[end] == signatures[first]) end++;
    for (uint32_t i = first; i < end; i++) {
      uint32_t kind = first;
      while (kind < i && (ties->kinds[kind] != kind || !are_alike(ties->state, kind, i))) kind++;
      ties->kinds[i] = (uint8_t)kind;
      ties->tie_ends[i] = (uint8_t)end;
      differ |= kind != first;
    }
  }
  return differ;
}

static void swap_kinds(Ties *ties, uint32_t i, uint32_t j) {
  if (i == j) return;
  uint8_t swapped = ties->kinds[i];
  ties->kinds[i] = ties->kinds[j];
  ties->kinds[j] = swapped;
  ties->state->swap(ties->state, i, j);
}

// Tries each kind of member at this position, and so on.
static void try_orders(Ties *ties, uint32_t position) {
  if (position == ties->r->symmetry->count) {
    context_tick(ties->r->values->cx);
    uint64_t hash = ties->state->hash(ties->state);
    if (ties->has_best && hash >= ties->best) return;
    ties->has_best = true;
    ties->best = hash;
    ties->state->keep(ties->state);
    return;
  }
  uint64_t tried = 0;
  for (uint32_t i = position; i < ties->tie_ends[position]; i++) {
    if (tried >> ties->kinds[i] & 1) continue;
    tried |= 1ULL << ties->kinds[i];
    swap_kinds(ties, position, i);
    try_orders(ties, position + 1);
    swap_kinds(ties, position, i);
  }
}

void arrange(const Renamer *r, Arrangement *state) {
  sort_members(r->symmetry, state);
  Ties ties = {.r = r, .state = state};
  if (state->related && find_kinds(&ties)) {
    try_orders(&ties, 0);
  } else {
    state->keep(state);
  }
}
