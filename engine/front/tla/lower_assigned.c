// Follows, from left to right, which variables an action has given a value. That decides whether
// `x' = e` assigns or tests.
//
// The first word has the flags below, and the others a Certainty for each place.
#include "front/tla/lowering.h"

enum { IS_DEAD_END = 1, IS_UNKNOWN = 2, PLACES_PER_WORD = 16, MAYBE_BITS = 0x55555555 };

static uint32_t word_at(Assigned assigned, uint32_t i) {
  return i < assigned.count ? assigned.items[i] : 0;
}

static uint32_t *word_to_change(Lowering *l, Assigned *assigned, uint32_t i) {
  while (assigned->count <= i) ARENA_PUSH(l->arena, *assigned, 0);
  return &assigned->items[i];
}

Certainty tla_is_assigned(const Lowering *l, uint32_t place) {
  uint32_t word = word_at(l->assigned, 1 + place / PLACES_PER_WORD);
  uint32_t certainty = word >> place % PLACES_PER_WORD * 2 & ASSIGNED_YES;
  return (Certainty)(word_at(l->assigned, 0) & IS_UNKNOWN ? certainty | ASSIGNED_MAYBE : certainty);
}

void tla_note_assigned(Lowering *l, uint32_t place) {
  *word_to_change(l, &l->assigned, 1 + place / PLACES_PER_WORD) |= (uint32_t)ASSIGNED_YES
                                                                   << place % PLACES_PER_WORD * 2;
}

void tla_note_dead_end(Lowering *l) { *word_to_change(l, &l->assigned, 0) |= IS_DEAD_END; }

void tla_note_unknown(Lowering *l) { *word_to_change(l, &l->assigned, 0) |= IS_UNKNOWN; }

bool tla_has_assigned_all(const Lowering *l) {
  const Moment *target = l->mode.target;
  if (target->kind == MOMENT_COPIED || target->instance) return false;
  for (uint32_t i = 0; i < l->config->variables.count; i++) {
    if (tla_is_assigned(l, target->first + i) != ASSIGNED_YES) return false;
  }
  return true;
}

Assigned tla_copy_assigned(Lowering *l, Assigned assigned) {
  return (Assigned){arena_copy(l->arena, assigned.items, assigned.count, sizeof(uint32_t)),
                    assigned.count, assigned.count};
}

Branches tla_branches(Lowering *l) {
  Branches branches = {0};
  if (!l->mode.target) return branches;
  branches.before = tla_copy_assigned(l, l->assigned);
  *word_to_change(l, &branches.after, 0) = IS_DEAD_END;
  return branches;
}

void tla_end_branch(Lowering *l, Branches *branches) {
  if (!l->mode.target) return;
  Assigned *after = &branches->after;
  if (word_at(*after, 0) & IS_DEAD_END) {
    *after = l->assigned;
  } else if (!(word_at(l->assigned, 0) & IS_DEAD_END)) {
    *word_to_change(l, after, 0) |= word_at(l->assigned, 0);
    for (uint32_t i = 1; i < MAX(after->count, l->assigned.count); i++) {
      uint32_t *word = word_to_change(l, after, i);
      uint32_t other = word_at(l->assigned, i);
      *word = ((*word | other) & MAYBE_BITS) | (*word & other);
    }
  }
  l->assigned = tla_copy_assigned(l, branches->before);
}

void tla_join_branches(Lowering *l, const Branches *branches) {
  if (l->mode.target) l->assigned = branches->after;
}
