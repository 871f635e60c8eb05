// The operators of an untyped model. Each asks a handle for its kind, which reads no slot unless it
// is a leaf's. Where a kind is wrong, they leave the error to the code of the plain evaluator.
#include "fast/nodes.h"

#include "base/edition.h"
#include "eval/ranking.h"
#include "eval/untyped.h"
#include "value/function.h"

Value require_sort(const Node *node, FastState *f, Value value, Sort sort) {
  if (sort_admits(sort, kind_of_resolved(f, value))) return value;
  f->values->site = node->expr->span;
  return sort_require(f->values, force(f, value), sort);
}

Value run_cast(Node *node, FastState *f) {
  Value value = evaluate_resolved(node->a, f);
  Sort sort = (Sort)node->index;
  return sort_admits(sort, kind_of_resolved(f, value)) ? value : require_sort(node, f, value, sort);
}

static Value run_is(Node *node, FastState *f) {
  Value value = evaluate_resolved(node->a, f);
  return bool_value(sort_admits((Sort)node->index, kind_of_resolved(f, value)));
}

OUT_OF_LINE static bool compare_checked(const Node *node, FastState *f, Value a, Value b) {
  if (kinds_compare(kind_of_resolved(f, a), kind_of_resolved(f, b))) return handle_equal(f, a, b);
  f->values->site = node->expr->span;
  a = force(f, a);
  require_comparable(f->values, a, force(f, b));
  return false;
}

static inline bool operands_equal(Node *node, FastState *f) {
  Value a = evaluate(node->a, f);
  Value b = evaluate(node->b, f);
  if (a == b) return true;
  a = resolve(f, a);
  b = resolve(f, b);
  if (a == b || is_small(a & b)) return a == b;
  bool are_listed = ((a | b) & 7) == 0;
  if (are_listed && object_of(f->values, a)->kind == object_of(f->values, b)->kind) return false;
  return compare_checked(node, f, a, b);
}

static Value run_eq(Node *node, FastState *f) { return bool_value(operands_equal(node, f)); }

static Value run_neq(Node *node, FastState *f) { return bool_value(!operands_equal(node, f)); }

// The object of a resolved value, or one of KIND_BOOL if it has none.
static inline const Object *any_object(const FastState *f, Value value) {
  static const Object NO_OBJECT = {.kind = KIND_BOOL};
  if (is_handle(value)) return handle_object(f, value);
  return is_object(value) ? object_of(f->values, value) : &NO_OBJECT;
}

static inline const Object *function_object(const Node *node, FastState *f, Value function) {
  const Object *object = any_object(f, function);
  if (UNLIKELY(!kind_is_function((Kind)object->kind)))
    require_sort(node, f, function, SORT_FUNCTION);
  return object;
}

static inline uint32_t find_item(const FastState *f, const Object *function, Value key) {
  if (function->kind == KIND_LIST) {
    uint32_t position = (uint32_t)small_int(key) - 1;
    return is_small(key) && position < function->count ? position : NOT_FOUND;
  }
  const Object *keys = object_of(f->values, function->shape);
  uint32_t guess = (key - keys->items[0]) / 2; // right for a range
  return guess < keys->count && keys->items[guess] == key ? guess : set_find(f->values, keys, key);
}

static inline uint32_t item_index(const Node *node, FastState *f, Value function, Value key) {
  uint32_t index = find_item(f, function_object(node, f, function), key);
  if (index != NOT_FOUND) return index;
  f->values->site = node->expr->span;
  return untyped_index(f->values, force(f, function), key);
}

OUT_OF_LINE static Value run_at(Node *node, FastState *f) {
  Value function = evaluate_resolved(node->a, f);
  uint32_t index = item_index(node, f, function, evaluate_key(node->b, f));
  return object_or_handle(f, function)->items[index];
}

// Takes the usual case with no call, and so needs no stack frame.
static Value run_at_of_cells(Node *node, FastState *f) {
  enum { SCANNED = 8 };
  Value function = *node->a->cell;
  Value key = *node->b->cell;
  if (is_leaf(function)) return run_at(node, f);
  const Object *object = any_object(f, function);
  if (object->kind == KIND_LIST) {
    uint32_t position = (uint32_t)small_int(key) - 1;
    if (is_small(key) && position < object->count) return object->items[position];
  } else if (kind_is_function((Kind)object->kind)) {
    const Value *keys = object_of(f->values, object->shape)->items;
    uint32_t count = object->count;
    uint32_t guess = (key - keys[0]) / 2;
    if (guess < count && keys[guess] == key) return object->items[guess];
    for (uint32_t i = 0; i < MIN(count, SCANNED); i++) {
      if (keys[i] == key) return object->items[i];
    }
  }
  return run_at(node, f);
}

