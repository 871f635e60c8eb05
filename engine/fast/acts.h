// Compiled actions. Each step knows the next, so running one is a loop, and only a choice recurses.
// A predicate is compiled to the same form: its choices are the places where it could get the
// wanted value, such as an invariant's conjuncts and the members of its `forall`s.
#pragma once

#include "fast/nodes.h"

typedef enum {
  ACT_GUARD,    // goes on if `node` is `wanted`; once split, has a branch, and `index` is the site
  ACT_ASSIGN,   // `node` to variable `index`
  ACT_TRACK,    // likewise, where it may be read, or have been assigned already
  ACT_COMPLETE, // checks that every variable has been tracked
  ACT_BIND,     // `node` to `local`
  ACT_LET,      // resets `lazy`
  ACT_ENTER,    // the named action `index`
  ACT_IF,       // `node` selects the first or second branch
  ACT_MATCH,    // `node`, a run_match node, selects a branch
  ACT_SWITCH,   // where `node` is in the set of `cases`, if it is, selects a branch
  ACT_ANY,      // each branch; `index` is the site
  ACT_PICK,     // each member of `node`, at most `count`, in `local`; `index` is the site
  ACT_INITIAL,  // the ends
  ACT_SUCCESSOR,
  ACT_FOUND,
} ActKind;

typedef struct Act Act;
struct Act {
  ActKind kind;
  bool wanted; // for a switch, whether its tests are EQUALITY_CHECKED
  bool stops;  // of a choice: at the first way that finds something
  uint32_t index, count;
  Node *node;
  Value *local;
  Lazy *lazy;
  Act *next;
  Act **branches;
  Value cases;
  const Entry *entry;                 // that is to be complete
  const Expr *assign;                 // that is tracked
  uint32_t choice;                    // the id of an ANY's or a PICK's expression
  struct GuardSource *source;         // of a guard that may be split
  uint64_t wide_reads;                // recordings in which it read much
  uint32_t label_before, label_after; // of the last time that it was entered
};

// Follows `trail` at the first choices. Then either logs the way to the next choice or the end, if
// `records`, or takes every way, putting states in the batch and setting `f->found`.
void act_start(FastState *f, Act *act, const uint32_t *trail, uint32_t length, bool records);
// Takes the steps that need no choice. Returns the choice or the end that they lead to, or NULL.
Act *act_advance(FastState *f, Act *act);
// Charges the time so far to the current cost owner, and makes this the next.
void fast_charge(FastState *f, uint32_t cost_owner);
// Readies the state for an evaluation.
void fast_reset(FastState *f);
Run run_enabled; // of `act`
// Sets `f->layout.next` to the state that has these variables.
void fast_encode(FastState *f, const Value *variables);
// Adds that state to the batch. The first one gives the layout its shape.
void fast_add_initial(FastState *f, const Value *variables);
