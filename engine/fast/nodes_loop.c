// Operators that go through a collection.
#include "fast/nodes.h"

#include "base/limits.h"
#include "value/function.h"
#include "value/integer.h"

static void open_state_set(Loop *loop, const Part *set, FastState *f) {
  layout_list_members(&f->layout, set, &f->members);
  loop->set = set;
  loop->count = f->members.count - loop->base;
  loop->view = handle_view(f, set);
  loop->stamp = loop->latest = f->latest;
}

static bool open_range(Loop *loop, Value first, Value last) {
  int64_t count = (int64_t)small_int(last) - small_int(first) + 1;
  if (!is_small(first & last) || count > LIMIT_LISTED) return false;
  loop->first = first;
  loop->count = (uint32_t)MAX(count, 0);
  return true;
}

void loop_open_value(Loop *loop, Value collection, FastState *f, uint32_t limit) {
  *loop = (Loop){.base = f->members.count};
  const Object *object = object_or_handle(f, collection);
  if (object->kind == KIND_SET && as_set_part(f, collection)) {
    open_state_set(loop, as_set_part(f, collection), f);
    return;
  }
  if (object->kind == KIND_RANGE && open_range(loop, object->items[0], object->items[1])) return;
  collection = force(f, collection);
  object = object_of(f->values, collection);
  loop->walk = object->kind == KIND_LIST ? (Walk){collection, object->count, object->items}
                                         : set_walk(f->values, collection, limit);
  loop->items = loop->walk.items;
  loop->count = loop->walk.count;
}

// A step's new set is mostly the old one, and a view of that reads less than all of it. Returns
// false if it is no such set.
OUT_OF_LINE static bool open_edited_set(Loop *loop, Value handle, FastState *f) {
  const Object *edit = handle_object(f, handle);
  if (edit->kind != HANDLE_SET || as_set_part(f, handle) || !f->values->is_untyped) return false;
  Part *set = &f->layout.parts.items[edit->shape];
  *loop = (Loop){.base = f->members.count, .set = set, .view = handle_view(f, set)};
  if (!loop->view) return false;
  loop->stamp = loop->latest = f->latest;
  Value kept = set_exclude(f->values, layout_value(&f->layout, set), edit->items[1]);
  const Object *members = object_of(f->values, set_union(f->values, kept, edit->items[0]));
  loop->edited = members->items;
  loop->count = members->count;
  for (uint32_t i = 0; i < members->count; i++) {
    uint32_t slot = word_table_get(&f->layout.lookup, edit->shape, members->items[i]);
    VEC_PUSH(f->rt->cx, f->members, slot ? f->layout.members.items[slot - 1] - 1 : NO_MEMBER);
  }
  return true;
}

static inline void loop_open(Loop *loop, Node *source, FastState *f, uint32_t limit) {
  if (source->run != run_range) {
    Value collection = evaluate_resolved(source, f);
    if (!(UNLIKELY(f->recording) && is_handle(collection) && open_edited_set(loop, collection, f)))
      loop_open_value(loop, collection, f, limit);
    return;
  }
  // A range need not be made at all.
  Value bounds[2];
  bounds[0] = evaluate_resolved(source->a, f);
  bounds[1] = evaluate_resolved(source->b, f);
  *loop = (Loop){.base = f->members.count};
  if (!open_range(loop, bounds[0], bounds[1]))
    loop_open_value(loop, set_lazy(f->values, KIND_RANGE, bounds, 2), f, limit);
}

static bool is_joined(const Node *node, const FastState *f) { return f->recording && node->filter; }

static void open_joined(Loop *loop, const Node *node, FastState *f) {
  while (node->filter) node = node->filter;
  loop_open(loop, node->a, f, LIMIT_WALKED);
}

static bool passes_filters(const Node *filter, FastState *f, Value member) {
  if (filter->filter && !passes_filters(filter->filter, f, member)) return false;
  *filter->local = member;
  return is_true(filter->b, f);
}

// The members that a view has left when its quantifier is decided.
typedef struct {
  Node *node;
  FastState *f;
  Loop *loop;
  uint32_t next;
  bool sought;
} Remainder;

