// Renames the members in values, and chooses the one state that stands for all its renamings.
//
// That state has each set's members in the order of their *signatures*: hashes of the state as one
// member sees it, with the others nameless. Among the ways to order members that tie, it has the
// least hash. The choice depends on the values alone, so both evaluators make the same one. A
// collision of hashes could only keep two renamings of a state apart, and never merges others.
#pragma once

#include "symmetry/roles.h"

typedef struct {
  const Values *values; // of the members
  uint32_t count;
  Value members[LIMIT_SYMMETRIC_MEMBERS];    // set after set
  uint8_t set_ends[LIMIT_SYMMETRIC_MEMBERS]; // by member: where its set ends
  uint32_t variable_count;
  const ValueRole **variables;
  // Of an untyped model. The initial states need not be symmetric, and choices are only watched.
  bool may_break;
  const bool
      *varies;     // by expression: the step or a property evaluates it, as no part of a constant
  Entries sources; // that the members come from
} Symmetry;

// What a value gave when it was last hashed at a place, or had two members swapped.
typedef struct {
  uint64_t place, result;
  Value value;
  uint32_t question; // a viewpoint, or a Renaming's `swap`
} Recollection;

// A symmetry, among one thread's values.
typedef struct {
  const Symmetry *symmetry;
  Values *values;
  Value members[LIMIT_SYMMETRIC_MEMBERS];
  Recollection *recollections; // or NULL
} Renamer;

typedef struct {
  uint8_t to[LIMIT_SYMMETRIC_MEMBERS];
  uint32_t swap; // if it is that of two members, a number for those that is no viewpoint; else 0
} Renaming;

Renamer renamer_new(const Symmetry *symmetry, Values *values);
// For a renamer that lasts. It remembers only where a value has one role, whatever its place.
void renamer_remember(Renamer *r);
Renaming renaming_swap(uint32_t i, uint32_t j);
Value rename_value(const Renamer *r, const Renaming *renaming, Value value, const ValueRole *role);
void rename_state(const Renamer *r, const Renaming *renaming, Value *state);
// Replaces the state by its representative, and returns the renaming that does so.
Renaming represent_state(const Renamer *r, Value *state);

static inline const ValueRole *role_at(const ValueRole *role, uint32_t index) {
  if (role && role->is_everywhere) return role;
  return role && role->parts ? role->parts[index] : NULL;
}

// Of the item at `index` of a tuple, record, list or map.
static inline const ValueRole *item_role(const ValueRole *role, Kind kind, uint32_t index) {
  return role_at(role, kind == KIND_LIST || kind == KIND_MAP ? kind == KIND_MAP : index);
}

// A hash is from the viewpoint of a member, or one of these, counted from the number of members.
enum { ALL_NAMED, NONE_NAMED, OTHER_VIEWPOINTS };

// Hashes are sums over the parts of a state, so a space may keep those of each part. A `place` is
// the hash of the way to a part.
uint64_t hash_of_variable(uint32_t index);
// The place of a compound's item. It is also that item's term in the compound's hash.
uint64_t hash_of_item(const Renamer *r, uint32_t viewpoint, uint64_t place, Kind kind, Value shape,
                      const ValueRole *role, uint32_t index);
uint64_t hash_of_member(const Renamer *r, uint32_t viewpoint, uint64_t place, Value member,
                        const ValueRole *role);
uint64_t hash_of_value(const Renamer *r, uint32_t viewpoint, uint64_t place, Value value,
                       const ValueRole *role);

// A state that is being brought into order, in whatever form its owner keeps it.
typedef struct Arrangement Arrangement;
struct Arrangement {
  uint64_t signatures[LIMIT_SYMMETRIC_MEMBERS]; // each less the hash with no member named
  uint64_t related; // members outside it share no part of the state with another
  void (*swap)(Arrangement *state, uint32_t i, uint32_t j);
  uint64_t (*hash)(Arrangement *state); // with all members named, less that with none
  void (*keep)(Arrangement *state);     // it is the best so far
};

// The last state that it keeps is the representative.
void arrange(const Renamer *r, Arrangement *state);