OUT_OF_LINE static Value field_of_new_shape(Node *node, FastState *f, Value record) {
  node->index = item_index(node, f, record, *node->b->cell);
  node->value = object_or_handle(f, record)->shape;
  return object_or_handle(f, record)->items[node->index];
}

// The key is a literal. `value` is the last shape, and `index` is where the key was in that.
static inline Value field_of(Node *node, FastState *f, Value record) {
  const Object *object = any_object(f, record);
  return object->kind == KIND_RECORD && object->shape == node->value
             ? object->items[node->index]
             : field_of_new_shape(node, f, record);
}

OUT_OF_LINE static Value run_field(Node *node, FastState *f) {
  return field_of(node, f, evaluate_resolved(node->a, f));
}

static Value run_field_of_cell(Node *node, FastState *f) {
  return is_leaf(*node->a->cell) ? run_field(node, f) : field_of(node, f, *node->a->cell);
}

Value run_except(Node *node, FastState *f) {
  full_edition_only();
  Value function = evaluate_resolved(node->a, f);
  Value key = evaluate_key(node->c, f);
  const Object *object = function_object(node, f, function);
  uint32_t index = find_item(f, object, key);
  if (index == NOT_FOUND) return function;
  *node->local = object->items[index];
  return handle_replace(f, function, index, evaluate_settled(node->b, f));
}

static Value run_domain(Node *node, FastState *f) {
  return function_domain(f->values, function_object(node, f, evaluate_resolved(node->a, f)));
}

static Value run_in_domain(Node *node, FastState *f) {
  Value key = evaluate_key(node->a, f);
  const Object *function = function_object(node->b, f, evaluate_resolved(node->b->a, f));
  return bool_value(find_item(f, function, key) != NOT_FOUND);
}

static Value run_length(Node *node, FastState *f) {
  Value sequence = evaluate_resolved(node->a, f);
  const Object *object = object_or_handle(f, sequence);
  return small_value(object->kind == KIND_LIST ? object->count
                                               : sequence_length(f->values, sequence));
}

Run *untyped_runner(const Node *node) {
  full_edition_only();
  const Expr *expr = node->expr;
  switch (expr->op) {
  case OP_CAST: return run_cast;
  case OP_DEMAND: return run_demand;
  case OP_IS: return run_is;
  case OP_EQ: return expr->index == EQUALITY_CHECKED ? run_eq : NULL;
  case OP_NEQ: return expr->index == EQUALITY_CHECKED ? run_neq : NULL;
  case OP_AT:
    if (expr->operands[1]->op == OP_STR) return node->a->cell ? run_field_of_cell : run_field;
    return node->a->cell && node->b->cell ? run_at_of_cells : run_at;
  case OP_DOMAIN: return run_domain;
  case OP_IN: return node->b->run == run_domain ? run_in_domain : NULL;
  case OP_LENGTH: return run_length;
  default: return NULL;
  }
}

Value run_pending(Node *node, FastState *f) {
  Value value = pending_value(f, node->index);
  if (value == NO_VALUE) builtin_refuse(f->rt, node->expr);
  return value;
}

// With no new one, the assignments can only have become fewer, or been hidden by an `enabled`.
Value run_pending_lazy(Node *node, FastState *f) {
  if (node->lazy->version != f->trackings || node->count != f->assignments.count ||
      node->index != f->first_pending)
    node->lazy->epoch = 0;
  Value value = run_lazy(node, f);
  node->lazy->version = f->trackings;
  node->count = f->assignments.count;
  node->index = f->first_pending;
  return value;
}

Value run_is_assigned(Node *node, FastState *f) {
  return bool_value(pending_value(f, node->index) != NO_VALUE);
}

typedef struct {
  Node *node;
  FastState *f;
} Test;

static bool passes_test(void *data, Value member) {
  const Test *test = data;
  *test->node->local = member;
  return is_true(test->node->b, test->f);
}

// `index` has the notes that its recordings seek, in the generation of the cache that `value` has.
Value run_find(Node *node, FastState *f) {
  full_edition_only();
  Value set = evaluate_forced(node->a, f);
  uint8_t sought = ranking_sought(f->rt, node->expr);
  if (f->recording) {
    if (node->value != f->generation) node->index = sought;
    node->value = f->generation;
    f->can_read_less |= sought != node->index;
    sought = (uint8_t)node->index;
  }
  return ranking_find(f->rt, node->expr, set,
                      &(Finder){passes_test, &(Test){node, f}, fast_attempt, f, sought});
}
