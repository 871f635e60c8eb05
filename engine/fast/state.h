// The fast evaluator's run-time state.
//
// A variable evaluates to a *handle*, which stands for part of the current state without reading
// it. Handles pass through calls, lets, branches and constructors; taking a field of one gives
// another, and updating one gives a copy that shares the rest. A slot is read only when a value is
// really needed, and an assignment writes only the slots whose handles it does not leave in place.
// So an action touches what it depends on, however the spec is written.
//
// While *recording*, each first read of a slot is logged, for the cache (cache.h) to learn from.
#pragma once

#include "eval/order.h"
#include "eval/recursion.h"
#include "fast/layout.h"

typedef struct FastState FastState;
typedef struct Node Node;

// A leaf's handle is its slot, shifted over TAG_LEAF. Any other is an Object in the scratch memory:
// a tuple, list, record, map or variant that has handles among its items, or a set.
enum { HANDLE_BITS = 4, TAG_LEAF = TAG_HANDLE | 8 };
enum { HANDLE_SET = KIND_SET }; // shape: the part; items: the sets of members added and removed

// The log of a recording: any number of reads and views, and then one of the others.
typedef enum {
  EVENT_READ, // slot
  EVENT_VIEW, // part, word count, then a bit for each member that was there and made no difference
  EVENT_NOTHING, // the action is disabled, or the probe is not found
  EVENT_FOUND,
  EVENT_SUCCESSOR, // an interned tuple of the label and the writes
  EVENT_FORK,      // site, count, then the choices
  EVENT_FORK_SET,  // site, part: the choices are the set's members
  EVENT_TEST,      // the site of a split guard
} Event;

// A value that is computed on first use.
typedef struct {
  Value value;
  uint32_t stamp; // the latest read that it depends on
  uint64_t epoch; // it is known if this is the FastState's
  Node *node;
  uint64_t version; // of the orders that it depends on
} Lazy;

// An expression, compiled.
struct Node {
  const Value *cell; // if set, the node's value is there, and `run` need not be called
  Value (*run)(Node *node, FastState *f);
  Node *a, *b, *c;
  Value *local; // that it binds
  Value value;
  uint32_t index, count;
  Node **operands;
  Lazy *lazy;
  union {
    struct Act *act;
    const struct Fix *fix;
    Node *filter; // that makes a loop's collection, and that a recording goes through along with it
  };
  const Expr *expr;
};

typedef struct {
  uint32_t tag;
  Value args[4];
  Value result;
} Memo;

typedef struct {
  uint32_t variable;
  Value value;
} Assignment;

// What a RECUR has set aside.
typedef struct {
  Value *local;
  Value value;
} SavedLocal;

typedef struct {
  Lazy *lazy;
  Lazy value;
} SavedLazy;

// The named actions entered so far, as a chain of these.
typedef struct {
  uint32_t parent, definition;
  uint64_t fired;
} Label;

struct FastState {
  Runtime *rt;
  Values *values;
  Layout layout;
  Value *variables; // their handles

  Words scratch;
  uint32_t permanent; // words of it that hold the parts' own handles
  uint32_t pinned;    // and those that a Lazy may still refer to
  uint64_t epoch;     // counts evaluations
  Words members;      // of the sets being looped over
  Memo *memos;
  uint32_t memo_mask;

  bool recording;
  uint32_t reads;  // so far; each has its number as its stamp
  uint32_t latest; // the highest stamp that the value being computed depends on
  Words stamps;    // by slot
  Words stamped;   // the slots to clear afterwards
  Words log;
  uint64_t recordings; // since the cache last considered splitting guards

  const uint32_t *trail; // choices to follow before any is made
  uint64_t trail_work;   // the work clock when the last was followed
  uint32_t trail_left;
  uint32_t probing; // levels of `enabled`, in which choices are not the cache's business
  VEC(Assignment) assignments;
  // By variable and spare place: where in `assignments` it was last put, by an action that tracks
  // them. Those before `first_pending` belong to an action around an `enabled`.
  uint32_t *places;
  uint64_t trackings; // so far
  uint32_t first_pending;
  uint32_t label;
  Words writes;
  VEC(Label) labels;
  WordTable label_ids;
  bool found; // a successor, or a probe's wanted value

  VEC(SavedLocal) saved_locals;
  VEC(SavedLazy) saved_lazies;
  CallStack calls;

  // A FIND reads less once it has its notes, but must read alike throughout one cache's life.
  uint32_t generation; // of the cache
  bool can_read_less;