static void try_remainder(void *data) {
  const Remainder *r = data;
  for (uint32_t i = r->next; i < r->loop->count; i++) {
    *r->node->local = loop_member(r->loop, r->f, i);
    loop_done(r->loop, r->f, i, is_true(r->node->b, r->f) != r->sought);
  }
}

// A view goes on, to learn about every member, but an error there does not count.
OUT_OF_LINE static void finish_view(Remainder remainder) {
  Runtime *rt = remainder.f->rt;
  bool was_looking_ahead = rt->is_looking_ahead;
  rt->is_looking_ahead = true;
  bool is_done = fast_attempt(remainder.f, try_remainder, &remainder);
  rt->is_looking_ahead = was_looking_ahead;
  if (!is_done && !fault_is_repeatable(rt->cx->fault.kind)) context_reraise(rt->cx);
}

typedef struct {
  const Node *node;
  FastState *f;
  bool truth;
} Trial;

static void try_test(void *data) {
  Trial *trial = data;
  trial->truth = is_true(trial->node->b, trial->f);
}

// The filters are tried on every member, as they would be apart, and only their errors count past
// the decision.
OUT_OF_LINE static bool is_decided_joined(const Node *node, FastState *f, bool sought) {
  Loop loop;
  open_joined(&loop, node, f);
  bool is_decided = false;
  for (uint32_t i = 0; i < loop.count; i++) {
    Value member = loop_member(&loop, f, i);
    Trial trial = {node, f, !sought};
    if (passes_filters(node->filter, f, member)) {
      *node->local = member;
      trial.truth = sought;
      if (!is_decided) {
        try_test(&trial);
      } else if (loop.view && !fast_attempt(f, try_test, &trial) &&
                 !fault_is_repeatable(f->rt->cx->fault.kind)) {
        context_reraise(f->rt->cx);
      }
    }
    is_decided |= trial.truth == sought;
    loop_done(&loop, f, i, trial.truth != sought);
  }
  loop_close(&loop, f);
  return is_decided;
}

// For QUANTIFIER_STOPS.
static Value run_until_decided(Node *node, FastState *f) {
  bool sought = node->expr->op == OP_EXISTS;
  if (is_joined(node, f)) return bool_value(is_decided_joined(node, f, sought) == sought);
  Loop loop;
  loop_open(&loop, node->a, f, LIMIT_WALKED);
  bool is_decided = false;
  uint32_t i = 0;
  for (; i < loop.count && !is_decided; i++) {
    *node->local = loop_member(&loop, f, i);
    is_decided = is_true(node->b, f) == sought;
    loop_done(&loop, f, i, !is_decided);
  }
  if (loop.view && i < loop.count) finish_view((Remainder){node, f, &loop, i, sought});
  loop_close(&loop, f);
  return bool_value(is_decided == sought);
}

// How many members give `sought`.
static inline uint32_t count_members(Node *node, FastState *f, bool sought) {
  Loop loop;
  loop_open(&loop, node->a, f, node->expr->op == OP_PICK ? LIMIT_LISTED : LIMIT_WALKED);
  // A view goes on to the end, to learn about every member.
  bool stops_early = node->index && !loop.view;
  uint32_t count = 0;
  for (uint32_t i = 0; i < loop.count && !(stops_early && count > 0); i++) {
    *node->local = loop_member(&loop, f, i);
    bool is_sought = is_true(node->b, f) == sought;
    loop_done(&loop, f, i, !is_sought);
    count += is_sought;
  }
  loop_close(&loop, f);
  return count;
}

static Value run_exists(Node *node, FastState *f) {
  return bool_value(count_members(node, f, true) > 0);
}

static Value run_forall(Node *node, FastState *f) {
  return bool_value(count_members(node, f, false) == 0);
}

Value run_count(Node *node, FastState *f) {
  return integer_from(f->values, count_members(node, f, true));
}

OUT_OF_LINE static Value filter_joined(const Node *node, FastState *f) {
  Loop loop;
  open_joined(&loop, node, f);
  uint32_t base = f->values->stack.count;
  for (uint32_t i = 0; i < loop.count; i++) {
    Value member = loop_member(&loop, f, i);
    bool passes = passes_filters(node, f, member);
    loop_done(&loop, f, i, !passes);
    if (passes) value_push(f->values, member);
  }
  loop_close(&loop, f);
  return value_pop(f->values, KIND_SET, NO_VALUE, base);
}

