// Infers roles by unification, as one infers types: two places have one role if a value can flow,
// or be compared, between them. What else is done with a value is recorded as a use of its role.
#pragma once

#include "base/limits.h"
#include "eval/plain.h"

// Where the members are in the values of one type, as one part of the model uses it. The same
// integer may be a member in one role, and a count in another. NULL is a role with no members.
typedef struct ValueRole ValueRole;
struct ValueRole {
  const Type *type;
  uint64_t members;   // a bit for each that the value itself may be
  ValueRole **parts;  // as in the type
  bool is_everywhere; // it is the role of each of its parts, and has no type
  // While roles are being inferred:
  ValueRole *same;
  bool is_closed;
};

typedef enum {
  USE_SET,      // it is one of the symmetric sets, by name
  USE_CONSTANT, // it depends on neither the state nor those sets
  USE_NUMBER,   // an operand or a result of arithmetic, an index, or a size
  USE_NAME,     // a field's name
  USE_TAG,      // the expression makes or matches one variant
  USE_ORDER,    // the expression may depend on the order of a set of these
} UseKind;

typedef struct {
  UseKind kind;
  ValueRole *role;
  const Expr *expr;
  const Function *function; // that the expression is in
} Use;

typedef struct {
  Arena *arena;
  const Model *model;
  Entries sets;
  VEC(Use) uses;
  ValueRole **variables;
  ValueRole **shared; // by function, for one that has no parameters and reads the state
  uint8_t *mentions;  // by function: whether it depends on a set, once that is known
  uint64_t steps;
} Roles;

// Of everything that a search evaluates.
void roles_infer(Roles *roles);
// Whether `function` is the named set, or a constant that the set is defined as.
bool is_named_set(const Entry *set, const Function *function);
ValueRole *role_find(ValueRole *role);
ValueRole *role_part(Roles *roles, ValueRole *role, uint32_t index);
// Once its members are set: the role in its final form, which is NULL if it has none.
ValueRole *role_close(ValueRole *role);
