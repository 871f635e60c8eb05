// Operators that go through a collection.
#include "fast/nodes.h"

#include "base/limits.h"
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

static inline void loop_open(Loop *loop, Node *source, FastState *f, uint32_t limit) {
  if (source->run != run_range) {
    loop_open_value(loop, evaluate_resolved(source, f), f, limit);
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

static Value run_filter(Node *node, FastState *f) {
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
  return handle_pop(f, KIND_MAP, shape, base);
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

Run *loop_runner(Op op) {
  switch (op) {
    CONTROL_OPERATORS(OP_CASE)
    STRICT_OPERATORS(OP_CASE)
  case OP_FIND:
  case OP_EXCEPT: break;
  case OP_EXISTS: return run_exists;
  case OP_FORALL: return run_forall;
  case OP_FILTER:
  case OP_SELECT: return run_filter;
  case OP_MAP: return run_map;
  case OP_MAP_BY: return run_map_by;
  case OP_SET_BY: return run_set_by;
  case OP_FOLD:
  case OP_FOLDL:
  case OP_FOLDR: return run_fold;
  }
  return run_exists;
}
