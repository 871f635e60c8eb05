// Sets whose members a model uses interchangeably, so that of all the states that differ only by a
// renaming of those members, one may stand for the rest. docs/guide/symmetry.md has the rules.
#pragma once

#include "base/limits.h"
#include "eval/plain.h"

// Where the members are in the values of one type, as one part of the model uses it. The same
// integer may be a member in one role, and a count in another. NULL is a role with no members.
typedef struct ValueRole ValueRole;
struct ValueRole {
  const Type *type;
  uint64_t members;  // a bit for each that the value itself may be
  ValueRole **parts; // as in the type
  // While roles are being inferred:
  ValueRole *same;
  bool is_closed;
};

typedef struct {
  const Values *values; // of the members
  uint32_t count;
  Value members[LIMIT_SYMMETRIC_MEMBERS];    // set after set
  uint8_t set_ends[LIMIT_SYMMETRIC_MEMBERS]; // by member: where its set ends
  uint32_t variable_count;
  const ValueRole **variables;
} Symmetry;

// The symmetry of the model's `symmetries`, or NULL if it would merge no states. Raises a run-time
// error, with the place, unless their members are used interchangeably.
const Symmetry *symmetry_check(const Model *model);
// The names of sets that would pass that check together, and merge states.
Strings symmetry_suggest(const Model *model);