  Orders orders;
  bool tries_orders; // it reads more while it does, so a cache holds for only one of the two

  uint32_t cost_owner; // of the time since `charged_until`, while costs are measured (FastCounters)
  double charged_until;
};

#define NO_COST_OWNER UINT32_MAX

// Gives the layout's parts their handles.
void fast_make_handles(FastState *f);
// Like `context_try`, and leaves the FastState fit for use after a fault.
bool fast_attempt(void *evaluator, void (*work)(void *data), void *data);
// Ends all but the first so many of what recursion has set aside.
void fast_put_back(FastState *f, uint32_t locals, uint32_t lazies);
// Makes the assignments from `first` on the pending ones again.
void fast_resume_pending(FastState *f, uint32_t first);
void fast_log(FastState *f, uint32_t word);
void fast_stamp(FastState *f, uint32_t slot);

Value handle_force(FastState *f, Value handle);
// A collection of the values on the stack from `base` up, which may be handles.
Value handle_pop(FastState *f, Kind kind, Value shape, uint32_t base);
Value handle_replace(FastState *f, Value whole, uint32_t index, Value item);
bool handle_equal(FastState *f, Value a, Value b);
// These take a HANDLE_SET, and values that are no handles.
bool handle_contains(FastState *f, Value set, Value member);
Value handle_edit(FastState *f, Value set, Value members, bool adds);
// Reads one of a set's own slots.
uint32_t handle_set_slot(FastState *f, const Part *set, uint32_t which);
// Logs a view of the set, and returns where its bits are in the log; 0 if all of it is read
// already.
uint32_t handle_view(FastState *f, const Part *set);
// Adds to `f->writes` what makes the part hold `value`.
void handle_write(FastState *f, Part *part, Value value);

static inline bool is_handle(Value value) { return (value & 7) == TAG_HANDLE; }

static inline bool is_leaf(Value value) { return value % (1 << HANDLE_BITS) == TAG_LEAF; }

// Not for a leaf's. Good until the next handle is made.
static inline const Object *handle_object(const FastState *f, Value handle) {
  return (const Object *)(f->scratch.items + (handle >> HANDLE_BITS));
}

static inline uint32_t read_slot(FastState *f, uint32_t slot) {
  if (UNLIKELY(f->recording)) fast_stamp(f, slot);
  return f->layout.codes.items[slot];
}

// Reads a leaf, and leaves anything else as it is.
static inline Value resolve(FastState *f, Value value) {
  if (!is_leaf(value)) return value;
  uint32_t slot = value >> HANDLE_BITS;
  return f->layout.dictionaries.items[slot][read_slot(f, slot)];
}

// Takes a resolved collection.
static inline const Object *object_or_handle(const FastState *f, Value value) {
  return is_handle(value) ? handle_object(f, value) : object_of(f->values, value);
}

static inline Kind kind_of_resolved(const FastState *f, Value value) {
  return is_handle(value) ? (Kind)handle_object(f, value)->kind : kind_of(f->values, value);
}

// What the step has assigned to a variable or a spare place, or NO_VALUE.
static inline Value pending_value(const FastState *f, uint32_t place) {
  uint32_t at = f->places[place];
  bool is_current = at >= f->first_pending && at < f->assignments.count &&
                    f->assignments.items[at].variable == place;
  return is_current ? f->assignments.items[at].value : NO_VALUE;
}

// The part that a resolved set is, with no edits; or NULL.
static inline Part *as_set_part(const FastState *f, Value set) {
  Part *part = is_handle(set) ? &f->layout.parts.items[handle_object(f, set)->shape] : NULL;
  return part && part->handle == set ? part : NULL;
}

static inline Value force(FastState *f, Value value) {
  value = resolve(f, value);
  return is_handle(value) ? handle_force(f, value) : value;
}

// The node's value, which may be a handle.
static inline Value evaluate(Node *node, FastState *f) {
  return node->cell ? *node->cell : node->run(node, f);
}
static inline Value evaluate_resolved(Node *node, FastState *f) {
  return resolve(f, evaluate(node, f));
}
static inline Value evaluate_forced(Node *node, FastState *f) {
  return force(f, evaluate(node, f));
}
static inline Value evaluate_settled(Node *node, FastState *f) {
  return value_settle(f->values, evaluate(node, f));
}
static inline Value evaluate_key(Node *node, FastState *f) {
  return value_settle(f->values, evaluate_forced(node, f));
}
static inline bool is_true(Node *node, FastState *f) {
  return evaluate_resolved(node, f) == VALUE_TRUE;
}
