// The keys of a teacher's copy. One that is lost to a slip could take a check with it.
#pragma once

#include "base/json_reader.h"

// The objects of the format.
typedef enum {
  PART_DOCUMENT = 1 << 0,
  PART_WORKSHEET = 1 << 1,
  PART_EXERCISE = 1 << 2,
  PART_PRIVATE = 1 << 3,
  PART_VARIANT = 1 << 4,
} Part;

// What one of `check`'s flags is for, which decides the commands that get it.
typedef enum {
  ROLE_MACHINE = 1 << 0,
  ROLE_INVARIANT = 1 << 1,
  ROLE_TEMPORAL = 1 << 2,
  ROLE_PROPERTY = 1 << 3, // any other
  ROLE_SEARCH = 1 << 4,
  ROLE_INDUCTION = 1 << 5,
} SettingRole;

// 0 if an exercise cannot have the option. Then `spelling` has considered all that it can.
unsigned setting_role(const char *option, Spelling *spelling);

// Both report an error and raise FAULT_REPORTED.

// Refuses a key that is given twice in one object, at any depth.
void keys_require_distinct(Sources *sources, const Json *json);
// Refuses a key that an object of these `parts` cannot have, unless it can only be a note.
void keys_require_known(Sources *sources, const Json *object, unsigned parts);