Value run_count_joined(Node *node, FastState *f) {
  return f->recording ? set_size(f->values, filter_joined(node, f)) : run_count(node, f);
}

Value run_filter(Node *node, FastState *f) {
  if (is_joined(node, f)) return filter_joined(node, f);
  Loop loop;
  loop_open(&loop, node->a, f, LIMIT_WALKED);
  uint32_t base = f->values->stack.count;
  for (uint32_t i = 0; i < loop.count; i++) {
    Value member = *node->local = loop_member(&loop, f, i);
    bool passes = is_true(node->b, f);
    loop_done(&loop, f, i, !passes);
    if (passes) value_push(f->values, member);
  }
  loop_close(&loop, f);
  return value_pop(f->values, node->expr->op == OP_SELECT ? KIND_LIST : KIND_SET, NO_VALUE, base);
}

static Value run_map(Node *node, FastState *f) {
  Loop loop;
  loop_open(&loop, node->a, f, LIMIT_LISTED);
  uint32_t base = f->values->stack.count;
  for (uint32_t i = 0; i < loop.count; i++) {
    *node->local = loop_member(&loop, f, i);
    value_push(f->values, force(f, evaluate_settled(node->b, f)));
    loop_done(&loop, f, i, false);
  }
  loop_close(&loop, f);
  return set_pop(f->values, base);
}

static Value run_map_by(Node *node, FastState *f) {
  Value shape = set_listed(f->values, evaluate_forced(node->a, f));
  const Object *keys = object_of(f->values, shape);
  uint32_t base = f->values->stack.count;
  Temporaries temporaries = {0};
  for (uint32_t i = 0; i < keys->count; i++) {
    context_tick(f->rt->cx);
    temporaries_collect(&temporaries, f->values, NO_VALUE);
    *node->local = keys->items[i];
    value_push(f->values, evaluate_settled(node->b, f));
  }
  temporaries_end(&temporaries, f->values);
  Kind kind = f->values->is_untyped ? function_kind(f->values, shape) : KIND_MAP;
  return handle_pop(f, kind, function_shape(kind, shape), base);
}

static Value run_fold(Node *node, FastState *f) {
  Value start = evaluate(node->c, f);
  Loop loop;
  loop_open(&loop, node->a, f, LIMIT_WALKED);
  // The total depends on the members before, so a body that looks at it is never neutral.
  Lazy *total = node->lazy;
  *total = (Lazy){.value = start, .stamp = f->reads, .epoch = f->epoch};
  bool goes_backwards = fold_goes_backwards(f->rt->model, node->expr);
  for (uint32_t i = 0; i < loop.count; i++) {
    uint32_t at = goes_backwards ? loop.count - 1 - i : i;
    *node->local = loop_member(&loop, f, at);
    Value next = evaluate(node->b, f);
    loop_done(&loop, f, at, next == NO_VALUE);
    if (next == NO_VALUE) continue;
    total->value = next;
    total->stamp = f->reads;
  }
  loop_close(&loop, f);
  return total->value;
}

Run *loop_runner(const Expr *loop) {
  switch (loop->op) {
    CONTROL_OPERATORS(OP_CASE)
    STRICT_OPERATORS(OP_CASE)
    break;
  case OP_EXISTS: return loop->index == QUANTIFIER_STOPS ? run_until_decided : run_exists;
  case OP_FORALL: return loop->index == QUANTIFIER_STOPS ? run_until_decided : run_forall;
  case OP_FIND: return run_find;
  case OP_EXCEPT: return run_except;
  case OP_FILTER:
  case OP_SELECT: return run_filter;
  case OP_MAP: return run_map;
  case OP_MAP_BY: return run_map_by;
  case OP_SET_BY: return run_set_by;
  case OP_FOLD:
  case OP_FOLDL:
  case OP_FOLDR: return run_fold;
  }
  assert(loop->op == OP_PICK);
  return run_exists;
}
