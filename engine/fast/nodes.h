// What compiled expressions do when they run. Unless a comment says otherwise, a node's operands
// are `a`, `b` and `c`, and also `operands`.
#pragma once

#include "fast/state.h"
#include "value/collector.h"

typedef Value Run(Node *node, FastState *f);

// For the general case behind a shortcut, which must stay small.
#define OUT_OF_LINE __attribute__((noinline))

// The function for a strict operator.
Run *strict_runner(Op op);
// Whether that checks for itself that its operands are integers.
bool runner_checks_integers(Op op);
// A quicker function for a strict operator's node, if its operands allow; else its own.
Run *shortcut_for(const Node *node);
// The function for an operator with a lambda: `a` is the collection and `b` the body, which finds
// its member in `local`. If `index` is set, a quantifier may stop at the first member that decides
// it. A fold starts from `c`, keeps its total in `lazy`, and its body gives NO_VALUE to leave it
// alone.
Run *loop_runner(const Expr *loop);

Run run_literal;
Run run_constant;  // `a`, evaluated once
Run run_lazy;      // `lazy`
Run run_let;       // resets `lazy`, and gives `a`
Run run_bind;      // puts `a` in `local`, and gives `b`
Run run_call;      // puts `operands` in `local` and on, and gives `a`
Run run_memo_call; // likewise, for a pure function numbered `index`
Run run_if;
Run run_match; // `a` is the subject; each operand has a tag in `value`, a `local` and a body `a`
Run run_and, run_or, run_any, run_implies, run_set_by, run_refuse;
Run run_filter;
Run run_count;        // the size of a filter
Run run_count_joined; // likewise, if that has a `filter`
Run run_range;

// nodes_untyped.c. The function for a strict operator's node in an untyped model, or NULL.
Run *untyped_runner(const Node *node);
Run run_cast, run_except, run_find;
Run run_pending_lazy;             // `lazy`, which lasts only while the assignments stay as they are
Run run_pending, run_is_assigned; // of the place `index`

// nodes_recursion.c. A recursive lambda, with what each application needs a copy of.
typedef struct Fix {
  const FixPlan *plan;
  Value *parameters;
  Node *body;
  VEC(Value *) locals;
  VEC(Lazy *) lazies;
  struct Fix *outer; // while it is being compiled
  uint32_t depth;    // of its binders
} Fix;

Run run_recursion; // a FIX or a RECUR of `fix`, with `operands` as arguments
Run run_defer, run_demand;

// nodes_order.c, for EXPR_ORDERED expressions while the order is open.
Run run_in_every_order; // `a`
Run run_ordered_lazy;   // `lazy`, which is a constant if `index` is set
Run run_ordered_fold;
void fast_try_orders(FastState *f);

// Goes through a list or a set.
typedef struct {
  uint32_t count;
  const Value *items; // or else:
  const Part *set;    // its members' indices are in `f->members`, from `base`; or else:
  Value first;        // of a range of small integers; or else:
  Walk walk;
  uint32_t base;
  uint32_t view, stamp, latest; // while recording a view of `set`
  const Value *edited;          // the members, if that view is of the set with some edits
  Temporaries temporaries;
} Loop;

// `collection` is resolved, and `limit` is for a lazy set.
void loop_open_value(Loop *loop, Value collection, FastState *f, uint32_t limit);

static inline Value loop_member(Loop *loop, FastState *f, uint32_t i) {
  context_tick(f->rt->cx);
  temporaries_collect(&loop->temporaries, f->values, NO_VALUE);
  if (loop->items) return loop->items[i];
  if (loop->first) return loop->first + 2 * i;
  if (!loop->set) return set_member(f->values, loop->walk.set, i);
  if (loop->view) {
    f->latest = 0;
    if (loop->edited) return loop->edited[i];
  }
  return loop->set->values.items[f->members.items[loop->base + i]];
}

// A member makes no difference, in every state that agrees on what was read before the loop, if it
// gave the loop's neutral result and depended on no later read.
static inline void loop_done(Loop *loop, FastState *f, uint32_t i, bool was_neutral) {
  if (!UNLIKELY(loop->view)) return;
  uint32_t member = f->members.items[loop->base + i];
  if (was_neutral && f->latest < loop->stamp && member != NO_MEMBER)
    f->log.items[loop->view + member / 32] |= 1U << member % 32;
  f->latest = loop->latest = MAX(loop->latest, f->latest);
}

static inline void loop_close(const Loop *loop, FastState *f) {
  f->members.count = loop->base;
  temporaries_end(&loop->temporaries, f->values);
}

// A run-time error unless the value, which may be a handle, is of this sort.
Value require_sort(const Node *node, FastState *f, Value value, Sort sort);

// Selects a case of a run_match node, and binds its payload.
uint32_t match_case(Node *match, FastState *f);
